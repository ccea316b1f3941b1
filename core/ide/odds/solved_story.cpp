#include "core/ide/odds/solved_story.hpp"

#include <algorithm>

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

IndexedStory::IndexedStory(Flow flow, const WhatIf& supposed) : story(std::move(flow), supposed), what_if(supposed) {
  for (StepId fork = 0; fork < story.flow.steps.size(); ++fork) {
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
  const std::vector<Scene>& scenes = story.flow.scenes;
  const auto place_of = [](const Scene& scene) { return scene.heading->place(); };
  const auto found = std::ranges::lower_bound(scenes.begin() + 1, scenes.end(), heading.place(), {}, place_of);
  return found != scenes.end() && place_of(*found) == heading.place() ? std::optional<SceneId>(found - scenes.begin())
                                                                      : std::nullopt;
}

std::optional<IndexedStory::ArmPlace> IndexedStory::arm_at(NodeRef node) const {
  const auto found = std::ranges::lower_bound(arms_, node.place(), {}, &ArmPlace::place);
  return found != arms_.end() && found->place == node.place() ? std::optional(*found) : std::nullopt;
}

const EndingOdds* SolvedStory::ending_in(SceneId scene) const {
  const auto found = std::ranges::lower_bound(odds->endings, scene, {}, &EndingOdds::scene);
  return found != odds->endings.end() && found->scene == scene ? &*found : nullptr;
}

std::string SolvedStory::figure(double probability) const {
  return (odds->assumptions.empty() ? "" : "≈") + format_percent(probability) +
         (odds->exact ? "" : " ± " + format_percent(odds->margin));
}

std::string SolvedStory::detail(double probability) const {
  // The margin is that of whole runs, and does not hold for the few that arrive at one place.
  return (odds->exact && odds->details->exact ? "" : "about ") + std::string(odds->assumptions.empty() ? "" : "≈") +
         format_percent(probability);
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
