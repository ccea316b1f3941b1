#pragma once

#include <string>
#include <vector>

#include "core/analysis/solver/liveness.hpp"

namespace dlg {

using NodeId = std::uint32_t;

// Numbers each pair of an operation and what is live of a state there, in the order in which they are first seen.
// There can be millions, so each is packed into a few bytes.
class StateTable {
 public:
  explicit StateTable(const Liveness& liveness) : liveness_(liveness) {}

  NodeId number_of(OpId op, const State& state);
  std::size_t size() const { return ops_.size(); }
  std::size_t bytes() const { return packed_.size(); }
  OpId op_of(NodeId node) const { return ops_[node]; }
  // Writes the node's live values, and leaves the rest of the state as it is.
  void restore(NodeId node, State& state) const;

 private:
  struct Bucket {
    std::uint32_t hash = 0;
    // One more than the node's number, so that 0 is empty.
    NodeId entry = 0;
  };

  std::string_view values_of(NodeId node) const {
    return std::string_view(packed_).substr(starts_[node], starts_[node + 1] - starts_[node]);
  }
  void grow();

  const Liveness& liveness_;
  std::vector<OpId> ops_;
  std::string packed_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<Bucket> buckets_ = std::vector<Bucket>(64);
};

}  // namespace dlg
