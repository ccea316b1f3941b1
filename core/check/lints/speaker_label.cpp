#include "core/check/lints/speaker_label.hpp"

#include <algorithm>

#include "core/check/lints/name_shapes.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/looks.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t longest_label = 120;
constexpr std::string_view wide_colon = "：";

using Pair = std::pair<std::string_view, std::string_view>;

// Gathers speech up to its first colon, without the marks of emphasis.
struct Opening {
  enum class Step { more, found, failed };

  Step read(NodeRef part) {
    if (part.is(Kind::styled)) {
      return read_styled(part);
    }
    // An escape or an entity shows that the writer wants these very characters.
    const bool is_plain = part.is(Kind::tag) || (part.is(Kind::text) && part.source() == part.value());
    if (!is_plain || part.range().begin != end) {
      return Step::failed;
    }
    const std::string_view source = part.source().substr(0, longest_label);
    const std::size_t colon = part.is(Kind::tag) ? npos : std::min(source.find(':'), source.find(wide_colon));
    words += source.substr(0, colon);
    if (colon == npos) {
      end = part.range().end;
      return words.size() < longest_label ? Step::more : Step::failed;
    }
    is_wide = source[colon] != ':';
    end += colon + (is_wide ? wide_colon.size() : 1);
    return Step::found;
  }

  Step read_styled(NodeRef styled) {
    const std::string_view source = styled.source();
    const Offset marks = styled.children().empty() ? 0 : (*styled.children().begin()).range().begin - end;
    if (styled.range().begin != end || marks == 0 || marks > 2) {
      return Step::failed;
    }
    is_styled = true;
    end += marks;
    for (const NodeRef child : styled.children()) {
      if (const Step step = read(child); step != Step::more) {
        holds_colon = true;
        if (end + marks == styled.range().end) {
          end += marks;
        } else {
          open_emphasis.insert(0, source.substr(0, marks));
        }
        return step;
      }
    }
    end += marks;
    return Step::more;
  }

  Offset end = 0;
  std::string words;
  std::string open_emphasis;
  bool is_wide = false;
  bool is_styled = false;
  bool holds_colon = false;
};

std::string_view take_aside(std::string_view& words) {
  for (const auto& [open, close] : {Pair{"(", ")"}, Pair{"[", "]"}, Pair{"（", "）"}}) {
    if (const std::size_t start = words.find(open); start != npos && words.ends_with(close)) {
      const std::string_view aside = words.substr(start);
      words = trim_end(words.substr(0, start));
      return aside;
    }
  }
  return {};
}

// Returns the opening mark.
std::string_view take_quotes(std::string_view& name) {
  for (const auto& [open, close] : {Pair{"\"", "\""}, Pair{"“", "”"}, Pair{"„", "“"}, Pair{"«", "»"}, Pair{"‘", "’"},
                                    Pair{"'", "'"}, Pair{"【", "】"}}) {
    if (name.size() > open.size() + close.size() && name.starts_with(open) && name.ends_with(close)) {
      name = trim(name.substr(open.size(), name.size() - open.size() - close.size()));
      return open;
    }
  }
  return {};
}

std::string_view obstacle_of(const SpeakerLabel& label, const Opening& opening, std::string_view quote) {
  if (!label.commands.empty()) {
    return "a command stands before it";
  }
  if (opening.is_styled) {
    return "it is in emphasis";
  }
  if (!label.aside.empty()) {
    return "an aside stands before the colon";
  }
  if (opening.is_wide) {
    return "its colon is a full-width one";
  }
  if (!quote.empty() && quote != "\"") {
    return "only straight double quotes can hold a name";
  }
  return is_identifier(label.name) ? "an id or a tag needs a space before it"
                                   : "a name with more than letters, digits and _ needs quotes";
}

