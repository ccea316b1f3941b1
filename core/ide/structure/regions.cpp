#include "core/ide/structure/regions.hpp"

#include <algorithm>

#include "core/ide/structure/outline.hpp"
#include "core/markdown/front_matter.hpp"
#include "core/syntax/walk.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

class RegionFinder : public BlockVisitor {
 public:
  explicit RegionFinder(std::vector<Region>& regions) : regions_(regions) {}

  void enter(NodeRef /*container*/) override { branch_starts_.emplace_back(); }

  void leave(NodeRef /*container*/, Range whole) override {
    end_branch();
    branch_starts_.pop_back();
    regions_.push_back({whole});
    reached_ = std::max(reached_, whole.end);
  }

  void visit(NodeRef leaf) override {
    if (leaf.is(Kind::marker)) {
      end_branch();
      branch_starts_.back() = leaf.range().begin;
    } else if (leaf.is(Kind::comment) || leaf.is(Kind::ignored)) {
      regions_.push_back({leaf.range(), leaf.is(Kind::comment)});
    }
    reached_ = std::max(reached_, leaf.range().end);
  }

 private:
  void end_branch() {
    if (branch_starts_.back()) {
      regions_.push_back({{*branch_starts_.back(), reached_}});
    }
  }

  std::vector<Region>& regions_;
  // One for each open container.
  std::vector<std::optional<Offset>> branch_starts_;
  Offset reached_ = 0;
};

Range word_at(const ChunkRef& chunk, Offset offset) {
  const std::string_view text = chunk.chunk->text();
  const auto is_in_word = [&](Offset at) {
    const char32_t code = first_character(text.substr(at)).code;
    return is_letter(code) || is_digit(code) || is_mark(code) || code == '_';
  };
  Range word{offset - chunk.offset, offset - chunk.offset};
  while (word.begin > 0 && is_in_word(character_start(text, word.begin - 1))) {
    word.begin = character_start(text, word.begin - 1);
  }
  while (word.end < text.size() && is_in_word(word.end)) {
    word.end += first_character(text.substr(word.end)).size;
  }
  return word + chunk.offset;
}

}  // namespace

std::vector<Region> regions_of(const Snapshot& snapshot, const std::stop_token& stop) {
  std::vector<Region> regions;
  const std::string_view opening = (*snapshot.chunks.begin()).chunk->text();
  if (const Offset body = markdown::body_start_of_document(opening); body > byte_order_mark.size()) {
    regions.push_back({{0, length(trim_end(opening.substr(0, body)))}});
  }
  for (const Section& section : outline(snapshot)) {
    regions.push_back({section.whole});
  }
  RegionFinder finder(regions);
  walk_blocks(snapshot, finder, stop);
  std::ranges::sort(regions, [](const Region& a, const Region& b) {
    return a.range.begin != b.range.begin ? a.range.begin < b.range.begin : a.range.end > b.range.end;
  });
  return regions;
}

std::vector<Fold> folds_of(const Snapshot& snapshot, const std::vector<Region>& regions) {
  // Two maps, so that each moves mostly forward.
  PositionMap starts(snapshot, Encoding::utf8);
  PositionMap ends(snapshot, Encoding::utf8);
  std::vector<Fold> folds;
  for (const auto& [range, is_comment] : regions) {
    const Fold fold{starts.position(range.begin).line, ends.position(range.end - (range.empty() ? 0 : 1)).line,
                    is_comment};
    if (fold.last_line > fold.first_line) {
      if (!folds.empty() && folds.back().first_line == fold.first_line) {
        folds.pop_back();
      }
      folds.push_back(fold);
    }
  }
  // A quote and a scene can each outlast the other, and folds must not cross.
  std::vector<Fold*> around;
  for (Fold& fold : folds) {
    for (; !around.empty() && around.back()->last_line < fold.last_line; around.pop_back()) {
      around.back()->last_line = std::min(around.back()->last_line, fold.first_line - 1);
    }
    around.push_back(&fold);
  }
  std::erase_if(folds, [](const Fold& fold) { return fold.first_line == fold.last_line; });
  return folds;
}

std::vector<Range> selections_at(const Snapshot& snapshot, const std::vector<Region>& regions, Offset offset) {
  std::vector<Range> candidates{word_at(*snapshot.chunks.at_offset(offset), offset), {0, snapshot.size()}};
  for (const NodeRef node : snapshot.path_at(offset)) {
    // These two are among the regions, where they are whole.
    if (!node.is(Kind::quote) && !node.is(Kind::list)) {
      candidates.push_back(node.range());
      candidates.push_back(node.value_range().value_or(node.range()));
    }
  }
  for (const Region& region : regions) {
    if (region.range.touches(offset)) {
      candidates.push_back(region.range);
    }
  }
  std::ranges::stable_sort(candidates, {}, &Range::size);
  std::vector<Range> chain;
  for (const Range range : candidates) {
    if (chain.empty() ? !range.empty() && range.touches(offset)
                      : range != chain.back() && range.contains(chain.back())) {
      chain.push_back(range);
    }
  }
  return chain.empty() ? std::vector<Range>{{offset, offset}} : chain;
}

}  // namespace dlg
