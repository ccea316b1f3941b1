// The hovers of draws whose weights change in play, or come from the game.

#include <algorithm>
#include <array>

#include "core/ide/hover/draw_table.hpp"
#include "core/ide/hover/hovered_draw.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

// The examples vary one key, and hold the others still.
constexpr std::array varied_weights{10, 50, 100};
constexpr int held_weight = 50;

// The sum of the weights that are not autos, as in "Luck + 50".
std::string written_sum(const HoveredDraw& draw) {
  std::string sum;
  std::size_t terms = 0;
  for (const OptionHead& head : draw.choice.options) {
    if (head.is_dynamic() && terms++ <= most_named_keys) {
      sum.append(sum.empty() ? "" : " + ").append(terms > most_named_keys ? "…" : short_key(head.weight->value()));
    }
  }
  const double numbers = resolve_draw(draw.start.stakes).written_total;
  return numbers > 0 ? sum + " + " + format_number(numbers) : sum;
}

std::string formula(const HoveredDraw& draw) {
  const std::string sum = written_sum(draw);
  const std::string grouped = sum.find(" + ") == std::string::npos ? sum : "(" + sum + ")";
  const auto autos = std::ranges::count(draw.choice.options, WeightKind::automatic, &OptionHead::kind);
  if (draw.head().kind() == WeightKind::automatic) {
    return "max(0, 100 − " + grouped + ") ÷ " + std::to_string(100 * autos);
  }
  return short_key(draw.head().weight->value()) + " ÷ " + (autos > 0 ? "max(100, " + sum + ")" : grouped);
}

std::string look_of(double probability) { return format_percent(probability); }

void show_examples(const HoveredDraw& draw, Markup& markup) {
  const std::string_view varied = draw.head().is_dynamic() ? draw.head().weight->value() : draw.weight_keys[0].name;
  DrawTable table(draw.choice, draw.focus);
  std::vector<Stake> stakes = draw.start.stakes;
  for (const int weight : varied_weights) {
    for (std::size_t i = 0; i < stakes.size(); ++i) {
      if (const OptionHead& head = draw.choice.options[i]; head.is_dynamic()) {
        stakes[i].weight = head.weight->value() == varied ? weight : held_weight;
      }
    }
    table.add_odds(short_key(varied) + " = " + std::to_string(weight), stakes);
  }
  table.write(markup);
}

}  // namespace

void describe_changing_draw(const HoveredDraw& draw, Markup& markup) {
  markup.paragraph(draw.headline(markup));
  DrawTable table(draw.choice, draw.focus);
  table.add_first_arrival(draw.in_play);
  const auto look_in_play = [](const Figure& figure) { return look_of(figure.value); };
  if (!std::ranges::equal(draw.in_play, resolve_draw(draw.start.stakes).probabilities, {}, look_in_play, look_of)) {
    table.add_odds(draw.conditions.empty() ? "Starting values" : "Starting values, all true", draw.start.stakes);
  }
  table.write(markup);
  markup.paragraph("The game starts with " + draw.starting_values(" and ", markup) + ", which commands can change.");
}

void describe_unknown_draw(const HoveredDraw& draw, Markup& markup) {
  markup.paragraph("The chance depends on " + keys_in_words(draw.weight_keys, markup) +
                   ", which the game supplies. It is " + markup.code(formula(draw)) + draw.when_all_true(markup) + ".");
  show_examples(draw, markup);
  if (draw.head().kind() == WeightKind::automatic) {
    markup.paragraph("An auto weight takes an equal part of what the other weights leave of 100.");
  }
  markup.paragraph("These values are only examples" +
                   (draw.weight_keys.size() > 1 ? ", with every other key at " + std::to_string(held_weight) : "") +
                   ". If all total 0 nothing can be drawn, and if a weight is negative the game stops.");
}

}  // namespace dlg
