#pragma once

// The chunks of a script in a B-tree that versions share. A splice copies only the path to its place, and each slot
// carries the totals below it, so that finding an offset, a line or a diagnostic takes logarithmic time.

#include <array>
#include <iterator>
#include <memory>
#include <span>
#include <vector>

#include "core/syntax/node_ref.hpp"

namespace dlg {

struct Totals {
  std::uint32_t chunks = 0;
  // Chunks that do not continue a list, by which a list's start is found from any of its options.
  std::uint32_t openers = 0;
  std::uint32_t bytes = 0;
  std::uint32_t line_endings = 0;
  std::uint32_t tokens = 0;
  std::uint32_t errors = 0;
  // Diagnostics that are not errors.
  std::uint32_t remarks = 0;

  Totals& operator+=(const Totals& other);
};

using Quantity = std::uint32_t Totals::*;

struct LabelledChunk {
  Label label = 0;
  ChunkPtr chunk;
};

class ChunkTree {
  struct Slot;
  using Slots = std::vector<Slot>;

 public:
  // A place in the tree, which must outlive it.
  class Cursor {
   public:
    ChunkRef operator*() const;
    LabelledChunk shared() const;
    // The totals of all chunks before this one.
    const Totals& before() const { return before_; }
    std::size_t index() const { return before_.chunks; }
    bool at_end() const { return at_end_; }
    Cursor& operator++();
    bool operator==(std::default_sentinel_t /*end*/) const { return at_end_; }

   private:
    friend class ChunkTree;
    struct Step {
      const Slot* slot = nullptr;
      const Slot* end = nullptr;
    };
    const Slot& slot() const { return *path_[height_].slot; }

    // A tree this high would hold more chunks than a text has bytes.
    std::array<Step, 12> path_;
    std::size_t height_ = 0;
    Totals before_;
    bool at_end_ = false;
  };

  const Totals& totals() const { return totals_; }
  std::size_t size() const { return totals_.chunks; }

  // The chunk that holds the unit numbered `count` of a quantity, else the last one.
  Cursor seek(Quantity quantity, std::size_t count) const;
  Cursor at(std::size_t index) const { return seek(&Totals::chunks, index); }
  Cursor at_offset(Offset offset) const { return seek(&Totals::bytes, offset); }
  // The last chunk whose label is no greater, else the first one.
  Cursor at_label(Label label) const;
  // The chunk where the list that this one continues began, else this one.
  Cursor list_start(const Cursor& member) const;
  NodeRef node(Place place) const { return (*at_label(place.label)).node(place.node); }

  Cursor begin() const { return at(0); }
  static std::default_sentinel_t end() { return {}; }

  // A tree with the chunks numbered `first` up to `last` replaced.
  ChunkTree spliced(std::size_t first, std::size_t last, std::span<const LabelledChunk> chunks) const;

  // Whether both are copies of one version, and so have the same labels as well.
  bool is_same_version(const ChunkTree& other) const { return root_ == other.root_; }
  // The totals of the chunks that both trees are seen to share at their start, or at their end.
  Totals shared_start(const ChunkTree& other) const;
  Totals shared_end(const ChunkTree& other) const;

 private:
  struct Slot {
    Totals totals;
    // Of the first chunk below.
    Label label = 0;
    // A Chunk at height 0, else Slots.
    std::shared_ptr<const void> below;

    const Slots& slots() const { return *static_cast<const Slots*>(below.get()); }
  };

  template <typename IsPast>
  Cursor descend(IsPast is_past) const;
  Totals shared(const ChunkTree& other, bool from_end) const;
  static Slots splice(const Slots& slots, std::size_t height, std::size_t first, std::size_t last, Slots added);
  static Slots group(Slots slots);

  std::shared_ptr<const Slots> root_;
  std::size_t height_ = 0;
  Totals totals_;
};

}  // namespace dlg
