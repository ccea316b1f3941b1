#include <algorithm>
#include <array>

#include "core/check/codes/code_advice.hpp"
#include "core/fix/codes/codes.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/settings_change.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/fix/writing/weights.hpp"
#include "core/game/game.hpp"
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
void offer_uses_of_name(FixSite& site, std::string_view code, bool has_mark_outside) {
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
  const bool is_value = name != trim(code) || (key != nullptr && key->uses > key->conditions);
  const bool is_condition = key != nullptr && key->conditions > 0;

  struct Use {
    std::string code;
    std::string_view purpose;
    // The script uses the name so elsewhere, or the way it is written says so.
    bool is_known = false;
    // How well its place in the line suits it.
    int fit = 0;
  };
  std::array uses{Use{name + "()", " to run a command", is_command, is_alone ? 2 : 1},
                  Use{'"' + name + '"', " to show a value", is_value, leads ? 0 : 2},
                  Use{name + '?', " to ask a condition", is_condition, leads ? 2 : 0}};
  std::ranges::stable_sort(uses, std::greater(), [](const Use& use) { return use.is_known ? 3 : use.fit; });
  for (const Use& use : uses) {
    if (!has_mark_outside || use.code.starts_with('"')) {
      offer_code(site, use.code, use.purpose);
    }
  }
}

void offer_as_weight(FixSite& site, std::string_view number) {
  const std::optional<NodeRef> option = site.find(Kind::option);
  if (option && !option->child(Kind::weight) && first_line(*option) == site.find(Kind::line)) {
    site.offer("Move the weight to the start of the option",
               {set_weight(site.snapshot, OptionHead(*option), number), removal(site.snapshot, site.range)});
  }
}

void offer_for_lone_condition(FixSite& site, NodeRef line) {
  site.offer("Start an if block with it", {insertion(site.range.begin, "`if` ")});
  const ChunkRef next = *site.snapshot.chunks.at_offset(line.owner().range().end);
  if (site.path.front() == line && next.offset > site.range.end && !next.blocks().empty() &&
      next.node(0).is(Kind::line)) {
    site.offer("Make it guard the next line", {{{site.range.end, next.node(0).range().begin}, " "}});
  }
  site.offer("Remove the condition", {block_removal(site.snapshot, site.range)});
}

void offer_moving_condition(FixSite& site, NodeRef line) {
  const std::string moved = site.snapshot.text(site.range) + " ";
  const TextEdit taken_out = removal(site.snapshot, site.range);
  const std::optional<NodeRef> jump = line.child(Kind::jump);
  if (const std::optional<NodeRef> arrow = jump ? jump : line.child(Kind::arrow)) {
    site.offer("Move the condition before the =>", {insertion(arrow->range().begin, moved), taken_out});
  }
  site.offer("Move the condition to the start of the line", {insertion(line.range().begin, moved), taken_out});
}

void offer_block_for_first_condition(FixSite& site, NodeRef line) {
  const Snapshot& snapshot = site.snapshot;
  const NodeRef guard = *line.child(Kind::guard);
  const Offset begin = line.range().begin;
  if (line.has(Flag::attached) || !is_margin(snapshot, {line_around(snapshot, begin).begin, begin})) {
    return;
  }
  const std::string outside = margin_at(snapshot, begin);
  const std::string inside = outside + "> ";
  std::vector<TextEdit> edits{
      insertion(begin, "> `if` "),
      {{guard.range().end, site.range.begin}, paragraph_break(inside, line_ending(snapshot, begin))}};
  if (const Range rest{start_of_next_line(snapshot, site.range.end), line.range().end}; rest.begin < rest.end) {
    edits.push_back({rest, with_margin(snapshot.text(rest), outside, inside)});
  }
  site.offer("Ask both: put the line in an if block", std::move(edits));
}

// The finding's line's own condition or, where the finding is about a list, those of its options.
std::vector<NodeRef> guards_asked_together(const FixSite& site) {
  const bool is_about_line = site.diagnostic.details.at(1) == "line";
  std::vector<NodeRef> guards;
  for (const NodeRef guarded :
       is_about_line ? std::vector{site.node(Kind::line)} : options_of(site.snapshot, site.node(Kind::list))) {
    if (const std::optional<NodeRef> guard = guarded.child(Kind::guard)) {
      guards.push_back(*guard);
    }
  }
  return guards;
}

