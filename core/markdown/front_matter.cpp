#include "core/markdown/front_matter.hpp"

#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg::markdown {
namespace {

Offset mark_size(std::string_view text) { return text.starts_with(byte_order_mark) ? length(byte_order_mark) : 0; }

bool line_is(std::string_view text, Offset start, std::string_view fence) {
  return text.substr(start).starts_with(fence) && trim_end(slice(text, {start, line_end(text, start)})) == fence;
}

std::optional<Offset> find_closer(std::string_view text, Offset start) {
  for (; start < text.size(); start = next_line(text, start)) {
    if (line_is(text, start, "---") || line_is(text, start, "...")) {
      return start;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Offset> body_start(std::string_view text) {
  const Offset start = mark_size(text);
  if (!line_is(text, start, "---")) {
    return start;
  }
  const Offset inside = next_line(text, start);
  const std::optional<Offset> closer = find_closer(text, inside);
  if (!closer) {
    return std::nullopt;
  }
  return *closer == inside ? start : next_line(text, *closer);
}

Offset body_start_of_document(std::string_view text) { return body_start(text).value_or(mark_size(text)); }

bool has_front_matter_closer(std::string_view text) { return find_closer(text, 0).has_value(); }

}  // namespace dlg::markdown
