#include "core/check/codes/block_rules.hpp"

#include <array>
#include <optional>

#include "core/check/codes/line_rules.hpp"
#include "core/check/codes/list_rules.hpp"
#include "core/config/compiler_settings.hpp"
#include "core/syntax/grammar.hpp"

namespace dlg {
namespace {

constexpr int deepest_comfortable_list = 3;

void check_ignored(NodeRef node, ChunkReport& report) {
  // In the order of Unmodeled.
  constexpr std::array<std::string_view, 7> names{"code block", "rule",     "table",   "link definition",
                                                  "HTML",       "autolink", "Markdown"};
  if (!node.has(Flag::continued)) {
    report.add(
        Rule::ignored_markdown, node.range(),
        {std::string(names.at(node.variant<std::size_t>())), std::string(setting_name(node.variant<Unmodeled>()))});
  }
}

void check_weight(NodeRef weight, ChunkReport& report) {
  if (weight.variant<WeightKind>() == WeightKind::invalid) {
    const std::optional<double> number = read_number(weight.value());
    const char* fault = "no finite number";
    if (number) {
      fault = *number < 0 ? "negative" : "too large";
    }
    report.add(Rule::invalid_weight, weight.range(), {excerpt(weight.value()), fault});
  }
}

void check_heading(NodeRef heading, int lists_around, ChunkReport& report) {
  if (!heading.has(Flag::scene)) {
    report.add(Rule::nested_heading, heading.range(), {lists_around > 0 ? "an option" : "an if block"});
  } else if (heading.value().empty()) {
    report.add(Rule::empty_anchor, heading.range());
  }
  check_heading_speech(heading, report);
}

void check_marker(NodeRef marker, QuoteState before, ChunkReport& report) {
  const auto branch = marker.variant<Branch>();
  const std::string keyword(keyword_of(branch));
  const Range range = marker.child(Kind::keyword)->range();
  if (before == QuoteState::undecided && branch != Branch::if_) {
    report.add(Rule::branch_without_if, range, {keyword});
  } else if (before != QuoteState::undecided && branch == Branch::if_) {
    report.add(Rule::branch_out_of_order, range,
               {"This quote already has its `if`, and one if block cannot start twice.",
                "Write `elseif`, or start a new block after a blank line that has no >."});
  } else if (before == QuoteState::after_else) {
    report.add(
        Rule::branch_out_of_order, range,
        {"This `" + keyword + "` comes after `else`, which takes every case that is left, so it could never play.",
         "Keep one `else`, as the last branch."});
  }

  const std::optional<NodeRef> guard = marker.child(Kind::guard);
  if (branch == Branch::else_ && guard) {
    report.add(Rule::else_with_condition, guard->range(), {excerpt(guard->value())});
  } else if (branch != Branch::else_ && !guard) {
    report.add(Rule::missing_condition, range, {keyword});
  }
}

void check_inner_list(NodeRef list, int lists_around, ChunkReport& report) {
  const Choice choice({list.children().begin(), list.children().end()});
  report.add(check_list(choice));
  if (lists_around == deepest_comfortable_list) {
    report.add(Rule::deep_choices, underline(Rule::deep_choices, choice.options.front().option));
  }
}

void check_all(NodeRange blocks, std::optional<NodeRef> parent, QuoteState state, int lists_around,
               ChunkReport& report) {
  for (const NodeRef block : blocks) {
    switch (block.kind()) {
      case Kind::quote:
        check_all(block.children(), block, block.variant<QuoteState>(), lists_around, report);
        break;
      case Kind::list:
        // An outer list may span chunks, and is the script index's to check.
        if (lists_around > 0) {
          check_inner_list(block, lists_around, report);
        }
        check_all(block.children(), block, state, lists_around + 1, report);
        break;
      case Kind::option:
        check_all(block.children(), block, state, lists_around, report);
        break;
      case Kind::marker:
        check_marker(block, state, report);
        state = after_marker(state, block.variant<Branch>());
        break;
      case Kind::weight:
        check_weight(block, report);
        break;
      case Kind::heading:
        check_heading(block, lists_around, report);
        break;
      case Kind::line:
        check_line(block, parent, report);
        break;
      case Kind::ignored:
        check_ignored(block, report);
        break;
      default:
        break;
    }
  }
}

}  // namespace

void check_blocks(ChunkRef chunk, ChunkReport& report) {
  check_all(chunk.blocks(), std::nullopt, QuoteState::wrapper, 0, report);
}

}  // namespace dlg
