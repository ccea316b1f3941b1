#include "core/check/codes/list_rules.hpp"

#include <algorithm>

#include "core/check/codes/key_roles.hpp"
#include "core/check/lints/list_lints.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

std::vector<std::string> scaling_details(const Choice& choice, const Draw& draw) {
  const std::size_t likeliest = std::ranges::max_element(draw.probabilities) - draw.probabilities.begin();
  return {format_number(draw.total), excerpt(choice.options[likeliest].weight->value()),
          format_percent(draw.probabilities[likeliest]),
          draw.total < 100 ? ", or add an option with `%` to take the other " + format_number(100 - draw.total) : ""};
}

void check_total(const Choice& choice, std::vector<Finding>& findings) {
  const Place start = choice.options.front().option.place();
  const bool is_fixed = !choice.has_condition && !choice.has_dynamic_weight;
  const Draw draw = is_fixed ? resolve_draw(choice.stakes()) : Draw{};
  if (is_fixed && draw.total < negligible_weight) {
    findings.push_back({Rule::zero_total, start});
  } else if (choice.options.size() == 1) {
    findings.push_back({Rule::lone_option, start});
  } else if (draw.is_scaled()) {
    findings.push_back({Rule::total_not_100, start, scaling_details(choice, draw)});
  }
}

void check_key_roles(const Choice& choice, std::vector<Finding>& findings) {
  KeyRoles roles;
  for (const OptionHead& head : choice.options) {
    if (head.guard) {
      roles.add(*head.guard);
    }
    if (head.is_dynamic()) {
      roles.add(*head.weight);
    } else if (!choice.is_random) {
      for (const NodeRef part : label_of(head.option)) {
        roles.add_queries(part);
      }
    }
  }
  roles.check(choice.is_random ? "random choice" : "menu", findings);
}

}  // namespace

std::vector<Finding> check_list(const Choice& choice) {
  std::vector<Finding> findings;
  for (const OptionHead& head : choice.options) {
    if (choice.is_random && !head.weight) {
      findings.push_back({Rule::missing_weight, head.option.place()});
    } else if (!choice.is_random && head.option.has(Flag::unlabelled)) {
      findings.push_back({Rule::empty_label, head.option.place()});
    }
  }
  if (choice.is_random) {
    check_total(choice, findings);
  }
  if (choice.has_condition) {
    check_key_roles(choice, findings);
  }
  lint_list(choice, findings);
  return findings;
}

}  // namespace dlg
