#include "core/ide/hover/hovered_draw.hpp"

#include <cmath>
#include <set>

#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"
#include "core/text/wording.hpp"

namespace dlg {

HoveredDraw::HoveredDraw(const Snapshot& snapshot, NodeRef list, NodeRef option, const StoryView& story)
    : choice(options_of(snapshot, list)),
      focus(choice.index_of(option)),
      start(choice, snapshot, story.what_if),
      in_play(start.needs_solving() ? story.first_draw(choice) : std::vector<Figure>()) {
  std::set<std::string_view> seen_conditions;
  std::set<std::string_view> seen_weights;
  for (std::size_t i = 0; i < choice.options.size(); ++i) {
    const OptionHead& each = choice.options[i];
    if (each.guard && seen_conditions.insert(each.guard->value()).second) {
      conditions.push_back({each.guard->value(), i});
    }
    if (each.is_dynamic() && seen_weights.insert(each.weight->value()).second) {
      weight_keys.push_back({each.weight->value(), i});
    }
  }
}

std::string HoveredDraw::when_all_true(const Markup& markup) const {
  if (conditions.empty()) {
    return "";
  }
  if (conditions.size() > most_conditions_in_full) {
    return ", when every condition is true";
  }
  return ", when " + keys_in_words(conditions, markup) + (conditions.size() == 1 ? " is true" : " are true");
}

std::string HoveredDraw::when_it_matters(const Markup& markup) const {
  // Opening another option never raises this one's odds, so every other case lies between these two.
  const double all_true = resolve_draw(start.stakes).probabilities[focus];
  const double all_false = resolve_draw(stakes_where({})).probabilities[focus];
  return 100 * std::abs(all_true - all_false) > negligible_weight ? when_all_true(markup) : "";
}

std::string HoveredDraw::headline(const Markup& markup) const {
  if (!in_play.empty()) {
    return markup.bold(in_play[focus].text()) + " chance when a run first comes here";
  }
  const double probability = resolve_draw(start.stakes).probabilities[focus];
  const std::string ratio = format_ratio(probability);
  return markup.bold(format_percent(probability)) + " chance" + (ratio.empty() ? "" : " (" + ratio + ")") +
         (start.can_change ? " with the starting values" : "") + when_it_matters(markup);
}

std::vector<Stake> HoveredDraw::stakes_where(const std::set<std::string_view>& true_keys) const {
  std::vector<Stake> stakes = start.stakes;
  for (std::size_t i = 0; i < stakes.size(); ++i) {
    const std::optional<NodeRef>& guard = choice.options[i].guard;
    stakes[i].is_open = !guard || true_keys.contains(guard->value());
  }
  return stakes;
}

std::string HoveredDraw::starting_values(std::string_view joint, const Markup& markup) const {
  const auto with_value = [&](const Key& key) {
    return markup.code(short_key(key.name) + " = " + format_number(*start.stakes[key.option].weight));
  };
  return list_in_words(weight_keys, with_value, joint, most_named_keys);
}

std::string short_key(std::string_view name) {
  constexpr std::size_t widest_key = 24;
  return shorten(name, widest_key);
}

std::string keys_in_words(const std::vector<HoveredDraw::Key>& keys, const Markup& markup) {
  const auto as_code = [&](const HoveredDraw::Key& key) { return markup.code(short_key(key.name)); };
  return list_in_words(keys, as_code, " and ", most_named_keys);
}

}  // namespace dlg
