// An if block that was written without its `>`.

#include <algorithm>

#include "core/check/codes/marker_slips.hpp"
#include "core/fix/block_tree.hpp"
#include "core/fix/codes/codes.hpp"
#include "core/fix/codes/marker_edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/syntax/code_span.hpp"
#include "core/world/source_file.hpp"

namespace dlg {
namespace {

using Blocks = std::span<const BlockTree>;

std::vector<MarkerSlip> slips_of(const BlockTree& block) {
  std::vector<MarkerSlip> slips = block.node.is(Kind::line) ? marker_slips(block.node) : std::vector<MarkerSlip>();
  std::erase_if(slips, [](const MarkerSlip& slip) { return slip.key.empty() != (slip.branch == Branch::else_); });
  return slips;
}

bool opens(const BlockTree& block) {
  const std::vector<MarkerSlip> slips = slips_of(block);
  return !slips.empty() && slips[0].branch == Branch::if_ && slips[0].range.begin == block.range.begin;
}

bool closes(const BlockTree& block) {
  return block.node.is(Kind::line) && block.node.node().descendants == 1 && block.node.child(Kind::unknown_code) &&
         is_closing_word(without_backticks(block.node.source()));
}

// A quote that has no `if` of its own is the rest of this block.
bool continues(const BlockTree& block) {
  const auto is_if = [](const BlockTree& inner) {
    return inner.node.is(Kind::marker) && inner.node.variant<Branch>() == Branch::if_;
  };
  return block.node.is(Kind::quote) && std::ranges::none_of(block.children, is_if);
}

// How many blocks belong to the if block that the first opens: through a closing word, or else through the first block
// of its last branch.
std::size_t extent_of(Blocks blocks) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < blocks.size() && !blocks[i].node.is(Kind::heading) && (i == 0 || !opens(blocks[i]));
       ++i) {
    const std::vector<MarkerSlip> slips = slips_of(blocks[i]);
    if (closes(blocks[i])) {
      return i + 1;
    }
    const bool has_branch = continues(blocks[i]) && blocks[i].node.child(Kind::marker);
    if (!slips.empty() || has_branch || i < count) {
      count = i + (!slips.empty() && slips.back().range.end == blocks[i].range.end ? 2 : 1);
    }
    if (i + 1 == blocks.size() || blocks[i + 1].node.is(Kind::heading) || opens(blocks[i + 1])) {
      count = std::min(count, i + 1);
    }
  }
  return count;
}

// The block's whole lines, up to `end`, inside the quote.
std::string quoted(const Snapshot& snapshot, const BlockTree& block, Offset end, const std::string& outside) {
  const Offset begin = continues(block) ? std::min(start_of_next_line(snapshot, block.range.end), end)
                                        : line_around(snapshot, block.range.begin).begin;
  MarkerEdits markers(snapshot);
  for (const MarkerSlip& slip : slips_of(block)) {
    markers.add(block.node, slip);
  }
  std::vector<TextEdit> edits = markers.edits();
  std::ranges::stable_sort(edits, {}, &TextEdit::range);
  for (TextEdit& edit : edits) {
    edit.range = edit.range - begin;
  }
  return snapshot.text({line_around(snapshot, block.range.begin).begin, begin}) +
         with_margin(apply_edits(snapshot.text({begin, end}), edits), outside, outside + "> ");
}

}  // namespace

bool offer_quoted_block(FixSite& site, NodeRef line) {
  const Snapshot& snapshot = site.snapshot;
  const std::vector<MarkerSlip> slips = marker_slips(line);
  if (slip_around(slips, site.range) == nullptr && !is_closing_word(without_backticks(snapshot.text(site.range)))) {
    return false;
  }
  const BlockTree script = block_tree(snapshot);
  const std::vector<const BlockTree*> path = script.path_to(line);
  std::vector<BlockTree> siblings = path[path.size() - 2]->children;
  // Markdown that is left out of a paragraph lies within that paragraph's lines.
  std::erase_if(siblings, [&](const BlockTree& block) {
    return !is_margin(snapshot, {line_around(snapshot, block.range.begin).begin, block.range.begin}) &&
           !block.node.is(Kind::list);
  });
  const auto own = std::ranges::find(siblings, line, &BlockTree::node);
  const auto first =
      std::find_if(std::make_reverse_iterator(own + (own != siblings.end() ? 1 : 0)), siblings.rend(), opens);
  if (own == siblings.end() || first == siblings.rend()) {
    return false;
  }
  Blocks blocks(&*first, siblings.data() + siblings.size());
  blocks = blocks.first(extent_of(blocks));
  const std::vector<MarkerSlip> opening = slips_of(blocks[0]);
  const bool guards_one_line = blocks.size() == 1 && opening.size() == 1 && !opening[0].is_alone;
  if (guards_one_line || &*own > &blocks.back()) {
    return false;
  }
  const Range whole{line_around(snapshot, blocks[0].range.begin).begin,
                    line_around(snapshot, blocks.back().range.end).end};
  blocks = blocks.first(blocks.size() - (closes(blocks.back()) ? 1 : 0));
  const std::string outside = margin_at(snapshot, blocks[0].range.begin);
  std::string text;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Offset end = i + 1 < blocks.size() ? line_around(snapshot, blocks[i + 1].range.begin).begin
                                             : line_around(snapshot, blocks[i].range.end).end;
    text += quoted(snapshot, blocks[i], end, outside);
  }
  return site.offer("Make it an if block, with > on each line", {{whole, text}});
}

}  // namespace dlg
