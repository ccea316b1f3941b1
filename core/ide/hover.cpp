#include "core/ide/hover.hpp"

#include "core/ide/game_hover.hpp"
#include "core/ide/jump_hover.hpp"
#include "core/ide/speaker_hover.hpp"
#include "core/ide/weight_hover.hpp"

namespace dlg {
namespace {

struct Subject {
  NodeRef node;
  Range range;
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
      default:
        break;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hover> hover_at(const Script& script, Offset offset, MarkupKind kind) {
  const std::vector<NodeRef> path = script.snapshot().path_at(offset);
  if (path.empty() || !path.back().is(Kind::weight)) {
    return std::nullopt;
  }
  Markup markup(kind);
  describe_weight(script.snapshot(), path, markup);
  return Hover{path.back().range(), markup.text()};
}

bool has_project_hover(const Snapshot& snapshot, Offset offset) { return subject_at(snapshot, offset).has_value(); }

std::optional<Hover> project_hover_at(const Viewpoint& from, Offset offset, MarkupKind kind) {
  const std::optional<Subject> subject = subject_at(from.snapshot(), offset);
  if (!subject) {
    return std::nullopt;
  }
  Markup markup(kind);
  subject->describe(from, subject->node, markup);
  return markup.text().empty() ? std::nullopt : std::optional(Hover{subject->range, markup.text()});
}

}  // namespace dlg
