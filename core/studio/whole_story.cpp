#include "core/studio/whole_story.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/project/paths.hpp"
#include "core/project/story_start.hpp"
#include "core/syntax/grammar.hpp"

namespace dlg {
namespace {

class FlowJoiner {
 public:
  FlowJoiner(const ScriptFinder& find, std::stop_token stop) : find_(find), stop_(std::move(stop)) {}

  Flow join(const NamedScript& first) && {
    flow_.snapshot = first.snapshot;
    found_.emplace(first.path, first);
    place_of(first);
    // The steps grow as scripts are found.
    for (StepId id = 0; id < flow_.steps.size() && !stop_.stop_requested(); ++id) {
      const std::optional<StepId> landing = flow_.steps[id].kind == StepKind::detour ? landing_of(id) : std::nullopt;
      if (landing) {
        flow_.steps[id].kind = StepKind::jump;
        flow_.steps[id].next = *landing;
      }
    }
    return std::move(flow_);
  }

 private:
  std::optional<StepId> landing_of(StepId jump) {
    const SceneId scene = flow_.steps[jump].scene;
    const auto [file, anchor] = split_target(flow_.steps[jump].node.value());
    if (!names_script(file)) {
      return std::nullopt;
    }
    const std::optional<NamedScript>& script =
        script_at(resolve_path(flow_.scripts[flow_.scenes[scene].script].path, file));
    if (!script) {
      return std::nullopt;
    }
    if (anchor == end_anchor) {
      return flow_.ending_of(scene);
    }
    const ScriptId place = place_of(*script);
    const auto start = starts_.find({place, anchor});
    return start == starts_.end() ? std::nullopt : std::optional(start->second);
  }

  const std::optional<NamedScript>& script_at(const std::string& path) {
    const auto [entry, is_new] = found_.try_emplace(path);
    if (is_new) {
      entry->second = find_(path);
    }
    return entry->second;
  }

  // Joins the script if it is new.
  ScriptId place_of(const NamedScript& script) {
    const auto [entry, is_new] = places_.try_emplace(script.name, flow_.scripts.size());
    if (is_new) {
      append(flow_of(script.snapshot, stop_), entry->second);
      flow_.scripts.push_back(script);
    }
    return entry->second;
  }

  void append(const Flow& part, ScriptId script) {
    const auto steps = static_cast<StepId>(flow_.steps.size());
    for (Step step : part.steps) {
      step.scene += static_cast<SceneId>(flow_.scenes.size());
      step.next += steps;
      step.first_arm += static_cast<std::uint32_t>(flow_.arms.size());
      flow_.steps.push_back(step);
    }
    for (const Arm& arm : part.arms) {
      flow_.arms.push_back(
          {arm.node, arm.target + steps, key_of(part, arm.condition), key_of(part, arm.weight_key), arm.weight});
    }
    for (const Scene& scene : part.scenes) {
      flow_.scenes.push_back({scene.heading, scene.start + steps,
                              scene.ending ? std::optional(*scene.ending + steps) : std::nullopt, script});
      starts_.try_emplace({script, scene.anchor()}, scene.start + steps);
    }
  }

  std::optional<KeyId> key_of(const Flow& part, std::optional<KeyId> key) {
    if (!key) {
      return std::nullopt;
    }
    const auto [entry, is_new] = key_ids_.try_emplace(part.keys[*key], flow_.keys.size());
    if (is_new) {
      flow_.keys.push_back(entry->first);
    }
    return entry->second;
  }

  const ScriptFinder& find_;
  std::stop_token stop_;
  Flow flow_;
  // By path, and by name.
  std::unordered_map<std::string, std::optional<NamedScript>> found_;
  std::unordered_map<std::string, ScriptId> places_;
  // By script and anchor, which is empty for the top.
  std::map<std::pair<ScriptId, std::string_view>, StepId> starts_;
  std::unordered_map<std::string_view, KeyId> key_ids_;
};

using Settings = decltype(WhatIf::settings);

// All in which a state differs from the start of another story.
Settings settings_for(const Story& story, const State& state, const Story& other) {
  const Game& game = story.game();
  Settings settings;
  for (const Variable& variable : game.variables) {
    const std::string value = *story.shown_value(variable.name, state);
    if (value != other.shown_value(variable.name, other.start_state)) {
      settings.emplace_back(variable.name, info(variable.type).family == Family::text ? '"' + value + '"' : value);
    }
  }
  for (std::uint32_t command = 0; command < game.commands.size(); ++command) {
    if (state[game.spent_slot(command)] != 0) {
      settings.push_back(spent_setting(game.commands[command]));
    }
  }
  settings.insert(settings.end(), story.fixed.begin(), story.fixed.end());
  return settings;
}

bool takes(Story& story, const Settings::value_type& setting) {
  try {
    story.set(setting.first, setting.second, story.start_state);
    return true;
  } catch (const WhatIfMistake&) {
    return false;
  }
}

}  // namespace

Flow joined_flow(const NamedScript& first, const ScriptFinder& find, const std::stop_token& stop) {
  return FlowJoiner(find, stop).join(first);
}

std::optional<Flow> story_flow(const EditorSettings& settings, const ScriptFinder& find, const std::stop_token& stop) {
  const std::optional<std::string> path = start_path(settings);
  const std::optional<NamedScript> first = path ? find(*path) : std::nullopt;
  return first ? std::optional(joined_flow(*first, find, stop)) : std::nullopt;
}

ScriptInFlow flow_around(const NamedScript& script, const WhatIf& what_if, const ScriptFinder& find,
                         const std::stop_token& stop) {
  const EditorSettings& settings = *script.snapshot.config.editor;
  if (settings.start && !what_if.anchor().empty()) {
    return {joined_flow(script, find, stop)};
  }
  // The caller's version of the script counts, by whatever path a jump names it.
  const auto find_with_script = [&](const std::string& path) {
    const std::optional<NamedScript> found = path == script.path ? script : find(path);
    return found && found->name == script.name ? script : found;
  };
  if (std::optional<Flow> story = story_flow(settings, find_with_script, stop)) {
    const auto place = std::ranges::find(story->scripts, script.name, &NamedScript::name) - story->scripts.begin();
    if (place < std::ssize(story->scripts)) {
      return {std::move(*story), static_cast<ScriptId>(place)};
    }
  }
  return {flow_of(script.snapshot, stop)};
}

std::optional<Continuation> continuation_of(const Player& player, const std::string& path, const ScriptLoader& load) {
  for (const auto& [jump, state] : player.departures()) {
    const auto [file, anchor] = split_target(player.story().flow.steps[jump].node.value());
    Continuation next{resolve_path(path, file), {std::string(anchor)}};
    const std::optional<Snapshot> script = names_script(file) ? load(next.path) : std::nullopt;
    if (!script) {
      continue;
    }
    if (anchor == end_anchor) {
      break;
    }
    if (Story other(flow_of(*script), {}); anchor.empty() || other.flow.find_scene(anchor)) {
      next.what_if.settings = settings_for(player.story(), state, other);
      std::erase_if(next.what_if.settings, [&](const Settings::value_type& setting) { return !takes(other, setting); });
      return next;
    }
  }
  return std::nullopt;
}

}  // namespace dlg
