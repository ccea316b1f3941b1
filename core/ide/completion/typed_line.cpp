#include "core/ide/completion/typed_line.hpp"

#include <algorithm>

#include "core/markdown/front_matter.hpp"
#include "core/markdown/limits.hpp"
#include "core/markdown/list_marker.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg::completion {
namespace {

constexpr std::string_view comment_opener = "<!--";
constexpr std::string_view comment_closer = "-->";

Offset run_of(std::string_view text, std::string_view bytes) { return skip_bytes(text, 0, bytes); }

std::optional<NodeRef> innermost(const std::vector<NodeRef>& path, Kind kind) {
  const auto found = std::find_if(path.rbegin(), path.rend(), [&](NodeRef node) { return node.is(kind); });
  return found != path.rend() ? std::optional(*found) : std::nullopt;
}

// One that the settings keep is a line.
bool is_code_block(const std::vector<NodeRef>& path) {
  const std::optional<NodeRef> ignored = innermost(path, Kind::ignored);
  const std::optional<NodeRef> line = innermost(path, Kind::line);
  return (ignored && ignored->variant<Unmodeled>() == Unmodeled::code_block) ||
         (line && (line->source().starts_with("```") || line->source().starts_with("~~~")));
}

// The size of the quote or list marker that a text starts with, or 0.
Offset marker_size(std::string_view text) {
  if (text.starts_with('>')) {
    return 1;
  }
  const Offset size = markdown::list_marker_size(text);
  return size < text.size() && is_blank(text[size]) ? size : 0;
}

struct Margin {
  // Where the text after its markers and blanks starts.
  Offset end = 0;
  std::optional<Offset> last_marker;
};

// The quote and list markers that a stretch of text starts with.
Margin margin_in(std::string_view text, Range stretch) {
  Margin margin{stretch.begin};
  while (true) {
    margin.end += run_of(slice(text, {margin.end, stretch.end}), " \t");
    const Offset size = marker_size(slice(text, {margin.end, stretch.end}));
    if (size == 0) {
      return margin;
    }
    margin.last_marker = margin.end;
    margin.end += size;
  }
}

// The number of `#` that make a text a heading, or 0.
Offset heading_marks(std::string_view text) {
  const Offset level = run_of(text, "#");
  return level < text.size() && is_blank(text[level]) ? level : 0;
}

QuoteState state_before(NodeRef quote, Offset offset) {
  auto state = quote.variant<QuoteState>();
  for (const NodeRef block : quote.children()) {
    if (block.range().end > offset) {
      break;
    }
    if (block.is(Kind::marker)) {
      state = after_marker(state, block.variant<Branch>());
    } else if (state == QuoteState::undecided && !block.is(Kind::comment) && !block.is(Kind::ignored)) {
      state = QuoteState::wrapper;
    }
  }
  return state;
}

// Whether words typed on the empty line that starts here would join the line above.
bool would_wrap(const Snapshot& snapshot, Offset start) {
  const std::string above = snapshot.text({start - std::min<Offset>(start, 4), start});
  const std::string_view ending = above.ends_with("\r\n") ? "\r\n" : "\n";
  if (above.size() <= ending.size()) {
    return false;
  }
  const std::string_view end = std::string_view(above).substr(0, above.size() - ending.size());
  return !is_line_ending(end.back()) && !end.ends_with("  ") && !end.ends_with('\\') &&
         innermost(snapshot.path_at(start - length(ending) - 1), Kind::line);
}

// A comment inside a paragraph has no node, so it lies in the gap after the last one.
bool starts_in_comment(const Chunk& chunk, Offset body, Offset line) {
  Offset gap = body;
  for (const Node& node : chunk.nodes) {
    if (node.descendants == 0 && node.range.begin < line) {
      gap = std::max(gap, std::min(node.range.end, line));
    }
  }
  const std::string_view text = slice(chunk.text(), {gap, line});
  const std::size_t opener = text.rfind(comment_opener);
  return opener != npos && text.find(comment_closer, opener) == npos;
}

// Where the run of exactly that many backticks ends, which closes a span.
std::size_t code_end(std::string_view text, std::size_t at, Offset fence) {
  while ((at = text.find('`', at)) != npos) {
    const Offset run = run_of(text.substr(at), "`");
    at += run;
    if (run == fence) {
      break;
    }
  }
  return at;
}

// False inside a comment, and inside a span of several backticks, where a code block may be starting.
bool scan(TypedLine& line) {
  const std::string_view text = line.before(0);
  std::size_t brackets = 0;
  for (Offset at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    Offset size = 1;
    if (rest.starts_with('\\')) {
      size = 2;
    } else if (line.target) {
      if (rest.starts_with(')') && (text[*line.target] != '<' || text[at - 1] == '>')) {
        line.target = line.arrow = std::nullopt;
      }
    } else if (rest.starts_with(comment_opener)) {
      const std::size_t closer = rest.find(comment_closer);
      if (closer == npos) {
        return false;
      }
      size = static_cast<Offset>(closer + comment_closer.size());
    } else if (rest.starts_with('`')) {
      const Offset fence = run_of(rest, "`");
      const std::size_t end = code_end(rest, fence, fence);
      if (end == npos) {
        line.code = at + 1;
        return fence == 1;
      }
      size = static_cast<Offset>(end);
      if (at == line.words) {
        line.leading_code.push_back(rest.substr(fence, size - 2 * fence));
        line.words += size + run_of(rest.substr(size), " \t");
      }
    } else if (rest.starts_with(arrow_mark) && brackets == 0 && !line.is_heading) {
      line.arrow = at + length(arrow_mark);
    } else if (rest.starts_with('[') && brackets++ == 0) {
      line.label = at + 1;
      line.arrow = line.arrow && trim(slice(text, {*line.arrow, at})).empty() ? line.arrow : std::nullopt;
    } else if (rest.starts_with(']') && brackets > 1) {
      --brackets;
    } else if (rest.starts_with(']') && brackets == 1) {
      brackets = 0;
      line.label = line.tag = std::nullopt;
      line.target = rest.starts_with("](") ? std::optional(at + 2) : std::nullopt;
      line.arrow = line.target ? line.arrow : std::nullopt;
      size = line.target ? 2 : 1;
    } else if (rest.starts_with('#')) {
      line.tag = at;
      size = run_of(rest, "#");
    }
    at += size;
  }
  return true;
}

}  // namespace

