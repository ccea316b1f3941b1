#include "core/fix/safe_edits.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "core/check/chunk_check.hpp"
#include "core/syntax/document.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"
#include "core/world/source_file.hpp"

namespace dlg {
namespace {

// Each reads the script again. After these, the lines that another edit has swallowed are given up with it.
constexpr int patient_rounds = 16;

struct BlockConduct {
  Kind kind;
  Range range;
  std::string conduct;
};

void append_conduct(std::string& conduct, NodeRef node, Keep keep) {
  const auto append = [&](std::string_view value) {
    (conduct += static_cast<char>(node.kind())).append(value) += '\0';
  };
  if (node.has(Flag::line_id)) {
    return;
  }
  switch (node.kind()) {
    case Kind::text:
      if (keep == Keep::words) {
        std::ranges::remove_copy_if(node.value(), std::back_inserter(conduct), is_blank);
      }
      return;
    case Kind::prefix:
      return append(trim_end(node.source()));
    case Kind::guard:
    case Kind::weight:
    case Kind::command:
    case Kind::argument:
    case Kind::jump:
      append(node.value());
      break;
    default:
      if (keep == Keep::words && !node.is(Kind::target)) {
        append(node.value());
      }
  }
  for (const NodeRef child : node.children()) {
    append_conduct(conduct, child, keep);
  }
}

void add_conducts(NodeRef block, int depth, Keep keep, std::vector<BlockConduct>& blocks) {
  // The others are for lints, which a translation's words may please or not.
  constexpr auto parser_flags = static_cast<unsigned>(Flag::spaced) - 1;
  if (block.is(Kind::comment) || block.is(Kind::ignored)) {
    return;
  }
  std::string conduct{static_cast<char>(depth), block.variant<char>(),
                      static_cast<char>(block.node().flags & parser_flags)};
  if (keep == Keep::words && block.is(Kind::line) && block.child(Kind::jump)) {
    // A space before the jump would part the words that touch its two ends.
    conduct += plain_text(speech_of(block));
  }
  const std::size_t own = blocks.size();
  blocks.push_back({block.kind(), block.range(), std::move(conduct)});
  for (const NodeRef part : block.children()) {
    if (part.kind() <= Kind::comment) {
      add_conducts(part, depth + 1, keep, blocks);
    } else {
      append_conduct(blocks[own].conduct, part, keep);
    }
  }
}

void read_conducts(ChunkRef chunk, Keep keep, std::vector<BlockConduct>& blocks) {
  blocks.clear();
  for (const NodeRef block : chunk.blocks()) {
    add_conducts(block, 0, keep, blocks);
  }
  for (const Diagnostic& found : keep == Keep::words ? chunk.chunk->diagnostics() : std::span<const Diagnostic>()) {
    const auto past = std::ranges::upper_bound(blocks, chunk.offset + found.range.begin, {},
                                               [](const BlockConduct& block) { return block.range.begin; });
    if (past != blocks.begin()) {
      std::prev(past)->conduct += found.code();
    }
  }
}

// Where the edits lie that are to blame for a difference. Nothing if there is no difference.
std::optional<std::vector<Range>> blame(const Snapshot& before, const Snapshot& after, std::span<const TextEdit> edits,
                                        Keep keep, bool is_patient) {
  std::vector<Range> blamed;
  bool differs = before.chunks.size() != after.chunks.size();
  auto other = after.chunks.begin();
  Offset start = 0;
  std::vector<BlockConduct> was;
  std::vector<BlockConduct> is;
  for (const ChunkRef chunk : before.chunks) {
    while (other != after.chunks.end() && (*other).offset < start) {
      ++other;
    }
    if (other != after.chunks.end() && (*other).offset == start) {
      read_conducts(chunk, keep, was);
      read_conducts(*other, keep, is);
      if (!std::ranges::equal(was, is, {}, &BlockConduct::kind, &BlockConduct::kind)) {
        blamed.push_back(chunk.range());
        was.clear();
      }
      for (std::size_t i = 0; i < was.size(); ++i) {
        if (was[i].conduct != is[i].conduct) {
          blamed.push_back(was[i].range);
        }
      }
    } else {
      differs = true;
      blamed.insert(blamed.end(), is_patient ? 0 : 1, chunk.range());
    }
    start += chunk.chunk->size;
    for (; !edits.empty() && edits.front().range.begin < chunk.range().end; edits = edits.subspan(1)) {
      start += length(edits.front().text) - edits.front().range.size();
    }
  }
  return differs || !blamed.empty() ? std::optional(std::move(blamed)) : std::nullopt;
}

}  // namespace

std::vector<Range> drop_unsafe(const Snapshot& snapshot, std::vector<TextEdit>& edits, Keep keep, Executor executor) {
  std::vector<Range> dropped;
  for (int round = 0; !edits.empty(); ++round) {
    const std::string text = apply_edits(snapshot.text(), edits);
    if (text.size() > max_text_bytes) {
      throw std::length_error("it would grow too large to be read");
    }
    Document edited(check_chunk, executor);
    edited.load(text, snapshot.config);
    const auto blamed = blame(snapshot, edited.snapshot(), edits, keep, round < patient_rounds);
    if (!blamed) {
      break;
    }
    auto next = blamed->begin();
    const auto is_blamed = [&](const TextEdit& edit) {
      next = std::find_if(next, blamed->end(), [&](Range range) { return range.end >= edit.range.end; });
      return next != blamed->end() && next->contains(edit.range);
    };
    std::vector<TextEdit> kept;
    std::ranges::remove_copy_if(edits, std::back_inserter(kept), is_blamed);
    // A difference that lies by no edit could be the work of any.
    kept.resize(kept.size() == edits.size() ? 0 : kept.size());
    auto survivor = kept.begin();
    for (const TextEdit& edit : edits) {
      if (survivor != kept.end() && survivor->range == edit.range) {
        ++survivor;
      } else {
        dropped.push_back(edit.range);
      }
    }
    edits = std::move(kept);
  }
  std::ranges::sort(dropped);
  return dropped;
}

}  // namespace dlg
