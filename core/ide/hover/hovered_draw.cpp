#include "core/ide/hover/hovered_draw.hpp"

#include <set>

#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"
#include "core/text/wording.hpp"

namespace dlg {

HoveredDraw::HoveredDraw(const Snapshot& snapshot, NodeRef list, NodeRef option, const WhatIf& what_if)
    : choice(options_of(snapshot, list)), focus(choice.index_of(option)), start(choice, snapshot, what_if) {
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

std::string HoveredDraw::starting_values(std::string_view joint, const Markup& markup) const {
  const auto with_value = [&](const Key& key) {
    return markup.code(short_key(key.name) + " = " + format_number(*start.stakes[key.option].weight));
  };
  return list_in_words(weight_keys, with_value, joint, most_named_keys);
}

std::string short_key(std::string_view name) {
  constexpr std::size_t key_width = 24;
  return shorten(name, key_width);
}

std::string keys_in_words(const std::vector<HoveredDraw::Key>& keys, const Markup& markup) {
  const auto as_code = [&](const HoveredDraw::Key& key) { return markup.code(short_key(key.name)); };
  return list_in_words(keys, as_code, " and ", most_named_keys);
}

std::string chance_in_words(double probability, const Markup& markup) {
  const std::string ratio = format_ratio(probability);
  return markup.bold(format_percent(probability)) + " chance" + (ratio.empty() ? "" : " (" + ratio + ")");
}

}  // namespace dlg