std::optional<TypedLine> typed_line(const Snapshot& snapshot, Offset cursor) {
  const ChunkRef chunk = *snapshot.chunks.at_offset(cursor);
  const std::string_view text = chunk.chunk->text();
  const Offset local = cursor - chunk.offset;
  const Offset body = chunk.offset == 0 ? markdown::body_start_of_document(text) : 0;
  const Offset first = std::max(body, line_start(text, local));
  const std::vector<NodeRef> path = snapshot.path_at(cursor);
  if (local < body || line_end(text, local) - first > markdown::max_leaf_bytes || innermost(path, Kind::comment) ||
      innermost(path, Kind::ignored)) {
    return std::nullopt;
  }

  const auto [after_margin, marker] = margin_in(text, {first, local});
  const Offset at = after_margin + heading_marks(slice(text, {after_margin, local}));
  TypedLine line;
  line.text = slice(text, {at, line_end(text, local)});
  line.start = chunk.offset + at;
  line.cursor = local - at;

  const std::vector<NodeRef> at_start = snapshot.path_at(line.start);
  if (is_code_block(at_start)) {
    return std::nullopt;
  }
  const std::optional<NodeRef> spoken = innermost(at_start, Kind::line);
  const bool opens_option = marker && text[*marker] != '>';
  line.is_heading = at > after_margin || innermost(at_start, Kind::heading);
  line.is_wrapped = (spoken && spoken->node().range.begin < first) ||
                    (line.text.empty() && !opens_option && would_wrap(snapshot, chunk.offset + first));
  if (marker && !line.is_wrapped && !line.is_heading) {
    const std::vector<NodeRef> at_marker = snapshot.path_at(chunk.offset + *marker);
    if (const std::optional<NodeRef> option = innermost(at_marker, Kind::option); option && opens_option) {
      line.opened_option = option->place();
    } else if (const std::optional<NodeRef> quote = innermost(at_start, Kind::quote); quote && !opens_option) {
      line.opened_quote = state_before(*quote, chunk.offset + first);
    }
  }
  if (starts_in_comment(*chunk.chunk, body, first) || !scan(line)) {
    return std::nullopt;
  }
  return line;
}

}  // namespace dlg::completion
