#pragma once

// What the kinds of weight hover share.

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/ide/hover/markup.hpp"
#include "core/ide/odds/story_view.hpp"

namespace dlg {

// Each further condition doubles the columns.
constexpr std::size_t most_conditions_in_full = 2;
constexpr std::size_t most_named_keys = 4;

// A random choice, seen from the option whose weight is hovered.
struct HoveredDraw {
  struct Key {
    std::string_view name;
    // The first option that has it.
    std::size_t option = 0;
  };

  HoveredDraw(const Snapshot& snapshot, NodeRef list, NodeRef option, const StoryView& story);

  const OptionHead& head() const { return choice.options[focus]; }
  // As in ", when `Wet` is true". Empty if no option has a condition.
  std::string when_all_true(const Markup& markup) const;
  // The same for the hovered option's chance, and so empty too if the conditions make no difference to that.
  std::string when_it_matters(const Markup& markup) const;
  // The first line of a hover on known weights. Where the odds in play are not known, it names its case.
  std::string headline(const Markup& markup) const;
  // With the starting values, and with every other condition false.
  std::vector<Stake> stakes_where(const std::set<std::string_view>& true_keys) const;
  // As in "`Luck = 40` or `Wit = 3`". Every weight must be known.
  std::string starting_values(std::string_view joint, const Markup& markup) const;

  Choice choice;
  std::size_t focus;
  StartingDraw start;
  // At a run's first arrival, where that can differ from the starting draw and is solved.
  std::vector<Figure> in_play;
  // Each once, in the order of their first use.
  std::vector<Key> conditions;
  std::vector<Key> weight_keys;
};

std::string short_key(std::string_view name);
// As in "`A`, `B` and `C`".
std::string keys_in_words(const std::vector<HoveredDraw::Key>& keys, const Markup& markup);

// Its weights are known, and stay as they are.
void describe_fixed_draw(const HoveredDraw& draw, Markup& markup);
// They are known at the start, and commands change some.
void describe_changing_draw(const HoveredDraw& draw, Markup& markup);
// Only the game knows some.
void describe_unknown_draw(const HoveredDraw& draw, Markup& markup);

}  // namespace dlg
