#include "core/check/lints/list_lints.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/check/lints/words.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/lines.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

using Heads = std::span<const OptionHead>;

void lint_backticks(const Choice& choice, std::vector<Finding>& findings) {
  const auto is_bare = [](const OptionHead& head) { return head.option.has(Flag::bare_percent); };
  const auto is_quoted = [](const OptionHead& head) { return head.option.has(Flag::quoted_percent); };
  if ((choice.options.size() > 1 && std::ranges::all_of(choice.options, is_bare)) ||
      std::ranges::any_of(choice.options, is_quoted)) {
    findings.push_back({Rule::weight_without_backticks, choice.options.front().option.place()});
  }
}

bool is_written_auto(const OptionHead& head) {
  return head.weight && head.weight->variant<WeightKind>() == WeightKind::automatic;
}

// An auto has its best chance when no condition but its own holds, and every dynamic weight is 0.
void lint_autos(const Choice& choice, std::vector<Finding>& findings) {
  if (std::ranges::none_of(choice.options, is_written_auto)) {
    return;
  }
  double always = 0;
  std::map<std::string_view, double> by_condition;
  for (const OptionHead& head : choice.options) {
    if (head.kind() == WeightKind::number) {
      (head.guard ? by_condition[head.guard->value()] : always) += *head.stake().weight;
    }
  }
  for (const OptionHead& head : choice.options) {
    const double taken = always + (head.guard && is_written_auto(head) ? by_condition[head.guard->value()] : 0);
    if (100 - taken <= negligible_weight && is_written_auto(head)) {
      findings.push_back({Rule::option_never_drawn, head.weight->place(), {format_number(taken)}});
    }
  }
}

// Whether these options could be meant as one draw.
bool adds_up(Heads heads) {
  double total = 0;
  bool is_open_ended = false;
  for (const OptionHead& head : heads) {
    total += head.stake().weight.value_or(0);
    is_open_ended = is_open_ended || head.kind() != WeightKind::number;
  }
  return is_open_ended ? total < 100 : std::abs(total - 100) <= 0.5;
}

bool could_stand_alone(Heads heads) {
  const auto is_tight = [](const OptionHead& head) {
    const auto starts_paragraph = [](NodeRef node) { return node.is(Kind::line) && !node.has(Flag::attached); };
    return head.weight && std::ranges::count_if(head.option.children(), starts_paragraph) <= 1;
  };
  const auto can_be_drawn = [](const OptionHead& head) { return head.stake().weight.value_or(1) >= negligible_weight; };
  return heads.size() > 1 && std::ranges::all_of(heads, is_tight) && std::ranges::any_of(heads, can_be_drawn);
}

// Blank lines part the options into groups, each of which must look like a draw of its own.
void lint_merged(const Choice& choice, std::vector<Finding>& findings) {
  const Heads all = choice.options;
  std::vector<Heads> groups;
  for (std::size_t first = 0, i = 0; i < all.size(); ++i) {
    const bool ends_group = i + 1 == all.size() ? !groups.empty() : all[i].option.has(Flag::spaced);
    if (ends_group) {
      groups.push_back(all.subspan(first, i + 1 - first));
      first = i + 1;
      if (!could_stand_alone(groups.back())) {
        return;
      }
    }
  }
  // Parts that only add up together are one draw, spaced for the eye.
  if (groups.empty() || (adds_up(all) && !std::ranges::all_of(groups, adds_up))) {
    return;
  }
  for (const Heads group : std::span(groups).subspan(1)) {
    findings.push_back({Rule::merged_lists, group.front().option.place()});
  }
}

// The line of an option that holds nothing else.
std::optional<NodeRef> only_line(NodeRef option) {
  const NodeRange blocks = option.children();
  const bool is_lone = !blocks.empty() && std::next(blocks.begin()) == blocks.end();
  return is_lone && (*blocks.begin()).is(Kind::line) ? std::optional(*blocks.begin()) : std::nullopt;
}

// Something that happens, as against something that a player would pick.
bool is_reply(NodeRef line) {
  const std::string words = plain_text(speech_of(line));
  const bool narrates =
      words.ends_with('.') && is_among(words.substr(0, words.find(' ')), " The A An He She They It You ");
  return line.child(Kind::prefix) || (*line.children().begin()).is(Kind::command) || narrates;
}

}  // namespace

