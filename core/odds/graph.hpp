#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace dlg {

// Rows of different lengths in one array.
template <typename Item>
class Rows {
 public:
  std::size_t size() const { return starts_.size() - 1; }
  std::span<const Item> operator[](std::size_t row) const {
    return std::span(items_).subspan(starts_[row], starts_[row + 1] - starts_[row]);
  }
  // Where a row's items start among all of them.
  std::size_t start(std::size_t row) const { return starts_[row]; }
  std::size_t item_count() const { return items_.size(); }

  void add(Item item) { items_.push_back(std::move(item)); }
  Item& last_item() { return items_.back(); }
  void end_row() { starts_.push_back(static_cast<std::uint32_t>(items_.size())); }

 private:
  std::vector<Item> items_;
  std::vector<std::uint32_t> starts_{0};
};

// For each vertex, those that it leads to.
using Graph = Rows<std::uint32_t>;

// The strongly connected parts of a graph. A part comes after every part that it leads to.
struct Components {
  Rows<std::uint32_t> members;
  std::vector<std::uint32_t> of_vertex;
};

Components components_of(const Graph& graph);
// `targets` is how many vertices the edges can lead to.
Graph reversed(const Graph& graph, std::size_t targets);
inline Graph reversed(const Graph& graph) { return reversed(graph, graph.size()); }

// By vertex.
std::vector<bool> reachable_from(const Graph& graph, std::vector<std::uint32_t> starts);

// The vertices that `start` leads to, in an order in which only the edges that close a loop point back.
std::vector<std::uint32_t> forward_order(const Graph& graph, std::uint32_t start);

}  // namespace dlg
