#include "core/check/lints/markup_lints.hpp"

#include <array>

#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// What a text ends with that was meant as `=>`, as a view into it.
std::string_view false_arrow(std::string_view text) {
  constexpr auto arrows = std::to_array<std::string_view>(
      {"-->", "->>", "->", "= >", "- >", ">=", ">>", "—>", "–>", "→", "⇒", "⟶", "⟹", "➡", "＝＞", "=＞", "＝>", "=》"});
  text = trim_end(text);
  for (const std::string_view arrow : arrows) {
    if (text.ends_with(arrow)) {
      return text.substr(text.size() - arrow.size());
    }
  }
  return {};
}

bool leads_into_story(std::string_view target) {
  const auto [file, anchor] = split_target(target);
  return file.empty() ? !anchor.empty() : has_script_suffix(file) && file.find("://") == npos;
}

void lint_link(NodeRef link, std::optional<NodeRef> before, bool ends_line, ChunkReport& report) {
  const std::string_view text = before && before->is(Kind::text) ? before->source() : "";
  const std::string_view arrow = false_arrow(text);
  const bool is_escaped = text.starts_with('\\') && (trim_end(text) == "\\=>" || arrow.data() == text.data() + 1);
  if (is_escaped || !leads_into_story(link.value())) {
    return;
  }
  if (!arrow.empty()) {
    report.add(Rule::link_without_arrow, {before->range().begin + range_in(text, arrow).begin, link.range().end},
               {"“" + std::string(arrow) + "” is not DialogueDown's arrow", "Write => in its place."});
  } else if (ends_line) {
    report.add(Rule::link_without_arrow, link.range(), {"This link has no => before it", "Add the arrow to jump."});
  }
}

void lint_plain_links(NodeRef line, ChunkReport& report) {
  // The compiler already speaks of an arrow that lost its link.
  if (line.child(Kind::arrow)) {
    return;
  }
  Offset end = 0;
  for (const NodeRef part : line.children()) {
    end = part.is(Kind::tag) || is_spacing(part) ? end : part.range().end;
  }
  std::optional<NodeRef> before;
  for (const NodeRef part : line.children()) {
    if (part.is(Kind::link)) {
      lint_link(part, before, part.range().end == end, report);
    } else if (part.is(Kind::jump) && !part.child(Kind::guard)) {
      return;
    }
    before = part;
  }
}

void match_brackets(NodeRef text, std::vector<Offset>& open) {
  const std::string_view source = text.source();
  if (source.find('[') == npos && (open.empty() || source.find(']') == npos)) {
    return;
  }
  const bool is_kept_markdown =
      (source.starts_with('<') && source.ends_with('>')) || source.find_first_of("\r\n") != npos;
  const Offset escaped = source.size() > text.value().size() ? 2 : 0;
  for (Offset at = escaped; at < source.size() && !is_kept_markdown; ++at) {
    if (source[at] == '[') {
      open.push_back(text.range().begin + at);
    } else if (source[at] == ']' && !open.empty()) {
      open.pop_back();
    }
  }
}

void match_brackets_in(NodeRef parent, std::vector<Offset>& open) {
  for (const NodeRef part : parent.children()) {
    if (part.is(Kind::text)) {
      match_brackets(part, open);
    } else if (part.is(Kind::styled)) {
      match_brackets_in(part, open);
    }
  }
}

}  // namespace

void lint_links(NodeRef line, ChunkReport& report) {
  if (line.child(Kind::link)) {
    lint_plain_links(line, report);
  }
  for (const NodeRef part : line.descendants()) {
    if (!part.is(Kind::jump)) {
      continue;
    }
    if (part.has(Flag::untaken)) {
      report.add(Rule::styled_jump, part.range());
    }
    if (part.value().empty() || part.value() == "#") {
      report.add(Rule::link_without_arrow, part.range(),
                 {"This jump has no target", "Name a scene in the parentheses, as in (#the-gate), or write (#END)."});
    }
  }
}

void lint_brackets(NodeRange lines, ChunkReport& report) {
  std::vector<Offset> open;
  for (const NodeRef line : lines) {
    match_brackets_in(line, open);
  }
  for (const Offset at : open) {
    report.add(Rule::open_bracket, {at, at + 1});
  }
}

}  // namespace dlg
