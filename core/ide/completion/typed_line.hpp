#pragma once

// The cursor's line, read as far as the cursor with no need for anything to be closed.

#include <optional>
#include <string_view>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg::completion {

// Offsets are in `text`, which starts after any quote, list and heading markers.
struct TypedLine {
  std::string_view text;
  // Where that is in the script.
  Offset start = 0;
  Offset cursor = 0;
  bool is_heading = false;
  // It goes on with the line before, so nothing can lead it.
  bool is_wrapped = false;
  std::optional<Place> opened_option;
  std::optional<QuoteState> opened_quote;

  // What the code spans at its start hold, and where the words after them begin.
  std::vector<std::string_view> leading_code;
  Offset words = 0;

  // Just after the mark that opens each, if the cursor is still in it.
  std::optional<Offset> code;
  std::optional<Offset> label;
  std::optional<Offset> target;
  // Just after the last arrow, unless its link is over.
  std::optional<Offset> arrow;
  // At the last tag's first `#`.
  std::optional<Offset> tag;

  std::string_view before(Offset from) const { return slice(text, {from, cursor}); }
  std::string_view after() const { return text.substr(cursor); }
};

// Nothing in front matter, comments, code blocks and whatever else is not read as dialogue.
std::optional<TypedLine> typed_line(const Snapshot& snapshot, Offset cursor);

}  // namespace dlg::completion
