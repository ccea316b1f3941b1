#include "core/check/codes/broken_jump.hpp"

#include <algorithm>

#include "core/catalog/diagnostic.hpp"
#include "core/syntax/anchor.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// In bytes. It keeps a line of many arrows from being read once for each.
constexpr std::size_t longest_jump = 1000;

// The rest of the arrow's line of the file. Nothing if it is too long to be a jump.
std::string_view words_after(NodeRef arrow) {
  const std::string_view rest = arrow.owner().chunk->text().substr(arrow.node().range.end, longest_jump);
  const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
  return line.size() < longest_jump ? before_id(line) : std::string_view();
}

bool opens_group(std::string_view text) { return text.starts_with('[') || text.starts_with('('); }

// Words in brackets or in parentheses.
struct Group {
  std::string_view inside;
  bool is_square = false;
  bool is_closed = false;
};

Group take_group(std::string_view& rest) {
  const char opener = rest[0];
  const char closer = opener == '[' ? ']' : ')';
  std::size_t end = 1;
  for (int depth = 1; end < rest.size(); ++end) {
    depth += rest[end] == opener ? 1 : 0;
    if (rest[end] == closer && --depth == 0) {
      break;
    }
  }
  const Group group{trim(rest.substr(1, end - 1)), opener == '[', end < rest.size()};
  rest.remove_prefix(std::min(end + 1, rest.size()));
  return group;
}

// A tag, a comment or a code span after a scene's name is no part of it.
std::string_view take_name(std::string_view& rest) {
  const std::string_view name =
      trim_end(rest.substr(0, std::min({rest.find(" #"), rest.find("<!--"), rest.find('`')})));
  rest.remove_prefix(name.size());
  return name;
}

Target target_in(std::string_view words) {
  const Target target = split_target(words);
  return target.file.ends_with(".md") ? target : Target{{}, trim(words.substr(words.starts_with('#') ? 1 : 0))};
}

JumpFault fault_of_pair(Group first, Group second, bool is_parted) {
  if (!first.is_square) {
    return JumpFault::swapped;
  }
  if (second.is_square) {
    return JumpFault::no_parentheses;
  }
  if (is_parted) {
    return JumpFault::parted;
  }
  return second.is_closed ? JumpFault::space_in_target : JumpFault::unclosed;
}

BrokenJump take_jump(std::string_view& rest) {
  if (!opens_group(rest)) {
    const std::string_view name = take_name(rest);
    const Target target = target_in(name);
    return {.fault = target.anchor == name ? JumpFault::bare_words : JumpFault::no_label, .target = target};
  }
  Group first = take_group(rest);
  if (const std::string_view next = trim_start(rest); opens_group(next)) {
    const bool is_parted = next.size() < rest.size();
    rest = next;
    const Group second = take_group(rest);
    const bool is_reversed = first.inside.starts_with('#') && !second.inside.starts_with('#');
    return {.fault = is_reversed ? JumpFault::swapped : fault_of_pair(first, second, is_parted),
            .label = (is_reversed ? second : first).inside,
            .target = target_in((is_reversed ? first : second).inside)};
  }
  if (first.is_square && rest.starts_with('#')) {
    return {.fault = JumpFault::no_parentheses, .label = first.inside, .target = target_in(take_name(rest))};
  }
  if (std::string_view inner = first.inside; inner.starts_with('[') && inner.ends_with(']')) {
    first = take_group(inner);
  }
  const Target target = target_in(first.inside);
  if (first.is_square && target.anchor == first.inside) {
    return {.fault = JumpFault::no_target, .label = first.inside, .target = target};
  }
  return {.fault = target.anchor == first.inside ? JumpFault::bare_words : JumpFault::no_label, .target = target};
}

std::string example_of(const BrokenJump& jump) {
  const std::string anchor = anchor_of(jump.target.anchor);
  std::string target(jump.target.file);
  if (!anchor.empty()) {
    target.append("#").append(anchor == "end" ? end_anchor : anchor);
  }
  const std::string_view label =
      jump.label.value_or(jump.fault == JumpFault::bare_words ? jump.target.anchor : "Label");
  const bool has_space = std::ranges::any_of(target, is_blank);
  return "=> [" + excerpt(label) + "](" + (has_space ? '<' + excerpt(target) + '>' : excerpt(target)) + ')';
}

const char* cause_of(JumpFault fault) {
  switch (fault) {
    case JumpFault::no_label:
      return "A link needs a label in [ ] and then its target in ( )";
    case JumpFault::no_target:
      return "A label needs its target after it, in ( )";
    case JumpFault::swapped:
      return "The label comes first, in [ ], and then the target, in ( )";
    case JumpFault::parted:
      return "The space between ] and ( breaks the link";
    case JumpFault::no_parentheses:
      return "The target goes in ( )";
    case JumpFault::unclosed:
      return "The link lacks its closing )";
    case JumpFault::space_in_target:
      return "A space in the target breaks the link";
    default:
      return "A scene's name alone is no link";
  }
}

}  // namespace

std::optional<BrokenJump> read_broken_jump(NodeRef arrow) {
  const std::string_view words = words_after(arrow);
  std::string_view rest = trim_start(words);
  BrokenJump jump = take_jump(rest);
  jump.range = {arrow.range().begin, arrow.range().end + length(words) - length(rest)};
  const std::string_view name = jump.target.anchor;
  const bool has_space = std::ranges::any_of(name, is_blank) || std::ranges::any_of(jump.target.file, is_blank);
  const bool is_named = !jump.target.file.empty() || !anchor_of(name).empty();
  if (!is_named || name.find("](") != std::string_view::npos ||
      (jump.fault == JumpFault::space_in_target && !has_space)) {
    return std::nullopt;
  }
  return jump;
}

std::string advice_for_arrow(NodeRef arrow) {
  const std::string as_text = ", or \\=> to mean the two characters.";
  const std::optional<BrokenJump> jump = read_broken_jump(arrow);
  if (!jump) {
    const bool has_link = words_after(arrow).find("](") != std::string_view::npos;
    return std::string(has_link ? "Only spaces may stand between the => and its link. " : "") +
           "Write => [Label](#scene)" + as_text;
  }
  // Bare words may be prose.
  return jump->fault == JumpFault::bare_words
             ? "Write " + example_of(*jump) + " if that is a scene" + as_text
             : std::string(cause_of(jump->fault)) + ". Write " + example_of(*jump) + '.';
}

}  // namespace dlg
