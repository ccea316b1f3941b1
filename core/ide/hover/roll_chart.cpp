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

// Every pair of the two, as `join` makes one number of them. Nothing if that is too much work.
Outcomes with_each(const Outcomes& first, const Outcomes& second, Value (*join)(Value, Value),
                   std::uint64_t& work_left) {
  Outcomes joined;
  if (first.size() * second.size() > std::min(work_left, most_outcomes)) {
    return joined;
  }
  work_left -= first.size() * second.size();
  for (const Outcome& a : first) {
    for (const Outcome& b : second) {
      joined.push_back({join(a.value, b.value), a.probability * b.probability});
    }
  }
  return joined;
}

Outcomes held_within(Outcomes outcomes, Value least = -largest - 1, Value most = largest + 1) {
  std::ranges::stable_sort(outcomes, {}, &Outcome::value);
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

// Follows a call's changes as far as they owe nothing to the state.
class Tallies {
 public:
  explicit Tallies(const Game& game) : game_(game) {}

  void follow(const VariableChange& change) {
    Tally tally = change.assignment == Assignment::set ? Tally{.is_relative = false} : by_slot[change.variable];
    const Variable unbounded;
    const Variable& range = tally.is_relative ? unbounded : game_.variables[change.variable];
    tally.outcomes = held_within(moved(tally.outcomes, change), range.least, range.most);
    by_slot[change.variable] = std::move(tally);
  }

  std::map<Slot, Tally> by_slot;

 private:
  Outcomes moved(const Outcomes& before, const VariableChange& change) {
    if (before.empty() || !is_moderate(before.front().value) || !is_moderate(before.back().value)) {
      return {};
    }
    const Value sign = change.assignment == Assignment::subtract ? -1 : 1;
    if (change.source != Source::roll) {
      return with_each(before, with_each(drawn(change), {{sign}}, saturated_product, work_left_), saturated_sum,
                       work_left_);
    }
    const Value first = change.operands.front().value;
    const Value last = change.operands.back().value;
    const std::uint64_t work = before.back().value - before.front().value + outcome_count(change);
    if (!is_moderate(first) || !is_moderate(last) || work > std::min(work_left_, most_outcomes)) {
      return {};
    }
    work_left_ -= work;
    return with_roll(before, std::min(sign * first, sign * last), std::max(sign * first, sign * last));
  }

  Outcomes drawn(const VariableChange& change) {
    if (change.source == Source::fixed) {
      return of(change.operands[0]);
    }
    Outcomes outcomes;
    for (std::uint64_t i = 0;
         std::ranges::all_of(change.operands, &Expression::is_literal) && i < outcome_count(change); ++i) {
      outcomes.push_back(outcome(game_, change, {}, i));
    }
    std::erase_if(outcomes, [](const Outcome& one) { return one.probability == 0; });
    return outcomes;
  }

  // No die stands in a sum twice, so the parts are independent.
  Outcomes of(const Expression& expression) {
    if (expression.is_literal()) {
      return {{expression.value}};
    }
    if (!is_arithmetic(expression.op)) {
      const bool is_die =
          expression.op == Operation::variable && game_.variables[expression.value].role == Variable::Role::die;
      return is_die ? by_slot[expression.value].outcomes : Outcomes();
    }
    const bool is_sum = expression.op == Operation::sum;
    Outcomes whole{{is_sum ? 0 : expression.op == Operation::product ? 1 : -1}};
    for (const Expression& part : expression.parts) {
      whole = held_within(with_each(whole, of(part), is_sum ? saturated_sum : saturated_product, work_left_));
    }
    return whole;
  }

  const Game& game_;
  std::uint64_t work_left_ = most_work;
};

using Bars = std::vector<std::pair<std::string, double>>;

Bars bars_of(const Tally& tally, Sort sort, const Texts& texts, const Markup& markup) {
  const auto label = [&](Value value) {
    return sort == Sort::text ? markup.quoted(shorten(texts.at(value), text_width))
                              : (tally.is_relative && value > 0 ? "+" : "") + format_value(sort, value, texts);
  };
  const Outcomes& outcomes = tally.outcomes;
  Bars bars;
  if (outcomes.size() <= most_bars || sort != Sort::whole) {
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
  const Bars bars = bars_of(tally, type.sort, texts, markup);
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
  if (const std::string range = range_in_words(variable); tally.is_relative && !range.empty()) {
    markup.paragraph("The result is held " +
                     (range.starts_with("from ") ? "within " + range.substr(5) : "to " + range) + ".");
  }
}

}  // namespace

void chart_rolls(const Game& game, const Call& call, const Texts& texts, Markup& markup) {
  Tallies tallies(game);
  for (const VariableChange& change : call.changes) {
    tallies.follow(change);
  }
  std::size_t charts = 0;
  for (const VariableChange& change : call.changes) {
    const auto tally = tallies.by_slot.extract(change.variable);
    const Outcomes& outcomes = tally ? tally.mapped().outcomes : Outcomes();
    if (outcomes.size() > 1 && is_moderate(outcomes.front().value) && is_moderate(outcomes.back().value) &&
        charts < most_charts && game.variables[change.variable].role != Variable::Role::die) {
      chart(game.variables[change.variable], tally.mapped(), texts, markup);
      ++charts;
    }
  }
}

}  // namespace dlg
