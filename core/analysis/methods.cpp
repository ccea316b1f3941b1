#include "core/analysis/methods.hpp"

#include <algorithm>
#include <numeric>

#include "core/analysis/solver/sweep.hpp"

namespace dlg {

Methods::Methods(const Program& program, const SolverLimits& limits, Budget& budget)
    : program_(program),
      limits_(limits),
      budget_(budget),
      plain_(std::make_shared<Net>(program, Clocks(), budget)),
      clocks_(clocks_of(*plain_, budget)),
      net_(clocks_.empty() ? plain_ : std::make_shared<Net>(program, clocks_, budget)),
      backward_(*net_, budget) {}

bool Methods::can_repeat(OpId op) const {
  return std::ranges::any_of(plain_->copies[op],
                             [this](NetNode node) { return plain_->is_loop(plain_->part_of(node)); });
}

double Methods::by_diagrams(const Question& question) { return backward_.solve(question); }

void Methods::prune_diagrams() {
  std::vector<bool> followed(net_->ranges.size(), true);
  for (const std::optional<Slot>& clock : clocks_) {
    if (clock) {
      followed[*clock] = false;
    }
  }
  backward_.ignore_impossible_states(*plain_, followed);
}

void Methods::slice(const Net& net, Backward& backward, std::span<const OpId> ops, Wanted how,
                    std::span<const Play> plays, Sliced& sliced) {
  std::vector<NetNode> asked{Net::start};
  std::vector<Wanted> wanted(net.size(), Wanted::no);
  for (const OpId op : ops) {
    for (const NetNode node : net.copies[op]) {
      asked.push_back(node);
      wanted[node] = how;
    }
  }
  budget_.spend(30 * net.size());
  const std::vector<bool> leads_there = reachable_from(net.sources, std::move(asked));
  for (NetNode node = net.size(); node-- > 0;) {
    if (!leads_there[node]) {
      continue;
    }
    sliced.members.push_back(node);
    const std::uint32_t part = net.part_of(node);
    if (wanted[node] == Wanted::no && net.op_at(node).kind != Op::Kind::mark && net.is_loop(part) &&
        !std::ranges::all_of(plays, [&](Play play) { return backward.is_surely_left(part, play); })) {
      wanted[node] = Wanted::whole;
    }
  }
  // Every way out is as good as any other.
  const auto out = static_cast<NetNode>(net.size());
  sliced.slice.emplace(
      net,
      Slice::Request{sliced.members, [&](NetNode /*to*/) { return out; }, [&](NetNode node) { return wanted[node]; }},
      budget_);
}

std::vector<double> Methods::swept(std::span<const OpId> ops, Wanted how) {
  Sliced sliced;
  slice(*net_, backward_, ops, how, {&even_play, 1}, sliced);
  const std::size_t before = std::exchange(swept_states_, std::numeric_limits<std::size_t>::max());
  const Swept found = sweep(*net_, *sliced.slice, limits_, budget_);
  swept_states_ = std::max(before, found.states);
  std::vector<double> chances;
  for (const OpId op : ops) {
    chances.push_back(0);
    for (const NetNode node : net_->copies[op]) {
      chances.back() += found.arrivals.at(node);
    }
  }
  return chances;
}

std::vector<double> Methods::sweep_past(std::span<const OpId> ops) { return swept(ops, Wanted::passed); }

double Methods::sweep_to(std::span<const OpId> ops) {
  const std::vector<double> chances = swept(ops, Wanted::as_stop);
  return std::accumulate(chances.begin(), chances.end(), 0.0);
}

Program Methods::sliced_for(std::span<const OpId> ops, std::span<const Play> plays) {
  if (has_clock() && !plain_backward_) {
    plain_backward_.emplace(*plain_, budget_);
  }
  Sliced sliced;
  slice(*plain_, has_clock() ? *plain_backward_ : backward_, ops, Wanted::whole, plays, sliced);
  const Slice& slice = *sliced.slice;
  Program program = program_;
  const auto never = static_cast<KeyId>(program.keys.size());
  program.keys.push_back({Expression{}});
  const auto out = static_cast<OpId>(program.ops.size());
  program.ops.push_back({Op::Kind::ending});
  for (OpId id = 0; id < out; ++id) {
    const NetNode node = plain_->copies[id].empty() ? nowhere : plain_->copies[id][0];
    const bool is_member = std::ranges::binary_search(sliced.members, node, std::greater());
    Op& op = program.ops[id];
    if (op.kind == Op::Kind::mark && !is_member) {
      op.next = out;
    } else if (op.is_fork() && (!is_member || slice.onward(node) != node)) {
      OpId onward = is_member && slice.onward(node) < plain_->size() ? plain_->ops[slice.onward(node)] : out;
      // A call is entered at the mark before it.
      while (program_.ops[onward == out ? 0 : onward].kind == Op::Kind::change ||
             program_.ops[onward == out ? 0 : onward].kind == Op::Kind::gate) {
        --onward;
      }
      op = {Op::Kind::mark, onward};
    } else if (op.kind == Op::Kind::menu) {
      const std::vector<NetNode> ways = slice.ways_of(node);
      for (std::uint32_t arm = 0; arm < op.part; ++arm) {
        std::optional<KeyId>& condition = program.arms[op.index + arm].condition;
        condition = ways[arm] == nowhere && plain_->ways[node][arm] != nowhere ? never : condition;
      }
    }
  }
  return program;
}

std::vector<Slot> Methods::variables_behind(std::span<const OpId> ops) {
  Sliced sliced;
  slice(*net_, backward_, ops, Wanted::passed, {&even_play, 1}, sliced);
  std::vector<std::size_t> uses(net_->ranges.size());
  for (const NetNode node : sliced.slice->kept()) {
    for_each_input(*net_, node, sliced.slice->ways_of(node), [&](Slot slot) { ++uses[slot]; });
  }
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < uses.size(); ++slot) {
    if (uses[slot] > 0 && !net_->ranges[slot].is_single() &&
        program_.game->variables[slot].role != Variable::Role::die) {
      slots.push_back(slot);
    }
  }
  std::ranges::stable_sort(slots, std::greater(), [&](Slot slot) { return uses[slot]; });
  return slots;
}

}  // namespace dlg
