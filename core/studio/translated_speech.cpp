#include "core/studio/translated_speech.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/markdown/window.hpp"
#include "core/script/line_table.hpp"
#include "core/studio/source_text.hpp"
#include "core/syntax/code_span.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// Each is spelt in one way, however it was spaced.
struct Calls {
  std::vector<std::string> commands;
  std::multiset<std::string> queries;

  // False for a code span that is neither.
  bool add(std::string_view span) {
    std::string_view code = without_backticks(span);
    const bool is_padded = code.starts_with(' ') && code.ends_with(' ') && code.size() > 2;
    const CodeSyntax call = read_code(is_padded ? code.substr(1, code.size() - 2) : code);
    if (call.kind == Kind::query) {
      queries.insert('"' + std::string(call.value) + '"');
    } else if (call.kind == Kind::command) {
      std::string arguments = call.unnamed ? '"' + std::string(call.value) + '"' : "";
      for (const Spelled& argument : call.arguments) {
        arguments.append(arguments.empty() ? "" : ", ").append(argument.written);
      }
      commands.push_back(std::string(call.unnamed ? "" : call.value) + "(" + arguments + ")");
    }
    return call.kind == Kind::query || call.kind == Kind::command;
  }

  std::multiset<std::string> all() const {
    std::multiset<std::string> calls = queries;
    calls.insert(commands.begin(), commands.end());
    return calls;
  }
};

std::string difference_between(const Calls& original, const Calls& translated) {
  const auto first_only_in = [](const std::multiset<std::string>& one, const std::multiset<std::string>& other) {
    const auto found =
        std::ranges::find_if(one, [&](const std::string& call) { return one.count(call) > other.count(call); });
    return found != one.end() ? code_span(excerpt(*found)) : "";
  };
  const std::string lost = first_only_in(original.all(), translated.all());
  const std::string added = first_only_in(translated.all(), original.all());
  if (!lost.empty()) {
    return added.empty() ? "loses " + lost : "has " + added + " in place of " + lost;
  }
  if (!added.empty()) {
    return "adds " + added;
  }
  return original.commands != translated.commands ? "has its commands in another order" : "";
}

// What a translation may take over from its passage.
struct Original {
  explicit Original(const std::vector<NodeRef>& passage) {
    for (const NodeRef node : nodes_in_passage(passage)) {
      const std::string source = on_one_row(node.source());
      if (node.is(Kind::query) || node.is(Kind::command)) {
        calls.add(source);
      } else if (node.is(Kind::unknown_code) || node.is(Kind::stray_condition)) {
        other_spans.insert(source);
      } else if (node.is(Kind::tag)) {
        (node.has(Flag::line_id) ? ids : tags).push_back(source);
      } else if (node.is(Kind::link) || node.is(Kind::image)) {
        tails.emplace(tail_of_link(node), node.is(Kind::image));
      } else if (node.is(Kind::text) && node.source() != node.value()) {
        (source.starts_with('\\') ? has_escape : has_entity) = true;
      }
    }
  }

  Calls calls;
  std::set<std::string, std::less<>> other_spans;
  std::vector<std::string> tags;
  std::vector<std::string> ids;
  // Each with whether it is an image's.
  std::map<std::string, bool> tails;
  bool has_escape = false;
  bool has_entity = false;
};

class SpeechWriter {
 public:
  SpeechWriter(const std::vector<NodeRef>& passage, bool opens_line) : original_(passage), opens_line_(opens_line) {}

  TranslatedSpeech write(std::string_view words) && {
    for (Offset at = 0; at < words.size();) {
      const std::size_t kept = kept_size(words.substr(at));
      text_.append(words.substr(at, kept));
      at += kept > 0 ? kept : write_text(words, at);
    }
    for (const std::vector<std::string>* tags : {&original_.tags, &original_.ids}) {
      for (const std::string& tag : *tags) {
        text_ += " " + tag;
      }
    }
    keep_emphasis();
    return {with_escapes(marks_), difference_between(original_.calls, calls_)};
  }

 private:
  // How much of the start of `rest` goes into the script as it is.
  std::size_t kept_size(std::string_view rest) {
    switch (rest[0]) {
      case '`':
        return span_size(rest);
      case '#':
        return tag_size(rest);
      case ']':
        return tail_size(rest);
      case '\\':
        return original_.has_escape && rest.size() > 1 && is_ascii_punctuation(rest[1]) ? 2 : 0;
      case '&': {
        const auto* const end = std::find_if(rest.data() + (rest.starts_with("&#") ? 2 : 1), rest.data() + rest.size(),
                                             [](char c) { return !is_ascii_letter(c) && !is_ascii_digit(c); });
        const std::size_t size = end - rest.data();
        return original_.has_entity && size > 2 && rest.substr(size).starts_with(';') ? size + 1 : 0;
      }
      default:
        return 0;
    }
  }

