#include "core/fix/refactor/extract_scene.hpp"

#include <algorithm>

#include "core/fix/block_tree.hpp"
#include "core/fix/rehearsal.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/new_scene.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_title_words = 6;
constexpr std::uint32_t most_title_characters = 48;

bool plays(NodeRef block) { return !block.is(Kind::comment) && !block.is(Kind::ignored); }

// Where the paragraph ends that stays behind, with the option's condition, weight and label.
std::optional<Offset> end_of_lead(const Snapshot& snapshot, NodeRef option) {
  std::optional<Offset> end;
  bool has_line = false;
  for (const NodeRef part : option.children()) {
    if (part.is(Kind::guard) || part.is(Kind::weight) ||
        (part.is(Kind::line) && (!has_line || part.has(Flag::attached)))) {
      has_line = has_line || part.is(Kind::line);
      end = line_around(snapshot, part.range().end).end;
    } else if (plays(part)) {
      return has_line || option.child(Kind::weight) ? end : std::nullopt;
    }
  }
  return std::nullopt;
}

std::string short_title(std::string_view text) {
  const std::string words = collapse_spaces(text);
  std::size_t end = 0;
  for (std::size_t count = 0; count < most_title_words && end != std::string::npos; ++count) {
    end = words.find(' ', end + 1);
  }
  std::string title =
      words.substr(0, std::min<std::size_t>(end, offset_of_column(words, most_title_characters, Encoding::utf32)));
  title.erase(title.find_last_not_of(" .,;:-") + 1);
  return anchor_of(title).find_first_not_of('-') == std::string::npos ? "Option" : title;
}

// The first block that plays after an option's body, and whether it stands outside every list and quote.
std::pair<const BlockTree*, bool> block_after(const std::vector<const BlockTree*>& path) {
  for (std::size_t depth = path.size() - 1; depth > 0; --depth) {
    const BlockTree& parent = *path[depth - 1];
    if (path[depth]->node.is(Kind::option)) {
      continue;
    }
    const auto rest = std::span(parent.children).subspan(path[depth] - parent.children.data() + 1);
    const auto next = std::ranges::find_if(rest, plays, &BlockTree::node);
    if (next != rest.end() && !next->node.is(Kind::marker)) {
      return {&*next, depth == 1};
    }
  }
  return {nullptr, true};
}

bool is_bare_jump(NodeRef line) {
  const std::optional<NodeRef> jump = line.is(Kind::line) ? line.child(Kind::jump) : std::nullopt;
  if (!jump || jump->range() != line.range() || jump->child(Kind::guard) || count_line_endings(line.source()) > 0) {
    return false;
  }
  const Target target = split_target(jump->value());
  return target.ends_run() || target.is_local_scene();
}

class Extraction {
 public:
  Extraction(const Snapshot& snapshot, NodeRef option, Offset lead_end)
      : snapshot_(snapshot),
        index_(snapshot),
        option_(option),
        body_{lead_end, line_around(snapshot, option.range().end).end},
        ending_(line_ending(snapshot, lead_end)) {}

  std::optional<Fix> run() {
    const std::string title = titles_.claim(short_title(plain_text(label_of(option_))));
    std::string body = with_margin(snapshot_.text(body_), margin_inside(option_), "");
    body.erase(0, line_start(body, length(body) - length(trim_start(body))));
    edits_.push_back({body_, paragraph_break(margin_inside(option_), ending_) + jump_to(title)});

    const std::optional<bool> runs_on = runs_off_end("\n" + body, snapshot_.config);
    const std::optional<std::string> onward = runs_on.value_or(false) ? jump_onward() : "";
    if (!runs_on || !onward) {
      return std::nullopt;
    }
    const Script emptied(apply_edits(snapshot_.text(), edits_), snapshot_.config);
    const std::optional<TextEdit> scene = append_scene(emptied.snapshot(), as_plain_text(title),
                                                       onward->empty() ? body : body + ending_ + ending_ + *onward);
    if (!scene || !keeps_blocks(emptied.snapshot(), body)) {
      return std::nullopt;
    }
    edits_.push_back(insertion(snapshot_.size(), scene->text));
    // Speakers bind in the order of the text, which the move changes.
    if (Rehearsal(snapshot_, edits_, body_, Reach::script).adds_errors()) {
      return std::nullopt;
    }
    return Fix{"Move the option's body into a new scene, " + in_quotes(title), std::move(edits_)};
  }

 private:
  static std::string jump_to(std::string_view title) { return jump_text(as_plain_text(title), anchor_of(title)); }

  // The jump that takes play from the new scene to where it went after the list.
  std::optional<std::string> jump_onward() {
    const BlockTree script = block_tree(snapshot_);
    const std::vector<const BlockTree*> path = script.path_to(option_);
    const auto [next, is_outermost] = block_after(path);
    if (next == nullptr) {
      return std::string(end_jump);
    }
    const NodeRef block = next->node;
    if (is_bare_jump(block)) {
      return std::string(block.source());
    }
    if (block.is(Kind::heading) && index_.scenes().find(block.value()) == block.place() &&
        block.value().find_first_of("\t\n") == std::string_view::npos) {
      return jump_text(as_plain_text(collapse_spaces(heading_words(block))), block.value());
    }
    if (!is_outermost) {
      return std::nullopt;
    }
    const BlockTree* scene = nullptr;
    for (const BlockTree* earlier = script.children.data(); earlier != path[1]; ++earlier) {
      scene = earlier->node.is(Kind::heading) ? earlier : scene;
    }
    const std::string title =
        titles_.claim(scene != nullptr ? short_title(heading_words(scene->node)) + ", continued" : "After the choice");
    const std::string marks(scene != nullptr ? scene->node.variant<std::size_t>() : 1, '#');
    edits_.push_back(insertion(line_around(snapshot_, std::next(path[1])->range.begin).begin,
                               marks + ' ' + as_plain_text(title) + ending_ + ending_));
    return jump_to(title);
  }

  bool keeps_blocks(const Snapshot& emptied, const std::string& body) const {
    const Offset jump_end = body_.begin + length(edits_.front().text);
    const Script moved("\n" + body, snapshot_.config);
    return block_shape(emptied, {jump_end, emptied.size()}) == block_shape(snapshot_, {body_.end, snapshot_.size()}) &&
           block_shape(moved.snapshot(), {0, moved.snapshot().size()}) == block_shape(snapshot_, body_);
  }

  const Snapshot& snapshot_;
  ScriptIndex index_;
  NewTitles titles_{index_.scenes()};
  NodeRef option_;
  Range body_;
  std::string ending_;
  std::vector<TextEdit> edits_;
};

}  // namespace

std::optional<Fix> extract_scene(const Snapshot& snapshot, NodeRef option) {
  const std::optional<Offset> lead_end = end_of_lead(snapshot, option);
  // A heading would become a scene that jumps can reach, and a body that is one jump has nothing to move.
  const auto is_worth_moving = [&](NodeRef block) {
    return block.range().begin > *lead_end && plays(block) && !is_bare_jump(block);
  };
  if (!lead_end || std::ranges::count(option.descendants(), Kind::heading, &NodeRef::kind) > 0 ||
      std::ranges::none_of(option.children(), is_worth_moving)) {
    return std::nullopt;
  }
  return Extraction(snapshot, option, *lead_end).run();
}

}  // namespace dlg
