#include "core/analysis/doubts.hpp"

#include <algorithm>
#include <set>

#include "core/machine/routes.hpp"

namespace dlg {
namespace {

// By operation: up to 64 variables, or kinds of them.
using Bits = std::vector<std::uint64_t>;

// Carries bits along a graph, but not through an operation that stops them.
Bits spread(const Graph& graph, Bits bits, const Bits& stops) {
  std::vector<OpId> pending;
  for (OpId id = 0; id < bits.size(); ++id) {
    if (bits[id] != 0) {
      pending.push_back(id);
    }
  }
  while (!pending.empty()) {
    const OpId id = pending.back();
    pending.pop_back();
    for (const OpId next : graph[id]) {
      if (const std::uint64_t fresh = bits[id] & ~stops[id] & ~bits[next]) {
        bits[next] |= fresh;
        pending.push_back(next);
      }
    }
  }
  return bits;
}

// By slot: a number of its own, from 1, for a variable that is as good as new once it is set, as a die is. All others,
// whose changes depend on the state or never start afresh, share the number 0.
std::vector<std::size_t> numbers_of_fresh_variables(const Program& program) {
  const auto is_fresh = [&](const Expression& operand) {
    bool reads_state = false;
    for_each_read(*program.game, operand, [&](Slot slot, auto /*literal*/) {
      reads_state = reads_state || program.game->variables[slot].role != Variable::Role::die;
    });
    return !reads_state;
  };
  std::vector<bool> is_set(program.start.state.size());
  std::vector<bool> depends(is_set.size());
  for (const Call& call : program.calls) {
    // A die that reads the state passes that on to the changes after it.
    bool has_loaded_die = false;
    for (const VariableChange& change : call.changes) {
      has_loaded_die = has_loaded_die || (program.game->variables[change.variable].role == Variable::Role::die &&
                                          !std::ranges::all_of(change.operands, is_fresh));
      is_set[change.variable] = is_set[change.variable] || change.assignment == Assignment::set;
      depends[change.variable] = depends[change.variable] || has_loaded_die || call.condition ||
                                 call.repeat != Repeat::always || !std::ranges::all_of(change.operands, is_fresh);
    }
  }
  std::vector<std::size_t> numbers(is_set.size());
  for (std::size_t slot = 0, count = 0; slot < numbers.size(); ++slot) {
    numbers[slot] = is_set[slot] && !depends[slot] ? ++count : 0;
  }
  return numbers;
}

// A gap may change any variable, which counts if a fork reads that before it is set afresh.
struct Taint {
  Taint(const Story& story, const Graph& routes, const std::vector<bool>& has_route)
      : is_turned(routes.size()), matters(story.places.gaps.size()) {
    const Program& program = story.program;
    Bits gaps(routes.size());
    for (const Gap& gap : story.places.gaps) {
      gaps[gap.mark] = has_route[gap.mark] ? ~std::uint64_t{0} : 0;
    }
    const std::vector<std::size_t> numbers = numbers_of_fresh_variables(program);
    const Graph sources = reversed(routes);
    for (std::size_t word = 0; !numbers.empty() && word <= std::ranges::max(numbers) / 64; ++word) {
      const auto bit_of = [&](Slot slot) { return numbers[slot] / 64 == word ? 1ULL << numbers[slot] % 64 : 0; };
      Bits reads(routes.size());
      Bits sets(routes.size());
      for (OpId id = 0; id < routes.size(); ++id) {
        if (program.ops[id].is_fork()) {
          program.for_each_input(id, [&](Slot slot, auto /*literal*/) { reads[id] |= bit_of(slot); });
        } else if (program.ops[id].kind == Op::Kind::change) {
          const VariableChange& change = program.change_of(id);
          sets[id] = change.assignment == Assignment::set && numbers[change.variable] > 0 ? bit_of(change.variable) : 0;
        }
      }
      note(story, spread(routes, gaps, sets), reads, spread(sources, reads, sets));
    }
  }

  void note(const Story& story, const Bits& tainted, const Bits& reads, const Bits& live) {
    for (OpId id = 0; id < reads.size(); ++id) {
      is_turned[id] = is_turned[id] || (tainted[id] & reads[id]) != 0;
    }
    for (std::size_t gap = 0; gap < matters.size(); ++gap) {
      matters[gap] = matters[gap] || live[story.places.gaps[gap].mark] != 0;
    }
  }

