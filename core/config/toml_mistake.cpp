#include "core/config/toml_mistake.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

using Kind = TomlToken::Kind;

struct Advice {
  Range range;
  std::string text;
};

bool is_curly_quote(char32_t code) { return (code >= U'‘' && code <= U'‟') || code == U'«' || code == U'»'; }

class Explainer {
 public:
  Explainer(std::string_view file, std::span<const TomlToken> tokens, Offset offset, std::string_view complaint)
      : file_(file), tokens_(tokens), offset_(offset), complaint_(complaint) {
    const auto after = std::ranges::upper_bound(tokens, offset, {}, [](const TomlToken& t) { return t.range.begin; });
    at_ = std::max(after - tokens.begin() - 1, std::ptrdiff_t{0});
    // The parser often notices only at the end of the line, or of the file.
    while (at_ > 0 && tokens[at_].kind == Kind::line_ending && !says("while parsing comment")) {
      --at_;
    }
  }

  Advice advice() const {
    if (tokens_.empty() || says("while parsing comment")) {
      return {{offset_, std::min(offset_ + 1, length(file_))}, "This comment holds a control character. Remove it."};
    }
    const Range range = tokens_[at_].range;
    if (says("cannot redefine") || says("cannot insert")) {
      return repeated();
    }
    if (says("maximum nested")) {
      return {range, "These brackets are nested deeper than any setting is. Remove some."};
    }
    if (tokens_[at_].kind == Kind::unclosed_string) {
      const Offset end = line_end(file_, range.begin);
      return {{range.begin, end}, "This text has no closing quote. End it as it starts."};
    }
    if (says("escape sequence")) {
      return {range, "A backslash here starts no escape. Write \\\\ for a backslash, or use 'single quotes'."};
    }
    if (std::optional<Advice> found = on_characters()) {
      return *found;
    }
    if (const std::optional<Range> name = says("expected '='") ? name_before_sign() : std::nullopt) {
      return {*name, "A name with spaces or signs in it needs quotes: \"" + excerpt(slice(file_, *name)) + "\"."};
    }
    if (says("expected '='")) {
      const Range key = words_around(is_words(at_) ? at_ : at_ - 1);
      return {key, in_quotes(slice(file_, key)) + " is no setting. Write one as name = \"Mira\", " +
                       "or start the line with # for a comment."};
    }
    if (says("expected comma or closing")) {
      return {range, "A comma is missing before this, or else the bracket that ends the list above."};
    }
    if (says("while parsing array") && says("end-of-file")) {
      return {range, "The list is still open after this. End it with ]."};
    }
    if (is_words(at_ - 1) && is_mark(at_, "=") && is_line_end(at_ + 1)) {
      return {range, "Nothing follows this =. Put the value on the same line."};
    }
    if (std::optional<Advice> found = on_bare_value()) {
      return *found;
    }
    if (says("table header")) {
      return {range, "This header is not whole. Write it as [diagnostics] or [[speakers]] are, on a line of its own."};
    }
    return {range, "This is not valid TOML: " + std::string(complaint_.substr(complaint_.find(": ") + 2)) + "."};
  }

 private:
  bool says(std::string_view words) const { return complaint_.find(words) != std::string_view::npos; }
  bool exists(std::ptrdiff_t index) const { return index >= 0 && index < std::ssize(tokens_); }
  bool is(std::ptrdiff_t index, Kind kind) const { return exists(index) && tokens_[index].kind == kind; }
  bool is_words(std::ptrdiff_t index) const { return is(index, Kind::word) || is(index, Kind::string); }
  bool is_line_end(std::ptrdiff_t index) const { return !exists(index) || is(index, Kind::line_ending); }
  bool is_mark(std::ptrdiff_t index, std::string_view marks) const {
    return is(index, Kind::mark) && marks.find(file_[tokens_[index].range.begin]) != std::string_view::npos;
  }

  std::pair<std::ptrdiff_t, std::ptrdiff_t> run_around(std::ptrdiff_t index) const {
    std::ptrdiff_t first = std::max(index, std::ptrdiff_t{0});
    std::ptrdiff_t last = first;
    while (is_words(first - 1)) {
      --first;
    }
    while (is_words(last + 1)) {
      ++last;
    }
    return {first, last};
  }

