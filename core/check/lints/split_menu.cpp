#include "core/check/lints/split_menu.hpp"

#include <algorithm>

#include "core/check/lints/words.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// More than this is a passage of its own.
constexpr StepId most_reply_lines = 3;

std::string label_words(const Arm& option) { return plain_text(label_of(option.node)); }

// A label, with no jump and nothing under it.
bool is_bare(const Arm& option) {
  const NodeRange blocks = option.node.children();
  const std::optional<NodeRef> line = first_line(option.node);
  return line && !line->child(Kind::jump) &&
         std::ranges::all_of(blocks, [&](NodeRef block) { return block == *line || block.is(Kind::guard); });
}

// A menu of one option is often a button that only turns the page.
bool turns_the_page(std::span<const Arm> menu) {
  std::string label = fold_case(label_words(menu.front()));
  std::erase_if(label, [](char c) { return std::string_view(" .!()[]>").find(c) != std::string_view::npos; });
  return menu.size() == 1 &&
         (label.empty() ||
          is_among(label, " … continue next more ok okay goon begin start weiter continuer continuar далее "));
}

bool reads_as_one_menu(std::span<const Arm> above, std::span<const Arm> below) {
  if ((above.size() > 1 && below.size() > 1) || !is_bare(above.back()) || turns_the_page(above) ||
      turns_the_page(below)) {
    return false;
  }
  // Where no option has a reply of its own, what follows them answers them all.
  return above.size() == 1 ? label_words(above.back()) != label_words(below.front())
                           : !std::ranges::all_of(above, is_bare);
}

// How many quotes and options stand around a block.
std::ptrdiff_t depth_of(const Snapshot& snapshot, NodeRef block) {
  return std::ranges::count_if(snapshot.path_at(block.range().begin), [&](NodeRef node) {
    return node != block && (node.is(Kind::quote) || node.is(Kind::option));
  });
}

}  // namespace

void find_split_menus(const Flow& flow, std::vector<Diagnostic>& found) {
  for (const Step& above : flow.steps) {
    if (above.kind != StepKind::menu) {
      continue;
    }
    const std::span<const Arm> options = flow.arms_of(above);
    const StepId first = options.back().target + 1;
    StepId end = first;
    while (above.next == first && end <= first + most_reply_lines && flow.steps[end].kind == StepKind::line &&
           flow.steps[end].next == end + 1) {
      ++end;
    }
    if (end == first || end > first + most_reply_lines || flow.steps[end].kind != StepKind::menu) {
      continue;
    }
    const std::span<const Arm> more = flow.arms_of(flow.steps[end]);
    const auto is_level = [&](NodeRef block) {
      return depth_of(flow.snapshot, block) == depth_of(flow.snapshot, options.back().node);
    };
    const NodeRef reply = flow.steps[first].node;
    const NodeRef last = flow.steps[end - 1].node;
    if (reads_as_one_menu(options, more) && is_level(reply) && is_level(last) && is_level(more.front().node)) {
      found.push_back(
          {Rule::split_menu, {reply.range().begin, last.range().end}, {excerpt(label_words(options.back()))}});
      found.back().related = Related{options.back().node.range(), "The option above it"};
    }
  }
}

}  // namespace dlg
