#include "core/text/conflict_marks.hpp"

#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {

std::vector<Range> conflict_marks(std::string_view text) {
  std::vector<Range> marks;
  for (const std::string_view mark : {"<<<<<<<", ">>>>>>>"}) {
    for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, line_end(text, at))) {
      const Range line{static_cast<Offset>(at), line_end(text, at)};
      const bool starts_line = at == 0 || is_line_ending(text[at - 1]) || text.substr(0, at) == byte_order_mark;
      if (starts_line && (line.size() == mark.size() || text[at + mark.size()] == ' ')) {
        marks.push_back(line);
      }
    }
  }
  std::ranges::sort(marks);
  return marks;
}

}  // namespace dlg
