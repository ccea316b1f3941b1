#pragma once

#include <cstddef>
#include <iterator>
#include <optional>

#include "core/syntax/chunk.hpp"
#include "core/text/place.hpp"

namespace dlg {

class NodeRef;
class NodeRange;

// A chunk as it lies in one version of a script. It must not outlive that version.
struct ChunkRef {
  const Chunk* chunk = nullptr;
  Label label = 0;
  Offset offset = 0;

  Range range() const { return {offset, offset + chunk->size}; }
  NodeRef node(std::size_t index) const;
  // The outermost nodes, and all nodes.
  NodeRange blocks() const;
  NodeRange nodes() const;
};

// A node with its chunk, which gives it a value and offsets in the whole script.
class NodeRef {
 public:
  NodeRef() = default;
  NodeRef(ChunkRef owner, const Node* node) : owner_(owner), node_(node) {}

  Kind kind() const { return node_->kind; }
  bool is(Kind kind) const { return node_->kind == kind; }
  bool has(Flag flag) const { return node_->has(flag); }
  template <typename Variant>
  Variant variant() const {
    return static_cast<Variant>(node_->variant);
  }

  Range range() const { return node_->range + owner_.offset; }
  std::string_view source() const { return slice(owner_.chunk->storage, node_->range); }
  std::string_view value() const { return owner_.chunk->value(*node_); }
  // Where the value is written, if it is written plainly.
  std::optional<Range> value_range() const;

  NodeRange children() const;
  NodeRange descendants() const;
  // The first child of that kind.
  std::optional<NodeRef> child(Kind kind) const;

  const ChunkRef& owner() const { return owner_; }
  const Node& node() const { return *node_; }
  Place place() const { return {owner_.label, static_cast<std::uint32_t>(node_ - owner_.chunk->nodes.data())}; }
  bool operator==(const NodeRef& other) const { return node_ == other.node_; }

 private:
  ChunkRef owner_;
  const Node* node_ = nullptr;
};

// Siblings, or nodes with all their descendants, in document order.
class NodeRange {
 public:
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = NodeRef;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = NodeRef;

    Iterator() = default;
    Iterator(ChunkRef owner, const Node* node, bool deep) : owner_(owner), node_(node), deep_(deep) {}
    NodeRef operator*() const { return {owner_, node_}; }
    Iterator& operator++() {
      node_ += deep_ ? 1 : node_->descendants + 1;
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator& other) const { return node_ == other.node_; }

   private:
    ChunkRef owner_;
    const Node* node_ = nullptr;
    bool deep_ = false;
  };

  NodeRange(ChunkRef owner, std::span<const Node> nodes, bool deep) : owner_(owner), nodes_(nodes), deep_(deep) {}
  Iterator begin() const { return {owner_, nodes_.data(), deep_}; }
  Iterator end() const { return {owner_, nodes_.data() + nodes_.size(), deep_}; }
  bool empty() const { return nodes_.empty(); }

 private:
  ChunkRef owner_;
  std::span<const Node> nodes_;
  bool deep_;
};

inline NodeRef ChunkRef::node(std::size_t index) const { return {*this, &chunk->nodes[index]}; }
inline NodeRange ChunkRef::blocks() const { return {*this, chunk->nodes, false}; }
inline NodeRange ChunkRef::nodes() const { return {*this, chunk->nodes, true}; }
inline NodeRange NodeRef::children() const { return {owner_, {node_ + 1, node_->descendants}, false}; }
inline NodeRange NodeRef::descendants() const { return {owner_, {node_ + 1, node_->descendants}, true}; }

inline std::optional<Range> NodeRef::value_range() const {
  const bool plain = node_->value.end <= owner_.chunk->size && node_->range.contains(node_->value);
  return plain ? std::optional(node_->value + owner_.offset) : std::nullopt;
}

inline std::optional<NodeRef> NodeRef::child(Kind kind) const {
  for (const NodeRef candidate : children()) {
    if (candidate.is(kind)) {
      return candidate;
    }
  }
  return std::nullopt;
}

}  // namespace dlg
