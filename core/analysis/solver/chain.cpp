#include "core/analysis/solver/chain.hpp"

#include <algorithm>
#include <numeric>

namespace dlg {
namespace {

Components parts_of(const Rows<Transition>& rows) {
  Graph graph;
  for (std::size_t node = 0; node < rows.size(); ++node) {
    for (const Transition& transition : rows[node]) {
      graph.add(transition.to);
    }
    graph.end_row();
  }
  return components_of(graph);
}

double sum_of(const std::vector<double>& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

}  // namespace

Chain::Chain(Rows<Transition> rows, Budget& budget)
    : rows_(std::move(rows)), budget_(budget), parts_(parts_of(rows_)), rank_(rows_.size()) {
  budget_.spend(40 * rows_.size() + 15 * rows_.item_count());
  for (Part part = 0; part < parts_.members.size(); ++part) {
    for (std::uint32_t rank = 0; rank < members(part).size(); ++rank) {
      rank_[members(part)[rank]] = rank;
    }
  }
}

double Chain::leak_of(std::uint32_t node) const {
  double leak = rows_[node].empty() ? 1 : 0;
  for (const auto [to, probability] : rows_[node]) {
    leak += parts_.of_vertex[to] != parts_.of_vertex[node] ? probability : 0;
  }
  return leak;
}

bool Chain::is_closed(Part part) const {
  return std::ranges::none_of(members(part), [&](std::uint32_t node) { return leak_of(node) > 0; });
}

LoopSystem& Chain::system_of(Part part) {
  if (const auto known = systems_.find(part); known != systems_.end()) {
    return known->second;
  }
  Rows<Transition> inner;
  std::vector<double> leaks;
  for (const std::uint32_t node : members(part)) {
    for (const auto [to, probability] : rows_[node]) {
      if (parts_.of_vertex[to] == part) {
        inner.add({rank_[to], probability});
      }
    }
    inner.end_row();
    leaks.push_back(leak_of(node));
  }
  return systems_.try_emplace(part, inner, leaks, budget_).first->second;
}

std::vector<double> Chain::visits_in(Part part, std::vector<double> entering) {
  if (entering.size() > 1) {
    return system_of(part).visits(entering);
  }
  entering[0] /= leak_of(members(part)[0]);
  return entering;
}

template <typename Receive>
void Chain::send_on(Part part, const std::vector<double>& visits, const Receive& receive) {
  for (const std::uint32_t node : members(part)) {
    budget_.spend(10 + rows_[node].size());
    for (const auto [to, probability] : rows_[node]) {
      if (parts_.of_vertex[to] != part) {
        receive(to, visits[rank_[node]] * probability);
      }
    }
  }
}

void Chain::run(std::vector<double> starts) {
  entering_ = std::move(starts);
  visits_.assign(rows_.size(), 0);
  never_ends_ = 0;
  for (auto part = static_cast<Part>(parts_.members.size()); part-- > 0;) {
    std::vector<double> flow(members(part).size());
    std::ranges::transform(members(part), flow.begin(), [&](std::uint32_t node) { return entering_[node]; });
    if (const double total = sum_of(flow); total == 0 || is_closed(part)) {
      never_ends_ += total;
      continue;
    }
    flow = visits_in(part, std::move(flow));
    for (const std::uint32_t node : members(part)) {
      visits_[node] = flow[rank_[node]];
    }
    send_on(part, flow, [&](std::uint32_t to, double amount) { entering_[to] += amount; });
  }
}

// `is_whole_flow` says that `entering` is all that run() sent in.
std::vector<double> Chain::arrivals_in(Part part, const std::vector<double>& entering,
                                       const std::vector<std::uint32_t>& targets, bool is_whole_flow) {
  std::vector<double> arrivals(entering.size());
  const std::uint32_t first = rank_[targets.front()];
  if (sum_of(entering) == 0) {
    return arrivals;
  }
  if (targets.size() == 1) {
    const bool is_sure = entering.size() == 1 || is_closed(part);
    // Every arrival is followed by as many visits, on average, as a run that starts there makes.
    arrivals[first] = is_sure ? sum_of(entering)
                              : (is_whole_flow ? visits_[targets.front()] : visits_in(part, entering)[first]) /
                                    system_of(part).own_visits(first);
    return arrivals;
  }
  // The part by itself, with runs ending at the targets and at one more node for all that is outside.
  const auto outside = static_cast<std::uint32_t>(entering.size());
  Rows<Transition> rows;
  for (const std::uint32_t node : members(part)) {
    for (const auto [to, probability] :
         std::ranges::binary_search(targets, node) ? std::span<const Transition>() : rows_[node]) {
      rows.add({parts_.of_vertex[to] == part ? rank_[to] : outside, probability});
    }
    rows.end_row();
  }
  rows.end_row();
  Chain stopping(std::move(rows), budget_);
  std::vector<double> starts = entering;
  starts.push_back(0);
  stopping.run(std::move(starts));
  for (const std::uint32_t node : targets) {
    arrivals[rank_[node]] = stopping.visits(rank_[node]);
  }
  return arrivals;
}

// We follow the runs that have met a target already, as far as the last target, and take them off what enters there.
std::vector<double> Chain::first_arrivals(std::span<const std::uint32_t> targets,
                                          const std::function<bool(std::uint32_t)>& may_return) {
  struct Pending {
    std::vector<std::uint32_t> targets;
    std::vector<double> returning;
  };
  std::map<Part, Pending, std::greater<>> pending;
  for (const std::uint32_t node : targets) {
    pending[parts_.of_vertex[node]].targets.push_back(node);
  }
  const Part last = pending.empty() ? 0 : pending.rbegin()->first;
  std::vector<double> found(targets.size());
  while (!pending.empty()) {
    budget_.spend(150);
    const auto entry = pending.extract(pending.begin());
    const Part part = entry.key();
    auto& [here, returning] = entry.mapped();
    const bool is_whole_flow = returning.empty();
    budget_.spend(members(part).size());
    returning.resize(members(part).size());
    if (!here.empty()) {
      std::vector<double> fresh(returning.size());
      std::ranges::transform(members(part), returning, fresh.begin(),
                             [&](std::uint32_t node, double again) { return std::max(0.0, entering_[node] - again); });
      const std::vector<double> arrivals = arrivals_in(part, fresh, here, is_whole_flow);
      for (const std::uint32_t node : here) {
        found[std::ranges::lower_bound(targets, node) - targets.begin()] = arrivals[rank_[node]];
        returning[rank_[node]] += arrivals[rank_[node]];
      }
    }
    if (part == last || sum_of(returning) == 0 || is_closed(part)) {
      continue;
    }
    send_on(part, visits_in(part, std::move(returning)), [&](std::uint32_t to, double amount) {
      if (const Part later = parts_.of_vertex[to]; later >= last && may_return(to)) {
        std::vector<double>& onward = pending[later].returning;
        onward.resize(members(later).size());
        onward[rank_[to]] += amount;
      }
    });
  }
  return found;
}

std::vector<double> Chain::chances_of(std::uint32_t goal) {
  std::vector<double> chances(rows_.size());
  for (Part part = 0; part < parts_.members.size(); ++part) {
    std::vector<double> gains(members(part).size());
    for (const std::uint32_t node : members(part)) {
      gains[rank_[node]] = node == goal ? 1 : 0;
      for (const auto [to, probability] : rows_[node]) {
        gains[rank_[node]] += probability * chances[to];
      }
    }
    if (sum_of(gains) > 0) {
      gains = gains.size() > 1 ? system_of(part).totals(gains) : visits_in(part, std::move(gains));
      for (const std::uint32_t node : members(part)) {
        chances[node] = gains[rank_[node]];
      }
    }
  }
  return chances;
}

}  // namespace dlg
