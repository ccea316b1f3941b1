#pragma once

#include "core/ide/hover/hover.hpp"
#include "tests/core/support/marked.hpp"

// The hover at the cursor, or nothing.
inline std::string hover(std::string_view markup, dlg::MarkupKind kind = dlg::MarkupKind::markdown) {
  const Marked marked(markup);
  return dlg::hover_at(dlg::Script(marked.text).snapshot(), marked.cursor, kind).value_or(dlg::Hover{}).text;
}

inline void check_has(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    INFO("«", part, "» in «", text, "»");
    CHECK(text.find(part) != std::string::npos);
  }
}
