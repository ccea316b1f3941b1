#include <algorithm>

#include "core/catalog/diagnostic.hpp"
#include "core/foreign/readers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view action_mark = "{action";
constexpr std::string_view reveal_mark = "{reveal";
static_assert(action_mark.size() == reveal_mark.size(), "read_tag skips either by one size");
constexpr std::string_view end_mark = "{endreveal}";

// The paragraph with spaces for the margins between its lines, so that offsets still hold.
std::string flattened(const ForeignParagraph& paragraph) {
  std::string text(paragraph.range.size(), ' ');
  for (const SourceLine& line : paragraph.lines) {
    text.replace(line.range.begin - paragraph.range.begin, line.range.size(), source_of(paragraph, line.range));
  }
  return text;
}

// Keeps only the braces that stand in plain text, which leaves out code and links.
void mark_braces(NodeRef parent, Offset start, std::vector<Offset>& braces) {
  for (const NodeRef part : parent.children()) {
    if (part.is(Kind::styled)) {
      mark_braces(part, start, braces);
    }
    const std::string_view source = part.is(Kind::text) ? part.source() : "";
    for (std::size_t at = source.find('{', source.starts_with("\\{") ? 2 : 0); at != npos;
         at = source.find('{', at + 1)) {
      braces.push_back(static_cast<Offset>(part.range().begin + at - start));
    }
  }
}

bool opens(std::string_view text, std::string_view mark) {
  return text.starts_with(mark) &&
         (text.size() == mark.size() || !(is_ascii_letter(text[mark.size()]) || text[mark.size()] == '_'));
}

bool opens_tag(std::string_view text) { return opens(text, action_mark) || opens(text, reveal_mark); }

// The `}` of the tag that starts the text, unless another tag starts first.
std::size_t closing_brace(std::string_view text) {
  bool is_quoted = false;
  for (std::size_t at = 1; at < text.size(); ++at) {
    is_quoted = is_quoted != (text[at] == '"');
    if (text[at] == '{' && opens_tag(text.substr(at))) {
      return npos;
    }
    if (text[at] == '}' && !is_quoted) {
      return at;
    }
  }
  return npos;
}

std::optional<std::string> fault_in_changes(const ActionTag& tag) {
  for (const ChangeSyntax& change : tag.syntax.changes) {
    bool has_dice = false;
    change.value.for_each([&](const Term& term) {
      has_dice = has_dice || term.kind == Term::Kind::draw ||
                 (term.kind == Term::Kind::word && !term.has_game_prefix && read_dice(term.text));
    });
    if (has_dice) {
      return "it takes no dice, but has " + in_quotes(slice(tag.rule, change.value.range));
    }
    if (tag.is_reveal && (tag.syntax.changes.size() > 1 || change.assignment != Assignment::set)) {
      return "a reveal makes one change, and with = only";
    }
  }
  return std::nullopt;
}

// `inside` is what stands between the tag's name and its closing brace.
std::optional<std::string> read_inside(std::string_view inside, ActionTag& tag) {
  inside = trim(inside);
  const std::string_view opener = inside.starts_with("“") ? "“" : "\"";
  const std::string_view closer = inside.starts_with("“") ? "”" : "\"";
  const std::size_t end = inside.starts_with(opener) ? inside.find(closer, opener.size()) : npos;
  tag.label = end == npos ? "" : collapse_spaces(inside.substr(opener.size(), end - opener.size()));
  if (tag.label.empty()) {
    return "it has no label in quotes";
  }
  tag.rule = trim(inside.substr(end + closer.size()));
  try {
    tag.syntax = parse_command(tag.rule);
  } catch (const RuleMistake& mistake) {
    const std::string_view message = mistake.what();
    return "its rule cannot be read (" + std::string(message.substr(0, message.size() - 1)) + ")";
  }
  return fault_in_changes(tag);
}

ActionTag read_tag(std::string_view text, Offset start) {
  const std::size_t close = closing_brace(text);
  const Range range = Range{0, close == npos ? length(action_mark) : static_cast<Offset>(close + 1)} + start;
  ActionTag tag{range, range, text.starts_with(reveal_mark)};
  tag.fault = close == npos ? "it has no closing }"
                            : read_inside(text.substr(action_mark.size(), close - action_mark.size()), tag);
  return tag;
}

}  // namespace

void read_action_tags(ForeignParagraph& paragraph) {
  std::vector<Offset> braces;
  for (const SourceLine& line : paragraph.lines) {
    if (line.range.begin == line.line.range().begin) {
      mark_braces(line.line, paragraph.range.begin, braces);
    }
  }
  const std::string text = braces.empty() ? "" : flattened(paragraph);
  std::vector<ActionTag>& tags = paragraph.tags;
  std::vector<std::size_t> open_reveals;
  for (const Offset brace : braces) {
    const std::string_view rest = std::string_view(text).substr(brace);
    const Offset start = paragraph.range.begin + brace;
    if (!tags.empty() && start < tags.back().range.end) {
      continue;
    }
    if (rest.starts_with(end_mark) && !open_reveals.empty()) {
      ActionTag& reveal = tags[open_reveals.back()];
      reveal.hidden = {reveal.range.end, start};
      reveal.whole.end = start + length(end_mark);
      open_reveals.pop_back();
    } else if (rest.starts_with(end_mark)) {
      const Range range = Range{0, length(end_mark)} + start;
      tags.push_back(
          {.range = range, .whole = range, .is_reveal = true, .fault = "it closes no reveal in its paragraph"});
    } else if (opens_tag(rest)) {
      tags.push_back(read_tag(rest, start));
      if (tags.back().is_reveal && !open_reveals.empty()) {
        tags.back().fault = "it is a reveal inside a reveal";
        tags[open_reveals.back()].fault = "it has a reveal inside a reveal";
      }
      if (tags.back().is_reveal) {
        open_reveals.push_back(tags.size() - 1);
      }
    }
  }
  for (const std::size_t index : open_reveals) {
    tags[index].fault = tags[index].fault.value_or("it is left open, with no {endreveal} in its paragraph");
  }
}

}  // namespace dlg