std::optional<MistypedWeight> mistyped_weight_of(NodeRef option) {
  const Node* const end = &option.node() + 1 + option.node().descendants;
  const Node* line = &option.node() + 1;
  line += line != end && line->kind == Kind::guard ? 1 : 0;
  if (end - line < 2 || line->kind != Kind::line ||
      (line[1].kind != Kind::text && line[1].kind != Kind::unknown_code)) {
    return std::nullopt;
  }
  const NodeRef words(option.owner(), line);
  std::string_view rest = words.source();
  const auto take = [&](std::u32string_view marks) {
    const bool is_there = !rest.empty() && marks.find(first_character(rest).code) != std::u32string_view::npos;
    rest.remove_prefix(is_there ? first_character(rest).size : 0);
    return is_there;
  };
  constexpr std::u32string_view quotes = U"`'‘’´｀\"“”";
  const bool has_backtick = rest.starts_with('`');
  // In double quotes it may be speech, and counts only if every option has one.
  const bool is_speech = rest.starts_with('"') || rest.starts_with("“");
  const bool is_opened = take(quotes);
  std::string_view value = rest.substr(0, skip_bytes(rest, 0, "0123456789.,"));
  value = value.empty() && is_opened ? leading_identifier(rest) : value;
  rest.remove_prefix(value.size());
  bool is_closed = take(quotes);
  if (!value.empty()) {
    take(U" ");
  }
  // A number alone in backticks has lost its sign.
  if (!take(U"%％")) {
    const bool is_number =
        has_backtick && line[1].kind == Kind::unknown_code && read_number(NodeRef(option.owner(), line + 1).value());
    return is_number ? std::optional(MistypedWeight{NodeRef(option.owner(), line + 1).range(), value, true})
                     : std::nullopt;
  }
  is_closed = is_closed || take(quotes);
  // “50% of the loot”, “20% off” and “'100% sure'” are things that a player picks.
  const bool is_amount = rest.starts_with(" of ") || is_among(trim(rest.substr(0, 5)), " off off. off! off, ");
  if ((!rest.empty() && !is_space(first_character(rest).code)) ||
      (!is_closed && !has_backtick && (is_amount || is_opened))) {
    return std::nullopt;
  }
  return MistypedWeight{
      {words.range().begin, words.range().end - length(rest)}, value, (is_opened || is_closed) && !is_speech};
}

void mark_options(Chunk& chunk) {
  const std::string_view text = chunk.text();
  for (Node& node : chunk.nodes) {
    if (node.kind != Kind::option) {
      continue;
    }
    const Offset next = next_line(text, node.range.end);
    if (next < text.size() && is_empty_line(slice(text, {next, line_end(text, next)}))) {
      node.set(Flag::spaced);
    }
    const NodeRef option(ChunkRef{&chunk}, &node);
    // A code span that is no weight has an error of its own.
    if (const auto weight = mistyped_weight_of(option); weight && !first_line(option)->child(Kind::unknown_code)) {
      node.set(weight->is_quoted ? Flag::quoted_percent : Flag::bare_percent);
    }
  }
}

void lint_list(const Choice& choice, std::vector<Finding>& findings) {
  if (choice.is_random) {
    lint_autos(choice, findings);
    lint_merged(choice, findings);
  } else {
    lint_backticks(choice, findings);
  }
}

void lint_steps(NodeRef list, ChunkReport& report) {
  bool has_reply = false;
  bool has_jumped = false;
  for (const NodeRef option : list.children()) {
    const std::optional<NodeRef> line = only_line(option);
    if (!line || has_jumped) {
      return;
    }
    has_jumped = line->child(Kind::jump).has_value();
    if (has_jumped && !line->has(Flag::control)) {
      return;
    }
    has_reply = has_reply || (!has_jumped && is_reply(*line));
  }
  if (has_reply && has_jumped) {
    report.add(Rule::steps_as_menu, underline(Rule::steps_as_menu, *list.children().begin()));
  }
}

}  // namespace dlg
