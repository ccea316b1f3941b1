#include "core/check/lints/speaker_lints.hpp"

#include "core/check/cast.hpp"
#include "core/check/lints/name_shapes.hpp"
#include "core/check/lints/speaker_label.hpp"
#include "core/check/lints/words.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

void lint_unread(NodeRef line, ChunkReport& report) {
  if (const std::optional<SpeakerLabel> label = find_speaker_label(line)) {
    const std::string_view written = slice(line.source(), label->range - line.range().begin);
    const std::string advice = "“" + excerpt(label->prefix()) + "” at the very start, and the rest after it.";
    report.add({Rule::unread_speaker, label->range, {excerpt(written), std::string(label->obstacle), advice}},
               label->is_evident, label->name);
  }
}

// `text` starts a wrapped line, perhaps after a condition. `is_first` if no speech stands before it.
void lint_wrapped(NodeRef line, NodeRef text, bool is_first, ChunkReport& report) {
  const Offset start = text.range().begin - line.range().begin;
  const std::string_view rest = trim_start(slice(line.source(), {start, line_end(line.source(), start)}));
  const std::optional<PrefixSyntax> prefix =
      rest.find(':') == std::string_view::npos ? std::nullopt : leading_prefix(rest);
  if (!prefix || (!prefix->name && !prefix->id)) {
    return;
  }
  const std::string_view written = trim_end(prefix->written);
  const std::string_view after = rest.substr(written.size());
  if (after.starts_with('/') || after.starts_with('\\') || after.starts_with(':')) {
    return;
  }
  const Range range = range_in(line.source(), written) + line.range().begin;
  const std::string_view name = prefix->name ? prefix->name->value : "";
  const std::optional<NodeRef> own = line.child(Kind::prefix);
  const bool is_spoken = own && names_speaker(*own);
  const bool is_evident = prefix->id || (looks_like_name(name) && (is_capitalized(name) || is_spoken || is_first));
  if (is_first && !own) {
    report.add(
        {Rule::unread_speaker, range, {excerpt(written), "a line break stands before it", "it on the line above."}},
        is_evident, name);
  } else {
    const std::string speaker = is_spoken ? excerpt(identity_in(*own).display()) : "the narrator";
    report.add({Rule::merged_speakers, range, {excerpt(written), speaker}}, is_evident, name);
  }
}

}  // namespace

void lint_speakers(NodeRef line, ChunkReport& report) {
  lint_unread(line, report);
  bool is_wrapped = false;
  bool is_first = true;
  for (const NodeRef part : speech_of(line)) {
    if (is_wrapped && part.is(Kind::text)) {
      lint_wrapped(line, part, is_first, report);
    }
    is_wrapped = part.is(Kind::line_break) || (is_wrapped && part.is(Kind::stray_condition));
    is_first = is_first && part.is(Kind::line_break);
  }
}

}  // namespace dlg
