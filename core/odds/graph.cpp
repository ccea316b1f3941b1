#include "core/odds/graph.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace dlg {

// Tarjan's method, with a stack of our own, since a story can be a million steps deep.
Components components_of(const Graph& graph) {
  constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  struct Visit {
    std::uint32_t vertex;
    std::uint32_t next_edge;
    std::uint32_t lowest;
  };
  Components components{.of_vertex = std::vector(graph.size(), none)};
  std::vector<std::uint32_t> depth(graph.size(), none);
  std::vector<std::uint32_t> pending;
  std::vector<Visit> path;
  const auto start = [&](std::uint32_t vertex) {
    depth[vertex] = static_cast<std::uint32_t>(pending.size());
    pending.push_back(vertex);
    path.push_back({vertex, 0, depth[vertex]});
  };
  for (std::uint32_t root = 0; root < graph.size(); ++root) {
    if (depth[root] == none) {
      start(root);
    }
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next_edge < graph[visit.vertex].size()) {
        const std::uint32_t next = graph[visit.vertex][visit.next_edge++];
        if (depth[next] == none) {
          start(next);
        } else if (components.of_vertex[next] == none) {
          visit.lowest = std::min(visit.lowest, depth[next]);
        }
        continue;
      }
      const Visit done = visit;
      path.pop_back();
      if (done.lowest < depth[done.vertex]) {
        path.back().lowest = std::min(path.back().lowest, done.lowest);
        continue;
      }
      for (; pending.size() > depth[done.vertex]; pending.pop_back()) {
        components.of_vertex[pending.back()] = static_cast<std::uint32_t>(components.members.size());
        components.members.add(pending.back());
      }
      components.members.end_row();
    }
  }
  return components;
}

Graph reversed(const Graph& graph, std::size_t targets) {
  std::vector<std::uint32_t> ends(targets + 1);
  for (std::uint32_t from = 0; from < graph.size(); ++from) {
    for (const std::uint32_t to : graph[from]) {
      ++ends[to + 1];
    }
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<std::uint32_t> sources(graph.item_count());
  for (std::uint32_t from = 0; from < graph.size(); ++from) {
    for (const std::uint32_t to : graph[from]) {
      sources[ends[to]++] = from;
    }
  }
  Graph result;
  for (std::uint32_t to = 0; to < targets; ++to) {
    while (result.item_count() < ends[to]) {
      result.add(sources[result.item_count()]);
    }
    result.end_row();
  }
  return result;
}

std::vector<bool> reachable_from(const Graph& graph, std::vector<std::uint32_t> starts) {
  std::vector<bool> reached(graph.size());
  while (!starts.empty()) {
    const std::uint32_t vertex = starts.back();
    starts.pop_back();
    if (!reached[vertex]) {
      reached[vertex] = true;
      starts.insert(starts.end(), graph[vertex].begin(), graph[vertex].end());
    }
  }
  return reached;
}

std::vector<std::uint32_t> forward_order(const Graph& graph, std::uint32_t start) {
  std::vector<std::uint32_t> order;
  std::vector<bool> seen(graph.size());
  seen[start] = true;
  for (std::vector<std::pair<std::uint32_t, std::size_t>> path{{start, 0}}; !path.empty();) {
    auto& [vertex, taken] = path.back();
    if (taken == graph[vertex].size()) {
      order.push_back(vertex);
      path.pop_back();
    } else if (const std::uint32_t next = graph[vertex][taken++]; !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, 0);
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace dlg
