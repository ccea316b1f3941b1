#include "core/lint/split_menu.hpp"

#include <algorithm>

#include "core/check/lints/words.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// More than this is a passage of its own.
constexpr StepId most_reply_lines = 3;

std::string label_words(NodeRef option) { return plain_text(label_of(option)); }

// A label, with no jump and nothing under it.
bool is_bare(NodeRef option) {
  const NodeRange blocks = option.children();
  const std::optional<NodeRef> line = first_line(option);
  return line && !line->child(Kind::jump) &&
         std::ranges::all_of(blocks, [&](NodeRef block) { return block == *line || block.is(Kind::guard); });
}

// A menu of one option is often a button that only turns the page.
bool turns_the_page(std::span<const NodeRef> menu) {
  std::string label = fold_case(label_words(menu.front()));
  std::erase_if(label, [](char c) { return std::string_view(" .!()[]>").find(c) != std::string_view::npos; });
  return menu.size() == 1 &&
         (label.empty() ||
          is_among(label, " … continue next more ok okay goon begin start weiter continuer continuar далее "));
}

bool reads_as_one_menu(std::span<const NodeRef> above, std::span<const NodeRef> below) {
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

std::vector<NodeRef> options_in(const Flow& flow, StepId menu) {
  std::vector<NodeRef> options;
  for (const StepId arm : flow.arms_of(menu)) {
    options.push_back(flow.steps[arm].node);
  }
  return options;
}

}  // namespace

void find_split_menus(const ScriptModel& script, std::vector<Diagnostic>& found) {
  const std::vector<Step>& steps = script.flow.steps;
  for (StepId above = 0; above < steps.size(); ++above) {
    if (steps[above].kind != StepKind::menu) {
      continue;
    }
    const StepId first = steps[above].end + 1;
    StepId end = first;
    while (end < steps.size() && end < first + most_reply_lines && steps[end].kind == StepKind::line) {
      ++end;
    }
    // The last option is its arm and one line.
    if (end == first || end == steps.size() || steps[end].kind != StepKind::menu || steps[first - 3].fork != above) {
      continue;
    }
    const std::vector<NodeRef> options = options_in(script.flow, above);
    const std::vector<NodeRef> more = options_in(script.flow, end);
    const auto is_level = [&](NodeRef block) {
      return depth_of(script.text, block) == depth_of(script.text, options.back());
    };
    const NodeRef reply = steps[first].node;
    const NodeRef last = steps[end - 1].node;
    if (reads_as_one_menu(options, more) && is_level(reply) && is_level(last) && is_level(more.front())) {
      found.push_back(
          {Rule::split_menu, {reply.range().begin, last.range().end}, {excerpt(label_words(options.back()))}});
      found.back().related = Related{options.back().range(), "The option above it"};
    }
  }
}

}  // namespace dlg
