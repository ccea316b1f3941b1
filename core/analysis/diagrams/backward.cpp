#include "core/analysis/diagrams/backward.hpp"

#include <algorithm>
#include <set>

#include "core/analysis/diagrams/possible_states.hpp"

namespace dlg {
namespace {

// A loop that takes longer to settle is left to the equations, since rounding could hide what is still to come.
constexpr std::size_t most_rounds = 2000;
constexpr std::size_t patient_rounds = 10;
constexpr std::size_t most_edges_in_mean = 250'000;
constexpr std::size_t most_edges_in_extreme = 800'000;
constexpr std::uint64_t work_of_check = 100'000'000;

Diagram one_step_further(Diagrams& diagrams, Diagram worth) {
  return diagrams.join(worth, worth, [](double number, double /*same*/) { return number * (1 - 0x1p-10); });
}

}  // namespace

Question way_taken(OpId fork, std::size_t way, std::size_t ways, Play play) {
  const auto gain = [=](Steps& steps, NetNode node) {
    std::vector<Diagram> worths(ways, Diagrams::zero);
    worths[way] = Diagrams::one;
    return steps.worth_at(node, worths, play);
  };
  return {{fork}, play, gain, play == any_play};
}

Backward::Backward(const Net& net, Budget& budget)
    : net_(net),
      budget_(budget),
      diagrams_(budget),
      steps_(net, diagrams_, budget),
      last_uses_(net.size()),
      leaving_(net.size()),
      worths_(net.size()) {
  for (NetNode node = 0; node < net.size(); ++node) {
    for (const NetNode to : net.graph[node]) {
      last_uses_[to] = std::max(last_uses_[to], net.part_of(node));
    }
  }
  last_uses_[Net::start] = nowhere;
}

void Backward::tidy() { diagrams_.tidy({worths_, leaving_, possible_states_, steps_.conditions}); }

void Backward::ignore_impossible_states(const Net& plain, const std::vector<bool>& followed) {
  std::ranges::fill(worths_, Diagrams::zero);
  possible_states_.resize(net_.program.ops.size(), Diagrams::one);
  Steps forward(plain, steps_);
  const auto tidy_with = [&](std::span<Diagram> more) {
    diagrams_.tidy({more, possible_states_, leaving_, steps_.conditions, forward.conditions});
  };
  for (const std::vector<bool>& group : groups_of(net_, followed)) {
    budget_.attempt(work_of_check, [&] {
      const std::vector<Diagram> states = possible_states(plain, group, forward, tidy_with);
      for (OpId op = 0; op < states.size(); ++op) {
        possible_states_[op] = net_.program.ops[op].kind == Op::Kind::menu
                                   ? diagrams_.least(possible_states_[op], states[op])
                                   : Diagrams::one;
      }
    });
  }
}

double Backward::solve(const Question& question) {
  question_ = &question;
  budget_.spend(200 + net_.size() / 4);
  std::ranges::fill(worths_, Diagrams::zero);
  // Means have many values where they are large, and then only grow. The worst and the best have few.
  diagrams_.most_edges =
      question.play == even_play ? most_edges_in_mean : most_edges_in_extreme * (question.keeps_routes ? 2 : 1);
  tidy();
  is_asked_.assign(net_.size(), false);
  is_due_.assign(net_.parts.members.size(), false);
  open_ = 0;
  std::uint32_t first = nowhere;
  std::uint32_t last = 0;
  for (const OpId op : question.ops) {
    for (const NetNode node : net_.copies[op]) {
      is_asked_[node] = is_due_[net_.part_of(node)] = true;
      first = std::min(first, net_.part_of(node));
      last = std::max(last, net_.part_of(node));
    }
  }
  std::vector<std::optional<double>>& arrivals = arrivals_[question.play];
  arrivals.resize(net_.size());
  // Where all that is left is one node and one number, the rest is the same for every question.
  std::vector<std::pair<NetNode, double>> narrows;
  std::optional<double> result;
  for (std::uint32_t part = first; part < is_due_.size() && !result; ++part) {
    if (!is_due_[part]) {
      continue;
    }
    solve_part(part);
    const NetNode head = net_.parts.members[part].back();
    if (!question.keeps_routes && open_ == 1 && part >= last && worths_[head] != Diagrams::zero &&
        diagrams_.is_constant(worths_[head])) {
      narrows.emplace_back(head, diagrams_.number_of(worths_[head]));
      result = arrivals[head] ? std::optional(*arrivals[head] * narrows.back().second) : std::nullopt;
    }
  }
  result = result ? result : steps_.at_start(worths_[Net::start]);
  for (const auto& [node, worth] : narrows) {
    // A number that is held off 0 says nothing of a ratio.
    arrivals[node] = arrivals[node] || *result < 1e-280 ? arrivals[node] : *result / worth;
  }
  return *result;
}

double Backward::kept_worth(const Situation& now) const {
  for (const NetNode node : net_.copies[now.op]) {
    const auto holds_state = [&](const auto& known) {
      return known.second.with({now.state[known.first], now.state[known.first]}) == known.second;
    };
    if (std::ranges::all_of(net_.boxes[node]->known(), holds_state)) {
      return steps_.value_in(worths_[node], now.state);
    }
  }
  return 0;
}

void Backward::solve_part(std::uint32_t part) {
  const std::span<const NetNode> members = net_.parts.members[part];
  if (net_.is_loop(part)) {
    solve_loop(part);
  } else {
    worths_[members[0]] = worth_of(members[0], net_.ways[members[0]]);
  }
  for (const NetNode node : members) {
    if (!question_->keeps_routes) {
      worths_[node] =
          last_uses_[node] > part ? steps_.clipped(steps_.settled(worths_[node], part + 1), node) : Diagrams::zero;
    }
    if (worths_[node] != Diagrams::zero) {
      ++open_;
      for (const NetNode source : net_.sources[node]) {
        is_due_[net_.part_of(source)] = true;
      }
    }
    for (const NetNode to : net_.graph[node]) {
      if (!question_->keeps_routes && last_uses_[to] == part && net_.part_of(to) != part &&
          std::exchange(worths_[to], Diagrams::zero) != Diagrams::zero) {
        --open_;
      }
    }
  }
  tidy();
}

Diagram Backward::worth_of(NetNode node, std::span<const NetNode> ways) {
  budget_.spend(30 + 5 * ways.size());
  if (is_asked_[node] && !question_->goes_on) {
    return question_->gain(steps_, node);
  }
  ways_.clear();
  for (const NetNode to : ways) {
    ways_.push_back(to == nowhere ? closed_way : steps_.settled(worths_[to], net_.part_of(node)));
  }
  Diagram worth = steps_.worth_at(node, ways_, question_->play);
  const auto comes_round = [&](NetNode to) { return to <= node; };
  if (question_->keeps_routes && (net_.op_at(node).kind == Op::Kind::menu || std::ranges::any_of(ways, comes_round))) {
    worth = one_step_further(diagrams_, worth);
  }
  if (is_asked_[node]) {
    const Diagram gain = question_->gain(steps_, node);
    worth = question_->play == even_play ? diagrams_.join(worth, gain, std::plus()) : diagrams_.most(worth, gain);
  }
  return possible_states_.empty() || net_.op_at(node).kind != Op::Kind::menu
             ? worth
             : diagrams_.within(worth, possible_states_[net_.ops[node]]);
}

// From 0 upward, which is right for means, for the worst and for the best alike.
void Backward::iterate(const Plan& plan, std::vector<Diagram>& worths,
                       const std::function<Diagram(std::size_t)>& worth_of) {
  std::unordered_map<NetNode, std::vector<std::size_t>> users;
  std::set<Slot> written;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    if (const std::optional<Slot> slot = net_.written_at(plan[i].first)) {
      written.insert(*slot);
    }
    for (const NetNode to : plan[i].second) {
      users[to].push_back(i);
    }
  }
  std::vector<bool> is_stale(plan.size(), true);
  for (std::size_t round = 0; std::ranges::count(is_stale, true) > 0; ++round) {
    if (round == most_rounds) {
      throw OverBudget();
    }
    for (std::size_t i = 0; i < plan.size(); ++i) {
      if (!is_stale[i]) {
        continue;
      }
      is_stale[i] = false;
      const NetNode node = plan[i].first;
      const std::vector<std::size_t>& own_users = users[node];
      Diagram worth = worth_of(i);
      // Where the loop closes, or each round would reach one step further into values that a counter never has.
      for (const Slot slot : !own_users.empty() && own_users.front() <= i ? written : std::set<Slot>()) {
        worth = steps_.clipped(worth, node, slot);
      }
      if (std::exchange(worths[node], worth) != worth) {
        std::ranges::for_each(own_users, [&](std::size_t user) { is_stale[user] = true; });
      }
      tidy();
    }
  }
}

