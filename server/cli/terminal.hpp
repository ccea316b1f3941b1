#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace server {

// Text from a file or a path, with nothing left in it that a terminal would obey.
std::string printable(std::string_view text);

// With commas between them.
std::string printable_list(const std::vector<std::string>& names);
// Printable, and short enough for a table's first column.
std::string table_name(std::string_view name);
// The spaces that bring a text to that many columns.
std::string padding(std::string_view text, std::size_t width);

// One line on standard error.
void complain(std::string_view message);

// Standard output, which is coloured only for a person who has not asked otherwise.
class Terminal {
 public:
  enum class Style { bold, faint, red, yellow, blue };

  Terminal();

  bool is_interactive() const { return is_interactive_; }
  std::string styled(Style style, std::string_view text) const;
  static void print(std::string_view text);
  // Throws if anything that was printed is lost.
  static void flush();

 private:
  bool is_interactive_;
  bool has_colour_;
};

}  // namespace server
