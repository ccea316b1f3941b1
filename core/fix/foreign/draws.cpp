#include "core/fix/foreign/draws.hpp"

#include <algorithm>
#include <cmath>

#include "core/fix/writing/spelling.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

constexpr int weight_decimals = 12;

bool can_be_drawn(const RandomGroup& group) { return group.weight > 0; }
bool can_be_lost(const RandomGroup& group) { return group.kind == RandomGroup::Kind::lose && can_be_drawn(group); }

bool loses_groups(const Randomize& draw) {
  // A lone group that refills at once is never really lost.
  return std::ranges::any_of(draw.groups, can_be_lost) &&
         (std::ranges::count_if(draw.groups, can_be_drawn) > 1 || draw.after() != nullptr);
}

// The shortest factor that brings the total within the compiler's margin of 100. Each weight is multiplied by the
// same one, so the odds are exactly the draft's.
double scale_for(double total) {
  for (double precision = std::pow(10, std::floor(std::log10(total)) - 2);; precision *= 10) {
    const double scale = std::round(100 / total * precision) / precision;
    if (!(std::abs(scale * total - 100) >= 0.4)) {
      return scale;
    }
  }
}

// What all of a draw's entries start with, as in Draw1Has2.
std::string draw_name(const Randomize& draw, const NewEntries& entries) {
  for (std::size_t number = 1;; ++number) {
    const std::string name = "Draw" + std::to_string(number);
    bool is_free = entries.is_free(name + "Refill") && entries.is_free(name + "Empty");
    for (std::size_t group = 1; is_free && group <= draw.groups.size(); ++group) {
      is_free = entries.is_free(name + "Has" + std::to_string(group)) &&
                entries.is_free(name + "Lose" + std::to_string(group));
    }
    if (is_free) {
      return name;
    }
  }
}

// Gives each group that can be lost a flag, and says what happens when all are.
void add_losses(const Randomize& draw, NewEntries& entries, PlainDraw& plain) {
  const std::string name = draw_name(draw, entries);
  std::string all_lost;
  std::string refill;
  for (std::size_t i = 0; i < draw.groups.size(); ++i) {
    if (can_be_lost(draw.groups[i])) {
      const std::string has = name + "Has" + std::to_string(i + 1);
      const std::string lose = name + "Lose" + std::to_string(i + 1);
      entries.add_flag(has);
      entries.add_command(lose, "set " + has + " = false");
      all_lost.append(all_lost.empty() ? "NOT " : " AND NOT ").append(has);
      refill.append(refill.empty() ? " set " : ", ").append(has).append(" = true");
      plain.options[i] = {condition_span(has) + " " + plain.options[i].head, code_span(lose + "()")};
    }
  }
  if (!draw.can_run_out()) {
    return;
  }
  if (const RandomGroup* after = draw.after()) {
    entries.add_key(name + "Empty", all_lost);
    plain.options[after - draw.groups.data()].head = condition_span(name + "Empty") + " " + weight_span("100");
  } else {
    entries.add_command(name + "Refill", "if " + all_lost + refill);
    plain.refill = code_span(name + "Refill()");
  }
}

}  // namespace

PlainDraw plain_draw(const Randomize& draw, NewEntries& entries) {
  const bool loses = loses_groups(draw);
  double total = 0;
  bool is_even = !loses;
  for (const RandomGroup& group : draw.groups) {
    total += group.weight;
    is_even = is_even && group.weight == draw.groups[0].weight;
  }
  const double scale = scale_for(total);
  PlainDraw plain;
  for (const RandomGroup& group : draw.groups) {
    plain.options.push_back({weight_span(is_even ? "" : format_number(group.weight * scale, weight_decimals))});
  }
  if (loses) {
    add_losses(draw, entries, plain);
  }
  return plain;
}

}  // namespace dlg
