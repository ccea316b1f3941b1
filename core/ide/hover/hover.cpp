#include "core/ide/hover/hover.hpp"

#include "core/ide/hover/foreign_hover.hpp"
#include "core/ide/hover/game_hover.hpp"
#include "core/ide/hover/jump_hover.hpp"
#include "core/ide/hover/speaker_hover.hpp"
#include "core/ide/hover/story_notes.hpp"
#include "core/ide/hover/weight_hover.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {
namespace {

struct Subject {
  NodeRef node;
  Range range;
  // Null for a heading, of which only the odds are told.
  void (*describe)(const Viewpoint& from, NodeRef node, Markup& markup);
};

// The innermost node that has a hover.
std::optional<Subject> subject_at(const Snapshot& snapshot, Offset offset) {
  const std::vector<NodeRef> path = snapshot.path_at(offset);
  for (std::size_t i = path.size(); i-- > 0;) {
    const NodeRef node = path[i];
    switch (node.kind()) {
      case Kind::speaker_name:
      case Kind::speaker_id:
        return Subject{path[i - 1], node.range(), describe_speaker};
      case Kind::guard:
      case Kind::stray_condition:
      case Kind::query:
        return Subject{node, node.range(), describe_key};
      case Kind::command:
        return Subject{node, node.range(), describe_command};
      case Kind::jump:
        return Subject{node, node.range(), describe_jump};
      case Kind::heading:
        return node.has(Flag::scene) ? std::optional(Subject{node, node.range(), nullptr}) : std::nullopt;
      default:
        break;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hover> hover_at(const Script& script, Offset offset, MarkupKind kind, const StoryView& story) {
  const std::vector<NodeRef> path = script.snapshot().path_at(offset);
  Markup markup(kind);
  if (path.empty() || !path.back().is(Kind::weight)) {
    const std::optional<Range> notation = describe_foreign_notation(script.snapshot(), offset, markup);
    return notation ? std::optional(Hover{*notation, markup.text()}) : std::nullopt;
  }
  describe_weight(script.snapshot(), path, story, markup);
  return Hover{path.back().range(), markup.text()};
}

bool has_project_hover(const Snapshot& snapshot, Offset offset) { return subject_at(snapshot, offset).has_value(); }

std::optional<Hover> project_hover_at(const Viewpoint& from, Offset offset, MarkupKind kind, const StoryView& story) {
  const std::optional<Subject> subject = subject_at(from.snapshot(), offset);
  if (!subject) {
    return std::nullopt;
  }
  Markup markup(kind);
  const NodeRef node = subject->node;
  if (node.is(Kind::guard)) {
    describe_condition_odds(from.snapshot(), story, node, markup);
  }
  if (node.is(Kind::heading)) {
    describe_scene_odds(story, node, markup);
  } else {
    subject->describe(from, node, markup);
  }
  if (node.is(Kind::jump)) {
    describe_jump_odds(story, node, markup);
  }
  return markup.text().empty() ? std::nullopt : std::optional(Hover{subject->range, markup.text()});
}

bool hover_needs_story(const Snapshot& snapshot, Offset offset, const WhatIf& what_if) {
  if (const std::vector<NodeRef> path = snapshot.path_at(offset); !path.empty() && path.back().is(Kind::weight)) {
    return !snapshot.config.editor->game->commands.empty() &&
           StartingDraw(Choice(options_of(snapshot, path[path.size() - 3])), snapshot, what_if).needs_solving();
  }
  const std::optional<Subject> subject = subject_at(snapshot, offset);
  return subject && (subject->node.is(Kind::heading) ||
                     (subject->node.is(Kind::guard) &&
                      (what_if != WhatIf{} || snapshot.config.editor->game->test_of(subject->node.value()))));
}

}  // namespace dlg
