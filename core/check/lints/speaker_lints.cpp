#include "core/check/lints/speaker_lints.hpp"

#include "core/check/lints/name_shapes.hpp"
#include "core/check/lints/speaker_label.hpp"
#include "core/check/lints/words.hpp"
#include "core/config/cast.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

void lint_unread(NodeRef line, NodeRef first, ChunkReport& report) {
  if (const std::optional<SpeakerLabel> label = find_speaker_label(line, first)) {
    const std::string_view written = slice(line.source(), label->range - line.range().begin);
    const std::string advice = in_quotes(label->prefix()) + " at the very start, and the rest after it.";
    report.add_about_speaker(
        {label->name,
         {Rule::unread_speaker, label->range, {excerpt(written), std::string(label->obstacle), advice}},
         label->weight},
        label->is_evident);
  }
}

void lint_accidental(NodeRef line, NodeRef prefix, const CompilerSettings& settings, ChunkReport& report) {
  const NodeRef name = *prefix.children().begin();
  if (prefix.node().descendants > 1 || !name.is(Kind::speaker_name) || name.source() != name.value()) {
    return;
  }
  const std::string_view said = line.source().substr(prefix.range().end - line.range().begin);
  const bool is_path = said.starts_with("//") || (said.size() > 1 && said[0] == '\\' && is_ascii_letter(said[1]));
  const bool is_address = is_path && prefix.source().ends_with(':');
  // Beside a cast, a stranger whose line goes on in small letters is likelier to be the start of a sentence.
  const bool is_doubtful =
      !settings.speakers.empty() && (is_caption(name.value()) || (is_capitalized(name.value()) && starts_small(said)));
  const std::string written(name.value());
  if ((is_address || is_doubtful) && settings.cast->binding({written}, Cast::in_settings).member == nullptr) {
    report.add_about_speaker({written,
                              {Rule::accidental_speaker,
                               range_in(prefix.source(), trim_end(prefix.source())) + prefix.range().begin,
                               {excerpt(written), is_address ? "" : ", or add the speaker to dialogue.toml"}}},
                             is_address || is_caption(written));
  }
}

// A prefix that would be read as one at the start of a paragraph.
std::optional<SpeakerLabel> sound_prefix(NodeRef line, NodeRef text) {
  const Offset start = text.range().begin - line.range().begin;
  const std::string_view rest = trim_start(slice(line.source(), {start, line_end(line.source(), start)}));
  const std::optional<PrefixSyntax> prefix = text.is(Kind::text) ? leading_prefix(rest) : std::nullopt;
  if (!prefix || (!prefix->name && !prefix->id)) {
    return std::nullopt;
  }
  const std::string_view written = trim_end(prefix->written);
  const std::string_view name = prefix->name ? prefix->name->value : "";
  // As in an address or a path.
  const bool is_in_a_token = rest.substr(written.size(), 1).find_first_of("/\\:") == 0;
  return SpeakerLabel{.range = range_in(line.source(), written) + line.range().begin,
                      .name = std::string(name),
                      .is_evident = !is_in_a_token && (prefix->id || looks_like_name(name)),
                      .weight = is_in_a_token ? 0 : weight_as_name(name, rest.substr(prefix->written.size()))};
}

bool stops_in_mid_sentence(std::string_view text) {
  text = trim_end(text);
  const char32_t last = text.empty() ? 0 : last_character(text).code;
  return is_lower(last) || last == ',';
}

// `start` follows the break `gap`, perhaps after a condition.
void lint_wrapped(NodeRef line, NodeRef gap, NodeRef start, ChunkReport& report) {
  std::optional<SpeakerLabel> label = sound_prefix(line, start);
  const bool is_sound = label.has_value();
  if (!is_sound) {
    label = find_speaker_label(line, start);
  }
  if (!label) {
    return;
  }
  const std::string written = excerpt(slice(line.source(), label->range - line.range().begin));
  const std::optional<NodeRef> own = line.child(Kind::prefix);
  if (!own && gap == *speech_of(line).begin()) {
    report.add_about_speaker(
        {label->name,
         {Rule::unread_speaker, label->range, {written, "a line break stands before it", "it on the line above."}},
         label->weight},
        label->is_evident);
    return;
  }
  const bool is_spoken = own && names_speaker(*own);
  const bool may_be_prose =
      (!is_spoken && !label->name.empty() && !is_capitalized(label->name)) ||
      (!is_sound && stops_in_mid_sentence(line.source().substr(0, gap.range().begin - line.range().begin)));
  const std::string speaker = is_spoken ? excerpt(identity_in(*own).display()) : "the narrator";
  report.add_about_speaker(
      {label->name, {Rule::merged_speakers, label->range, {written, speaker}}, may_be_prose ? 0 : label->weight},
      label->is_evident && !may_be_prose);
}

}  // namespace

void lint_opening(NodeRef line, const CompilerSettings& settings, ChunkReport& report) {
  if (const std::optional<NodeRef> prefix = line.child(Kind::prefix)) {
    lint_accidental(line, *prefix, settings, report);
  } else if (const NodeRange speech = speech_of(line); !speech.empty()) {
    lint_unread(line, *speech.begin(), report);
  }
}

void lint_wrapped_speakers(NodeRef line, ChunkReport& report) {
  std::optional<NodeRef> gap;
  for (const NodeRef part : speech_of(line)) {
    if (part.is(Kind::line_break)) {
      gap = part;
    } else if (gap && !part.is(Kind::stray_condition)) {
      lint_wrapped(line, *gap, part, report);
      gap.reset();
    }
  }
}

}  // namespace dlg
