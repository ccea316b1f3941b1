#include "core/ide/odds/story_view.hpp"

#include <algorithm>

#include "core/game/game_builder.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

struct StartingWeight {
  std::optional<double> value;
  bool can_change = false;
};

StartingWeight starting_weight(const Game& described, const WhatIf& what_if, std::string_view key) {
  const std::shared_ptr<const Game> game = game_of_key(described, key);
  State state = starting_state(*game);
  std::optional<double> by_hand;
  for (const auto& [name, value] : what_if.settings) {
    if (const std::optional<Slot> slot = game->variable_set_by(name)) {
      Texts texts = game->texts;
      const Sort sort = game->variables[*slot].sort();
      state[*slot] = read_value(sort, trim(value), texts).value_or(state[*slot]);
    } else if (name == key && !game->meaning_of(key)) {
      by_hand = read_number(trim(value));
    }
  }
  const std::optional<Expression> weight = game->expression_of(key, Sort::whole);
  return weight ? StartingWeight{evaluate(*game, *weight, state), can_change(*game, *weight)} : StartingWeight{by_hand};
}

bool is_known(const Game& game, const WhatIf& what_if, std::string_view condition) {
  return game.sort_of(condition) == Sort::truth ||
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
      const StartingWeight weight = starting_weight(game, what_if, head.weight->value());
      stakes[i].weight = weight.value;
      is_known = weight.value.has_value();
      can_change = can_change || weight.can_change;
    }
  }
  if (!is_known) {
    stakes = choice.stakes();
  }
}

}  // namespace dlg
