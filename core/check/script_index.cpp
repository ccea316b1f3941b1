#include "core/check/script_index.hpp"

#include <algorithm>
#include <limits>

namespace dlg {
namespace {

bool keeps_summary(const Splice& splice, std::size_t i) {
  return i < splice.removed.size() && i < splice.added.size() && splice.removed[i].label == splice.added[i].label &&
         same_summary(*splice.removed[i].chunk, *splice.added[i].chunk);
}

}  // namespace

ScriptIndex::ScriptIndex(const Snapshot& snapshot) {
  for (const ChunkRef chunk : snapshot.chunks) {
    note(chunk, Change::added);
    suspects_.note(chunk, Change::added);
  }
  lists_.note(1, std::numeric_limits<Label>::max());
  refresh(snapshot);
}

void ScriptIndex::update(const Snapshot& snapshot, const std::vector<Splice>& splices) {
  for (const Splice& splice : splices) {
    follow(splice);
  }
  refresh(snapshot);
}

void ScriptIndex::follow(const Splice& splice) {
  // A chunk that starts, ends or joins a list holds an option itself or gives the next a new context, so a splice
  // with no option in it leaves every list as it was.
  Label first = std::numeric_limits<Label>::max();
  Label last = 0;
  bool has_option = false;
  for (const Change change : {Change::removed, Change::added}) {
    const std::vector<LabelledChunk>& chunks = change == Change::removed ? splice.removed : splice.added;
    for (std::size_t i = 0; i < chunks.size(); ++i) {
      const ChunkRef chunk{chunks[i].chunk.get(), chunks[i].label};
      suspects_.note(chunk, change);
      if (keeps_summary(splice, i)) {
        continue;
      }
      note(chunk, change);
      has_option = has_option || chunk.chunk->outer_list() != nullptr;
      first = std::min(first, chunk.label);
      last = std::max(last, chunk.label);
    }
  }
  if (has_option) {
    lists_.note(first, last);
  }
}

void ScriptIndex::note(ChunkRef chunk, Change change) {
  ++chunks_noted_;
  for (const NodeRef node : chunk.nodes()) {
    if (node.is(Kind::heading) || node.is(Kind::jump)) {
      scenes_.note(node, change);
    } else if (node.is(Kind::prefix)) {
      speakers_.note(node, change);
      names_.note(node, change);
    } else if (node.is(Kind::comment)) {
      ignores_.note(node, change);
    }
  }
}

void ScriptIndex::refresh(const Snapshot& snapshot) {
  speakers_.refresh(snapshot);
  lists_.refresh(snapshot);
  suspects_.refresh(names_.refresh(speakers_.cast()), names_, speakers_.cast());
}

}  // namespace dlg
