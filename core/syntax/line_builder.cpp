#include "core/syntax/line_builder.hpp"

#include <algorithm>

#include "core/syntax/reading.hpp"
#include "core/syntax/speech_builder.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// A leading condition is not the line's if nothing follows it, or an arrow does.
bool could_be_guarded(Runs after) {
  if (!after.empty() && after.front().is_text() && trim_start(after.front().value).empty()) {
    after = after.subspan(1);
  }
  return !after.empty() &&
         !(after.front().kind == markdown::Kind::text && trim_start(after.front().value).starts_with(arrow_mark));
}

void take_prefix(ChunkWriter& writer, Runs& runs) {
  const std::optional<PrefixSyntax> prefix =
      runs.front().kind == markdown::Kind::text ? leading_prefix(runs.front().value) : std::nullopt;
  if (!prefix) {
    return;
  }
  const std::size_t index = writer.add(Kind::prefix, writer.range_of(prefix->written));
  if (prefix->name) {
    writer.add(Kind::speaker_name, writer.range_of(prefix->name->written), prefix->name->value);
  }
  if (prefix->id) {
    writer.add(Kind::speaker_id, writer.range_of(prefix->id->written), prefix->id->value);
  }
  for (const TagSyntax& tag : prefix->tags) {
    write_tag(writer, tag);
  }
  writer.close(index);
  drop_text(runs, prefix->written.size());
}

bool is_control(NodeRef line) {
  bool acts = false;
  for (const NodeRef part : line.children()) {
    if (part.is(Kind::jump) || part.is(Kind::command)) {
      acts = true;
    } else if (part.is(Kind::prefix) ? names_speaker(part) : !part.is(Kind::guard) && !is_spacing(part)) {
      return false;
    }
  }
  return acts;
}

void write_line(ChunkWriter& writer, Runs runs, bool is_attached) {
  const std::size_t line = writer.add(Kind::line, {runs.front().range.begin, runs.back().range.end});
  if (leading_code(runs) && could_be_guarded(runs.subspan(1))) {
    take_guard(writer, runs);
  }
  take_prefix(writer, runs);
  write_speech(writer, runs, SpeechPlace::line);
  writer.close(line);
  writer.set_flag(line, Flag::attached, is_attached);
  writer.set_flag(line, Flag::control, is_control(writer.view(line)));
}

}  // namespace

void write_lines(ChunkWriter& writer, Runs runs, bool follows_marker) {
  for (bool is_attached = follows_marker; !runs.empty();) {
    const std::size_t size = std::ranges::find(runs, markdown::Kind::hard_break, &Run::kind) - runs.begin();
    if (size > 0) {
      write_line(writer, runs.first(size), is_attached);
      is_attached = true;
    }
    runs = runs.subspan(std::min(size + 1, runs.size()));
  }
}

bool take_guard(ChunkWriter& writer, Runs& runs) {
  const std::optional<std::string_view> key = read_condition(leading_code(runs).value_or(""));
  if (key) {
    writer.add(Kind::guard, runs.front().range, *key);
    drop_with_spaces(runs);
  }
  return key.has_value();
}

}  // namespace dlg
