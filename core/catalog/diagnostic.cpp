#include "core/catalog/diagnostic.hpp"

#include <algorithm>
#include <tuple>

#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {

Diagnostic::Diagnostic(Rule broken, Range where, std::vector<std::string> specifics)
    : rule(broken), severity(info(broken).severity), range(where), details(std::move(specifics)) {}

std::string Diagnostic::message() const {
  std::string_view pattern = info(rule).message;
  std::string text;
  for (std::size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    text += pattern.substr(0, open);
    text += details.at(pattern[open + 1] - '0');
    pattern.remove_prefix(open + 3);
  }
  return text += pattern;
}

void sort_diagnostics(std::vector<Diagnostic>& diagnostics) {
  std::ranges::sort(diagnostics, [](const Diagnostic& a, const Diagnostic& b) {
    return std::tie(a.range.begin, a.rule, a.range.end, a.details) <
           std::tie(b.range.begin, b.rule, b.range.end, b.details);
  });
}

std::size_t keep_gravest(std::vector<Diagnostic>& diagnostics, std::size_t count) {
  const std::size_t excess = diagnostics.size() - std::min(diagnostics.size(), count);
  if (excess > 0) {
    std::ranges::stable_sort(diagnostics, {}, &Diagnostic::severity);
    diagnostics.erase(diagnostics.begin() + static_cast<std::ptrdiff_t>(count), diagnostics.end());
  }
  sort_diagnostics(diagnostics);
  return excess;
}

Diagnostic left_out_notice(std::size_t count) { return {Rule::limit_diagnostics, {}, {format_count(count)}}; }

std::string excerpt(std::string_view words) {
  constexpr std::size_t width = 60;
  // The first cut spares a pass over a long text.
  return shorten(collapse_spaces(shorten(words, 4 * width)), width);
}

std::string in_quotes(std::string_view words) { return "“" + excerpt(words) + "”"; }

std::optional<Diagnostic> nul_fault(std::string_view bytes) {
  const std::size_t at = bytes.find('\0');
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  return Diagnostic(Rule::not_utf8, Range{0, 1} + at, {"it has a NUL byte here, as UTF-16 has and text never does"});
}

std::optional<Diagnostic> encoding_fault(std::string_view bytes) {
  const std::optional<Offset> at = first_invalid_byte(bytes);
  if (!at) {
    return nul_fault(bytes);
  }
  constexpr std::string_view digits = "0123456789ABCDEF";
  const auto byte = static_cast<unsigned char>(bytes[*at]);
  std::string cause = "the byte 0x";
  cause.append({digits[byte >> 4], digits[byte & 0xF]}).append(" here belongs to some other encoding");
  return Diagnostic(Rule::not_utf8, {*at, *at + 1}, {cause});
}

}  // namespace dlg
