#include "core/analysis/solver/liveness.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace dlg {
namespace {

using Limits = std::numeric_limits<Value>;
constexpr std::size_t most_words = std::size_t{1} << 25;

// Whether a change can move its variable in a direction, 1 or -1, other than by setting it afresh.
bool can_move(const VariableChange& change, int direction) {
  const bool adds_up = (change.assignment == Assignment::add) == (direction > 0);
  return change.assignment != Assignment::set && std::ranges::any_of(change.operands, [&](const Expression& operand) {
           return !operand.is_literal() || (adds_up ? operand.value > 0 : operand.value < 0);
         });
}

}  // namespace

Liveness::Liveness(const Program& program, const Graph& routes, Budget& budget)
    : program_(program), bit_of_(program.start.state.size()) {
  track_changed_slots();
  bound_counters();
  words_ = (tracked_.size() + 63) / 64;
  if (words_ * program.ops.size() > most_words) {
    throw OverBudget();
  }
  live_.resize(words_ * program.ops.size());
  if (words_ > 0) {
    spread(routes, budget);
  }
}

bool Liveness::matters(OpId id) const {
  if (program_.ops[id].kind == Op::Kind::change) {
    return is_live(program_.ops[id].next, program_.change_of(id).variable);
  }
  const Call& call = program_.call_of(id);
  const OpId after = program_.after_call(id);
  return is_live(after, call.spent) || std::ranges::any_of(call.changes, [&](const VariableChange& change) {
           return is_live(after, change.variable);
         });
}

void Liveness::track_changed_slots() {
  const auto track = [&](Slot slot) {
    if (!bit_of_[slot]) {
      bit_of_[slot] = tracked_.size();
      tracked_.push_back({slot, Limits::max(), Limits::min()});
    }
  };
  for (const Call& call : program_.calls) {
    if (call.repeat != Repeat::always) {
      track(call.spent);
    }
    std::ranges::for_each(call.changes, track, &VariableChange::variable);
  }
}

// A counter that only rises and is only compared with literals need not be followed past the greatest of them.
void Liveness::bound_counters() {
  for (OpId id = 0; id < program_.ops.size(); ++id) {
    program_.for_each_input(id, [&](Slot slot, std::optional<Value> compared) {
      if (!bit_of_[slot]) {
        return;
      }
      Tracked& counter = tracked_[*bit_of_[slot]];
      if (!compared) {
        counter = {slot, Limits::min(), Limits::max()};
        return;
      }
      const Value literal = std::clamp(*compared, Limits::min() + 1, Limits::max() - 1);
      counter = {slot, std::min(counter.least, literal - 1), std::max(counter.most, literal + 1)};
    });
    if (program_.ops[id].kind == Op::Kind::change) {
      const VariableChange& change = program_.change_of(id);
      Tracked& counter = tracked_[*bit_of_[change.variable]];
      counter.least = can_move(change, 1) ? Limits::min() : counter.least;
      counter.most = can_move(change, -1) ? Limits::max() : counter.most;
    }
  }
}

void Liveness::spread(const Graph& routes, Budget& budget) {
  const Graph sources = reversed(routes);
  // A step mostly follows one of a lower number, so the highest go first.
  std::set<OpId> pending;
  for (OpId id = 0; id < program_.ops.size(); ++id) {
    pending.insert(pending.end(), id);
  }
  std::vector<std::uint64_t> live(words_);
  while (!pending.empty()) {
    const OpId id = pending.extract(std::prev(pending.end())).value();
    const Op& op = program_.ops[id];
    budget.spend(50 + words_ * routes[id].size());
    std::ranges::fill(live, 0);
    for (const OpId next : routes[id]) {
      std::transform(live.begin(), live.end(), &live_[next * words_], live.begin(), std::bit_or());
    }
    if (op.kind == Op::Kind::change && program_.change_of(id).assignment == Assignment::set) {
      const std::uint32_t bit = *bit_of_[program_.change_of(id).variable];
      live[bit / 64] &= ~(std::uint64_t{1} << bit % 64);
    }
    if (op.is_fork() || ((op.kind == Op::Kind::change || op.kind == Op::Kind::gate) && matters(id))) {
      program_.for_each_input(id, [&](Slot slot, auto /*literal*/) {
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

}  // namespace dlg