Backward::Plan Backward::plan_of(std::uint32_t part, std::optional<Slice>& slice) {
  const std::span<const NetNode> members = net_.parts.members[part];
  const bool is_left = is_surely_left(part, question_->play);
  std::map<Diagram, NetNode> exits;
  std::vector<Slot> read;
  const auto worth_outside = [&](NetNode to) { return steps_.settled(worths_[to], part); };
  const auto note_reads = [&](Diagram diagram) {
    std::ranges::copy(steps_.slots_in(diagram), std::back_inserter(read));
  };
  for (const NetNode node : members) {
    for (const NetNode to : net_.graph[node]) {
      if (net_.part_of(to) != part && exits.emplace(worth_outside(to), to).second) {
        note_reads(worth_outside(to));
      }
    }
    if (is_asked_[node]) {
      note_reads(question_->gain(steps_, node));
    }
  }
  const auto wanted = [&](NetNode node) {
    if (is_asked_[node] && !question_->goes_on) {
      return Wanted::as_stop;
    }
    return is_asked_[node] || (!is_left && net_.op_at(node).kind != Op::Kind::mark) ? Wanted::whole : Wanted::no;
  };
  slice.emplace(
      net_, Slice::Request{members, [&](NetNode to) { return exits.at(worth_outside(to)); }, wanted, std::move(read)},
      budget_);
  Plan plan;
  for (const NetNode node : slice->kept()) {
    plan.emplace_back(node, slice->ways_of(node));
  }
  return plan;
}

