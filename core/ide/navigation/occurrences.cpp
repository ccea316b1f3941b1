#include "core/ide/navigation/occurrences.hpp"

#include <algorithm>

#include "core/ide/navigation/formed_names.hpp"
#include "core/ide/navigation/links.hpp"
#include "core/ide/navigation/names.hpp"
#include "core/ide/navigation/scope.hpp"
#include "core/ide/navigation/settings_names.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"

namespace dlg::navigation {
namespace {

using Occurrences = std::vector<Occurrence>;

std::optional<NodeRef> enclosing(const Snapshot& snapshot, Offset offset, Kind kind) {
  const std::vector<NodeRef> path = snapshot.path_at(offset);
  const auto found = std::ranges::find(path, kind, &NodeRef::kind);
  return found != path.end() ? std::optional(*found) : std::nullopt;
}

NodeRef prefix_around(const Snapshot& snapshot, NodeRef name_or_id) {
  return *enclosing(snapshot, name_or_id.range().begin, Kind::prefix);
}

Occurrences in_script(const SceneName& scene, const std::string& path, const Snapshot& snapshot) {
  Occurrences found;
  if (const std::optional<NodeRef> heading = path == scene.script ? heading_of(scene, snapshot) : std::nullopt) {
    found.push_back({title_range(*heading), true});
  }
  for (const Destination& destination : destinations_in(snapshot)) {
    if (const Target target = split_target(destination.target); scene.is_named_by(path, target.file, target.anchor)) {
      found.push_back({destination.shown()});
    }
  }
  return found;
}

void add_arguments(const std::string& name, const Snapshot& snapshot, Occurrences& found) {
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      for (const FormedName& formed : names_formed_by(node, snapshot.config.game())) {
        if (formed.name == name) {
          found.push_back({*formed.argument.value_range()});
        }
      }
    }
  }
}

Occurrences in_script(const SharedName& name, const std::string& /*path*/, const Snapshot& snapshot) {
  Occurrences found;
  for (const NodeRef use : uses_of(snapshot, name.symbol)) {
    found.push_back({name_range(use)});
  }
  if (name.symbol.kind == SymbolKind::key && snapshot.config.game().written().has_key(name.symbol.name)) {
    add_arguments(name.symbol.name, snapshot, found);
  }
  if (name.symbol.kind == SymbolKind::speaker) {
    for (const NodeRef id : uses_of(snapshot, {SymbolKind::id, identity_of(snapshot, name.symbol).id})) {
      if (!prefix_around(snapshot, id).child(Kind::speaker_name)) {
        found.push_back({id.range()});
      }
    }
  }
  return found;
}

Occurrences in_script(const Mention& mention, const std::string& path, const Snapshot& snapshot) {
  Occurrences found =
      std::visit([&](const auto& subject) { return in_script(subject, path, snapshot); }, mention.subject);
  std::ranges::sort(found, {}, &Occurrence::range);
  return found;
}

enum class Wanted { declarations, uses, both };

std::optional<FileRanges> in_settings(const World& world, const SharedName& name, Wanted wanted) {
  const SettingsNames settings = names_in_settings(world, name.settings);
  FileRanges found{{name.settings, settings.text}};
  for (const SettingsName& entry : settings.of(name.symbol)) {
    if (wanted != (entry.is_in_rule ? Wanted::declarations : Wanted::uses)) {
      found.ranges.push_back(entry.range);
    }
  }
  const GameEntry* family = settings.game && name.symbol.kind == SymbolKind::key
                                ? settings.game->written().entry_for(name.symbol.name)
                                : nullptr;
  if (found.ranges.empty() && wanted == Wanted::declarations && family != nullptr && family->name != name.symbol.name) {
    return in_settings(world, {{SymbolKind::key, family->name}, name.settings}, wanted);
  }
  return found.ranges.empty() ? std::nullopt : std::optional(std::move(found));
}

// The prefix that joins a name to an id says most about either. Anything else is introduced by its first use.
std::optional<NodeRef> introduction(const Snapshot& snapshot, const Symbol& symbol) {
  const std::vector<NodeRef> uses = uses_of(snapshot, symbol);
  const auto joins = std::ranges::find_if(uses, [&](NodeRef use) {
    if (!use.is(Kind::speaker_name) && !use.is(Kind::speaker_id)) {
      return false;
    }
    const Identity written = identity_in(prefix_around(snapshot, use));
    return written.name && !written.id.empty();
  });
  return uses.empty() ? std::nullopt : std::optional(joins != uses.end() ? *joins : uses.front());
}

std::optional<FileRanges> scene_definition(const World& world, const SceneName& scene) {
  const std::optional<Snapshot> script = world.load(scene.script);
  if (script && scene.anchor.empty()) {
    return FileRanges{{scene.script, *script}, {Range{}}};
  }
  const std::optional<NodeRef> heading = script ? heading_of(scene, *script) : std::nullopt;
  return heading ? std::optional(FileRanges{{scene.script, *script}, {title_range(*heading)}}) : std::nullopt;
}

}  // namespace

std::optional<NodeRef> heading_of(const SceneName& scene, const Snapshot& script) {
  return scene.shadowed_at ? enclosing(script, *scene.shadowed_at, Kind::heading) : scene_heading(script, scene.anchor);
}

std::optional<FileRanges> definition_of(const World& world, const Mention& mention) {
  if (const auto* scene = std::get_if<SceneName>(&mention.subject)) {
    return scene_definition(world, *scene);
  }
  const auto& name = std::get<SharedName>(mention.subject);
  if (std::optional<FileRanges> declared = in_settings(world, name, Wanted::declarations)) {
    return declared;
  }
  const Snapshot* script = std::get_if<Snapshot>(&mention.file.content);
  const std::optional<NodeRef> first = script != nullptr ? introduction(*script, name.symbol) : std::nullopt;
  return first ? std::optional(FileRanges{mention.file, {name_range(*first)}}) : std::nullopt;
}

Occurrences highlights_of(const Mention& mention) {
  if (const Snapshot* script = std::get_if<Snapshot>(&mention.file.content)) {
    return in_script(mention, mention.file.path, *script);
  }
  Occurrences found;
  const Symbol& symbol = std::get<SharedName>(mention.subject).symbol;
  for (const SettingsName& entry : names_in_settings(mention.file.path, mention.file.text()).of(symbol)) {
    found.push_back({entry.range, !entry.is_in_rule});
  }
  return found;
}

void for_each_reference(const World& world, const Mention& mention, bool with_declarations,
                        const std::function<void(const FileRanges&)>& visit, const std::stop_token& stop) {
  if (const auto* name = std::get_if<SharedName>(&mention.subject)) {
    if (const std::optional<FileRanges> found =
            in_settings(world, *name, with_declarations ? Wanted::both : Wanted::uses)) {
      visit(*found);
    }
  }
  const auto visit_script = [&](const std::string& path, const Snapshot& snapshot) {
    FileRanges found{{path, snapshot}};
    for (const Occurrence& occurrence : in_script(mention, path, snapshot)) {
      if (with_declarations || !occurrence.declares) {
        found.ranges.push_back(occurrence.range);
      }
    }
    if (!found.ranges.empty()) {
      visit(found);
    }
  };
  visit_scope(world, mention, visit_script, stop);
}

}  // namespace dlg::navigation
