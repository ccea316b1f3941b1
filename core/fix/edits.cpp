#include "core/fix/edits.hpp"

#include <algorithm>

#include "core/fix/editing.hpp"
#include "core/odds/choice.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view margin_marks = " \t>";
constexpr std::size_t tab_width = 4;

Offset start_of_next_line(const Snapshot& snapshot, Offset offset) {
  const Offset end = line_around(snapshot, offset).end;
  return end == snapshot.size() ? end : end + length(line_ending(snapshot, end));
}

std::size_t column_after(std::size_t column, char c) {
  return c == '\t' ? (column / tab_width + 1) * tab_width : column + 1;
}

// Passes that many quote marks, and returns the column that it has come to.
std::size_t skip_quote_marks(std::string_view& line, std::ptrdiff_t marks) {
  std::size_t column = 0;
  for (; marks > 0 && !line.empty() && margin_marks.find(line[0]) != std::string_view::npos; line.remove_prefix(1)) {
    marks -= line[0] == '>' ? 1 : 0;
    column = column_after(column, line[0]);
  }
  return column;
}

std::string without_margin(std::string_view line, std::string_view margin) {
  const std::ptrdiff_t marks = std::ranges::count(margin, '>');
  const std::size_t margin_start = skip_quote_marks(margin, marks);
  std::size_t margin_end = margin_start;
  for (const char c : margin) {
    margin_end = column_after(margin_end, c);
  }
  std::size_t column = skip_quote_marks(line, marks);
  const std::size_t cut = column + margin_end - margin_start;
  // A tab that moves by less than a tab stop would change its width, so it becomes spaces.
  for (; !line.empty() && is_blank(line[0]) && (column < cut || cut % tab_width != 0); line.remove_prefix(1)) {
    column = column_after(column, line[0]);
  }
  return std::string(column - std::min(column, cut), ' ').append(line);
}

}  // namespace

TextEdit removal(const Snapshot& snapshot, Range part) {
  const Range wide = with_blanks(snapshot, part);
  const Range line{line_around(snapshot, part.begin).begin, line_around(snapshot, part.end).end};
  const bool opens = is_margin(snapshot, {line.begin, part.begin}) || wide.begin == part.begin;
  const bool follows_bracket = part.begin > 0 && snapshot.text({part.begin - 1, part.begin}) == "[";
  if (opens) {
    return {{part.begin, wide.begin == part.begin && wide.begin > line.begin && !follows_bracket ? part.end : wide.end},
            ""};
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

Range gap_after(const Snapshot& snapshot, Offset offset) {
  const Offset end = with_blanks(snapshot, {offset, offset}).end;
  const std::string rest = snapshot.text({end, line_around(snapshot, end).end});
  if (!rest.empty() && rest != "\\") {
    return {offset, end};
  }
  const Range next = line_around(snapshot, start_of_next_line(snapshot, end));
  const std::size_t margin = snapshot.text(next).find_first_not_of(margin_marks);
  return {offset, next.begin <= end || margin == std::string::npos ? end : next.begin + static_cast<Offset>(margin)};
}

TextEdit paragraph_split(const Snapshot& snapshot, Offset offset) {
  return {gap_after(snapshot, offset), paragraph_break(snapshot, offset)};
}

bool is_margin(const Snapshot& snapshot, Range range) {
  return snapshot.text(range).find_first_not_of(margin_marks) == std::string::npos;
}

std::optional<Range> line_above(const Snapshot& snapshot, Offset offset) {
  const Offset begin = line_around(snapshot, offset).begin;
  const std::string before = snapshot.text({begin - std::min<Offset>(begin, 2), begin});
  if (before.empty() || !is_line_ending(before.back())) {
    return std::nullopt;
  }
  return line_around(snapshot, begin - (before == "\r\n" ? 2 : 1));
}

std::string with_margin(std::string_view lines, std::string_view from, std::string_view to) {
  std::string moved;
  for (Offset at = 0; at < lines.size(); at = next_line(lines, at)) {
    const Offset end = line_end(lines, at);
    const std::string content = without_margin(slice(lines, {at, end}), from);
    moved.append(content.empty() ? trim_end(to) : to).append(content).append(slice(lines, {end, next_line(lines, at)}));
  }
  return moved;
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

std::string code_span(std::string_view code) {
  std::string ticks = "`";
  while (code.find(ticks) != std::string_view::npos) {
    ticks += '`';
  }
  return std::string(ticks).append(code).append(ticks);
}

std::string jump_text(std::string_view label, std::string_view anchor) {
  return std::string("=> [").append(label).append("](#").append(anchor).append(")");
}

std::string quoted_words(std::string_view words) { return "“" + excerpt(words) + "”"; }

}  // namespace dlg
