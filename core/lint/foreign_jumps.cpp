#include "core/lint/foreign_jumps.hpp"

#include <algorithm>

#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view ink_arrow = "->";

struct Passage {
  std::string_view label;
  std::string_view target;
};

Passage passage_in(std::string_view written) {
  if (!written.starts_with("[[")) {
    const std::string_view target = trim(written.substr(written.find('>') + 1));
    return {target, target};
  }
  const std::string_view inside = written.substr(2, written.size() - 4);
  for (const std::string_view divider : {std::string_view("|"), ink_arrow}) {
    if (const std::size_t at = inside.rfind(divider); at != npos) {
      return {trim(inside.substr(0, at)), trim(inside.substr(at + divider.size()))};
    }
  }
  return {trim(inside), trim(inside)};
}

// The plain text that ends a line. Empty if the line has a jump, or an arrow that the compiler speaks of.
std::string_view closing_text(NodeRef line) {
  const std::string_view source = before_id(line.source());
  const Offset end = line.range().begin + length(source);
  Offset begin = end;
  for (const NodeRef part : line.children()) {
    if (part.is(Kind::jump) || part.is(Kind::arrow)) {
      return {};
    }
    if (part.range().begin < end) {
      begin = part.is(Kind::text) ? std::min(begin, part.range().begin) : end;
    }
  }
  return source.substr(begin - line.range().begin);
}

// As in “The sign says: -> Harbour”, or a speaker's “Quay -> Harbour”.
bool is_in_sentence(NodeRef line, std::string_view jump) {
  const std::string_view before = line.source().substr(0, range_in(line.source(), jump).begin);
  const std::string_view words = trim_end(before);
  if (words.empty() || before.find_first_of("\r\n", before.find_last_not_of(" \t>")) != npos) {
    return false;
  }
  const auto ends_with = [&](std::string_view mark) { return words.ends_with(mark); };
  const bool follows_sentence = std::ranges::any_of(
      std::initializer_list<std::string_view>{".", "!", "?", "…", "。", "！", "？", "`"}, ends_with);
  return words.ends_with(':') || before.ends_with('\\') || (line.child(Kind::prefix) && !follows_sentence);
}

std::string_view written_jump(NodeRef line) {
  if (line.source().find(ink_arrow) == npos && line.source().find("]]") == npos) {
    return {};
  }
  const std::string_view text = closing_text(line);
  std::size_t begin = text.rfind(text.ends_with("]]") ? "[[" : ink_arrow);
  while (begin != npos && begin > 0 && text[begin] == '-' && text[begin - 1] == '-') {
    --begin;
  }
  return begin == npos || is_in_sentence(line, text.substr(begin)) ? std::string_view() : text.substr(begin);
}

}  // namespace

void find_foreign_jumps(const Flow& flow, std::vector<Diagnostic>& found) {
  const auto has_scene = [&](std::string_view anchor) { return flow.anchors.contains(anchor); };
  for (const Step& step : flow.steps) {
    const std::string_view written = step.kind == StepKind::line ? written_jump(step.node) : "";
    if (const std::optional<std::string> jump = written.empty() ? std::nullopt : jump_meant_by(written, has_scene)) {
      found.push_back({Rule::foreign_jump,
                       range_in(step.node.source(), written) + step.node.range().begin,
                       {in_quotes(written), excerpt(*jump)}});
    }
  }
}

std::optional<std::string> jump_meant_by(std::string_view written,
                                         const std::function<bool(std::string_view anchor)>& has_scene) {
  const auto [label, target] = passage_in(written);
  if (label.empty() || label.find_first_of("[]\\\r\n") != npos) {
    return std::nullopt;
  }
  if (target == end_anchor) {
    return std::string("=> [").append(label == target ? "The end" : label).append("](#END)");
  }
  // A name in Ink has no spaces.
  std::string spaced(target);
  std::ranges::replace(spaced, '_', ' ');
  for (const std::string_view title : {target, std::string_view(spaced)}) {
    if (const std::string anchor = anchor_of(title); !anchor.empty() && has_scene(anchor)) {
      return std::string("=> [").append(label == target ? title : label).append("](#").append(anchor).append(")");
    }
  }
  return std::nullopt;
}

}  // namespace dlg
