#include <algorithm>

#include "core/check/codes/marker_slips.hpp"
#include "core/check/lints/backticks.hpp"
#include "core/check/lints/slips.hpp"
#include "core/check/lints/special_spaces.hpp"
#include "core/fix/line_ids.hpp"
#include "core/fix/lints/lints.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/lint/foreign_jumps.hpp"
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

void offer_targets(FixSite& site, NodeRef link) {
  const std::optional<NodeRef> target = link.child(Kind::target);
  if (!target) {
    return;
  }
  if (const std::optional<std::string> scene = scene_like(site.context, anchor_of(plain_text(link.children())))) {
    site.add(Fix{.title = "Jump to #" + excerpt(*scene), .edits = {{target->range(), "#" + *scene}}});
  }
  site.add(Fix{.title = "End the run here, with #END", .edits = {{target->range(), "#END"}}});
}

bool follows_word(const Snapshot& snapshot, Offset offset) {
  return offset > line_around(snapshot, offset).begin && !is_blank(snapshot.text({offset - 1, offset})[0]);
}

// Emphasis has one mark at each end, or two.
Offset marks_of(NodeRef styled) {
  const std::string_view source = styled.source();
  const Offset before_speech = (*styled.children().begin()).range().begin - styled.range().begin;
  return before_speech > 1 && source[1] == source[0] ? 2 : 1;
}

std::optional<Range> label_fit_for_emphasis(NodeRef link) {
  const std::string_view label = link.source().substr(1, link.source().find("](") - 1);
  // The label of a link without a target of its own is the name of its definition.
  const bool fits = link.child(Kind::target) && !label.empty() && trim(label) == label &&
                    label.find_first_of("*_~[\\\r\n") == std::string_view::npos;
  return fits ? std::optional(range_in(link.source(), label) + link.range().begin) : std::nullopt;
}

}  // namespace

void fix_link_without_arrow(FixSite& site) {
  const Snapshot& snapshot = site.snapshot;
  const std::optional<NodeRef> link = site.find(Kind::link, site.range.end - 1);
  if (!link) {
    return;
  }
  if (site.find(Kind::jump, site.range.end - 1)) {
    offer_targets(site, *link);
    return;
  }
  const Range arrow{site.range.begin, link->range().begin};
  Fix fix{.title = arrow.empty() ? "Add => to jump" : "Write => to jump",
          .edits = {{arrow, follows_word(snapshot, arrow.begin) ? " => " : "=> "}},
          // After words, as on a signpost, the arrow may be part of what is said.
          .is_certain = !arrow.empty() && site.find(Kind::line)->range() == site.range};
  const Target target = split_target(link->value());
  if (target.is_local_scene() && !site.context.index.scenes().find(target.anchor)) {
    const std::optional<std::string> scene = scene_like(site.context, target.anchor);
    const std::optional<NodeRef> written = link->child(Kind::target);
    if (!scene || !written) {
      return;
    }
    fix.title += " to #" + excerpt(*scene);
    fix.edits.push_back({written->range(), "#" + *scene});
    fix.is_certain = false;
  }
  site.add(std::move(fix));
}

void fix_foreign_jump(FixSite& site) {
  const auto has_scene = [&](std::string_view anchor) { return site.context.index.scenes().find(anchor).has_value(); };
  if (const std::optional<std::string> jump = jump_meant_by(site.snapshot.text(site.range), has_scene)) {
    site.add(Fix{.title = "Write " + excerpt(*jump),
                 .edits = {{site.range, (follows_word(site.snapshot, site.range.begin) ? " " : "") + *jump}}});
  }
}