void Backward::solve_loop(std::uint32_t part) {
  std::optional<Slice> slice;
  const Plan plan = plan_of(part, slice);
  std::size_t steps = 0;
  const auto worth_in_plan = [&](std::size_t i) {
    const NetNode node = plan[i].first;
    const Diagram worth = worth_of(node, plan[i].second);
    // What is given to impossible states need not settle.
    if (++steps > patient_rounds * plan.size() && !possible_states_.empty() &&
        net_.op_at(node).kind == Op::Kind::menu) {
      const Diagram differs = diagrams_.join(worth, worths_[node], std::not_equal_to());
      return diagrams_.least(differs, possible_states_[net_.ops[node]]) == Diagrams::zero ? worths_[node] : worth;
    }
    return worth;
  };
  diagrams_.take_faint_gain();
  iterate(plan, worths_, worth_in_plan);
  // The best player may try for ever at a gain that rounding hides.
  if (question_->play == best_play && diagrams_.take_faint_gain() &&
      !passes_check(part, {Blend::least, Blend::least, true})) {
    for (std::size_t i = 0; i < plan.size(); ++i) {
      worth_in_plan(i);
    }
    if (diagrams_.take_faint_gain()) {
      throw OverBudget();
    }
  }
  std::map<NetNode, Diagram> onward_worths;
  for (const NetNode node : net_.parts.members[part]) {
    const NetNode onward = slice->onward(node);
    // A loop that is passed over still takes a step to leave.
    const bool takes_step = question_->keeps_routes && net_.part_of(onward) != part;
    const auto [worth, is_new] = onward_worths.try_emplace(onward, worths_[onward]);
    worth->second = takes_step && is_new ? one_step_further(diagrams_, worth->second) : worth->second;
    worths_[node] = worth->second;
  }
}

bool Backward::is_surely_left(std::uint32_t part, Play play) {
  return passes_check(part, play.choice == Blend::least ? Play{Blend::least, Blend::most, true}
                                                        : Play{Blend::most, Blend::most, false});
}

// Whether, from every state, such play is out of the loop within some number of steps.
bool Backward::passes_check(std::uint32_t part, Play check) {
  const auto [entry, is_new] = checks_.try_emplace({part, check}, false);
  if (!is_new) {
    return entry->second;
  }
  Plan plan;
  for (const NetNode node : net_.parts.members[part]) {
    plan.emplace_back(node, std::vector(net_.ways[node].begin(), net_.ways[node].end()));
  }
  const auto leaves = [&](std::size_t i) {
    budget_.spend(50);
    std::vector<Diagram> ways;
    for (const NetNode to : plan[i].second) {
      ways.push_back(to == nowhere ? closed_way : net_.part_of(to) == part ? leaving_[to] : Diagrams::one);
    }
    return steps_.worth_at(plan[i].first, ways, check);
  };
  entry->second = budget_.attempt(work_of_check, [&] { iterate(plan, leaving_, leaves); });
  for (const auto& [node, ways] : plan) {
    entry->second = std::exchange(leaving_[node], Diagrams::zero) == Diagrams::one && entry->second;
  }
  return entry->second;
}

}  // namespace dlg
