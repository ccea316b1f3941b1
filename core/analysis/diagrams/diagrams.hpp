#pragma once

// Functions from a state to a number, as ordered decision diagrams. An edge stands for a run of its variable's values,
// so a counter needs no bounds. Equal functions are one and the same diagram.

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <span>
#include <vector>

#include "core/analysis/net/box.hpp"
#include "core/analysis/solver/budget.hpp"

namespace dlg {

using Diagram = std::uint32_t;
// A variable's place in the order, from the top.
using Level = std::uint32_t;

// Any operation throws OverBudget or Stopped.
class Diagrams {
 public:
  static constexpr Diagram zero = 0;
  static constexpr Diagram one = 1;
  static constexpr Level leaf_level = std::numeric_limits<Level>::max();

  struct Edge {
    // It takes the values up to this one. The last edge takes all the rest.
    Value last = 0;
    Diagram to = zero;

    bool operator==(const Edge&) const = default;
  };

  // One of the values of a mean, with a weight that is `scale` times the diagram's.
  struct Share {
    Diagram value = zero;
    Diagram weight = one;
    double scale = 1;
  };

  explicit Diagrams(Budget& budget);

  Diagram constant(double number);
  Diagram node(Level level, std::span<const Edge> edges);

  Level level_of(Diagram diagram) const { return nodes_[diagram].level; }
  bool is_constant(Diagram diagram) const { return level_of(diagram) == leaf_level; }
  double number_of(Diagram leaf) const;
  // Below the top variable, where it has that value.
  Diagram child(Diagram diagram, Value value) const;

  // `then` where the test is not 0.
  Diagram choose(Diagram test, Diagram then, Diagram otherwise) { return apply(Rule::choose, test, then, otherwise); }
  // These two are for numbers from 0 to 1, and so are also `and` and `or`.
  Diagram least(Diagram a, Diagram b) { return apply(Rule::least, std::min(a, b), std::max(a, b), zero); }
  Diagram most(Diagram a, Diagram b) { return apply(Rule::most, std::min(a, b), std::max(a, b), zero); }
  Diagram join(Diagram a, Diagram b, const std::function<double(double, double)>& function);
  // `otherwise` where all the weights are 0.
  Diagram mean(std::span<const Share> shares, Diagram otherwise);

  // Reads a variable as if `step` were added to it, and the sum were held in a range.
  Diagram moved(Diagram diagram, Level level, Value step, Interval range);
  // The same as the diagram where `care` is not 0, and as small as it easily can be (Coudert and Madre's restrict).
  Diagram within(Diagram diagram, Diagram care);
  // Replaces each node of the levels before `end` by what `replace` makes of its edges, whose own diagrams are done.
  Diagram rebuilt(Diagram diagram, Level end, const std::function<Diagram(Level, std::span<const Edge>)>& replace);

  // Calls back once for each node at a level before `end`.
  void for_each_node(Diagram diagram, Level end, const std::function<void(Level, std::span<const Edge>)>& visit);

  // Drops, when there is enough of it, all that the roots do not use, and numbers those afresh.
  void tidy(std::initializer_list<std::span<Diagram>> roots);

  // Diagrams in use that come to more edges than this are given up, and so is one call that makes several times as
  // many.
  std::size_t most_edges = 1'000'000;

  // Whether a mean has come out within rounding of its least value since the last call. From then on every mean is
  // worked out again.
  bool take_faint_gain();

 private:
  enum class Rule : std::uint8_t { choose, least, most, join, mean, moved, within, rebuilt };

  struct Node {
    Level level = leaf_level;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  struct Bucket {
    std::uint32_t hash = 0;
    Diagram diagram = std::numeric_limits<Diagram>::max();
  };

  // A call is known by 128 bits of its arguments.
  struct Fingerprint {
    void add(std::uint64_t word);

    std::uint64_t low = 0;
    std::uint64_t high = 0;

    bool operator==(const Fingerprint&) const = default;
  };

  struct Memory {
    Fingerprint call;
    Diagram result = zero;
  };

  class Frame;

  Fingerprint call_of(Rule rule, std::uint64_t first, std::uint64_t second) const;
  template <typename Work>
  Diagram remembered(const Fingerprint& call, const Work& work);
  Diagram intern(Level level, std::span<const Edge> edges);
  void grow();

  // Steps through a diagram's edges at one level, where one that starts lower has a single edge.
  struct Cursor {
    std::uint32_t at = 0;
    Diagram whole = zero;
    bool splits = false;
  };

  Cursor cursor_of(Diagram diagram, Level level) const {
    return {nodes_[diagram].first, diagram, level_of(diagram) == level};
  }
  Edge edge_at(Cursor cursor) const;
  Diagram step(Cursor& cursor, Value last) const;

  Diagram apply(Rule rule, Diagram a, Diagram b, Diagram c);
  std::optional<Diagram> at_once(Rule rule, Diagram a, Diagram b, Diagram c);
  Diagram mean_from(std::size_t first, Diagram otherwise);
  Diagram mean_of_numbers(std::span<const Share> shares);
  Diagram rebuild(Diagram diagram, Level end, std::uint64_t serial,
                  const std::function<Diagram(Level, std::span<const Edge>)>& replace);

  Budget& budget_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Bucket> buckets_;
  std::vector<Memory> memory_;
  // Raising it forgets all calls.
  std::uint64_t epoch_ = 1;
  // Tells apart the calls that take a function.
  std::uint64_t serial_ = 0;
  const std::function<double(double, double)>* function_ = nullptr;
  std::size_t next_tidying_ = 0;
  bool has_faint_gain_ = false;

  // What the calls in progress have made so far.
  std::vector<Edge> made_;
  std::vector<Share> shares_;
  std::vector<Cursor> cursors_;
  std::size_t depth_ = 0;
  std::vector<std::uint64_t> seen_;
};

}  // namespace dlg
