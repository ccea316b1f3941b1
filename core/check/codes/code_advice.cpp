#include "core/check/codes/code_advice.hpp"

#include "core/catalog/diagnostic.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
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

constexpr std::string_view misplaced_marker =
    "It is a marker only at the start of a paragraph in a quote that opens with one, as in > `if` `HasKey?`.";

std::string spelled(const MarkerSlip& slip) {
  const std::string keyword = '`' + std::string(keyword_of(slip.branch)) + '`';
  return slip.branch == Branch::else_ ? keyword
                                      : keyword + " `" + (slip.key.empty() ? "HasKey" : excerpt(slip.key)) + "?`";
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

std::optional<MarkedCode> with_its_mark(NodeRef span, const SpanPlace& place) {
  const std::string name(trim(span.value()));
  const std::string_view after = span.owner().chunk->text().substr(span.node().range.end);
  const Range with_mark{span.range().begin, span.range().end + 1};
  // Further on, as in “Is that you, `Name`?”, the mark is the sentence's.
  const bool leads = place.line.is(Kind::line) && span.range().begin == place.line.range().begin;
  if (name.empty() || mended_call(name)) {
    return std::nullopt;
  }
  if (after.starts_with('?') && (leads || trim_start(after.substr(1)).starts_with(arrow_mark))) {
    return MarkedCode{with_mark, name + '?'};
  }
  if (leads && place.is_in(Kind::option) && first_line(*place.parent) == place.line &&
      !place.parent->child(Kind::weight)) {
    if (after.starts_with('%')) {
      return MarkedCode{with_mark, name + '%'};
    }
    if (read_number(name)) {
      return MarkedCode{after.starts_with(" %") ? Range{with_mark.begin, with_mark.end + 1} : span.range(), name + '%'};
    }
  }
  return std::nullopt;
}

bool is_second_condition(NodeRef span, NodeRef line) {
  const NodeRange parts = line.children();
  auto part = parts.begin();
  if (part == parts.end() || !(*part).is(Kind::guard)) {
    return false;
  }
  ++part;
  return part != parts.end() && *part == span;
}

std::optional<std::string> SpanAdvice::for_marker(NodeRef span) {
  if (!slips_) {
    slips_ = place_.line.is(Kind::line) ? marker_slips(place_.line) : std::vector<MarkerSlip>();
  }
  const MarkerSlip* slip = slip_around(*slips_, span.range());
  if (slip == nullptr) {
    return std::nullopt;
  }
  if (!place_.is_in(Kind::quote)) {
    if (slip->branch == Branch::if_ && !slip->key.empty() && !slip->is_alone) {
      return "A condition guards its line by itself: write `" + excerpt(slip->key) + "?` with no “if”.";
    }
    return "An if block is a quote: write > " + spelled(*slip) + ", and start each line of the block with >.";
  }
  if (slip->is_well_spelled) {
    return span.is(Kind::unknown_code) ? std::string(misplaced_marker)
                                       : "Its keyword must start a paragraph, in a quote that opens with `if`.";
  }
  return "Write the marker as " + spelled(*slip) +
         (slip->branch == Branch::else_ ? "." : ", with backticks around each of its two parts.");
}

std::string SpanAdvice::for_code(NodeRef span) {
  const std::string_view code = span.value();
  if (is_closing_word(code)) {
    return "Remove it: an if block ends by itself, at the first blank line that has no >.";
  }
  if (const std::optional<std::string> advice = for_marker(span)) {
    return *advice;
  }
  if (read_keyword(code)) {
    return std::string(misplaced_marker);
  }
  if (read_weight(code)) {
    return "It is a weight only at the start of a list item, after any condition.";
  }
  if (const std::optional<MarkedCode> marked = with_its_mark(span, place_)) {
    return "Did you mean `" + excerpt(marked->code) + "`, with the " + marked->code.back() + " inside the backticks?";
  }
  if (const std::optional<std::string> call = mended_call(code)) {
    return "Did you mean `" + excerpt(*call) + "`?";
  }
  const std::string name = is_identifier(code) ? excerpt(code) : "Name";
  return "Write `" + name + "()` for a command, `" + name + "?` for a condition or `\"" + name +
         "\"` to show a value, or remove the backticks.";
}

std::string SpanAdvice::for_condition(NodeRef span) {
  if (const std::optional<std::string> advice = for_marker(span)) {
    return *advice;
  }
  if (is_second_condition(span, place_.line)) {
    return "A line takes only one condition. To ask both, put the line in an if block that asks the first.";
  }
  return "Put it at the start of a line or an option, just before a =>, or after `if`.";
}

}  // namespace dlg
