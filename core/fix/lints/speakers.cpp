#include <algorithm>
#include <map>

#include "core/check/lints/speaker_label.hpp"
#include "core/check/lints/words.hpp"
#include "core/fix/lints/lints.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/looks.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

bool is_known(const FixContext& context, std::string_view name) {
  return context.index.names().is_known(name, context.index.speakers().cast());
}

// Whether the compiler would take this prefix without an error, were it read as one at `line`.
bool would_bind(const FixContext& context, std::string_view written, NodeRef line) {
  const std::optional<PrefixSyntax> prefix = leading_prefix(written);
  if (!prefix) {
    return false;
  }
  const SpeakerTable& speakers = context.index.speakers();
  const Identity identity{prefix->name ? std::optional<std::string>(prefix->name->value) : std::nullopt,
                          prefix->id ? std::string(prefix->id->value) : ""};
  const Cast::Binding binding = speakers.cast().binding(identity, script_end);
  if (binding.conflict || speakers.cast().binding(identity, line.place()).conflict ||
      (!identity.name && binding.member == nullptr)) {
    return false;
  }
  // A name that speaks alone this early could no longer be joined to an id that has spoken too.
  if (const Cast::Member* member = binding.member; member != nullptr && identity.id.empty() &&
                                                   line.place() < member->named_at &&
                                                   member->identified_at < member->named_at) {
    return false;
  }
  const bool claims_default = std::ranges::any_of(prefix->tags, &TagSyntax::reserved);
  return !claims_default || !speakers.default_speaker() || speakers.default_speaker()->name == identity.name;
}

std::optional<NodeRef> break_before(NodeRef line, Offset offset) {
  std::optional<NodeRef> found;
  for (const NodeRef part : line.children()) {
    found = part.is(Kind::line_break) && part.range().end <= offset ? part : found;
  }
  return found;
}

Fix label_fix(const FixContext& context, NodeRef line, SpeakerLabel label) {
  const Snapshot& snapshot = context.snapshot;
  if (!is_known(context, label.name)) {
    label.name = context.index.names().usual_spelling(label.name, context.index.speakers().cast()).value_or(label.name);
  }
  const Range whole{label.commands.empty() ? label.range.begin : label.commands.begin,
                    std::min(with_blanks(snapshot, label.range).end, line.range().end)};
  std::string text = label.prefix();
  for (const std::string& moved : {snapshot.text(label.commands), label.aside}) {
    text += moved.empty() ? "" : " " + moved;
  }
  // Blanks at the end of a line may be a hard break.
  const bool ends_line = with_blanks(snapshot, label.range).end == line_around(snapshot, label.range.end).end;
  const TextEdit edit =
      ends_line ? TextEdit{{whole.begin, label.range.end}, text} : TextEdit{whole, text + " " + label.open_emphasis};
  const bool is_certain =
      is_known(context, label.name) && label.is_evident && label.aside.empty() && label.tail.empty();
  return {.title = "Write " + in_quotes(text), .edits = {edit}, .is_certain = is_certain};
}

// Completes a fix that replaces the line break before a speaker, by mending the prefix too if it needs that.
std::optional<Fix> wrapped_fix(const FixContext& context, NodeRef line, Range speaker, Fix fix) {
  const std::string written = context.snapshot.text(speaker);
  const auto starts_wrapped_line = [&](NodeRef part) {
    return part.range().begin >= fix.edits[0].range.end && !part.is(Kind::stray_condition);
  };
  const NodeRange parts = line.children();
  const NodeRef start = *std::ranges::find_if(parts, starts_wrapped_line);
  if (start.is(Kind::text) && start.range().contains(speaker.begin) && leading_prefix(written)) {
    return would_bind(context, written, line) ? std::optional(std::move(fix)) : std::nullopt;
  }
  const std::optional<SpeakerLabel> label = find_speaker_label(line, start);
  if (!label || !would_bind(context, label->prefix(), line)) {
    return std::nullopt;
  }
  fix.edits.push_back(label_fix(context, line, *label).edits[0]);
  fix.is_certain = false;
  return fix;
}

}  // namespace

void fix_merged_speakers(FixSite& site) {
  const Snapshot& snapshot = site.snapshot;
  const std::optional<NodeRef> line = site.find(Kind::line);
  const std::optional<NodeRef> gap = line ? break_before(*line, site.range.begin) : std::nullopt;
  if (!gap) {
    return;
  }
  const std::string written = snapshot.text(site.range);
  const std::optional<PrefixSyntax> prefix = leading_prefix(written);
  // A condition on the line may have been meant for both speakers.
  const bool is_certain = prefix && prefix->name && is_known(site.context, prefix->name->value) &&
                          is_plain_speech(written) &&
                          ends_sentence(snapshot.text({line->range().begin, gap->range().begin})) &&
                          line->child(Kind::prefix) && !line->child(Kind::guard);
  site.add(wrapped_fix(site.context, *line, site.range,
                       {.title = "Put a blank line before " + in_quotes(written),
                        .edits = {{gap->range(), paragraph_break(snapshot, gap->range().begin)}},
                        .is_certain = is_certain}));
}

void fix_unread_speaker(FixSite& site) {
  const std::optional<NodeRef> line = site.find(Kind::line);
  if (!line || speech_of(*line).empty()) {
    return;
  }
  if (const std::optional<NodeRef> gap = break_before(*line, site.range.begin)) {
    const Range joint{with_blanks(site.snapshot, gap->range()).begin, gap->range().end};
    site.add(
        wrapped_fix(site.context, *line, site.range, {.title = "Join it to the line above", .edits = {{joint, " "}}}));
    return;
  }
  const std::optional<SpeakerLabel> label = find_speaker_label(*line, *speech_of(*line).begin());
  if (label && would_bind(site.context, label->prefix(), *line)) {
    site.add(label_fix(site.context, *line, *label));
  }
  if (const std::size_t colon = site.snapshot.text(site.range).rfind(':'); colon != std::string::npos) {
    const Offset at = site.range.begin + colon;
    site.add(Fix{.title = "Keep it as narration, by escaping the colon", .edits = {insertion(at, "\\")}});
  }
}

void fix_accidental_speaker(FixSite& site) {
  site.add(Fix{.title = "Keep it in the text, by escaping the colon", .edits = {insertion(site.range.end - 1, "\\")}});
}

void fix_similar_speaker(FixSite& site) {
  const std::optional<NodeRef> name = site.find(Kind::speaker_name);
  const std::map<std::string, std::string>& slips = site.context.index.names().slips();
  const auto slip = name ? slips.find(std::string(name->value())) : slips.end();
  const std::optional<std::string> meant = slip != slips.end() ? written_name(slip->second) : std::nullopt;
  if (!meant || !would_bind(site.context, *meant + ":", *name)) {
    return;
  }
  site.add(Fix{.title = "Change to " + excerpt(*meant),
               .edits = {{site.range, *meant}},
               .is_certain = look_of(slip->first) == look_of(slip->second)});
  // Renaming is the tool for more.
  constexpr std::size_t most_at_once = 100;
  const Places& uses = site.context.index.speakers().bare_names().at(slip->first);
  if (uses.size() > 1 && uses.size() <= most_at_once) {
    Fix everywhere{.title = "Change every " + excerpt(slip->first) + " to " + excerpt(*meant)};
    for (const Place use : uses) {
      everywhere.edits.push_back({site.snapshot.chunks.node(use).child(Kind::speaker_name)->range(), *meant});
    }
    site.add(std::move(everywhere));
  }
}

}  // namespace dlg
