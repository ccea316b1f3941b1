#include "core/ide/hover/roll_chart.hpp"

#include <algorithm>
#include <map>

#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_charts = 3;
constexpr std::size_t most_bars = 20;
// An editor cuts a hover off below this many rows, so a longer chart goes on beside itself.
constexpr std::size_t rows_in_view = 6;
constexpr std::size_t text_width = 30;
constexpr Value buckets = 10;
// The outcomes that one change, and one hover, may work out. Six D100000 in a row take about half of each.
constexpr std::uint64_t most_outcomes = 1'000'000;
constexpr std::uint64_t most_work = 4'000'000;
// Sums of numbers up to this size cannot overflow.
constexpr Value largest = Value{1} << 60;

// By rising value, each once.
using Outcomes = std::vector<Outcome>;

struct Tally {
  // Empty where they depend on the state, or are too many.
  Outcomes outcomes{{0, 1}};
  // The outcomes are what is added to a value that is not known.
  bool is_relative = true;
};

bool is_moderate(Value value) { return value >= -largest && value <= largest; }

// Each sum's chance is that of a window of the earlier outcomes, which slides along them once.
Outcomes with_roll(const Outcomes& before, Value least, Value most) {
  Outcomes sums;
  sums.reserve(before.back().value - before.front().value + most - least + 1);
  const auto sides = static_cast<double>(most - least + 1);
  auto entering = before.begin();
  auto leaving = before.begin();
  double window = 0;
  for (Value sum = before.front().value + least; sum <= before.back().value + most; ++sum) {
    for (; entering != before.end() && entering->value + least <= sum; ++entering) {
      window += entering->probability;
    }
    for (; leaving->value + most < sum; ++leaving) {
      window -= leaving->probability;
    }
    if (leaving != entering) {
      // Rounding must not make the possible look impossible.
      sums.push_back({sum, std::max(window, leaving->probability) / sides});
    }
  }
  return sums;
}

Outcomes with_each(const Outcomes& before, const VariableChange& change, Value sign) {
  Outcomes sums;
  for (std::uint64_t i = 0; i < outcome_count(change); ++i) {
    const Outcome drawn = outcome(change, {}, i);
    for (const Outcome& earlier : drawn.probability > 0 ? std::span(before) : std::span<const Outcome>()) {
      sums.push_back({earlier.value + sign * drawn.value, earlier.probability * drawn.probability});
    }
  }
  std::ranges::sort(sums, {}, &Outcome::value);
  return sums;
}

Outcomes held_within(Outcomes outcomes, Value least, Value most) {
  std::size_t kept = 0;
  for (const Outcome& one : outcomes) {
    const Value value = std::clamp(one.value, least, most);
    if (kept > 0 && outcomes[kept - 1].value == value) {
      outcomes[kept - 1].probability += one.probability;
    } else {
      outcomes[kept++] = {value, one.probability};
    }
  }
  outcomes.resize(kept);
  return outcomes;
}

void follow(const VariableChange& change, VariableType type, Tally& tally, std::uint64_t& work_left) {
  if (change.assignment == Assignment::set) {
    tally = {.is_relative = false};
  }
  Outcomes& outcomes = tally.outcomes;
  const auto is_known = [](const Operand& operand) {
    return operand.kind == Operand::Kind::literal && is_moderate(operand.value);
  };
  if (outcomes.empty() || !std::ranges::all_of(change.operands, is_known) || !is_moderate(outcomes.front().value) ||
      !is_moderate(outcomes.back().value)) {
    outcomes.clear();
    return;
  }
  const bool is_roll = change.source == Source::roll;
  const std::uint64_t work =
      is_roll ? static_cast<std::uint64_t>(outcomes.back().value - outcomes.front().value) + outcome_count(change)
              : outcomes.size() * outcome_count(change);
  if (work > std::min(work_left, most_outcomes)) {
    outcomes.clear();
    return;
  }
  work_left -= work;
  const Value sign = change.assignment == Assignment::subtract ? -1 : 1;
  const Value first = sign * change.operands.front().value;
  const Value last = sign * change.operands.back().value;
  const TypeInfo& range = info(tally.is_relative ? VariableType::number : type);
  outcomes = held_within(
      is_roll ? with_roll(outcomes, std::min(first, last), std::max(first, last)) : with_each(outcomes, change, sign),
      range.least, range.most);
}

using Bars = std::vector<std::pair<std::string, double>>;

Bars bars_of(const Tally& tally, Family family, const Texts& texts, const Markup& markup) {
  const auto label = [&](Value value) {
    return family == Family::text ? markup.quoted(shorten(texts.at(value), text_width))
                                  : (tally.is_relative && value > 0 ? "+" : "") + format_value(family, value, texts);
  };
  const Outcomes& outcomes = tally.outcomes;
  Bars bars;
  if (outcomes.size() <= most_bars || family != Family::whole) {
    for (const Outcome& one : outcomes) {
      if (bars.size() <= most_bars) {
        bars.emplace_back(bars.size() < most_bars ? label(one.value) : "any other", 0);
      }
      bars.back().second += one.probability;
    }
    return bars;
  }
  const Value least = outcomes.front().value;
  const Value width = (outcomes.back().value - least) / buckets + 1;
  for (Value from = least; from <= outcomes.back().value; from += width) {
    const Value to = std::min(from + width - 1, outcomes.back().value);
    bars.emplace_back(label(from) + (to > from ? " to " + label(to) : ""), 0);
  }
  for (const Outcome& one : outcomes) {
    bars[(one.value - least) / width].second += one.probability;
  }
  return bars;
}

void chart(const Variable& variable, const Tally& tally, const Texts& texts, Markup& markup) {
  const TypeInfo& type = info(variable.type);
  const Bars bars = bars_of(tally, type.family, texts, markup);
  const double tallest = std::ranges::max(bars, {}, &Bars::value_type::second).second;
  const std::string title = (tally.is_relative ? "Change in " : "") + markup.words(brief(variable.name));
  std::vector<Markup::Column> columns;
  std::vector<Markup::Row> rows(bars.size() > rows_in_view ? (bars.size() + 1) / 2 : bars.size());
  for (std::size_t i = 0; i < bars.size(); ++i) {
    if (i % rows.size() == 0) {
      columns.insert(columns.end(), {{title, Markup::Align::right}, {"Chance", Markup::Align::right}, {""}});
    }
    const auto& [label, probability] = bars[i];
    Markup::Row& row = rows[i % rows.size()];
    row.insert(row.end(), {label, format_percent(probability), format_bar(probability / tallest)});
  }
  rows.back().resize(columns.size());
  markup.table(columns, rows);
  if (tally.is_relative && variable.type != VariableType::number) {
    markup.paragraph("The result is held within " + std::to_string(type.least) + " to " + std::to_string(type.most) +
                     ".");
  }
}

}  // namespace

void chart_rolls(const Game& game, const Call& call, const Texts& texts, Markup& markup) {
  std::map<Slot, Tally> tallies;
  std::uint64_t work_left = most_work;
  for (const VariableChange& change : call.changes) {
    follow(change, game.variables[change.variable].type, tallies[change.variable], work_left);
  }
  std::size_t charts = 0;
  for (const VariableChange& change : call.changes) {
    if (const auto tally = tallies.extract(change.variable);
        tally && tally.mapped().outcomes.size() > 1 && charts < most_charts) {
      chart(game.variables[change.variable], tally.mapped(), texts, markup);
      ++charts;
    }
  }
}

}  // namespace dlg
