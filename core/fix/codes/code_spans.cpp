#include <algorithm>

#include "core/check/code_advice.hpp"
#include "core/fix/codes/codes.hpp"
#include "core/fix/weights.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

std::size_t visible_characters(std::string_view text) {
  return count_columns(text, Encoding::utf32) - std::ranges::count_if(text, is_blank);
}

void offer_code(FixSite& site, const std::string& code, std::string_view purpose,
                Certainty certainty = Certainty::likely) {
  site.offer("Write " + excerpt(code_span(code)) + std::string(purpose), {{site.range, code_span(code)}}, certainty);
}

void offer_as_words(FixSite& site, std::string_view words) {
  site.offer("Remove the backticks", {{site.range, as_plain_text(trim(words))}});
}

// A bare name, or one in the braces or after the dollar sign of another language.
void offer_uses_of_name(FixSite& site, std::string_view code) {
  const std::size_t begin = std::min(code.find_first_not_of("{$ "), code.size());
  const std::string name(code.substr(begin, code.find_last_not_of("} ") + 1 - begin));
  if (!is_identifier(name) || read_keyword(name) || site.context.wants_only_certain) {
    return;
  }
  const Digest digest = digest_of(site.snapshot, Encoding::utf8);
  const Digest::Name* key = digest.find({SymbolKind::key, name});
  const bool is_command = digest.find({SymbolKind::command, name}) != nullptr;
  const std::optional<NodeRef> line = site.find(Kind::line);
  const bool is_alone = line && line->range() == site.range;
  const bool leads = line && line->range().begin == site.range.begin;

  struct Use {
    int likelihood = 0;
    std::string code;
    std::string_view purpose;
  };
  const bool is_value = name != trim(code) || (key != nullptr && key->uses > key->conditions);
  std::vector<Use> uses{{is_command ? 3
                         : is_alone ? 2
                                    : 1,
                         name + "()", " to run a command"},
                        {is_value ? 3
                         : leads  ? 0
                                  : 2,
                         '"' + name + '"', " to show a value"},
                        {key != nullptr && key->conditions > 0 ? 3
                         : leads                               ? 2
                                                               : 0,
                         name + '?', " to ask a condition"}};
  std::ranges::stable_sort(uses, std::greater(), &Use::likelihood);
  for (const Use& use : uses) {
    offer_code(site, use.code, use.purpose);
  }
}

void offer_as_weight(FixSite& site, std::string_view number) {
  const std::optional<NodeRef> option = site.find(Kind::option);
  if (option && !option->child(Kind::weight) && first_line(*option) == site.find(Kind::line)) {
    site.offer("Move the weight to the start of the option",
               {set_weight(site.snapshot, OptionHead(*option), number), removal(site.snapshot, site.range)});
  }
}

}  // namespace

void fix_unknown_code(FixSite& site) {
  const NodeRef span = site.node(Kind::unknown_code);
  offer_marker(site, span);
  if (const std::optional<std::string> call = mended_call(span.value())) {
    // Other quotes or stray spaces leave no doubt. Quotes that were never there may mean it was no call.
    offer_code(site, *call, "", certain_if(visible_characters(*call) <= visible_characters(span.value())));
  }
  if (const std::optional<WeightSyntax> weight = read_weight(span.value())) {
    offer_as_weight(site, weight->value);
  }
  offer_uses_of_name(site, span.value());
  offer_as_words(site, span.value());
}

void fix_command_in_label(FixSite& site) {
  const NodeRef holder = *std::ranges::find_if(
      site.path, [](NodeRef node) { return node.is(Kind::jump) || node.is(Kind::link) || node.is(Kind::image); });
  Offset before = holder.range().begin;
  // After a condition that opens the line, the command is guarded along with the jump.
  if (const auto line = site.find(Kind::line); holder.is(Kind::jump) && line->range().begin == before) {
    before = holder.child(Kind::arrow)->range().begin;
  }
  const TextEdit taken_out = removal(site.snapshot, site.range);
  site.offer("Move the command out of the brackets",
             {insertion(before, site.snapshot.text(site.range) + " "), taken_out});
  site.offer("Remove the command", {taken_out});
}

void fix_stray_condition(FixSite& site) {
  const NodeRef condition = site.node(Kind::stray_condition);
  const std::string moved = std::string(condition.source()) + " ";
  const TextEdit taken_out = removal(site.snapshot, site.range);
  const std::optional<NodeRef> line = site.find(Kind::line);
  if (line && line->range() == site.range) {
    site.offer("Start an if block with it", {insertion(site.range.begin, "`if` ")});
    const Offset size = site.snapshot.size();
    if (const ChunkRef next = *site.snapshot.chunks.at_offset(std::min(line->owner().range().end, size));
        site.path.front() == *line && next.offset > site.range.end && !next.blocks().empty() &&
        next.node(0).is(Kind::line)) {
      site.offer("Make it guard the next line", {{{site.range.end, next.node(0).range().begin}, " "}});
    }
    site.offer("Remove the condition", {block_removal(site.snapshot, site.range)});
  } else {
    if (line) {
      const std::optional<NodeRef> jump = line->child(Kind::jump);
      if (const std::optional<NodeRef> arrow = jump ? jump : line->child(Kind::arrow)) {
        site.offer("Move the condition before the =>", {insertion(arrow->range().begin, moved), taken_out});
      }
      site.offer("Move the condition to the start of the line", {insertion(line->range().begin, moved), taken_out});
    }
    site.offer("Remove the condition", {taken_out});
  }
  offer_as_words(site, std::string(condition.value()) + '?');
}

}  // namespace dlg