  std::size_t span_size(std::string_view rest) {
    const Offset ticks = skip_bytes(rest, 0, "`");
    for (std::size_t at = rest.find('`', ticks); at != npos; at = rest.find('`', skip_bytes(rest, at, "`"))) {
      if (skip_bytes(rest, at, "`") - at == ticks) {
        const std::string_view span = rest.substr(0, at + ticks);
        return calls_.add(span) || original_.other_spans.contains(span) ? span.size() : 0;
      }
    }
    return 0;
  }

  std::size_t tag_size(std::string_view rest) {
    const std::optional<TagSyntax> tag = text_.ends_with('#') ? std::nullopt : leading_tag(rest);
    const auto own = tag ? std::ranges::find(original_.tags, tag->written) : original_.tags.end();
    if (own == original_.tags.end()) {
      return 0;
    }
    original_.tags.erase(own);
    return tag->written.size();
  }

  std::size_t tail_size(std::string_view rest) {
    const auto tail =
        std::ranges::find_if(original_.tails, [&](const auto& own) { return rest.starts_with(own.first); });
    if (tail == original_.tails.end() || !bracket_) {
      return 0;
    }
    const Offset opener = *std::exchange(bracket_, std::nullopt);
    marks_.erase(opener);
    if (opener > 0 && text_[opener - 1] == '!' && !tail->second) {
      marks_.insert(opener - 1);
    }
    return tail->first.size();
  }

  // Gives how much it took.
  Offset write_text(std::string_view words, Offset at) {
    const char c = words[at];
    if (c == ' ' && text_.ends_with(' ')) {
      return 1;
    }
    const bool opens_block =
        opens_line_ && (at == 0 ? std::string_view("-+>=").find(c) != npos
                                : (c == '.' || c == ')') && skip_bytes(words, 0, "0123456789") == at);
    const bool is_mark = std::string_view("\\`*_~[]<#|").find(c) != npos || words.substr(at).starts_with(arrow_mark) ||
                         (c == '&' && words.find(';', at) != npos) || (c == ':' && opens_line_) || opens_block;
    bracket_ = c == '[' ? length(text_) : bracket_;
    const Offset size = c == '`' ? skip_bytes(words, at, "`") - at : 1;
    for (Offset i = 0; i < size; ++i) {
      if (is_mark) {
        marks_.insert(length(text_));
      }
      text_ += c;
    }
    return size;
  }

  // Markdown itself says which of the marks make emphasis. The others could pair with some outside the passage.
  void keep_emphasis() {
    const auto is_styling = [&](Offset mark) { return std::string_view("*_~").find(text_[mark]) != npos; };
    if (std::ranges::none_of(marks_, is_styling)) {
      return;
    }
    // After a word, nothing starts a block.
    constexpr std::string_view lead = "x ";
    std::set<Offset> others = marks_;
    std::erase_if(others, is_styling);
    const std::string trial = std::string(lead) + with_escapes(others);
    std::vector<Offset> origins(lead.size());
    for (Offset at = 0; at < text_.size(); ++at) {
      origins.insert(origins.end(), others.contains(at) ? 2 : 1, at);
    }
    const markdown::Window window = markdown::parse_window(trial, "", true);
    for (const markdown::Node& node : window.nodes) {
      for (Offset i = 0; node.kind == markdown::Kind::styled && i < node.level; ++i) {
        marks_.erase(origins[node.range.begin + i]);
        marks_.erase(origins[node.range.end - 1 - i]);
      }
    }
  }

  std::string with_escapes(const std::set<Offset>& marks) const {
    std::string escaped;
    for (Offset at = 0; at < text_.size(); ++at) {
      escaped.append(marks.contains(at) ? "\\" : "") += text_[at];
    }
    return escaped;
  }

  Original original_;
  bool opens_line_;
  // Without its escapes, and the places that need one.
  std::string text_;
  std::set<Offset> marks_;
  // The last `[` that no link has taken.
  std::optional<Offset> bracket_;
  Calls calls_;
};

}  // namespace

TranslatedSpeech speech_for(std::string_view translation, const std::vector<NodeRef>& passage, bool opens_line) {
  std::string words(translation);
  std::ranges::replace_if(words, is_line_ending, ' ');
  return SpeechWriter(passage, opens_line).write(trim(on_one_row(words)));
}

}  // namespace dlg
