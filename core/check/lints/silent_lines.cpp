// Lines that have a speaker and no words, or words that have lost their speaker.

#include <algorithm>

#include "core/check/lints/slips.hpp"
#include "core/check/lints/speaker_label.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// With its name and id together or with tags, a prefix introduces its speaker too.
bool only_names(NodeRef prefix) { return prefix.node().descendants == 1; }

std::optional<Remedy> unspeaking(NodeRef line) {
  const std::optional<NodeRef> prefix = line.child(Kind::prefix);
  const std::optional<NodeRef> jump = line.child(Kind::jump);
  if (prefix && !only_names(*prefix)) {
    return std::nullopt;
  }
  Remedy remedy{"Remove the speaker"};
  if (prefix) {
    remedy.edits.push_back({prefix->range(), ""});
  }
  std::string tags;
  for (const NodeRef part : speech_of(line)) {
    if (part.is(Kind::tag) && jump && part.range().begin < jump->range().begin) {
      const Offset blanks = skip_bytes(rest_of_row(part.range().end, line), 0, " \t");
      remedy.edits.push_back({{part.range().begin, part.range().end + blanks}, ""});
      tags.append(" ").append(part.source());
    }
  }
  if (!tags.empty()) {
    remedy.title = "Move the tag into the label";
    remedy.edits.push_back({{end_of_label(*jump), end_of_label(*jump)}, tags});
  }
  return remedy;
}

}  // namespace

void find_empty_speech(NodeRef line, std::optional<NodeRef> parent, Slips& slips) {
  const NodeRange speech = speech_of(line);
  // A prefix alone introduces a speaker, or is all that has been typed so far.
  if (line.has(Flag::control) || speech.empty() || std::ranges::any_of(speech, shows_something)) {
    return;
  }
  const std::optional<NodeRef> prefix = line.child(Kind::prefix);
  const bool is_label =
      parent && parent->is(Kind::option) && !parent->child(Kind::weight) && first_line(*parent) == line;
  if ((prefix && !names_speaker(*prefix)) || (is_label && parent->has(Flag::unlabelled))) {
    return;
  }
  const bool is_blank_button = is_label && std::ranges::none_of(label_of(*parent), shows_something);
  Slip slip{{Rule::empty_speech,
             line.range(),
             {is_blank_button ? "the player gets a blank button" : "the game shows an empty box, and waits for a click",
              line.child(Kind::tag) ? "Put a tag after some words, or into a jump's label"
                                    : "Give it words, or write commands and jumps with no speaker"}}};
  if (std::optional<Remedy> remedy = unspeaking(line)) {
    slip.remedies.push_back(std::move(*remedy));
  }
  slips.push_back(std::move(slip));
}

// A backslash shows that the break is meant. Spaces cannot be seen.
void find_lost_speaker(NodeRef above, NodeRef line, Slips& slips) {
  const std::optional<NodeRef> prefix = above.child(Kind::prefix);
  const std::string_view gap = slice(line.owner().chunk->text(), {above.node().range.end, line.node().range.begin});
  const NodeRange speech = speech_of(line);
  if (!prefix || !names_speaker(*prefix) || line.child(Kind::prefix) || above.child(Kind::jump) ||
      std::ranges::none_of(speech, shows_something) || gap.find('\\') != std::string_view::npos) {
    return;
  }
  if (const auto label = find_speaker_label(line, *speech.begin()); label && label->is_evident) {
    return;
  }
  const std::string speaker((*prefix->children().begin()).source());
  const Offset start = (*speech.begin()).range().begin;
  Slip slip{{Rule::lost_speaker, range_of(rest_of_row(line.range().begin, line), line), {excerpt(speaker)}}};
  if (const std::string_view row = gap.substr(0, gap.find_first_of("\r\n")); !line.child(Kind::guard)) {
    const std::string_view spaces = row.substr(row.find_last_not_of(" \t") + 1);
    slip.remedies.push_back({"Remove the spaces, to make one speech of the two", {{range_of(spaces, line), ""}}});
  }
  slip.remedies.push_back({"Start it with " + in_quotes(speaker + ":"), {{{start, start}, speaker + ": "}}});
  slips.push_back(std::move(slip));
}

}  // namespace dlg
