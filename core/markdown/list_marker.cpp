#include "core/markdown/list_marker.hpp"

namespace dlg::markdown {

Offset list_marker_size(std::string_view text) {
  constexpr std::size_t most_digits = 9;
  const Offset digits = skip_bytes(text.substr(0, most_digits), 0, "0123456789");
  const std::string_view marks = digits > 0 ? ".)" : "-+*";
  return digits < text.size() && marks.find(text[digits]) != std::string_view::npos ? digits + 1 : 0;
}

}  // namespace dlg::markdown
