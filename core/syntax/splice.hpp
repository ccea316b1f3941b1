#pragma once

#include <vector>

#include "core/syntax/chunk_tree.hpp"

namespace dlg {

// A change to a script's chunks. Those that only got a new label are in both lists.
struct Splice {
  std::size_t first = 0;
  std::vector<LabelledChunk> removed;
  std::vector<LabelledChunk> added;
};

// Works out how `chunks` replace those numbered `first` up to `last`. Equal chunks at either end stay, the rest take
// over the old labels in order, and where labels have run out, as few neighbours as will do are spread apart.
Splice plan_splice(const ChunkTree& tree, std::size_t first, std::size_t last, std::span<const ChunkPtr> chunks);

}  // namespace dlg