// Describes `name` as the test that a described number or text is there at all.
std::optional<FileChange> describe_having(const FixContext& context, const std::string& name, const std::string& key) {
  const std::optional<Sort> sort = context.snapshot.config.editor->game->sort_of(key);
  std::optional<SettingsChange> change = sort ? SettingsChange::begin(context) : std::nullopt;
  if (!change) {
    return std::nullopt;
  }
  change->editor.add_key(name, key + (sort == Sort::whole ? " > 0" : " != ''"));
  return change->finish();
}

}  // namespace

std::optional<SpanPlace> span_place(const FixSite& site) {
  const auto line = std::ranges::find(site.path, Kind::line, &NodeRef::kind);
  if (line == site.path.end()) {
    return std::nullopt;
  }
  return SpanPlace{*line, line == site.path.begin() ? std::nullopt : std::optional(*std::prev(line))};
}

void fix_unknown_code(FixSite& site) {
  const NodeRef span = site.node(Kind::unknown_code);
  if (offer_marker(site, span)) {
    offer_as_words(site, span.value());
    return;
  }
  const std::optional<SpanPlace> place = span_place(site);
  const std::optional<MarkedCode> marked = place ? with_its_mark(span, *place) : std::nullopt;
  const bool leads_option = place && place->is_in(Kind::option) && first_line(*place->parent) == place->line &&
                            site.range.begin == place->line.range().begin;
  if (!(leads_option && offer_mended_weight(site, *place->parent)) && marked) {
    site.offer("Write " + excerpt(code_span(marked->code)), {{marked->range, code_span(marked->code)}});
  }
  if (const std::optional<std::string> call = mended_call(span.value())) {
    // Other quotes or stray spaces leave no doubt. Quotes that were never there may mean it was no call.
    offer_code(site, *call, "", certain_if(visible_characters(*call) <= visible_characters(span.value())));
  }
  if (const std::optional<WeightSyntax> weight = read_weight(span.value())) {
    offer_as_weight(site, weight->value);
  }
  offer_uses_of_name(site, span.value(), marked.has_value());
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
  const NodeRef span = site.node(Kind::stray_condition);
  const std::optional<NodeRef> line = site.find(Kind::line);
  if (offer_marker(site, span)) {
    return;
  }
  if (line && line->range() == site.range) {
    offer_for_lone_condition(site, *line);
  } else {
    if (line && is_second_condition(span, *line)) {
      offer_block_for_first_condition(site, *line);
    }
    if (line) {
      offer_moving_condition(site, *line);
    }
    site.offer("Remove the condition", {removal(site.snapshot, site.range)});
  }
  offer_as_words(site, std::string(span.value()) + '?');
}

// A condition on a value nearly always asks whether there is any, so the conditions get the new key.
void fix_key_in_two_roles(FixSite& site) {
  const auto use = std::ranges::find_if(site.path, [&](NodeRef node) {
    return node.range() == site.range && (node.is(Kind::guard) || node.is(Kind::weight) || node.is(Kind::query));
  });
  if (use == site.path.end()) {
    return;
  }
  const std::string key(use->value());
  const Game& game = *site.snapshot.config.editor->game;
  if (!is_rule_word(key) || game.sort_of(key) == Sort::truth) {
    return;
  }
  const std::size_t last_part = key.rfind('.') + 1;
  const std::string name = key.substr(0, last_part) + "Has" + capitalized(key.substr(last_part));
  if (game.written().has_key(name) && game.sort_of(name) != Sort::truth) {
    return;
  }
  Fix fix{.title = "Ask " + excerpt(condition_span(name)) + " as the condition; the game must provide it"};
  for (const NodeRef guard : guards_asked_together(site)) {
    if (guard.value() == key) {
      fix.edits.push_back({guard.range(), condition_span(name)});
    }
  }
  if (std::optional<FileChange> description = describe_having(site.context, name, key)) {
    fix.other_files.push_back(std::move(*description));
  }
  site.offer(std::move(fix));
}

}  // namespace dlg
