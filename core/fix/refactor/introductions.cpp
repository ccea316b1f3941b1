#include "core/fix/refactor/introductions.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "core/config/settings_editor.hpp"
#include "core/fix/refactor/story_start.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/settings_change.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/symbol.hpp"
#include "core/text/numbers.hpp"
#include "core/world/paths.hpp"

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

std::optional<Fix> add_to_cast(const FixContext& context, std::string_view name) {
  const CompilerSettings& settings = *context.snapshot.config.compiler;
  const auto is_named = [&](const ConfiguredSpeaker& speaker) { return speaker.name.value == name; };
  std::optional<FileChange> change = std::ranges::any_of(settings.speakers, is_named)
                                         ? std::nullopt
                                         : settings_file(context, settings.path, compiler_settings_name);
  const std::optional<TextEdit> edit =
      change ? edit_to_cast(change->file.text(), name, line_ending(context.snapshot)) : std::nullopt;
  if (!edit) {
    return std::nullopt;
  }
  change->edits = {*edit};
  return Fix{.title = "Add " + in_quotes(name) + " to the cast in dialogue.toml", .other_files = {std::move(*change)}};
}

using Addition = std::function<void(SettingsEditor&)>;

std::optional<Fix> describe_as(const FixContext& context, NodeRef use, const std::string& what, const Addition& add) {
  std::optional<SettingsChange> change = SettingsChange::begin(context);
  if (!change) {
    return std::nullopt;
  }
  add(change->editor);
  std::optional<FileChange> file = change->finish();
  if (!file) {
    return std::nullopt;
  }
  return Fix{.title = "Describe " + in_quotes(use.value()) + " as " + what + " in dialogue-lsp.toml",
             .other_files = {std::move(*file)}};
}

}  // namespace

std::optional<Fix> describe_as_test(const FixContext& context, NodeRef guard) {
  const std::string_view name = guard.value();
  if (is_rule_word(name) || name.starts_with(game_prefix)) {
    return std::nullopt;
  }
  return describe_as(context, guard, "a test", [&](SettingsEditor& editor) { editor.add_key(name, name); });
}

std::optional<Fix> describe_in_settings(const FixContext& context, NodeRef use) {
  const std::string_view name = use.value();
  if (use.is(Kind::command)) {
    return describe_as(context, use, "a command",
                       [&](SettingsEditor& editor) { editor.add_command(name, "", parameters_for(use)); });
  }
  if (std::optional<Fix> fix = use.is(Kind::guard) ? describe_as_test(context, use) : std::nullopt) {
    return fix;
  }
  const VariableType type = type_for(context.snapshot, use);
  return describe_as(context, use, sort_name(info(type).sort),
                     [&](SettingsEditor& editor) { editor.add_variable(name, type); });
}

std::optional<Fix> describe_all(const FixContext& context) {
  const Description& written = context.snapshot.config.game().written();
  std::optional<SettingsChange> change = SettingsChange::begin(context);
  std::vector<NodeRef> uses;
  std::map<std::pair<bool, std::string_view>, std::size_t> places;
  for (const ChunkRef chunk : context.snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      const bool is_command = node.is(Kind::command);
      if (node.value().empty() ||
          (is_command ? written.commands.contains(node.value())
                      : symbol_kind(node) != SymbolKind::key || written.has_key(node.value()))) {
        continue;
      }
      const auto [place, is_new] = places.try_emplace({is_command, node.value()}, uses.size());
      if (is_new) {
        uses.push_back(node);
      } else if (uses[place->second].is(Kind::query)) {
        uses[place->second] = node;
      }
    }
  }
  if (!change || uses.size() < 2) {
    return std::nullopt;
  }
  for (const NodeRef use : uses) {
    if (use.is(Kind::command)) {
      change->editor.add_command(use.value(), "", parameters_for(use));
    } else {
      change->editor.add_variable(use.value(),
                                  use.is(Kind::query) ? VariableType::text : type_for(context.snapshot, use));
    }
  }
  std::optional<FileChange> file = change->finish();
  if (!file) {
    return std::nullopt;
  }
  return Fix{
      .title = "Describe this script's " + format_count(uses.size()) + " new keys and commands in dialogue-lsp.toml",
      .other_files = {std::move(*file)}};
}

std::optional<Fix> introduction_at(const FixContext& context, Offset offset) {
  const Game& game = *context.snapshot.config.editor->game;
  bool leaves_script = false;
  // The cursor may stand just after the name.
  for (const Offset at : {offset, std::max<Offset>(offset, 1) - 1}) {
    for (const NodeRef node : context.snapshot.path_at(at)) {
      const std::optional<SymbolKind> kind = symbol_kind(node);
      if (kind == SymbolKind::speaker) {
        return add_to_cast(context, node.value());
      }
      if (node.is(Kind::command) ? game.written().commands.empty()
                                 : kind == SymbolKind::key && game.written().keys.empty()) {
        return describe_in_settings(context, node);
      }
      leaves_script = leaves_script || (node.is(Kind::jump) && names_script(split_target(node.value()).file));
    }
  }
  return leaves_script ? start_story_here(context) : std::nullopt;
}

}  // namespace dlg
