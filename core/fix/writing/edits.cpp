#include "core/fix/writing/edits.hpp"

#include <algorithm>

#include "core/fix/writing/margins.hpp"
#include "core/odds/choice.hpp"
#include "core/text/unicode.hpp"

namespace dlg {

TextEdit removal(const Snapshot& snapshot, Range part) {
  const Range wide = with_blanks(snapshot, part);
  const Range line{line_around(snapshot, part.begin).begin, line_around(snapshot, part.end).end};
  const bool follows_blank = wide.begin < part.begin;
  if (!follows_blank) {
    const bool opens = part.begin == line.begin || snapshot.text({part.begin - 1, part.begin}) == "[";
    return {{part.begin, opens ? wide.end : part.end}, ""};
  }
  if (is_margin(snapshot, {line.begin, part.begin})) {
    return {{part.begin, wide.end}, ""};
  }
  const std::string next = snapshot.text({part.end, line.end});
  const bool joins_word = !next.empty() && !is_blank(next[0]) && (!is_ascii_punctuation(next[0]) || next[0] == '`');
  return {{joins_word ? part.begin : wide.begin, part.end}, ""};
}

TextEdit block_removal(const Snapshot& snapshot, Range block) {
  const Offset begin = line_around(snapshot, block.begin).begin;
  if (!is_margin(snapshot, {begin, block.begin})) {
    return {block, ""};
  }
  const Offset end = start_of_next_line(snapshot, block.end);
  const std::optional<Range> above = line_above(snapshot, begin);
  if (above && !is_margin(snapshot, *above)) {
    // What stood above and below must not become one paragraph.
    return {{with_blanks(snapshot, block).begin, block.end}, ""};
  }
  const bool is_spaced = snapshot.text(line_around(snapshot, end)) == blank_margin(snapshot.text({begin, block.begin}));
  return {{begin, is_spaced ? start_of_next_line(snapshot, end) : end}, ""};
}

TextEdit paragraph_split(const Snapshot& snapshot, Offset offset) {
  return {gap_after(snapshot, offset), paragraph_break(snapshot, offset)};
}

TextEdit option_lead(const Snapshot& snapshot, NodeRef option, const std::string& text) {
  if (const std::optional<NodeRef> guard = OptionHead(option).guard) {
    const Offset end = guard->range().end;
    const bool is_touched = with_blanks(snapshot, {end, end}).end == end && line_around(snapshot, end).end > end;
    return insertion(end, " " + text + (is_touched ? " " : ""));
  }
  const NodeRange blocks = option.children();
  if (blocks.empty()) {
    return {{option.range().end, with_blanks(snapshot, option.range()).end}, " " + text};
  }
  const auto first =
      std::ranges::find_if(blocks, [](NodeRef block) { return !block.is(Kind::comment) && !block.is(Kind::ignored); });
  if (first != blocks.end() && (*first).is(Kind::line)) {
    return insertion((*first).range().begin, text + " ");
  }
  const Offset begin = (*blocks.begin()).range().begin;
  return insertion(begin, text + paragraph_break(margin_inside(option), line_ending(snapshot, begin)));
}

}  // namespace dlg
