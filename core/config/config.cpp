#include "core/config/config.hpp"

namespace dlg {

std::optional<Severity> Config::severity(Rule rule) const {
  if (compiler->disabled.contains(rule)) {
    return std::nullopt;
  }
  const auto level = editor->lints.find(rule);
  return level != editor->lints.end() ? level->second : info(rule).severity;
}

bool Config::says_same_as(const Config& other) const {
  const auto are_same = [](const auto& a, const auto& b) {
    return a == b || (a->path == b->path && a->text == b->text);
  };
  return standing == other.standing && are_same(compiler, other.compiler) && are_same(editor, other.editor);
}

}  // namespace dlg
