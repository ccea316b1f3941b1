// For names that dialogue-lsp.toml does not describe, or describes otherwise.

#include <algorithm>

#include "core/check/lints/game_lints.hpp"
#include "core/config/settings_editor.hpp"
#include "core/fix/lints/lints.hpp"
#include "core/fix/writing/settings_change.hpp"
#include "core/fix/writing/spelling.hpp"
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
  const std::optional<SettingsChange> untouched = SettingsChange::of_existing_file(context);
  if (!untouched) {
    return std::nullopt;
  }
  const auto fix_with = [&](const std::string& what, const auto& add) -> std::optional<Fix> {
    SettingsChange change = *untouched;
    add(change.editor);
    std::optional<FileChange> file = change.finish();
    if (!file) {
      return std::nullopt;
    }
    return Fix{.title = "Describe " + quoted_words(use.value()) + " as " + what + " in dialogue-lsp.toml",
               .other_files = {std::move(*file)}};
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

void fix_game_name(FixSite& site) {
  const auto use = std::ranges::find_if(
      site.path, [&](NodeRef node) { return node.range() == site.range && symbol_kind(node).has_value(); });
  const bool is_described = site.diagnostic.rule == Rule::wrong_type;
  if (use == site.path.end() || (is_described && use->is(Kind::command))) {
    return;
  }
  const std::optional<std::string_view> meant = nearest_described(*use, *site.snapshot.config.editor->game);
  if (const std::optional<Range> written = use->value_range(); meant && written) {
    site.add(Fix{"Change to " + excerpt(*meant), {{*written, std::string(*meant)}}});
  }
  if (!is_described) {
    site.add(describe(site.context, *use));
  }
}

}  // namespace dlg
