#include "core/syntax/splice.hpp"

#include <algorithm>
#include <limits>

namespace dlg {
namespace {

// Leaves room for chunks to come, at the end as well as between.
constexpr Label widest_step = Label{1} << 32;

std::vector<LabelledChunk> chunks_between(const ChunkTree& tree, std::size_t first, std::size_t last) {
  std::vector<LabelledChunk> chunks;
  chunks.reserve(last - first);
  for (auto cursor = tree.at(first); chunks.size() < last - first; ++cursor) {
    chunks.push_back(cursor.shared());
  }
  return chunks;
}

// Labels the added chunks after the first `kept`, unless they would be closer together than `least_step`.
bool spread(const ChunkTree& tree, Splice& splice, std::size_t kept, Label least_step) {
  const std::size_t last = splice.first + splice.removed.size();
  Label label = splice.first + kept == 0 ? 0 : (*tree.at(splice.first + kept - 1)).label;
  const Label next = last == tree.size() ? std::numeric_limits<Label>::max() : (*tree.at(last)).label;
  const Label step = std::min(widest_step, (next - label) / (splice.added.size() - kept + 1));
  if (step < least_step) {
    return false;
  }
  for (LabelledChunk& chunk : std::span(splice.added).subspan(kept)) {
    chunk.label = label += step;
  }
  return true;
}

void widen(const ChunkTree& tree, Splice& splice) {
  const std::size_t last = splice.first + splice.removed.size();
  const std::size_t reach = splice.added.size();
  const auto before = chunks_between(tree, splice.first - std::min(splice.first, reach), splice.first);
  const auto after = chunks_between(tree, last, std::min(tree.size(), last + reach));
  for (std::vector<LabelledChunk>* list : {&splice.removed, &splice.added}) {
    list->insert(list->begin(), before.begin(), before.end());
    list->insert(list->end(), after.begin(), after.end());
  }
  splice.first -= before.size();
}

}  // namespace

Splice plan_splice(const ChunkTree& tree, std::size_t first, std::size_t last, std::span<const ChunkPtr> chunks) {
  const std::vector<LabelledChunk> all = chunks_between(tree, first, last);
  std::span<const LabelledChunk> old = all;
  for (; !old.empty() && !chunks.empty() && *old.front().chunk == *chunks.front(); ++first) {
    old = old.subspan(1);
    chunks = chunks.subspan(1);
  }
  while (!old.empty() && !chunks.empty() && *old.back().chunk == *chunks.back()) {
    old = old.first(old.size() - 1);
    chunks = chunks.first(chunks.size() - 1);
  }

  Splice splice{first, {old.begin(), old.end()}};
  splice.added.reserve(chunks.size());
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    splice.added.push_back({i < old.size() ? old[i].label : 0, chunks[i]});
  }
  if (chunks.size() > old.size() && !spread(tree, splice, old.size(), 1)) {
    // The more chunks we relabel, the more room we leave between them, which keeps the average cost logarithmic.
    do {
      widen(tree, splice);
    } while (!spread(tree, splice, 0, splice.added.size()));
  }
  return splice;
}

}  // namespace dlg
