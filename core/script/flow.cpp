#include "core/script/flow.hpp"

#include <algorithm>
#include <limits>

#include "core/syntax/reading.hpp"
#include "core/syntax/walk.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

std::vector<Range> unread_ranges(const Snapshot& snapshot) {
  std::vector<Range> ranges;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const Diagnostic& found : chunk.chunk->diagnostics()) {
      if (found.rule == Rule::limit_paragraph || found.rule == Rule::limit_marks || found.rule == Rule::limit_nesting ||
          found.rule == Rule::unreadable_paragraph) {
        ranges.push_back(found.range + chunk.offset);
      }
    }
  }
  return ranges;
}

class FlowBuilder : public BlockVisitor {
 public:
  explicit FlowBuilder(const Snapshot& snapshot)
      : flow_{.scenes = {Scene{}}, .unread = unread_ranges(snapshot), .anchors = {{"", 0}}} {
    flow_.steps.reserve(2 * snapshot.chunks.size());
    add(StepKind::top, {});
  }

  void enter(NodeRef container) override {
    add_unread_before(container.range().begin);
    if (!container.is(Kind::option)) {
      open_.push_back({container, container.is(Kind::list) ? add(StepKind::menu, container) : none});
      return;
    }
    if (container.child(Kind::weight)) {
      flow_.steps[open_.back().fork].kind = StepKind::draw;
    }
    start_arm(container);
  }

  void leave(NodeRef container, Range whole) override {
    add_unread_before(whole.end);
    if (!container.is(Kind::option)) {
      close_fork();
    }
  }

  void visit(NodeRef leaf) override {
    add_unread_before(leaf.range().begin);
    if (leaf.is(Kind::marker)) {
      start_arm(leaf);
    } else if (leaf.is(Kind::line)) {
      add_line(leaf);
    } else if (leaf.is(Kind::heading) && leaf.has(Flag::scene)) {
      flow_.anchors.try_emplace(leaf.value(), flow_.scenes.size());
      flow_.scenes.push_back({leaf, static_cast<StepId>(flow_.steps.size())});
      flow_.landmarks.emplace_back(leaf.place(), add(StepKind::heading, leaf));
    }
  }

  Flow finish() && {
    add_unread_before(std::numeric_limits<Offset>::max());
    std::ranges::sort(flow_.landmarks);
    return std::move(flow_);
  }

 private:
  static constexpr StepId none = 0;

  // A list, a quote, or what a condition may guard. Any but a list is a fork only once it shows an arm.
  struct Open {
    NodeRef node;
    StepId fork = none;
    StepId last_arm = none;
  };

  StepId add(StepKind kind, NodeRef node) {
    flow_.steps.push_back({node, kind, static_cast<SceneId>(flow_.scenes.size() - 1)});
    return static_cast<StepId>(flow_.steps.size() - 1);
  }

  void add_unread_before(Offset offset) {
    for (; next_unread_ < flow_.unread.size() && flow_.unread[next_unread_].begin < offset; ++next_unread_) {
      flow_.steps[add(StepKind::unread, {})].end = next_unread_;
    }
  }

  void start_arm(NodeRef node) {
    Open& open = open_.back();
    if (open.fork == none) {
      open.fork = add(StepKind::branch, open.node);
    }
    const StepId arm = add(StepKind::arm, node);
    flow_.steps[arm].fork = open.fork;
    if (const StepId before = std::exchange(open.last_arm, arm); before != none) {
      flow_.steps[before].end = arm;
    }
    flow_.landmarks.emplace_back(node.place(), arm);
    if (const std::optional<NodeRef> guard = node.child(Kind::guard)) {
      flow_.landmarks.emplace_back(guard->place(), arm);
    }
  }

  void close_fork() {
    if (const Open& open = open_.back(); open.fork != none) {
      const StepId join = add(StepKind::join, open.node);
      flow_.steps[open.fork].end = flow_.steps[open.last_arm].end = join;
    }
    open_.pop_back();
  }

  void open_guarded(NodeRef node) {
    open_.push_back({node});
    if (const std::optional<NodeRef> guard = node.child(Kind::guard)) {
      start_arm(*guard);
    }
  }

  void add_line(NodeRef line) {
    open_guarded(line);
    add(StepKind::line, line);
    for (const NodeRef part : line.children()) {
      if (part.is(Kind::jump)) {
        open_guarded(part);
        flow_.landmarks.emplace_back(part.place(), add(StepKind::jump, part));
        close_fork();
      }
    }
    close_fork();
  }

  Flow flow_;
  std::vector<Open> open_;
  std::uint32_t next_unread_ = 0;
};

bool is_else(NodeRef arm) { return arm.is(Kind::marker) && arm.variant<Branch>() == Branch::else_; }

}  // namespace

std::string Scene::title() const { return heading ? plain_text(heading->children()) : ""; }

std::string Scene::caption() const {
  const std::string words = heading ? collapse_spaces(title()) : "(above every heading)";
  return words.empty() ? "(untitled)" : words;
}

std::vector<StepId> Flow::arms_of(StepId fork) const {
  std::vector<StepId> arms;
  for (StepId arm = fork + 1; arm != steps[fork].end; arm = steps[arm].end) {
    arms.push_back(arm);
  }
  return arms;
}

Range Flow::range_of(StepId step) const {
  if (steps[step].kind == StepKind::unread) {
    return unread[steps[step].end];
  }
  return steps[step].kind == StepKind::top ? Range{} : steps[step].node.range();
}

std::optional<SceneId> Flow::find_scene(std::string_view anchor) const {
  const auto found = anchors.find(anchor);
  return found != anchors.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<StepId> Flow::step_at(NodeRef node) const {
  const auto found = std::ranges::lower_bound(landmarks, node.place(), {}, &std::pair<Place, StepId>::first);
  return found != landmarks.end() && found->first == node.place() ? std::optional(found->second) : std::nullopt;
}

Flow flow_of(const Snapshot& snapshot) {
  FlowBuilder builder(snapshot);
  walk_blocks(snapshot, builder);
  return std::move(builder).finish();
}

std::optional<NodeRef> condition_of(NodeRef arm) {
  if (arm.is(Kind::guard)) {
    return arm;
  }
  return is_else(arm) ? std::nullopt : arm.child(Kind::guard);
}

bool is_never_taken(NodeRef arm) { return arm.is(Kind::marker) && !is_else(arm) && !arm.child(Kind::guard); }

}  // namespace dlg
