#include "core/fix/writing/margins.hpp"

#include <algorithm>
#include <numeric>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view margin_marks = " \t>";
constexpr std::size_t tab_width = 4;
// After more spaces than this, a bullet is followed by indented code.
constexpr std::size_t widest_bullet_gap = 4;

std::string_view ending_at(const Snapshot& snapshot, Offset offset) {
  const ChunkRef chunk = *snapshot.chunks.at_offset(offset);
  const std::string_view text = chunk.chunk->text();
  return slice(text, {line_end(text, offset - chunk.offset), next_line(text, offset - chunk.offset)});
}

Offset content_start(const ChunkRef& chunk, Offset line) {
  return chunk.offset + line == 0 && chunk.chunk->text().starts_with(byte_order_mark) ? length(byte_order_mark) : line;
}

std::size_t column_after(std::size_t column, char c) {
  return c == '\t' ? (column / tab_width + 1) * tab_width : column + 1;
}

// The column after a margin that starts at `column`.
std::size_t end_column(std::string_view margin, std::size_t column = 0) {
  return std::accumulate(margin.begin(), margin.end(), column, column_after);
}

// Blanks out the bullets in the marks that open a line.
std::string continuation_of(std::string_view marks) {
  std::string margin;
  for (const char c : marks) {
    // The first space after a quote's mark belongs to the mark.
    if (margin.ends_with('>') && c != '>' && !is_blank(c)) {
      margin += ' ';
    }
    while (c == '\t' && margin.ends_with(' ') && end_column(margin) % tab_width != 0) {
      margin.pop_back();
    }
    margin += c == '>' || c == '\t' ? c : ' ';
  }
  return margin.ends_with('>') ? margin + ' ' : margin;
}

// From the start of a node's line up to that many bytes into the node.
std::string_view marks_up_to(NodeRef node, Offset size) {
  const std::string_view text = node.owner().chunk->text();
  const Offset begin = node.node().range.begin;
  return slice(text, {std::min(begin, content_start(node.owner(), line_start(text, begin))), begin + size});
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
  const std::size_t margin_end = end_column(margin, margin_start);
  std::size_t column = skip_quote_marks(line, marks);
  const std::size_t cut = column + margin_end - margin_start;
  // A tab that moves by less than a tab stop would change its width, so it becomes spaces.
  for (; !line.empty() && is_blank(line[0]) && (column < cut || cut % tab_width != 0); line.remove_prefix(1)) {
    column = column_after(column, line[0]);
  }
  return std::string(column - std::min(column, cut), ' ').append(line);
}

}  // namespace

std::string_view line_ending(const Snapshot& snapshot, Offset near) {
  if (const std::string_view own = ending_at(snapshot, near); !own.empty()) {
    return own;
  }
  const std::optional<Range> above = line_above(snapshot, near);
  return above ? ending_at(snapshot, above->end) : "\n";
}

Range line_around(const Snapshot& snapshot, Offset offset) {
  const ChunkRef chunk = *snapshot.chunks.at_offset(offset);
  const std::string_view text = chunk.chunk->text();
  offset -= chunk.offset;
  return Range{content_start(chunk, line_start(text, offset)), line_end(text, offset)} + chunk.offset;
}

Offset start_of_next_line(const Snapshot& snapshot, Offset offset) {
  const Offset end = line_around(snapshot, offset).end;
  return end + length(ending_at(snapshot, end));
}

std::optional<Range> line_above(const Snapshot& snapshot, Offset offset) {
  const Offset begin = line_around(snapshot, offset).begin;
  const std::string before = snapshot.text({begin - std::min<Offset>(begin, 2), begin});
  if (before.empty() || !is_line_ending(before.back())) {
    return std::nullopt;
  }
  return line_around(snapshot, begin - (before == "\r\n" ? 2 : 1));
}

Range with_blanks(const Snapshot& snapshot, Range range) {
  const auto is_blank_at = [&](Offset at) { return at < snapshot.size() && is_blank(snapshot.text({at, at + 1})[0]); };
  while (range.begin > 0 && is_blank_at(range.begin - 1)) {
    --range.begin;
  }
  while (is_blank_at(range.end)) {
    ++range.end;
  }
  return range;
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

bool is_margin(const Snapshot& snapshot, Range range) {
  return snapshot.text(range).find_first_not_of(margin_marks) == std::string::npos;
}

std::string margin_before(NodeRef block) { return continuation_of(marks_up_to(block, 0)); }

std::string margin_inside(NodeRef container) {
  const std::string_view source = container.source();
  if (container.is(Kind::quote)) {
    // Quotes that began in an earlier chunk are its first nodes, and all start where it does.
    std::size_t size = 1;
    if (container.has(Flag::continued)) {
      size = 0;
      for (std::size_t depth = 0; depth <= container.place().node; ++depth) {
        size = source.find('>', size) + 1;
      }
    }
    return continuation_of(marks_up_to(container, size));
  }
  const Offset bullet = source.find_first_not_of("0123456789") + 1;
  const Offset content = skip_bytes(source, bullet, " \t");
  const std::string_view through_bullet = marks_up_to(container, bullet);
  const std::string_view through_gap = marks_up_to(container, content);
  const bool has_gap =
      content < line_end(source, 0) && end_column(through_gap) - end_column(through_bullet) <= widest_bullet_gap;
  return has_gap ? continuation_of(through_gap) : continuation_of(through_bullet) + ' ';
}

std::string margin_at(const Snapshot& snapshot, Offset offset) {
  std::optional<NodeRef> innermost;
  for (const NodeRef node : snapshot.path_at(offset)) {
    if ((node.is(Kind::quote) || node.is(Kind::option)) && (node.range().begin < offset || node.has(Flag::continued))) {
      innermost = node;
    }
  }
  return innermost ? margin_inside(*innermost) : "";
}

std::string blank_margin(std::string_view margin) { return std::string(trim_end(margin)); }

std::string with_margin(std::string_view lines, std::string_view from, std::string_view to) {
  std::string moved;
  for (Offset at = 0; at < lines.size(); at = next_line(lines, at)) {
    const Offset end = line_end(lines, at);
    const std::string content = without_margin(slice(lines, {at, end}), from);
    moved.append(content.empty() ? trim_end(to) : to).append(content).append(slice(lines, {end, next_line(lines, at)}));
  }
  return moved;
}

std::string paragraph_break(std::string_view margin, std::string_view ending) {
  return std::string(ending).append(blank_margin(margin)).append(ending).append(margin);
}

std::string paragraph_break(const Snapshot& snapshot, Offset offset) {
  return paragraph_break(margin_at(snapshot, offset), line_ending(snapshot, offset));
}

}  // namespace dlg
