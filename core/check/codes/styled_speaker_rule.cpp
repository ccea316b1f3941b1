#include "core/check/codes/styled_speaker_rule.hpp"

#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {
namespace {

// Appends a part's characters without their emphasis. False if it holds anything but text.
bool flatten(NodeRef part, std::string& flat) {
  if (part.is(Kind::text)) {
    const bool starts_escaped = flat.empty() && part.source().size() > part.value().size();
    flat += part.value();
    return !starts_escaped;
  }
  if (part.is(Kind::tag) || part.is(Kind::arrow)) {
    flat += part.source();
    return true;
  }
  for (const NodeRef child : part.children()) {
    if (!part.is(Kind::styled) || !flatten(child, flat)) {
      return false;
    }
  }
  return part.is(Kind::styled);
}

}  // namespace

void check_styled_speaker(NodeRef line, ChunkReport& report) {
  if (!line.child(Kind::styled)) {
    return;
  }
  const NodeRange speech = speech_of(line);
  std::string flat;
  bool is_styled = false;
  for (const NodeRef part : speech) {
    if (!flatten(part, flat)) {
      return;
    }
    is_styled = is_styled || part.is(Kind::styled);
    const std::size_t colon = part.is(Kind::text) ? part.value().find(':') : std::string_view::npos;
    if (colon == std::string_view::npos) {
      continue;
    }
    const std::size_t after_colon = part.value().size() - colon - 1;
    flat.resize(flat.size() - after_colon);
    if (is_styled && leading_prefix(flat)) {
      const Range range{(*speech.begin()).range().begin, static_cast<Offset>(part.range().end - after_colon)};
      report.add(Rule::styled_speaker, range, {excerpt(slice(line.source(), range - line.range().begin))});
    }
    return;
  }
}

}  // namespace dlg
