#include <algorithm>

#include "core/check/lints/words.hpp"
#include "core/fix/editing.hpp"
#include "core/fix/lints/fixers.hpp"
#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

std::optional<std::string> scene_like(const FixContext& context, std::string_view anchor) {
  const SceneTable& scenes = context.index.scenes();
  const std::optional<std::string_view> found = scenes.find(anchor) ? anchor : scenes.suggest(anchor);
  const bool is_writable = found && !found->empty() && found->find_first_of("\r\n\t") == std::string_view::npos;
  return is_writable ? std::optional<std::string>(*found) : std::nullopt;
}

std::vector<Fix> fix_empty_target(const FixContext& context, NodeRef link) {
  const std::optional<NodeRef> target = link.child(Kind::target);
  if (!target) {
    return {};
  }
  std::vector<Fix> fixes;
  if (const std::optional<std::string> scene = scene_like(context, anchor_of(plain_text(link.children())))) {
    fixes.push_back({.title = "Jump to #" + excerpt(*scene), .edits = {{target->range(), "#" + *scene}}});
  }
  fixes.push_back({.title = "End the run here, with #END", .edits = {{target->range(), "#END"}}});
  return fixes;
}

// Emphasis has one mark at each end, or two.
Offset marks_of(NodeRef styled) {
  const std::string_view source = styled.source();
  const Offset before_speech = (*styled.children().begin()).range().begin - styled.range().begin;
  return before_speech > 1 && source[1] == source[0] ? 2 : 1;
}

}  // namespace

std::vector<Fix> fix_link_without_arrow(const FixContext& context, Range range) {
  const Snapshot& snapshot = context.snapshot;
  const std::optional<NodeRef> link = node_around(snapshot, range.end - 1, Kind::link);
  if (!link) {
    return {};
  }
  if (node_around(snapshot, range.end - 1, Kind::jump)) {
    return fix_empty_target(context, *link);
  }
  const Range arrow{range.begin, link->range().begin};
  const bool touches_word = arrow.begin > line_around(snapshot, arrow.begin).begin &&
                            !is_blank(snapshot.text({arrow.begin - 1, arrow.begin})[0]);
  Fix fix{.title = arrow.empty() ? "Add => to jump" : "Write => to jump",
          .edits = {{arrow, touches_word ? " => " : "=> "}},
          .is_certain = !arrow.empty() && node_around(snapshot, range.begin, Kind::line)->range().end == range.end};
  const Target target = split_target(link->value());
  if (target.is_local_scene() && !context.index.scenes().find(target.anchor)) {
    const std::optional<std::string> scene = scene_like(context, target.anchor);
    const std::optional<NodeRef> written = link->child(Kind::target);
    if (!scene || !written) {
      return {};
    }
    fix.title += " to #" + excerpt(*scene);
    fix.edits.push_back({written->range(), "#" + *scene});
    fix.is_certain = false;
  }
  return {fix};
}

std::vector<Fix> fix_styled_jump(const FixContext& context, Range range) {
  const std::optional<NodeRef> jump = node_around(context.snapshot, range.begin, Kind::jump);
  if (!jump) {
    return {};
  }
  std::vector<NodeRef> around = context.snapshot.path_at(range.begin);
  std::erase_if(around, [](NodeRef node) { return !node.is(Kind::styled); });
  if (around.empty()) {
    return {};
  }
  std::string opener;
  Fix fix{.title = "Remove the emphasis around the jump"};
  for (const NodeRef styled : around) {
    const Offset marks = marks_of(styled);
    opener += styled.source().substr(0, marks);
    fix.edits.push_back({Range{0, marks} + styled.range().begin, ""});
    fix.edits.push_back({{styled.range().end - marks, styled.range().end}, ""});
  }
  const std::string closer(opener.rbegin(), opener.rend());
  const Range whole = around.front().range();
  const bool starts = whole.begin + opener.size() == range.begin;
  const bool ends = range.end + opener.size() == whole.end;
  const Offset words_end = with_blanks(context.snapshot, range).begin;
  if (ends && !starts && around.size() == 1 && words_end < range.begin &&
      !node_around(context.snapshot, words_end - 1, Kind::line_break)) {
    fix.title = "End the emphasis before the jump";
    fix.edits.front() = {{words_end, words_end}, closer};
  }
  // The label of a link without a target of its own is the name of its definition.
  const NodeRef link = *jump->child(Kind::link);
  const std::size_t label_size = link.source().find("](") - 1;
  const std::string_view label = link.source().substr(1, label_size);
  if (link.child(Kind::target) && !label.empty() && trim(label) == label &&
      label.find_first_of("*_~[\\\r\n") == std::string_view::npos) {
    const Offset start = link.range().begin + 1;
    fix.title = "Move the emphasis into the label";
    fix.edits.push_back({{start, start}, opener});
    fix.edits.push_back({Range{} + (start + length(label)), closer});
  }
  std::ranges::sort(fix.edits, {}, &TextEdit::range);
  fix.is_certain = starts && ends;
  return {fix};
}

std::vector<Fix> fix_open_bracket(const FixContext& context, Range range) {
  // A bracket that words follow at once may be a link that lacks its other half.
  const std::string rest = context.snapshot.text({range.end, line_around(context.snapshot, range.begin).end});
  const std::string before = context.snapshot.text({line_around(context.snapshot, range.begin).begin, range.begin});
  const bool is_face = (rest.empty() || is_blank(rest[0])) && (before.ends_with(':') || before.ends_with(":-"));
  return {{.title = "Write \\[ to mean the character",
           .edits = {{{range.begin, range.begin}, "\\"}},
           .is_certain = is_face}};
}

std::vector<Fix> fix_comment_hides_line(const FixContext& context, Range range) {
  const Snapshot& snapshot = context.snapshot;
  const std::optional<NodeRef> comment = node_around(snapshot, range.begin, Kind::comment);
  if (!comment) {
    return {};
  }
  const std::string margin = margin_before(*comment);
  const std::string ending(line_ending(snapshot, range.begin));
  const std::string hidden = snapshot.text(range);
  Fix fix{.title = "Give the comment a line of its own",
          .edits = {{{with_blanks(snapshot, range).begin, range.begin}, ending + margin}},
          .is_certain = is_plain_speech(hidden) && leading_prefix(hidden)};
  // The line below must not become a part of this one.
  const Offset end = line_around(snapshot, range.end).end;
  if (const Offset next = end + length(ending); next < snapshot.size()) {
    const Range below = line_around(snapshot, next);
    const std::optional<NodeRef> option = node_around(snapshot, below.end - 1, Kind::option);
    const bool starts_option = option && option->range().begin >= below.begin;
    if (!is_empty_line(snapshot.text(below)) && !starts_option) {
      fix.edits.push_back({{end, end}, ending + blank_margin(margin)});
    }
  }
  return {fix};
}

}  // namespace dlg