void fix_styled_jump(FixSite& site) {
  const std::optional<NodeRef> jump = site.find(Kind::jump);
  if (!jump) {
    return;
  }
  std::vector<NodeRef> around = site.path;
  std::erase_if(around, [](NodeRef node) { return !node.is(Kind::styled); });
  if (around.empty()) {
    return;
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
  const bool starts = whole.begin + opener.size() == site.range.begin;
  const bool ends = site.range.end + opener.size() == whole.end;
  const Offset words_end = with_blanks(site.snapshot, site.range).begin;
  if (ends && !starts && around.size() == 1 && words_end < site.range.begin &&
      !site.find(Kind::line_break, words_end - 1)) {
    fix.title = "End the emphasis before the jump";
    fix.edits.front() = insertion(words_end, closer);
  }
  if (const std::optional<Range> label = label_fit_for_emphasis(*jump->child(Kind::link))) {
    fix.title = "Move the emphasis into the label";
    fix.edits.push_back(insertion(label->begin, opener));
    fix.edits.push_back(insertion(label->end, closer));
  }
  std::ranges::sort(fix.edits, {}, &TextEdit::range);
  fix.is_certain = starts && ends;
  site.add(std::move(fix));
}

void fix_open_bracket(FixSite& site) {
  // A bracket that words follow at once may be a link that lacks its other half.
  const Range line = line_around(site.snapshot, site.range.begin);
  const std::string before = site.snapshot.text({line.begin, site.range.begin});
  const std::string rest = site.snapshot.text({site.range.end, line.end});
  const bool is_face = (rest.empty() || is_blank(rest[0])) && (before.ends_with(':') || before.ends_with(":-"));
  site.add(Fix{
      .title = "Write \\[ to mean the character", .edits = {insertion(site.range.begin, "\\")}, .is_certain = is_face});
}

void fix_comment_hides_line(FixSite& site) {
  const Snapshot& snapshot = site.snapshot;
  const std::optional<NodeRef> comment = site.find(Kind::comment);
  if (!comment) {
    return;
  }
  const std::string margin = margin_before(*comment);
  const std::string ending(line_ending(snapshot, site.range.begin));
  const std::string hidden = snapshot.text(site.range);
  Fix fix{.title = "Give the comment a line of its own",
          .edits = {{{with_blanks(snapshot, site.range).begin, site.range.begin}, ending + margin}},
          .is_certain = is_plain_speech(hidden) && leading_prefix(hidden)};
  // The line below must not become a part of this one.
  const Offset end = line_around(snapshot, site.range.end).end;
  if (const Offset next = start_of_next_line(snapshot, end); next < snapshot.size()) {
    const Range below = line_around(snapshot, next);
    const std::optional<NodeRef> option = site.find(Kind::option, below.end - 1);
    const bool starts_option = option && option->range().begin >= below.begin;
    if (!is_margin(snapshot, below) && !starts_option) {
      fix.edits.push_back(insertion(end, ending + blank_margin(margin)));
    }
  }
  site.add(std::move(fix));
}

void fix_special_space(FixSite& site) {
  const Snapshot& snapshot = site.snapshot;
  const bool starts_row = is_margin(snapshot, {line_around(snapshot, site.range.begin).begin, site.range.begin});
  site.offer("Use ordinary spaces", {{site.range, with_ordinary_spaces(snapshot.text(site.range), starts_row)}});
}

void fix_slip(FixSite& site) {
  for (Slip& slip : slips_in(*site.snapshot.chunks.at_offset(site.range.begin))) {
    if (slip.finding.rule != site.diagnostic.rule || slip.finding.range != site.range) {
      continue;
    }
    for (auto& [title, edits] : slip.remedies) {
      // What a comment has hidden may have errors of its own.
      if (slip.finding.rule == Rule::broken_comment) {
        site.add(Fix{std::move(title), std::move(edits)});
      } else {
        site.offer(std::move(title), std::move(edits));
      }
    }
  }
}

void fix_missing_backticks(FixSite& site) {
  if (read_marker(site.snapshot.text(site.range))) {
    return fix_slip(site);
  }
  const std::string code = code_meant_by(site.snapshot.text(site.range));
  site.offer("Write " + excerpt(code), {{site.range, code}});
}

void fix_duplicate_id(FixSite& site) {
  IdMaker maker(site.context.world, site.snapshot.config.game_path());
  site.add(Fix{"Give this line a new id", {maker.renewal_of(site.context.path, site.node(Kind::tag))}});
}

}  // namespace dlg