  Range words_around(std::ptrdiff_t index) const {
    const auto [first, last] = run_around(index);
    return {tokens_[first].range.begin, tokens_[last].range.end};
  }

  // The bare words that start the line, if an = follows them, as in `Pay(who, amount) = ""`.
  std::optional<Range> name_before_sign() const {
    std::ptrdiff_t first = at_;
    while (!is_line_end(first - 1)) {
      --first;
    }
    std::ptrdiff_t sign = first;
    while (is(sign, Kind::word) || is_mark(sign, ",")) {
      ++sign;
    }
    if (sign <= at_ || !is_mark(sign, "=")) {
      return std::nullopt;
    }
    return Range{tokens_[first].range.begin, tokens_[sign - 1].range.end};
  }

  // The parser points at a repeated key's value, and at a repeated header's start or just past its line.
  Advice repeated() const {
    std::ptrdiff_t index = at_;
    if (is_mark(index - 1, "=")) {
      index -= 2;
    } else if (says("table header")) {
      if (index > 0 && tokens_[index].range.begin == offset_ && !names_header_here()) {
        --index;
      }
      while (index > 0 && is(index, Kind::line_ending)) {
        --index;
      }
      while (!is_line_end(index - 1)) {
        --index;
      }
      while (is_mark(index, "[") && exists(index + 1)) {
        ++index;
      }
    }
    const Range key = words_around(index);
    return {key, in_quotes(slice(file_, key)) + " clashes with what is already set above. Keep one of the two."};
  }

  bool names_header_here() const {
    const auto without_blanks = [](std::string_view text) {
      std::string rest(text);
      std::erase_if(rest, is_blank);
      return rest;
    };
    const std::ptrdiff_t key = is_mark(at_ + 1, "[") ? at_ + 2 : at_ + 1;
    return is_mark(at_, "[") && exists(key) &&
           without_blanks(complaint_).find("'" + without_blanks(slice(file_, words_around(key))) + "'") !=
               std::string::npos;
  }

  std::optional<Advice> on_characters() const {
    if (!is(at_, Kind::word)) {
      return std::nullopt;
    }
    const Range word = tokens_[at_].range;
    for (Offset at = word.begin; at < word.end;) {
      const Character character = first_character(file_.substr(at));
      const Range range{at, at + character.size};
      if (is_curly_quote(character.code)) {
        return Advice{range, "This is a curly quote, as word processors make. Write a straight one: \"."};
      }
      if (is_special_space(character.code)) {
        return Advice{range, "This is a special space or an invisible character. Replace it with an ordinary space."};
      }
      at = range.end;
    }
    const Range words = words_around(at_);
    if (offset_ < word.end && static_cast<unsigned char>(file_[offset_]) > 0x7F &&
        is_mark(run_around(at_).second + 1, "=")) {
      return Advice{words,
                    "A key with letters other than A to Z needs quotes: \"" + excerpt(slice(file_, words)) + "\"."};
    }
    return std::nullopt;
  }

  std::optional<Advice> on_bare_value() const {
    const std::ptrdiff_t index = is_mark(at_, ",]}") ? at_ - 1 : at_;
    if (!is_words(index)) {
      return std::nullopt;
    }
    const std::ptrdiff_t first = run_around(index).first;
    if (!is(first, Kind::word) || !tokens_[first].in_value) {
      return std::nullopt;
    }
    const Range range = words_around(index);
    const std::string words = excerpt(slice(file_, range));
    if (const std::string folded = fold_case(words); folded == "true" || folded == "false") {
      return Advice{range, "Write this in small letters: " + folded + "."};
    }
    return Advice{range, "Text needs quotes around it: \"" + words + "\"."};
  }

  std::string_view file_;
  std::span<const TomlToken> tokens_;
  Offset offset_;
  std::string_view complaint_;
  std::ptrdiff_t at_ = 0;
};

}  // namespace

Diagnostic explain_toml_mistake(std::string_view file, std::span<const TomlToken> tokens, Offset offset,
                                std::string_view complaint) {
  const Advice advice = Explainer(file, tokens, offset, complaint).advice();
  return {Rule::invalid_config, advice.range, {advice.text + " Until then, this file cannot be read."}};
}

}  // namespace dlg
