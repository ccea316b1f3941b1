#include "core/story/story.hpp"

#include "core/game/game_builder.hpp"
#include "core/story/linker.hpp"
#include "core/story/scene_names.hpp"
#include "core/syntax/grammar.hpp"
#include "core/world/paths.hpp"
#include "core/world/story_start.hpp"

namespace dlg {
namespace {

// Where the script that a what-if names may be.
std::vector<std::string> paths_named_by(const Entry& entry, const Shelf& shelf) {
  const std::string_view file = entry.what_if.pin ? entry.what_if.pin->script : script_in(entry.what_if.from);
  if (!names_script(file)) {
    return {};
  }
  return {resolve_path(shelf.base(), file), resolve_path(entry.path, file)};
}

std::optional<SceneId> scene_to_start_at(const Story& story, const Entry& entry,
                                         const std::vector<std::string>& named) {
  const WhatIf& what_if = entry.what_if;
  const auto known =
      std::ranges::find_if(named, [&](const std::string& path) { return story.places.find(path).has_value(); });
  const std::optional<ScriptId> script = known != named.end() ? story.places.find(*known) : std::nullopt;
  if (what_if.pin) {
    return find_pinned(story, story.follows ? script : story.at_hand, *what_if.pin);
  }
  if (!what_if.from.empty() && what_if.from != "#") {
    return find_named(story, script, what_if.from);
  }
  const bool starts_at_hand = !story.first || entry.scope == Scope::following ||
                              (entry.scope == Scope::draft && story.at_hand >= story.onward.scripts);
  return starts_at_hand ? std::optional(story.places.scripts[story.at_hand].first_scene) : std::nullopt;
}

}  // namespace

Program Story::onward_program() const {
  const auto leading = []<typename Item>(const std::vector<Item>& all, std::size_t count) {
    return std::vector<Item>(all.begin(), all.begin() + count);
  };
  return {{onward.game},
          leading(program.ops, onward.ops),
          leading(program.arms, onward.arms),
          leading(program.calls, onward.calls),
          leading(program.keys, onward.keys),
          leading(program.scenes, onward.scenes),
          leading(program.routes, onward.routes),
          {program.start.op, leading(program.start.state, onward.game->variables.size())}};
}

std::string Story::from_as_seen_in(ScriptId script) const {
  return what_if.pin && script == 0 && what_if.pin->number > 0 ? what_if.pin->anchor : what_if.from;
}

std::optional<std::string> Story::shown_value(std::string_view key, const State& state) const {
  if (const std::optional<Key> meaning = game().meaning_of(key)) {
    return format_value(meaning->sort, evaluate(game(), meaning->expression, state), texts);
  }
  if (const auto entry = fixed.find(key); entry != fixed.end()) {
    return entry->second;
  }
  if (!game().sort_of(key)) {
    return std::nullopt;
  }
  // A member that only queries name is not in the program.
  Texts more_texts = texts;
  GameBuilder builder(program.game, more_texts);
  builder.add_key(key);
  State longer = starting_state(builder.game());
  std::ranges::copy(state, longer.begin());
  const Key meaning = *builder.game().meaning_of(key);
  return format_value(meaning.sort, evaluate(builder.game(), meaning.expression, longer), more_texts);
}

std::optional<std::string> Story::word_on_detour(StepRef jump) const {
  const std::string_view target = places.step(jump).node.value();
  if (split_target(target).file.empty()) {
    return std::nullopt;
  }
  return "The jump to " + in_quotes(target) +
         (follows ? " finds no such script or scene in this game, so it is passed over."
                  : " leaves this script, so it is passed over, as the compiler does.");
}

Story link(const World& world, const Entry& entry, const std::stop_token& stop) {
  Shelf shelf(world, entry.path, stop);
  const std::optional<std::string> start =
      entry.scope == Scope::alone ? std::nullopt : story_start(shelf.config(), entry.path);
  const bool follows = start || entry.scope == Scope::following;
  const std::vector<std::string> named = paths_named_by(entry, shelf);
  std::vector<std::string> held{start.value_or(entry.path), entry.path};
  if (follows) {
    held.insert(held.end(), named.begin(), named.end());
    held.insert(held.end(), entry.others.begin(), entry.others.end());
    // The caller's version of each counts, by whatever path a jump names it.
    std::ranges::for_each(entry.others, [&](const std::string& path) { shelf.find(path); });
  }
  const auto link_from = [&](const std::string& path) {
    Story story = link_scripts(shelf, path, held, follows, entry.what_if);
    story.at_hand = *story.places.find(entry.path);
    story.first = start ? story.places.find(*start) : std::nullopt;
    return story;
  };

  Story story = link_from(entry.scope == Scope::following || !shelf.find(held[0]) ? entry.path : held[0]);
  if (const std::optional<SceneId> scene = scene_to_start_at(story, entry, named)) {
    const ScenePin pin = pin_of(story, *scene, entry.what_if.pin);
    if (const ScriptId script = story.places.script_of(*scene); script != 0) {
      story = link_from(std::string(story.places.scripts[script].path));
    }
    story.program.start.op = story.program.scenes[pin.number].start;
    story.what_if.from = pin.number > 0 ? (follows ? pin.script + "#" : "") + pin.anchor : start ? pin.script : "";
    story.what_if.pin = pin;
  }
  story.what_if.settings = entry.what_if.settings;
  story.what_if.player = entry.what_if.player;
  for (const auto& [key, value] : entry.what_if.settings) {
    story.set(key, value, story.program.start.state);
  }
  return story;
}

}  // namespace dlg
