#include "core/studio/whole_story.hpp"

#include <cstdint>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/project/paths.hpp"
#include "core/syntax/grammar.hpp"

namespace dlg {
namespace {

class FlowJoiner {
 public:
  explicit FlowJoiner(const ScriptFinder& find) : find_(find) {}

  Flow join(NamedScript first) && {
    flow_.snapshot = first.snapshot;
    place_of(std::move(first));
    // The steps grow as scripts are found.
    for (StepId id = 0; id < flow_.steps.size(); ++id) {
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
    std::optional<NamedScript> script =
        names_script(file) ? find_(flow_.scripts[flow_.scenes[scene].script].name, file) : std::nullopt;
    if (!script) {
      return std::nullopt;
    }
    if (anchor == end_anchor) {
      return flow_.ending_of(scene);
    }
    const std::uint32_t place = place_of(std::move(*script));
    const auto start = starts_.find({place, anchor});
    return start == starts_.end() ? std::nullopt : std::optional(start->second);
  }

  // Joins the script if it is new.
  std::uint32_t place_of(NamedScript script) {
    const auto [entry, is_new] = places_.try_emplace(script.name, flow_.scripts.size());
    if (is_new) {
      append(flow_of(script.snapshot), entry->second);
      flow_.scripts.push_back(std::move(script));
    }
    return entry->second;
  }

  void append(const Flow& part, std::uint32_t script) {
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
  Flow flow_;
  std::unordered_map<std::string, std::uint32_t> places_;
  // By script and anchor, which is empty for the top.
  std::map<std::pair<std::uint32_t, std::string_view>, StepId> starts_;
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

Flow joined_flow(NamedScript first, const ScriptFinder& find) { return FlowJoiner(find).join(std::move(first)); }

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
