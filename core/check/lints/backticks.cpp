#include "core/check/lints/backticks.hpp"

#include <algorithm>

#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// Bounds the search from each bracket.
constexpr std::size_t longest_code = 200;

bool is_name_byte(char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '_'; }

// As in HasLamp or has_lamp, which no word of prose is.
bool looks_like_key(std::string_view name) {
  const auto is_hump = [](char a, char b) { return b == '_' || (is_lower(a) && is_upper(b)); };
  return std::ranges::adjacent_find(name, is_hump) != name.end() && !name.starts_with("Mc") && !name.starts_with("Mac");
}

void report_code(NodeRef text, std::string_view written, const char* kind, ChunkReport& report) {
  report.add(Rule::missing_backticks, range_in(text.source(), written) + text.range().begin,
             {excerpt(written), excerpt(code_meant_by(written)), kind});
}

// `Name()` or `Name("…")`, with any one backtick that touches it. Empty if the bracket opens no such thing.
std::string_view call_at(std::string_view words, std::size_t open) {
  std::size_t begin = open;
  while (begin > 0 && is_name_byte(words[begin - 1])) {
    --begin;
  }
  const std::string_view rest = words.substr(open, longest_code);
  const std::size_t close = rest.starts_with("()") ? 0 : rest.starts_with("(\"") ? rest.find("\")", 2) : npos;
  const bool starts_word = begin == 0 || is_blank(words[begin - 1]) || words[begin - 1] == '`';
  if (close == npos || !starts_word || !is_identifier(words.substr(begin, open - begin))) {
    return {};
  }
  std::size_t end = open + close + 2;
  begin -= begin > 0 && words[begin - 1] == '`' ? 1 : 0;
  end += words.substr(end).starts_with('`') ? 1 : 0;
  // A backslash says that the backtick was meant as text.
  return begin > 0 && words[begin - 1] == '\\' ? std::string_view() : words.substr(begin, end - begin);
}

}  // namespace

void lint_bare_code(NodeRef text, const Game& game, ChunkReport& report) {
  const std::string_view words = text.source();
  for (std::size_t open = words.find('('); open != npos; open = words.find('(', open + 1)) {
    const std::string_view call = call_at(words, open);
    // Speech about programming has calls too, but those start with a small letter.
    if (!call.empty() &&
        (call[0] == '`' || is_upper(call[0]) || game.written().commands.contains(leading_identifier(call)))) {
      report_code(text, call, "a command", report);
      open = range_in(words, call).end - 1;
    }
  }
  for (std::size_t open = game.written().keys.empty() ? npos : words.find('{'); open != npos;
       open = words.find('{', open + 1)) {
    const std::size_t close = words.substr(open, longest_code).find('}');
    if (close != npos && game.written().has_key(words.substr(open + 1, close - 1))) {
      report_code(text, words.substr(open, close + 1), "a query", report);
    }
  }
}

void lint_bare_condition(NodeRef line, const Game& game, ChunkReport& report) {
  const NodeRange parts = line.children();
  if (parts.empty() || !(*parts.begin()).is(Kind::text)) {
    return;
  }
  const NodeRef text = *parts.begin();
  const std::string_view words = text.source();
  const std::size_t quote = words.starts_with('\'') ? 1 : 0;
  const std::string_view key = leading_identifier(words.substr(quote));
  const std::string_view closer = quote == 1 ? "?' " : "? ";
  const std::string_view rest = words.substr(quote + key.size());
  if (key.empty() || !rest.starts_with(closer)) {
    return;
  }
  // “Ready? Go.” is speech even where the game has a key named Ready.
  const bool has_speaker = leading_prefix(trim_start(rest.substr(closer.size()))).has_value();
  if (static_cast<int>(has_speaker) + static_cast<int>(looks_like_key(key)) +
          static_cast<int>(game.written().has_key(key)) >
      1) {
    report_code(text, words.substr(0, quote + key.size() + closer.size() - 1), "a condition", report);
  }
}

std::string code_meant_by(std::string_view written) {
  if (written.starts_with('{')) {
    return "`\"" + std::string(written.substr(1, written.size() - 2)) + "\"`";
  }
  const std::size_t first = written.find_first_not_of("`'");
  return "`" + std::string(written.substr(first, written.find_last_not_of("`'") + 1 - first)) + "`";
}

}  // namespace dlg
