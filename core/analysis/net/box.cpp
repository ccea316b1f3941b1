#include "core/analysis/net/box.hpp"

#include <algorithm>
#include <array>

namespace dlg {
namespace {

Interval verdict(bool can_fail, bool can_hold) { return {can_fail ? 0 : 1, can_hold ? 1 : 0}; }

Interval times(Interval a, Interval b) {
  const auto [least, most] = std::minmax({saturated_product(a.least, b.least), saturated_product(a.least, b.most),
                                          saturated_product(a.most, b.least), saturated_product(a.most, b.most)});
  return {least, most};
}

// The comparisons stand in Operation as equal, unequal, less, at_most, greater and at_least.
Operation mapped(Operation comparison, const std::array<Operation, 6>& table) {
  return table.at(static_cast<std::size_t>(comparison) - static_cast<std::size_t>(Operation::equal));
}

Operation contrary(Operation op) {
  using enum Operation;
  return mapped(op, {unequal, equal, at_least, greater, at_most, less});
}

Operation mirrored(Operation op) {
  using enum Operation;
  return mapped(op, {equal, unequal, greater, at_least, less, at_most});
}

bool can_hold(Operation op, Interval a, Interval b) {
  switch (op) {
    case Operation::equal:
      return a.least <= b.most && b.least <= a.most;
    case Operation::unequal:
      return !a.is_single() || a != b;
    case Operation::less:
      return a.least < b.most;
    case Operation::at_most:
      return a.least <= b.most;
    default:
      return can_hold(mirrored(op), b, a);
  }
}

}  // namespace

Interval bounds_of(const Game& game, const Expression& expression, const RangeOf& range_of) {
  const auto of = [&](const Expression& part) { return bounds_of(game, part, range_of); };
  const auto& [op, value, parts] = expression;
  switch (op) {
    case Operation::literal:
      return {value, value};
    case Operation::variable:
      return range_of(static_cast<Slot>(value));
    case Operation::key:
      return of(game.keys[value].expression);
    case Operation::available: {
      const Interval spent = range_of(game.commands[value].spent);
      const Interval holds = game.commands[value].condition ? of(*game.commands[value].condition) : Interval{1, 1};
      return {std::min(1 - spent.most, holds.least), std::min(1 - spent.least, holds.most)};
    }
    default:
      break;
  }
  Interval whole = of(parts[0]);
  if (is_comparison(op)) {
    const Interval other = of(parts[1]);
    return verdict(can_hold(contrary(op), whole, other), can_hold(op, whole, other));
  }
  for (const Expression& part : std::span(parts).subspan(1)) {
    const Interval next = of(part);
    whole = op == Operation::sum
                ? Interval{saturated_sum(whole.least, next.least), saturated_sum(whole.most, next.most)}
            : op == Operation::any ? Interval{whole.least | next.least, whole.most | next.most}
                                   : times(whole, next);
  }
  return op == Operation::negation   ? Interval{1 - whole.most, 1 - whole.least}
         : op == Operation::opposite ? times(whole, {-1, -1})
                                     : whole;
}

Interval bounds_of(const Game& game, const VariableChange& change, const RangeOf& range_of) {
  Interval values = bounds_of(game, change.operands[0], range_of);
  for (const Expression& operand : std::span(change.operands).subspan(1)) {
    values = values.with(bounds_of(game, operand, range_of));
  }
  values = change.source == Source::chance ? Interval{0, 1} : values;
  if (change.assignment == Assignment::subtract) {
    std::swap(values.least, values.most);
  }
  const Interval before = range_of(change.variable);
  return {changed(game, change, before.least, values.least), changed(game, change, before.most, values.most)};
}

Interval Box::operator()(Slot slot) const {
  const auto found = std::ranges::lower_bound(known_, slot, {}, &std::pair<Slot, Interval>::first);
  return found != known_.end() && found->first == slot ? found->second : (*widest_)[slot];
}

void Box::set(Slot slot, Interval range) {
  auto found = std::ranges::lower_bound(known_, slot, {}, &std::pair<Slot, Interval>::first);
  if (found != known_.end() && found->first == slot) {
    found = known_.erase(found);
  }
  if (range != (*widest_)[slot]) {
    known_.emplace(found, slot, range);
  }
}

bool Box::narrow(Slot slot, Operation comparison, Interval other) {
  Interval range = (*this)(slot);
  if (!can_hold(comparison, range, other)) {
    return false;
  }
  if (comparison == Operation::unequal && other.is_single()) {
    range = {range.least + (range.least == other.least ? 1 : 0), range.most - (range.most == other.least ? 1 : 0)};
  }
  if (comparison == Operation::equal || comparison == Operation::less || comparison == Operation::at_most) {
    range.most = std::min(range.most, other.most - (comparison == Operation::less ? 1 : 0));
  }
  if (comparison == Operation::equal || comparison == Operation::greater || comparison == Operation::at_least) {
    range.least = std::max(range.least, other.least + (comparison == Operation::greater ? 1 : 0));
  }
  set(slot, range);
  return true;
}

bool Box::narrow(const Game& game, const Expression& test, bool truth) {
  const auto& [op, value, parts] = test;
  if (const Interval now = bounds_of(game, test, std::cref(*this)); now.is_single()) {
    return (now.least != 0) == truth;
  }
  if (op == Operation::variable) {
    return narrow(static_cast<Slot>(value), truth ? Operation::unequal : Operation::equal, {0, 0});
  }
  if (op == Operation::key || op == Operation::negation) {
    return op == Operation::key ? narrow(game, game.keys[value].expression, truth) : narrow(game, parts[0], !truth);
  }
  if (op == Operation::available && truth) {
    const Command& command = game.commands[value];
    return narrow(command.spent, Operation::equal, {0, 0}) &&
           (!command.condition || narrow(game, *command.condition, true));
  }
  if (op == (truth ? Operation::all : Operation::any)) {
    return std::ranges::all_of(parts, [&](const Expression& part) { return narrow(game, part, truth); });
  }
  for (std::size_t side = 0; is_comparison(op) && side < 2; ++side) {
    const Operation holding = truth ? op : contrary(op);
    if (parts[side].op == Operation::variable &&
        !narrow(static_cast<Slot>(parts[side].value), side == 0 ? holding : mirrored(holding),
                bounds_of(game, parts[1 - side], std::cref(*this)))) {
      return false;
    }
  }
  return true;
}

bool Box::take_in(const Box& other, const std::function<Interval(Slot, Interval, Interval)>& widen) {
  bool has_grown = false;
  for (auto& [slot, range] : known_) {
    if (const Interval both = range.with(other(slot)); both != range) {
      range = widen(slot, range, both);
      has_grown = true;
    }
  }
  std::erase_if(known_, [this](const auto& entry) { return entry.second == (*widest_)[entry.first]; });
  return has_grown;
}

}  // namespace dlg
