// The hover of a draw whose weights never change: its odds in each case of its conditions, and how they come about.

#include <cmath>
#include <set>

#include "core/ide/hover/draw_table.hpp"
#include "core/ide/hover/hovered_draw.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

// One way in which the conditions can turn out.
struct Case {
  std::string title;
  std::vector<Stake> stakes;
};

std::vector<Case> every_case(const HoveredDraw& draw) {
  const std::size_t count = draw.conditions.size();
  std::vector<Case> cases;
  // A bit for each condition, the first of them highest.
  for (unsigned false_bits = 0; false_bits < 1U << count; ++false_bits) {
    std::set<std::string_view> true_keys;
    std::string title;
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_true = (false_bits >> (count - 1 - i) & 1U) == 0;
      title.append(i > 0 ? ", " : "If ").append(is_true ? "" : "not ").append(short_key(draw.conditions[i].name));
      if (is_true) {
        true_keys.insert(draw.conditions[i].name);
      }
    }
    cases.push_back({title, draw.stakes_where(true_keys)});
  }
  return cases;
}

std::vector<Case> cases_shown(const HoveredDraw& draw) {
  if (draw.conditions.empty()) {
    return {};
  }
  if (draw.conditions.size() <= most_conditions_in_full) {
    return every_case(draw);
  }
  return {{"All true", draw.start.stakes}, {"All false", draw.stakes_where({})}};
}

// Opening another option never raises this one's odds, so the extremes need no search.
std::string range_of(const HoveredDraw& draw, const Draw& all_true, std::size_t option) {
  const std::optional<NodeRef>& guard = draw.choice.options[option].guard;
  const Draw alone = resolve_draw(guard ? draw.stakes_where({guard->value()}) : draw.stakes_where({}));
  return format_percent(guard ? 0 : all_true.probabilities[option]) + " to " +
         format_percent(alone.probabilities[option]);
}

void show_table(const HoveredDraw& draw, const Draw& all_true, const std::vector<Case>& cases, Markup& markup) {
  DrawTable table(draw.choice, draw.focus);
  table.add_first_arrival(draw.in_play);
  if (cases.empty()) {
    table.add_odds("Odds", draw.start.stakes);
    table.add_bars(all_true);
  }
  for (const Case& each : cases) {
    table.add_odds(each.title, each.stakes);
  }
  if (draw.conditions.size() > most_conditions_in_full) {
    table.add("Range", [&](std::size_t option) { return range_of(draw, all_true, option); });
  }
  table.write(markup);
}

void explain_total(const HoveredDraw& draw, const Draw& all_true, const std::vector<Case>& cases, Markup& markup) {
  if (!all_true.can_draw()) {
    markup.paragraph(all_true.is_spoiled
                         ? "A weight is negative, so nothing can be drawn, and the game stops here."
                         : "The weights total 0, so nothing can be drawn, and play goes on below the list.");
    return;
  }
  if (std::abs(all_true.total - 100) > negligible_weight) {
    markup.paragraph("The weights total " + format_number(all_true.total) + draw.when_all_true(markup) +
                     ", so they are scaled to 100.");
  }
  if (!cases.empty()) {
    markup.paragraph("An option whose condition is false drops out, and the rest are weighed without it.");
  }
  for (const Case& each : cases) {
    if (!resolve_draw(each.stakes).can_draw()) {
      markup.paragraph(markup.words(each.title) + ": nothing can be drawn, and play goes on below the list.");
    }
  }
}

void explain_auto(const HoveredDraw& draw, const Draw& all_true, Markup& markup) {
  const bool is_invalid = draw.head().weight->variant<WeightKind>() == WeightKind::invalid;
  std::string text =
      is_invalid ? "This weight is not valid, so it counts as an auto and comes to " : "This auto weight comes to ";
  text += format_number(all_true.auto_share, 2) + ": ";
  if (all_true.auto_share == 0) {
    text += "the written weights already total " + format_number(all_true.written_total) + ", which leaves nothing";
  } else {
    text += all_true.autos == 1 ? "it takes" : format_count(all_true.autos) + " autos share";
    text += all_true.written_total == 0
                ? " the whole 100"
                : " the " + format_number(100 - all_true.written_total) + " that the written weights leave of 100";
  }
  markup.paragraph(text + draw.when_all_true(markup) + ".");
}

}  // namespace

void describe_fixed_draw(const HoveredDraw& draw, Markup& markup) {
  const Draw all_true = resolve_draw(draw.start.stakes);
  const std::vector<Case> cases = cases_shown(draw);
  markup.paragraph(draw.headline(markup));
  show_table(draw, all_true, cases, markup);
  if (!draw.weight_keys.empty()) {
    markup.paragraph("No command changes " + draw.starting_values(" or ", markup) + ".");
  }
  explain_total(draw, all_true, cases, markup);
  if (draw.head().kind() == WeightKind::automatic) {
    explain_auto(draw, all_true, markup);
  }
}

}  // namespace dlg
