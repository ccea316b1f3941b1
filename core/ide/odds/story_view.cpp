#include "core/ide/odds/story_view.hpp"

#include <algorithm>

#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

std::optional<double> starting_weight(const Game& game, const WhatIf& what_if, std::string_view key) {
  const std::optional<Slot> slot = game.variable_of(key);
  if (slot && game.family_of(key) != Family::whole) {
    return std::nullopt;
  }
  std::optional<double> weight = slot ? std::optional(static_cast<double>(game.variables[*slot].start)) : std::nullopt;
  for (const auto& [name, value] : what_if.settings) {
    if (slot ? game.variable_set_by(name) == slot : name == key) {
      weight = read_number(trim(value));
    }
  }
  return weight;
}

bool is_known(const Game& game, const WhatIf& what_if, std::string_view condition) {
  return game.family_of(condition) == Family::truth ||
         std::ranges::count(what_if.settings, condition, &WhatIf::Setting::first) > 0;
}

}  // namespace

std::optional<StepRef> StoryView::step_at(NodeRef node) const {
  const std::optional<StepId> step =
      figures ? figures->story().places.scripts[script].flow().step_at(node) : std::nullopt;
  return step ? std::optional(StepRef{script, *step}) : std::nullopt;
}

std::vector<Figure> StoryView::first_draw(const Choice& choice) const {
  std::vector<Figure> chances;
  for (const OptionHead& head : choice.options) {
    const std::optional<StepRef> arm = has_details() ? step_at(head.option) : std::nullopt;
    const std::optional<Figure> taken = arm ? figures->taken(*arm) : std::nullopt;
    if (!taken) {
      return {};
    }
    chances.push_back(*taken);
  }
  return chances;
}

StartingDraw::StartingDraw(const Choice& choice, const Snapshot& snapshot, const WhatIf& what_if)
    : stakes(choice.stakes()) {
  const Game& game = snapshot.config.game();
  for (std::size_t i = 0; i < stakes.size() && is_known; ++i) {
    const OptionHead& head = choice.options[i];
    has_known_condition = has_known_condition || (head.guard && dlg::is_known(game, what_if, head.guard->value()));
    if (head.is_dynamic()) {
      const std::optional<Slot> slot = game.variable_of(head.weight->value());
      stakes[i].weight = starting_weight(game, what_if, head.weight->value());
      is_known = stakes[i].weight.has_value();
      can_change = can_change || (slot && game.is_ever_changed(*slot));
    }
  }
  if (!is_known) {
    stakes = choice.stakes();
  }
}

}  // namespace dlg
