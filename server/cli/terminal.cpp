#include "server/cli/terminal.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "core/text/unicode.hpp"
#include "server/product.hpp"
#include "server/system/platform.hpp"

namespace server {
namespace {

bool is_control(char32_t code) {
  const bool reorders_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return code < ' ' || (code >= 0x7F && code <= 0x9F) || reorders_text;
}

void write(std::FILE* stream, std::string_view text) {
  if (!platform::write_to_console(stream, text)) {
    std::fwrite(text.data(), 1, text.size(), stream);
  }
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const dlg::Character character = dlg::first_character(text);
    if (character.code == '\t') {
      shown += ' ';
    } else {
      shown += character.valid && !is_control(character.code) ? text.substr(0, character.size) : "\uFFFD";
    }
    text.remove_prefix(character.size);
  }
  return shown;
}

std::string printable_list(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) {
    list.append(list.empty() ? "" : ", ").append(printable(name));
  }
  return list;
}

std::string table_name(std::string_view name) {
  constexpr std::size_t widest = 40;
  return dlg::shorten(printable(name), widest);
}

std::string padding(std::string_view text, std::size_t width) {
  std::string spaces(width - std::min(width, dlg::display_width(text)), ' ');
  return spaces;
}

void complain(std::string_view message) { write(stderr, product_name + (": " + printable(message)) + "\n"); }

Terminal::Terminal()
    : is_interactive_(platform::output_is_terminal()),
      has_colour_(is_interactive_ && environment("NO_COLOR").empty() && environment("TERM") != "dumb") {}

std::string Terminal::styled(Style style, std::string_view text) const {
  constexpr std::array starts{"\x1B[1m", "\x1B[2m", "\x1B[1;31m", "\x1B[1;33m", "\x1B[1;34m"};
  return has_colour_ ? starts[static_cast<std::size_t>(style)] + std::string(text) + "\x1B[0m" : std::string(text);
}

void Terminal::print(std::string_view text) { write(stdout, text); }

void Terminal::flush() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
}

}  // namespace server
