#include "core/syntax/chunk_tree.hpp"

#include <algorithm>

namespace dlg {
namespace {

constexpr std::size_t most_slots = 16;
constexpr std::size_t fewest_slots = most_slots / 2;

Totals totals_of(const Chunk& chunk) {
  Totals totals{.chunks = 1,
                .openers = chunk.continues_list() ? 0U : 1U,
                .bytes = chunk.size,
                .line_endings = chunk.line_endings,
                .tokens = chunk.tokens};
  for (const Diagnostic& diagnostic : chunk.diagnostics()) {
    ++(diagnostic.severity == Severity::error ? totals.errors : totals.remarks);
  }
  return totals;
}

template <typename Items, typename Iterator>
void append(Items& items, Iterator first, Iterator last) {
  items.insert(items.end(), first, last);
}

template <typename Items>
void append(Items& items, Items more) {
  append(items, std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace

Totals& Totals::operator+=(const Totals& other) {
  chunks += other.chunks;
  openers += other.openers;
  bytes += other.bytes;
  line_endings += other.line_endings;
  tokens += other.tokens;
  errors += other.errors;
  remarks += other.remarks;
  return *this;
}

ChunkRef ChunkTree::Cursor::operator*() const {
  return {static_cast<const Chunk*>(slot().below.get()), slot().label, before_.bytes};
}

LabelledChunk ChunkTree::Cursor::shared() const {
  return {slot().label, std::static_pointer_cast<const Chunk>(slot().below)};
}

ChunkTree::Cursor& ChunkTree::Cursor::operator++() {
  before_ += slot().totals;
  std::size_t level = height_;
  while (++path_[level].slot == path_[level].end) {
    if (level-- == 0) {
      at_end_ = true;
      return *this;
    }
  }
  for (; level < height_; ++level) {
    const Slots& slots = path_[level].slot->slots();
    path_[level + 1] = {slots.data(), slots.data() + slots.size()};
  }
  return *this;
}

// `is_past(before, slot)` says whether the goal lies after a slot that is not the last of its node.
template <typename IsPast>
ChunkTree::Cursor ChunkTree::descend(IsPast is_past) const {
  Cursor cursor;
  cursor.height_ = height_;
  cursor.at_end_ = size() == 0;
  for (std::size_t level = 0; level <= height_ && !cursor.at_end_; ++level) {
    const Slots& slots = level == 0 ? *root_ : cursor.path_[level - 1].slot->slots();
    const Slot* slot = slots.data();
    for (; slot != &slots.back() && is_past(cursor.before_, slot); ++slot) {
      cursor.before_ += slot->totals;
    }
    cursor.path_.at(level) = {slot, slots.data() + slots.size()};
  }
  return cursor;
}

ChunkTree::Cursor ChunkTree::seek(Quantity quantity, std::size_t count) const {
  return descend(
      [&](const Totals& before, const Slot* slot) { return before.*quantity + slot->totals.*quantity <= count; });
}

ChunkTree::Cursor ChunkTree::at_label(Label label) const {
  return descend([&](const Totals& /*before*/, const Slot* slot) { return slot[1].label <= label; });
}

ChunkTree::Cursor ChunkTree::list_start(const Cursor& member) const {
  return (*member).chunk->continues_list() ? seek(&Totals::openers, member.before().openers - 1) : member;
}

ChunkTree ChunkTree::spliced(std::size_t first, std::size_t last, std::span<const LabelledChunk> chunks) const {
  Slots added;
  added.reserve(chunks.size());
  for (const auto& [label, chunk] : chunks) {
    added.push_back({totals_of(*chunk), label, chunk});
  }
  Slots slots = size() == 0 ? std::move(added) : splice(*root_, height_, first, last, std::move(added));

  ChunkTree tree;
  tree.height_ = slots.empty() ? 0 : height_;
  for (; slots.size() > most_slots; ++tree.height_) {
    slots = group(std::move(slots));
  }
  for (; slots.size() == 1 && tree.height_ > 0; --tree.height_) {
    slots = Slots(slots.front().slots());
  }
  for (const Slot& slot : slots) {
    tree.totals_ += slot.totals;
  }
  tree.root_ = std::make_shared<const Slots>(std::move(slots));
  return tree;
}

// Returns a node's new slots, however many; its parent regroups them.
ChunkTree::Slots ChunkTree::splice(const Slots& slots, std::size_t height, std::size_t first, std::size_t last,
                                   Slots added) {
  auto from = slots.begin();
  auto to = slots.begin();
  if (height == 0) {
    from += first;
    to += last;
  } else {
    for (; from + 1 != slots.end() && first >= from->totals.chunks; ++from) {
      first -= from->totals.chunks;
      last -= from->totals.chunks;
    }
    Slots merged =
        splice(from->slots(), height - 1, first, std::min<std::size_t>(last, from->totals.chunks), std::move(added));
    for (to = from; last > to->totals.chunks; ++to) {
      last -= to->totals.chunks;
    }
    if (to != from) {
      append(merged, splice(to->slots(), height - 1, 0, last, {}));
    }
    ++to;
    if (merged.size() < fewest_slots && to != slots.end()) {
      append(merged, (to++)->slots());
    } else if (merged.size() < fewest_slots && from != slots.begin()) {
      --from;
      merged.insert(merged.begin(), from->slots().begin(), from->slots().end());
    }
    added = group(std::move(merged));
  }
  Slots result;
  result.reserve(slots.size() - (to - from) + added.size());
  append(result, slots.begin(), from);
  append(result, std::move(added));
  append(result, to, slots.end());
  return result;
}

ChunkTree::Slots ChunkTree::group(Slots slots) {
  const std::size_t count = (slots.size() + most_slots - 1) / most_slots;
  const auto boundary = [&](std::size_t i) {
    return std::make_move_iterator(slots.begin() + i * slots.size() / count);
  };
  Slots parents(count);
  for (std::size_t i = 0; i < count; ++i) {
    auto children = std::make_shared<const Slots>(boundary(i), boundary(i + 1));
    for (const Slot& child : *children) {
      parents[i].totals += child.totals;
    }
    parents[i].label = children->front().label;
    parents[i].below = std::move(children);
  }
  return parents;
}

Totals ChunkTree::shared_start(const ChunkTree& other) const { return shared(other, false); }
Totals ChunkTree::shared_end(const ChunkTree& other) const { return shared(other, true); }

Totals ChunkTree::shared(const ChunkTree& other, bool from_end) const {
  Totals totals;
  const auto nth = [&](const Slots& slots, std::size_t i) { return &slots[from_end ? slots.size() - 1 - i : i]; };
  const Slots* ours = root_.get();
  const Slots* theirs = other.root_.get();
  for (std::size_t level = 0; level <= height_ && height_ == other.height_; ++level) {
    const std::size_t both = std::min(ours->size(), theirs->size());
    std::size_t i = 0;
    for (; i < both && nth(*ours, i)->below == nth(*theirs, i)->below; ++i) {
      totals += nth(*ours, i)->totals;
    }
    if (i == both || level == height_) {
      break;
    }
    ours = &nth(*ours, i)->slots();
    theirs = &nth(*theirs, i)->slots();
  }
  return totals;
}

}  // namespace dlg
