#include "core/ide/navigation/mention.hpp"

#include "core/ide/navigation/formed_names.hpp"
#include "core/ide/navigation/links.hpp"
#include "core/ide/navigation/names.hpp"
#include "core/ide/navigation/settings_names.hpp"
#include "core/syntax/grammar.hpp"

namespace dlg::navigation {
namespace {

std::optional<Mention> mention_in_settings(const World& world, const std::string& path, Position position) {
  const SettingsNames settings = names_in_settings(world, path);
  const Offset offset = LineMap(settings.text, world.encoding).offset(position);
  for (const SettingsName& name : settings.names) {
    if ((name.is_in_rule ? name.range : name.string).touches(offset)) {
      return Mention{SharedName{name.symbol, path, std::nullopt, name.family}, {path, settings.text}, name.range};
    }
  }
  return std::nullopt;
}

std::optional<NodeRef> symbol_at(const Snapshot& snapshot, Offset offset) {
  // A cursor just after a name still means it, even where text starts there.
  for (const Offset probe : {offset, offset - (offset > 0 ? 1 : 0)}) {
    for (const NodeRef node : snapshot.path_at(probe)) {
      if (symbol_kind(node) && !node.value().empty() && node.range().touches(offset)) {
        return node;
      }
    }
  }
  return std::nullopt;
}

SharedName shared_name(const Snapshot& snapshot, NodeRef node) {
  const Symbol symbol{*symbol_kind(node), std::string(node.value())};
  return {symbol, settings_path_for(symbol.kind, snapshot.config),
          symbol.kind == SymbolKind::id ? identity_of(snapshot, symbol).name : std::nullopt};
}

std::optional<Mention> mention_in_script(const std::string& path, const Snapshot& snapshot, Offset offset) {
  if (const std::optional<NodeRef> symbol = symbol_at(snapshot, offset)) {
    for (const auto& [argument, name, pattern] : names_formed_by(*symbol, snapshot.config.game())) {
      if (argument.range().touches(offset)) {
        return Mention{
            SharedName{{SymbolKind::key, name}, snapshot.config.editor->path, std::nullopt, std::string(pattern)},
            {path, snapshot},
            *argument.value_range()};
      }
    }
    return Mention{shared_name(snapshot, *symbol), {path, snapshot}, name_range(*symbol)};
  }
  // Most cursors are in plain speech, which is no reason to read the whole script.
  bool may_be_in_link = !(*snapshot.chunks.at_offset(offset)).chunk->definitions().empty();
  for (const NodeRef node : snapshot.path_at(offset)) {
    if (node.is(Kind::heading) && node.has(Flag::scene) && !node.value().empty()) {
      const bool is_shadowed = scene_heading(snapshot, node.value())->range() != node.range();
      const SceneName scene{path, std::string(node.value()),
                            is_shadowed ? std::optional(node.range().begin) : std::nullopt};
      return Mention{scene, {path, snapshot}, title_range(node)};
    }
    may_be_in_link = may_be_in_link || node.is(Kind::jump) || node.is(Kind::link);
  }
  for (const Destination& destination : may_be_in_link ? destinations_in(snapshot) : std::vector<Destination>()) {
    if (destination.whole.touches(offset)) {
      const Target target = split_target(destination.target);
      return Mention{SceneName{path_named(path, target.file), std::string(target.anchor)},
                     {path, snapshot},
                     destination.shown().touches(offset) ? destination.shown() : destination.whole};
    }
  }
  return std::nullopt;
}

}  // namespace

bool SceneName::is_named_by(const std::string& from, std::string_view file, std::string_view target_anchor) const {
  return !shadowed_at && target_anchor == anchor && path_named(from, file) == script;
}

std::optional<Mention> mention_at(const World& world, const std::string& path, Position position) {
  if (is_settings_path(path)) {
    return mention_in_settings(world, path, position);
  }
  const std::optional<Snapshot> snapshot = world.load(path);
  return snapshot ? mention_in_script(path, *snapshot, snapshot->offset(position, world.encoding)) : std::nullopt;
}

}  // namespace dlg::navigation
