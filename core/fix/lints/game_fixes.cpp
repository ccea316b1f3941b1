// For names that dialogue-lsp.toml does not describe, or describes otherwise.

#include <algorithm>

#include "core/check/lints/game_lints.hpp"
#include "core/config/settings_editor.hpp"
#include "core/fix/editing.hpp"
#include "core/fix/edits.hpp"
#include "core/fix/lints/fixers.hpp"
#include "core/syntax/symbol.hpp"

namespace dlg {
namespace {

// A query can show any type, so it leaves the choice to the key's other uses.
VariableType type_for(const Snapshot& snapshot, NodeRef use) {
  if (!use.is(Kind::query)) {
    return use.is(Kind::guard) ? VariableType::yesno : VariableType::number;
  }
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if ((node.is(Kind::guard) || node.is(Kind::weight)) && symbol_kind(node) && node.value() == use.value()) {
        return type_for(snapshot, node);
      }
    }
  }
  return VariableType::text;
}

std::vector<std::string> parameters_for(NodeRef command) {
  const std::size_t count = command.node().descendants;
  std::vector<std::string> names;
  for (std::size_t i = 1; i <= count; ++i) {
    names.push_back(count == 1 ? "value" : "value" + std::to_string(i));
  }
  return names;
}

std::optional<Fix> describe(const FixContext& context, NodeRef use) {
  const std::string& path = context.snapshot.config.editor->path;
  // The configuration keeps the last text that made sense, which may not be the file's.
  const std::optional<std::string> text = context.project.read(path);
  if (!text) {
    return std::nullopt;
  }
  const SettingsEditor untouched(*text, line_ending(context.snapshot));
  const auto fix_with = [&](const std::string& what, const auto& add) -> std::optional<Fix> {
    SettingsEditor editor = untouched;
    add(editor);
    std::optional<std::vector<TextEdit>> edits = editor.edits();
    if (!edits) {
      return std::nullopt;
    }
    return Fix{.title = "Describe " + quoted_words(use.value()) + " as " + what + " in dialogue-lsp.toml",
               .other_files = {{{path, *text}, std::move(*edits)}}};
  };
  const std::string_view name = use.value();
  if (use.is(Kind::command)) {
    return fix_with("a command", [&](SettingsEditor& editor) { editor.add_command(name, "", parameters_for(use)); });
  }
  // A key such as `coins > 5` can be its own test.
  if (use.is(Kind::guard) && !is_rule_word(name) && !name.starts_with(game_prefix)) {
    if (std::optional<Fix> fix = fix_with("a test", [&](SettingsEditor& editor) { editor.add_key(name, name); })) {
      return fix;
    }
  }
  const VariableType type = type_for(context.snapshot, use);
  return fix_with(family_name(info(type).family), [&](SettingsEditor& editor) { editor.add_variable(name, type); });
}

}  // namespace

std::vector<Fix> fix_game_name(const FixContext& context, const Diagnostic& diagnostic) {
  if (context.wants_only_certain) {
    return {};
  }
  const std::vector<NodeRef> path = context.snapshot.path_at(diagnostic.range.begin);
  const auto use = std::ranges::find_if(
      path, [&](NodeRef node) { return node.range() == diagnostic.range && symbol_kind(node).has_value(); });
  const bool is_described = diagnostic.rule == Rule::wrong_type;
  if (use == path.end() || (is_described && use->is(Kind::command))) {
    return {};
  }
  std::vector<Fix> fixes;
  const std::optional<std::string_view> meant = nearest_described(*use, *context.snapshot.config.editor->game);
  if (const std::optional<Range> written = use->value_range(); meant && written) {
    fixes.push_back({"Change to " + excerpt(*meant), {{*written, std::string(*meant)}}});
  }
  if (std::optional<Fix> fix = is_described ? std::nullopt : describe(context, *use)) {
    fixes.push_back(std::move(*fix));
  }
  return fixes;
}

}  // namespace dlg
