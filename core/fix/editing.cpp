#include "core/fix/editing.hpp"

#include <algorithm>

#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t tab_width = 4;
// After more spaces than this, a bullet is followed by indented code.
constexpr std::size_t widest_bullet_gap = 4;

std::string_view ending_at(std::string_view text, Offset offset) {
  const std::string_view ending = slice(text, {line_end(text, offset), next_line(text, offset)});
  return ending.empty() ? "" : ending == "\r\n" ? "\r\n" : ending == "\r" ? "\r" : "\n";
}

Offset content_start(const ChunkRef& chunk, Offset line) {
  return chunk.offset + line == 0 && chunk.chunk->text().starts_with(byte_order_mark) ? length(byte_order_mark) : line;
}

std::size_t width_of(std::string_view margin) {
  std::size_t width = 0;
  for (const char c : margin) {
    width += c == '\t' ? tab_width - width % tab_width : 1;
  }
  return width;
}

// Blanks out the bullets in the marks that open a line.
std::string continuation_of(std::string_view marks) {
  std::string margin;
  for (const char c : marks) {
    // The first space after a quote's mark belongs to the mark.
    if (margin.ends_with('>') && c != '>' && !is_blank(c)) {
      margin += ' ';
    }
    while (c == '\t' && margin.ends_with(' ') && width_of(margin) % tab_width != 0) {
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

}  // namespace

std::string_view line_ending(std::string_view text) {
  const std::string_view ending = ending_at(text, 0);
  return ending.empty() ? "\n" : ending;
}

std::string_view line_ending(const Snapshot& snapshot, Offset near) {
  const ChunkRef chunk = *snapshot.chunks.at_offset(near);
  const std::string_view ending = ending_at(chunk.chunk->text(), near - chunk.offset);
  return ending.empty() ? line_ending((*snapshot.chunks.begin()).chunk->text()) : ending;
}

Range line_around(const Snapshot& snapshot, Offset offset) {
  const ChunkRef chunk = *snapshot.chunks.at_offset(offset);
  const std::string_view text = chunk.chunk->text();
  offset -= chunk.offset;
  return Range{content_start(chunk, line_start(text, offset)), line_end(text, offset)} + chunk.offset;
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
  const Offset content = std::min(source.find_first_not_of(" \t", bullet), source.size());
  const std::string_view through_bullet = marks_up_to(container, bullet);
  const std::string_view through_gap = marks_up_to(container, content);
  const bool has_gap =
      content < line_end(source, 0) && width_of(through_gap) - width_of(through_bullet) <= widest_bullet_gap;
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

std::string paragraph_break(std::string_view margin, std::string_view ending) {
  return std::string(ending).append(blank_margin(margin)).append(ending).append(margin);
}

std::string paragraph_break(const Snapshot& snapshot, Offset offset) {
  return paragraph_break(margin_at(snapshot, offset), line_ending(snapshot, offset));
}

std::optional<std::string> written_name(std::string_view name) {
  if (is_identifier(name)) {
    return std::string(name);
  }
  if (name.empty() || name.find_first_of("\"\r\n") != std::string_view::npos) {
    return std::nullopt;
  }
  return std::string("\"").append(name) + '"';
}

std::string as_plain_text(std::string_view words) {
  std::string text;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool is_mark = std::string_view("\\`*_~[]<&#|").find(words[at]) != std::string_view::npos;
    text.append(is_mark || words.substr(at).starts_with(arrow_mark) ? "\\" : "") += words[at];
  }
  return text;
}

std::string spell_target(std::string_view target, bool in_angle_brackets) {
  const bool adds_brackets = !in_angle_brackets && std::ranges::any_of(target, is_blank);
  const std::string_view special = in_angle_brackets || adds_brackets ? "\\<>" : "\\<>()";
  const bool may_hold_entity = target.find(';') != std::string_view::npos;
  std::string written;
  for (const char c : target) {
    written += special.find(c) != std::string_view::npos ? "\\" : "";
    written += c;
    written += c == '&' && may_hold_entity ? "amp;" : "";
  }
  return adds_brackets ? "<" + written + ">" : written;
}

std::optional<std::string> title_for_anchor(std::string_view anchor) {
  if (anchor.empty() || anchor_of(anchor) != anchor || trim(anchor) != anchor ||
      std::ranges::any_of(anchor, is_line_ending)) {
    return std::nullopt;
  }
  std::string title(anchor);
  for (std::size_t at = 1; at + 1 < title.size(); ++at) {
    title[at] = anchor[at] == '-' && anchor[at - 1] != '-' && anchor[at + 1] != '-' ? ' ' : title[at];
  }
  if (title[0] >= 'a' && title[0] <= 'z') {
    title[0] += 'A' - 'a';
  }
  return as_plain_text(title);
}

}  // namespace dlg
