#include "core/check/codes/code_advice.hpp"

#include "core/catalog/diagnostic.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// The text inside any pair of the quotation marks that keyboards and word processors give.
std::optional<std::string_view> inside_quotes(std::string_view text) {
  constexpr std::u32string_view marks = U"\"'“”‘’„«»";
  if (text.empty()) {
    return std::nullopt;
  }
  const auto is_mark = [&](Character c) { return marks.find(c.code) != std::u32string_view::npos; };
  const Character first = first_character(text);
  const Character last = last_character(text);
  if (text.size() < first.size + last.size || !is_mark(first) || !is_mark(last)) {
    return std::nullopt;
  }
  return slice(text, {first.size, length(text) - last.size});
}

std::string as_string(std::string_view text) {
  text = trim(text);
  return std::string("\"").append(inside_quotes(text).value_or(text)) + '"';
}

std::string as_strings(std::string_view arguments) {
  std::string strings;
  std::size_t start = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    is_quoted = is_quoted != (arguments[at] == '"');
    if (arguments[at] == ',' && !is_quoted) {
      strings += as_string(arguments.substr(start, at - start)) + ", ";
      start = at + 1;
    }
  }
  return trim(arguments).empty() ? "" : strings + as_string(arguments.substr(start));
}

}  // namespace

std::optional<std::string> mended_call(std::string_view code) {
  code = trim(code);
  if (code.ends_with(';')) {
    code.remove_suffix(1);
  }
  const std::string_view name = leading_identifier(code);
  const std::string_view rest = trim(code.substr(name.size()));
  std::string mended;
  if (inside_quotes(code)) {
    mended = as_string(code);
  } else if (rest.starts_with('(') && rest.ends_with(')') && !read_keyword(name)) {
    const std::string_view inside = trim(rest.substr(1, rest.size() - 2));
    mended = std::string(name) + '(' + (name.empty() && !inside.empty() ? as_string(inside) : as_strings(inside)) + ')';
  }
  return read_code(mended).kind == Kind::unknown_code ? std::nullopt : std::optional(mended);
}

std::string advice_for_code(std::string_view code) {
  if (read_keyword(code)) {
    return "It is a marker only at the start of a paragraph in a quote that opens with one, as in > `if` `HasKey?`.";
  }
  if (read_weight(code)) {
    return "It is a weight only at the start of a list item, after any condition.";
  }
  if (const std::optional<std::string> call = mended_call(code)) {
    return "Did you mean `" + excerpt(*call) + "`?";
  }
  const std::string name = is_identifier(code) ? excerpt(code) : "Name";
  return "Write `" + name + "()` for a command, `" + name + "?` for a condition or `\"" + name +
         "\"` to show a value, or remove the backticks.";
}

}  // namespace dlg