  // By operation, and by gap.
  std::vector<bool> is_turned;
  std::vector<bool> matters;
};

bool is_guessed(const Program& program, OpId fork) {
  return std::ranges::any_of(program.arms_of(fork), [&](const Arm& arm) {
    return (arm.condition && !program.keys[*arm.condition].test) ||
           (arm.weight_key && !program.weight(*arm.weight_key, program.start.state));
  });
}

// Whether a fork only picks among words: its arms change nothing, and all come to its join.
bool is_contained(const Program& program, const Graph& routes, OpId fork) {
  const OpId join = program.ops[fork].next;
  for (OpId id = fork; id < join; ++id) {
    const Op& op = program.ops[id];
    if ((op.kind != Op::Kind::mark && !op.is_fork()) ||
        std::ranges::any_of(routes[id], [&](OpId next) { return next <= id || next > join; })) {
      return false;
    }
  }
  return join > fork;
}

// By operation: whether its chance can turn on one of the forks for which `is_source` holds.
template <typename IsSource>
std::vector<bool> downstream(const Program& program, const Graph& routes, const IsSource& is_source) {
  std::vector<OpId> starts;
  std::vector<OpId> contained;
  for (OpId id = 0; id < routes.size(); ++id) {
    if (!program.ops[id].is_fork() || !is_source(id)) {
      continue;
    }
    if (is_contained(program, routes, id)) {
      contained.push_back(id);
    } else {
      starts.insert(starts.end(), routes[id].begin(), routes[id].end());
    }
  }
  std::vector<bool> follows = reachable_from(routes, std::move(starts));
  for (const OpId fork : contained) {
    std::fill(follows.begin() + fork + 1, follows.begin() + program.ops[fork].next, true);
  }
  return follows;
}

// Follows all routes at once, and notes where they meet. It stops where a run could end, or go back and loop for ever,
// or leap to anywhere.
std::vector<OpId> inevitable_ops(const Graph& routes, OpId start, const std::set<OpId>& leaps) {
  const std::vector<OpId> order = forward_order(routes, start);
  std::vector<bool> is_passed(routes.size());
  std::vector<OpId> inevitable;
  std::set<OpId> ahead;
  for (const OpId id : order) {
    ahead.erase(id);
    is_passed[id] = true;
    if (ahead.empty()) {
      inevitable.push_back(id);
    }
    if (routes[id].empty() || leaps.contains(id) ||
        std::ranges::any_of(routes[id], [&](OpId next) { return is_passed[next]; })) {
      break;
    }
    ahead.insert(routes[id].begin(), routes[id].end());
  }
  return inevitable;
}

}  // namespace

Doubts::Doubts(const Story& story) : routes(route_graph(story.program)), footings(routes.size()) {
  const Program& program = story.program;
  const std::vector<bool> has_route = reachable_from(routes, {program.start.op});
  const std::vector<bool> follows_guess =
      downstream(program, routes, [&](OpId fork) { return has_route[fork] && is_guessed(program, fork); });
  std::vector<bool> follows_gap(routes.size());
  std::set<OpId> leaps;
  if (!story.places.gaps.empty()) {
    const Taint taint(story, routes, has_route);
    follows_gap = downstream(program, routes, [&](OpId fork) { return taint.is_turned[fork]; });
    for (std::size_t number = 0; number < story.places.gaps.size(); ++number) {
      if (const Gap& gap = story.places.gaps[number]; has_route[gap.mark] && (gap.may_jump || taint.matters[number])) {
        gaps.push_back(number);
        if (gap.may_jump) {
          leaps.insert(gap.mark);
        }
      }
    }
  }
  for (OpId id = 0; id < routes.size(); ++id) {
    footings[id] = {.is_cut_off = !has_route[id],
                    .follows_guess = has_route[id] && follows_guess[id],
                    .follows_gap = (has_route[id] && follows_gap[id]) || !leaps.empty()};
  }
  for (const OpId id : inevitable_ops(routes, program.start.op, leaps)) {
    footings[id] = {.is_sure = true};
  }
}

}  // namespace dlg
