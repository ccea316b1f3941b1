#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/odds/draw.hpp"
#include "core/syntax/node_ref.hpp"

namespace dlg {

// What leads an option. It points into the option's chunk.
struct OptionHead {
  explicit OptionHead(NodeRef node);

  NodeRef option;
  std::optional<NodeRef> guard;
  std::optional<NodeRef> weight;

  // A missing or invalid weight counts as an auto.
  WeightKind kind() const;
  bool is_dynamic() const { return kind() == WeightKind::dynamic; }
  // With its condition true, and a dynamic weight as an auto.
  Stake stake() const;
};

// A list, which is a menu or a random choice.
struct Choice {
  explicit Choice(const std::vector<NodeRef>& nodes);

  std::vector<OptionHead> options;
  bool is_random = false;
  bool has_condition = false;
  bool has_dynamic_weight = false;

  std::vector<Stake> stakes() const;
  std::size_t index_of(NodeRef option) const;
};

}  // namespace dlg