// Moves `part` past any commands and spaces, and returns where the commands lie.
Range skip_commands(NodeRange::Iterator& part, NodeRange::Iterator end) {
  Range commands;
  for (; part != end; ++part) {
    const NodeRef node = *part;
    if (node.is(Kind::command)) {
      commands = {commands.empty() ? node.range().begin : commands.begin, node.range().end};
    } else if (!node.is(Kind::text) || !is_spacing(node)) {
      break;
    }
  }
  return commands;
}

// Joiners are part of how Persian and Indian names are spelt.
std::string without_invisibles(std::string_view name, bool keeps_joiners) {
  std::string visible;
  for (const char32_t code : characters_of(name)) {
    if (!is_invisible(code) || (keeps_joiners && (code == U'\u200C' || code == U'\u200D'))) {
      append_character(visible, code);
    }
  }
  return std::string(trim(visible));
}

// Fills in what the words before the colon hold. False if they are no speaker's in any spelling.
bool read_words(const Opening& opening, SpeakerLabel& label) {
  std::string_view words = trim(opening.words);
  label.aside = take_aside(words);
  const std::size_t tail = std::min(words.find_first_of("@#"), words.size());
  std::string_view name = trim_end(words.substr(0, tail));
  const std::string_view quote = take_quotes(name);
  label.name = without_invisibles(name, /*keeps_joiners=*/true);
  label.tail = tail < words.size() ? " " + std::string(words.substr(tail)) : "";
  const std::string prefix = label.prefix();
  const std::optional<PrefixSyntax> read = leading_prefix(prefix);
  if (!read || read->written.size() != prefix.size() || (!read->name && !read->id)) {
    return false;
  }
  const std::string visible = without_invisibles(name, /*keeps_joiners=*/false);
  const bool is_spoilt = visible != name && is_identifier(visible);
  label.is_evident = name.empty() || is_spoilt || looks_like_name(visible);
  label.obstacle = is_spoilt ? "it holds an invisible character" : obstacle_of(label, opening, quote);
  return true;
}

}  // namespace

std::string SpeakerLabel::prefix() const {
  if (name.empty()) {
    return std::string(trim_start(tail)) + ":";
  }
  return (is_identifier(name) ? name : '"' + name + '"') + tail + ":";
}

std::optional<SpeakerLabel> find_speaker_label(NodeRef line, NodeRef first) {
  const std::string_view source = line.source();
  const std::string_view near = source.substr(first.range().begin - line.range().begin, 2 * longest_label);
  if (near.find(':') == npos && near.find(wide_colon) == npos) {
    return std::nullopt;
  }
  SpeakerLabel label;
  const NodeRange speech = speech_of(line);
  NodeRange::Iterator part(first.owner(), &first.node(), false);
  label.commands = skip_commands(part, speech.end());
  if (part == speech.end()) {
    return std::nullopt;
  }
  const Offset begin = (*part).range().end - length(trim_start((*part).source()));
  Opening opening{.end = (*part).range().begin};
  Opening::Step step = Opening::Step::more;
  for (; part != speech.end() && step == Opening::Step::more; ++part) {
    step = opening.read(*part);
  }
  if (step != Opening::Step::found || !read_words(opening, label)) {
    return std::nullopt;
  }
  label.range = {begin, opening.end};
  label.open_emphasis = opening.open_emphasis;

  const std::string_view after = source.substr(opening.end - line.range().begin);
  const std::string_view said = trim_start(before_id(after));
  const bool is_in_a_token = !opening.is_wide && !after.empty() &&
                             (is_ascii_digit(after[0]) || after[0] == '/' || after[0] == ')' || after[0] == '(');
  const bool compiler_warns = first == *speech.begin() && opening.is_styled && !opening.holds_colon &&
                              !opening.is_wide && label.commands.empty() && leading_prefix(opening.words + ":");
  if (is_in_a_token || compiler_warns) {
    return std::nullopt;
  }
  // A line that is all in emphasis is usually prose.
  label.is_evident = label.is_evident && could_be_said(said) && label.open_emphasis.empty();
  label.weight = label.open_emphasis.empty() ? weight_as_name(label.name, said) : 0;
  return label;
}

}  // namespace dlg
