#include "core/ide/hover/hover.hpp"

#include "core/ide/hover/story_notes.hpp"
#include "core/ide/hover/subjects.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {
namespace {

// It points into the path.
std::optional<HoveredWeight> weight_in(std::span<const NodeRef> path) {
  if (path.empty() || !path.back().is(Kind::weight)) {
    return std::nullopt;
  }
  const std::size_t list = path.size() - 3;
  return HoveredWeight{.weight = path.back(), .option = path[list + 1], .list = path[list], .outer = path.first(list)};
}

struct Subject {
  NodeRef node;
  Range range;
};

// The innermost node that has a project hover.
std::optional<Subject> subject_at(const Snapshot& snapshot, Offset offset) {
  const std::vector<NodeRef> path = snapshot.path_at(offset);
  for (std::size_t i = path.size(); i-- > 0;) {
    const NodeRef node = path[i];
    switch (node.kind()) {
      case Kind::speaker_name:
      case Kind::speaker_id:
        return Subject{path[i - 1], node.range()};
      case Kind::guard:
      case Kind::stray_condition:
      case Kind::query:
      case Kind::command:
      case Kind::jump:
        return Subject{node, node.range()};
      case Kind::heading:
        return node.has(Flag::scene) ? std::optional(Subject{node, node.range()}) : std::nullopt;
      default:
        break;
    }
  }
  return std::nullopt;
}

void describe(const Viewpoint& from, NodeRef subject, const StoryView& story, Markup& markup) {
  switch (subject.kind()) {
    case Kind::prefix:
      describe_speaker(from, subject, markup);
      break;
    case Kind::heading:
      describe_scene_odds(from, story, subject, markup);
      break;
    case Kind::jump:
      describe_jump(from, subject, markup);
      describe_jump_odds(story, subject, markup);
      break;
    case Kind::command:
      describe_command(from, subject, markup);
      break;
    case Kind::guard:
      describe_condition_odds(story, subject, markup);
      describe_key(from, subject, markup);
      break;
    default:
      describe_key(from, subject, markup);
  }
}

}  // namespace

std::optional<Hover> hover_at(const Snapshot& snapshot, Offset offset, MarkupKind kind, const StoryView& story) {
  const std::vector<NodeRef> path = snapshot.path_at(offset);
  Markup markup(kind);
  if (const std::optional<HoveredWeight> hovered = weight_in(path)) {
    describe_weight(snapshot, *hovered, story, markup);
    return Hover{hovered->weight.range(), markup.text()};
  }
  const std::optional<Range> notation = describe_foreign_notation(snapshot, offset, markup);
  return notation ? std::optional(Hover{*notation, markup.text()}) : std::nullopt;
}

bool has_project_hover(const Snapshot& snapshot, Offset offset) { return subject_at(snapshot, offset).has_value(); }

std::optional<Hover> project_hover_at(const Viewpoint& from, Offset offset, MarkupKind kind, const StoryView& story) {
  const std::optional<Subject> subject = subject_at(from.snapshot(), offset);
  if (!subject) {
    return std::nullopt;
  }
  Markup markup(kind);
  describe(from, subject->node, story, markup);
  return markup.text().empty() ? std::nullopt : std::optional(Hover{subject->range, markup.text()});
}

StoryNeed hover_needs_story(const Snapshot& snapshot, Offset offset, const WhatIf& what_if) {
  const Game& game = snapshot.config.game();
  const std::vector<NodeRef> path = snapshot.path_at(offset);
  if (const std::optional<HoveredWeight> hovered = weight_in(path)) {
    if (game.written().keys.empty() && !what_if.is_on()) {
      return StoryNeed::none;
    }
    const StartingDraw start(Choice(options_of(snapshot, hovered->list)), snapshot, what_if);
    return !start.needs_solving()      ? StoryNeed::none
           : start.has_known_condition ? StoryNeed::required
                                       : StoryNeed::welcome;
  }
  const std::optional<Subject> subject = subject_at(snapshot, offset);
  // Any other condition is a coin toss.
  const bool is_known_condition = subject && subject->node.is(Kind::guard) &&
                                  (what_if.is_on() || game.serves_as(subject->node.value(), Sort::truth));
  return is_known_condition || (subject && subject->node.is(Kind::heading)) ? StoryNeed::required : StoryNeed::none;
}

}  // namespace dlg
