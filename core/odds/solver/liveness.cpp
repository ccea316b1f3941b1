#include "core/odds/solver/liveness.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace dlg {
namespace {

using Limits = std::numeric_limits<Value>;
constexpr std::size_t most_words = std::size_t{1} << 25;

bool is_literal(const Operand& operand) { return operand.kind == Operand::Kind::literal; }

// Whether a change can move its variable in a direction, 1 or -1, other than by setting it afresh.
bool can_move(const VariableChange& change, int direction) {
  const bool adds_up = (change.assignment == Assignment::add) == (direction > 0);
  return change.assignment != Assignment::set && std::ranges::any_of(change.operands, [&](const Operand& operand) {
           return !is_literal(operand) || (adds_up ? operand.value > 0 : operand.value < 0);
         });
}

}  // namespace

Liveness::Liveness(const Program& program, Budget& budget)
    : program_(program), bit_of_(program.story.start_state.size()) {
  track_changed_slots();
  bound_counters();
  words_ = (tracked_.size() + 63) / 64;
  if (words_ * program.ops.size() > most_words) {
    throw OverBudget();
  }
  live_.resize(words_ * program.ops.size());
  if (words_ > 0) {
    spread(budget);
  }
}

bool Liveness::matters(const Op& op) const {
  if (op.kind == Op::Kind::change) {
    return is_live(op.next, op.change->variable);
  }
  return is_live(op.skip, program_.story.game().spent_slot(op.call->command)) ||
         std::ranges::any_of(op.call->changes,
                             [&](const VariableChange& change) { return is_live(op.skip, change.variable); });
}

void Liveness::track_changed_slots() {
  for (const Op& op : program_.ops) {
    const bool spends = op.kind == Op::Kind::gate && op.call->repeat != Repeat::always;
    if (!spends && op.kind != Op::Kind::change) {
      continue;
    }
    const Slot slot = spends ? program_.story.game().spent_slot(op.call->command) : op.change->variable;
    if (!bit_of_[slot]) {
      bit_of_[slot] = tracked_.size();
      tracked_.push_back({slot, Limits::max(), Limits::min()});
    }
  }
}

// A counter that only rises and is only compared with literals need not be followed past the greatest of them.
void Liveness::bound_counters() {
  for (OpId id = 0; id < program_.ops.size(); ++id) {
    for_each_input(id, [&](Slot slot, const Test* comparison) {
      if (!bit_of_[slot]) {
        return;
      }
      Tracked& counter = tracked_[*bit_of_[slot]];
      if (comparison == nullptr || std::ranges::none_of(comparison->operands, is_literal)) {
        counter = {slot, Limits::min(), Limits::max()};
        return;
      }
      const Value literal = std::clamp(std::ranges::find_if(comparison->operands, is_literal)->value, Limits::min() + 1,
                                       Limits::max() - 1);
      counter = {slot, std::min(counter.least, literal - 1), std::max(counter.most, literal + 1)};
    });
    if (const VariableChange* change = program_.ops[id].change) {
      Tracked& counter = tracked_[*bit_of_[change->variable]];
      counter.least = can_move(*change, 1) ? Limits::min() : counter.least;
      counter.most = can_move(*change, -1) ? Limits::max() : counter.most;
    }
  }
}

void Liveness::spread(Budget& budget) {
  const Graph sources = reversed(program_.graph);
  // A step mostly follows one of a lower number, so the highest go first.
  std::set<OpId> pending;
  for (OpId id = 0; id < program_.ops.size(); ++id) {
    pending.insert(pending.end(), id);
  }
  std::vector<std::uint64_t> live(words_);
  while (!pending.empty()) {
    const OpId id = pending.extract(std::prev(pending.end())).value();
    const Op& op = program_.ops[id];
    budget.spend(50 + words_ * program_.graph[id].size());
    std::ranges::fill(live, 0);
    for (const OpId next : program_.graph[id]) {
      std::transform(live.begin(), live.end(), &live_[next * words_], live.begin(), std::bit_or());
    }
    if (op.kind == Op::Kind::change && op.change->assignment == Assignment::set) {
      const std::uint32_t bit = *bit_of_[op.change->variable];
      live[bit / 64] &= ~(std::uint64_t{1} << bit % 64);
    }
    if (op.kind == Op::Kind::fork || ((op.kind == Op::Kind::change || op.kind == Op::Kind::gate) && matters(op))) {
      for_each_input(id, [&](Slot slot, const Test* /*comparison*/) {
        if (const std::optional<std::uint32_t> bit = bit_of_[slot]) {
          live[*bit / 64] |= std::uint64_t{1} << *bit % 64;
        }
      });
    }
    if (!std::equal(live.begin(), live.end(), &live_[id * words_])) {
      std::ranges::copy(live, &live_[id * words_]);
      pending.insert(sources[id].begin(), sources[id].end());
    }
  }
}

bool Liveness::is_live(OpId op, Slot slot) const {
  const std::optional<std::uint32_t> bit = bit_of_[slot];
  return bit && (live_[op * words_ + *bit / 64] >> *bit % 64 & 1) != 0;
}

void Liveness::for_each_input(OpId id, const std::function<void(Slot, const Test*)>& visit) const {
  const Story& story = program_.story;
  const Op& op = program_.ops[id];
  if (op.kind == Op::Kind::change) {
    for_each_read(story.game(), {.operands = op.change->operands}, visit);
  } else if (op.kind == Op::Kind::gate) {
    visit(story.game().spent_slot(op.call->command), nullptr);
    if (op.call->condition) {
      for_each_read(story.game(), *op.call->condition, visit);
    }
  } else if (op.kind == Op::Kind::fork) {
    for (const Arm& arm : story.flow.arms_of(story.flow.steps[id])) {
      if (arm.condition && story.meanings[*arm.condition].test) {
        for_each_read(story.game(), *story.meanings[*arm.condition].test, visit);
      }
      if (arm.weight_key && story.meanings[*arm.weight_key].weight_variable) {
        visit(*story.meanings[*arm.weight_key].weight_variable, nullptr);
      }
    }
  }
}

}  // namespace dlg
