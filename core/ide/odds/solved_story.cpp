#include "core/ide/odds/solved_story.hpp"

#include <algorithm>
#include <set>

#include "core/odds/routes.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

std::optional<Slot> variable_named(const Game& game, std::string_view key) {
  const auto prefixed = key.starts_with(game_prefix) ? game.variable_of(key.substr(game_prefix.size())) : std::nullopt;
  return prefixed ? prefixed : game.variable_of(key);
}

std::optional<double> starting_weight(const Game& game, const WhatIf& what_if, std::string_view key) {
  const std::optional<Slot> slot = game.variable_of(key);
  if (slot && game.family_of(key) != Family::whole) {
    return std::nullopt;
  }
  std::optional<double> weight = slot ? std::optional(static_cast<double>(game.variables[*slot].start)) : std::nullopt;
  for (const auto& [name, value] : what_if.settings) {
    if (slot && variable_named(game, name) == slot) {
      Texts unused;
      const std::optional<Value> whole = read_value(Family::whole, trim(value), unused);
      weight = whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
    } else if (!slot && name == key) {
      weight = read_number(trim(value));
    }
  }
  return weight;
}

bool is_changed(const Game& game, std::string_view key) {
  const std::optional<Slot> slot = game.variable_of(key);
  return slot && is_ever_changed(game, *slot);
}

}  // namespace

IndexedStory::IndexedStory(Flow flow, const WhatIf& supposed, ScriptId own)
    : story(std::move(flow), supposed), what_if(supposed), script(own) {
  for (const StepId fork : story.flow.steps_of(script)) {
    const Step& step = story.flow.steps[fork];
    for (std::uint32_t arm = step.first_arm; arm < step.first_arm + step.arm_count; ++arm) {
      const NodeRef node = story.flow.arms[arm].node;
      arms_.push_back({node.place(), fork, arm});
      if (const std::optional<NodeRef> guard = node.child(Kind::guard)) {
        arms_.push_back({guard->place(), fork, arm});
      }
    }
  }
  std::ranges::sort(arms_, {}, &ArmPlace::place);
}

std::optional<SceneId> IndexedStory::scene_at(NodeRef heading) const {
  const Ids own = story.flow.scenes_of(script);
  const auto place_of = [&](SceneId scene) { return story.flow.scenes[scene].heading->place(); };
  const auto found = std::ranges::lower_bound(own.begin() + 1, own.end(), heading.place(), {}, place_of);
  return found != own.end() && place_of(*found) == heading.place() ? std::optional(*found) : std::nullopt;
}

std::optional<IndexedStory::ArmPlace> IndexedStory::arm_at(NodeRef node) const {
  const auto found = std::ranges::lower_bound(arms_, node.place(), {}, &ArmPlace::place);
  return found != arms_.end() && found->place == node.place() ? std::optional(*found) : std::nullopt;
}

const EndingOdds* SolvedStory::ending_in(SceneId scene) const {
  const auto found = std::ranges::lower_bound(odds->endings, scene, {}, &EndingOdds::scene);
  return found != odds->endings.end() && found->scene == scene ? &*found : nullptr;
}

std::string SolvedStory::figure(double probability, Footing footing) const {
  return format_chance(probability, footing, /*exact=*/true) +
         (odds->exact || footing == Footing::certain ? "" : " ± " + format_percent(odds->margin));
}

std::string SolvedStory::detail(double probability, Footing footing) const {
  // The margin is that of whole runs, and does not hold for the few that arrive at one place.
  return format_chance(probability, footing, odds->exact && odds->details->exact);
}

Footing SolvedStory::footing(const IndexedStory::ArmPlace& place) const {
  // An arm with nothing in it leads to where all arms meet, and that every run passes there says nothing of the arm.
  const Footing of_target = odds->footing(flow().arms[place.arm].target);
  const bool is_never_reached =
      odds->footing(place.fork) == Footing::certain && odds->details && odds->details->passed[place.fork] == 0;
  return is_never_reached ? Footing::certain : of_target == Footing::certain ? odds->footing() : of_target;
}

std::vector<std::string> SolvedStory::assumptions_before(std::vector<StepId> steps) const {
  const Graph routes = route_graph(flow());
  const std::vector<bool> leads_there = reachable_from(reversed(routes), std::move(steps));
  const std::vector<bool> is_reached = reachable_from(routes, {index->story.start});
  std::set<std::string_view> met;
  for (StepId id = 0; id < flow().steps.size(); ++id) {
    if (!is_reached[id] || std::ranges::none_of(routes[id], [&](StepId next) { return leads_there[next]; })) {
      continue;
    }
    for (const Arm& arm : flow().arms_of(flow().steps[id])) {
      for (const std::optional<KeyId> key : {arm.condition, arm.weight_key}) {
        if (key) {
          met.insert(flow().keys[*key]);
        }
      }
    }
  }
  std::vector<std::string> keys = odds->assumptions;
  std::erase_if(keys, [&](const std::string& key) { return !met.contains(key); });
  return keys;
}

std::vector<double> StoryView::first_draw(const Choice& choice) const {
  std::vector<double> chances;
  for (const OptionHead& head : choice.options) {
    const auto place = details() != nullptr ? solved->index->arm_at(head.option) : std::nullopt;
    const std::optional<double> taken = place ? details()->arms[place->arm].taken : std::nullopt;
    if (!taken) {
      return {};
    }
    chances.push_back(*taken);
  }
  return chances;
}

std::string StoryView::first_draw_figure(const OptionHead& head, double probability) const {
  return solved->detail(probability, solved->footing(*solved->index->arm_at(head.option)));
}

StartingDraw::StartingDraw(const Choice& choice, const Snapshot& snapshot, const WhatIf& what_if)
    : stakes(choice.stakes()) {
  const Game& game = *snapshot.config.editor->game;
  for (std::size_t i = 0; i < stakes.size() && is_known; ++i) {
    if (const OptionHead& head = choice.options[i]; head.is_dynamic()) {
      stakes[i].weight = starting_weight(game, what_if, head.weight->value());
      is_known = stakes[i].weight.has_value();
      can_change = can_change || is_changed(game, head.weight->value());
    }
  }
  if (!is_known) {
    stakes = choice.stakes();
  }
}

}  // namespace dlg
