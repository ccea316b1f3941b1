#include "core/fix/writing/new_scene.hpp"

#include <algorithm>
#include <utility>

#include "core/check/script.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/odds/choice.hpp"
#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/walk.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

bool is_scene(NodeRef node) { return node.is(Kind::heading) && node.has(Flag::scene); }

bool always_jumps(NodeRef line) {
  return !line.child(Kind::guard) && std::ranges::any_of(line.children(), [](NodeRef part) {
    const Target target = split_target(part.value());
    return part.is(Kind::jump) && !part.child(Kind::guard) && (target.ends_run() || target.is_local_scene());
  });
}

// Follows whether play can come to each block from the one before it.
class Passage final : public BlockVisitor {
 public:
  std::optional<NodeRef> last_scene;
  bool runs_into_last_scene = true;

  void enter(NodeRef container) override {
    if (container.is(Kind::option)) {
      const OptionHead head(container);
      Fork& fork = forks_.back();
      fork.is_spoilable = fork.is_spoilable || head.is_dynamic();
      fork.has_sure_way = fork.has_sure_way || (!head.guard && head.stake().weight.value_or(1) > 0);
      is_live_ = fork.is_entered;
    } else {
      forks_.push_back({.is_entered = is_live_, .is_wrapper = container.is(Kind::quote)});
    }
  }

  void leave(NodeRef container, Range /*whole*/) override {
    Fork& fork = forks_.back();
    fork.is_left = fork.is_left || is_live_;
    if (!container.is(Kind::option)) {
      is_live_ = fork.is_left || (!fork.is_wrapper && fork.is_entered && (fork.is_spoilable || !fork.has_sure_way));
      forks_.pop_back();
    }
  }

  void visit(NodeRef leaf) override {
    if (is_scene(leaf)) {
      last_scene = leaf;
      runs_into_last_scene = std::exchange(is_live_, true);
    } else if (leaf.is(Kind::marker)) {
      Fork& fork = forks_.back();
      fork.is_left = fork.is_left || (!fork.is_wrapper && is_live_);
      fork.is_wrapper = false;
      fork.has_sure_way = fork.has_sure_way || leaf.variant<Branch>() == Branch::else_;
      is_live_ = fork.is_entered;
    } else if (leaf.is(Kind::line) && always_jumps(leaf)) {
      is_live_ = false;
    }
  }

 private:
  struct Fork {
    bool is_entered = false;
    bool is_wrapper = false;
    // One of its options or branches plays to its end.
    bool is_left = false;
    // Play skips it unless it has a way that needs no condition, and no weight that the game could spoil.
    bool has_sure_way = false;
    bool is_spoilable = false;
  };

  std::vector<Fork> forks_;
  bool is_live_ = true;
};

}  // namespace

bool is_free_anchor(const SceneTable& scenes, std::string_view anchor) {
  return !scenes.find(anchor) && !scenes.jumps().contains(anchor);
}

std::string NewTitles::claim(const std::string& wanted) {
  for (std::size_t number = 1;; ++number) {
    std::string title = number == 1 ? wanted : wanted + ' ' + std::to_string(number);
    if (const std::string anchor = anchor_of(title);
        is_free_anchor(scenes_, anchor) && claimed_anchors_.insert(anchor).second) {
      return title;
    }
  }
}

std::optional<bool> runs_off_end(std::string_view blocks, const Config& config) {
  const Script probe(std::string(blocks) + "\n\n# After", config);
  Passage passage;
  walk_blocks(probe.snapshot(), passage);
  const bool is_closed = passage.last_scene && passage.last_scene->range().begin > blocks.size();
  return is_closed ? std::optional(passage.runs_into_last_scene) : std::nullopt;
}

std::optional<TextEdit> append_scene(const Snapshot& snapshot, std::string_view title, std::string_view body) {
  std::optional<NodeRef> last_scene;
  for (std::size_t index = snapshot.chunks.size(); index > 0 && !last_scene; --index) {
    const NodeRange nodes = (*snapshot.chunks.at(index - 1)).nodes();
    if (const auto heading = std::ranges::find_if(nodes, is_scene); heading != nodes.end()) {
      last_scene = *heading;
    }
  }
  const std::string tail = snapshot.text({last_scene ? last_scene->owner().offset : 0, snapshot.size()});
  const std::optional<bool> runs_on = runs_off_end(tail, snapshot.config);
  if (!runs_on) {
    return std::nullopt;
  }

  const std::string ending(line_ending(snapshot, snapshot.size()));
  const bool is_empty = trim(tail).empty() || tail == byte_order_mark;
  // Blanks on a last line of their own would indent what follows them.
  const bool is_mid_line = !tail.empty() && tail != byte_order_mark && !is_line_ending(tail.back());
  std::string text = is_mid_line ? ending : "";
  for (auto have = count_line_endings(tail.substr(trim_end(tail).size())) + (is_mid_line ? 1 : 0);
       have < 2 && !is_empty; ++have) {
    text += ending;
  }
  if (*runs_on && !is_empty) {
    text.append(end_jump).append(ending + ending);
  }
  text.append(last_scene ? last_scene->variant<std::size_t>() : 1, '#').append(" ").append(title).append(ending);
  if (!body.empty()) {
    text.append(ending).append(body).append(ending);
  }
  return insertion(snapshot.size(), text);
}

}  // namespace dlg
