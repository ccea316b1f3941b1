#include "server/files/git_ignore.hpp"

#include "core/text/lines.hpp"

namespace server {
namespace {

constexpr std::size_t none = std::string_view::npos;

// An empty piece of the pattern stands for any run of items. Going back to the last one alone is enough.
template <typename Pieces, typename Items, typename Fits>
bool matches(const Pieces& pattern, const Items& items, const Fits& fits) {
  std::size_t piece = 0;
  std::size_t star = none;
  for (std::size_t item = 0, resume = 0; item < items.size();) {
    if (piece < pattern.size() && !pattern[piece]) {
      star = piece++;
      resume = item;
    } else if (piece < pattern.size() && fits(*pattern[piece], items[item])) {
      ++piece;
      ++item;
    } else if (star != none) {
      piece = star + 1;
      item = ++resume;
    } else {
      return false;
    }
  }
  while (piece < pattern.size() && !pattern[piece]) {
    ++piece;
  }
  return piece == pattern.size();
}

unsigned char take_byte(std::string_view& rest) {
  rest.remove_prefix(rest.size() > 1 && rest[0] == '\\' ? 1 : 0);
  const auto byte = static_cast<unsigned char>(rest[0]);
  rest.remove_prefix(1);
  return byte;
}

// From just after the `[`. One that is never closed matches nothing.
std::bitset<256> take_set(std::string_view& rest) {
  const bool is_negated = rest.starts_with('!') || rest.starts_with('^');
  rest.remove_prefix(is_negated ? 1 : 0);
  std::bitset<256> bytes;
  for (bool is_first = true; !rest.empty(); is_first = false) {
    if (!is_first && rest[0] == ']') {
      rest.remove_prefix(1);
      return is_negated ? ~bytes : bytes;
    }
    const unsigned first = take_byte(rest);
    const bool is_range = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
    rest.remove_prefix(is_range ? 1 : 0);
    for (unsigned byte = first, last = is_range ? take_byte(rest) : first; byte <= last; ++byte) {
      bytes.set(byte);
    }
  }
  return {};
}

}  // namespace

GitIgnore::GitIgnore(std::string_view text) {
  for (dlg::Offset at = 0; at < text.size(); at = dlg::next_line(text, at)) {
    add(dlg::slice(text, {at, dlg::line_end(text, at)}));
  }
}

GitIgnore::Part GitIgnore::read_part(std::string_view written) {
  if (written == "**") {
    return std::nullopt;
  }
  std::vector<Glyph> glyphs;
  while (!written.empty()) {
    const char first = written[0];
    const unsigned char byte = take_byte(written);
    glyphs.push_back(first == '*'   ? Glyph()
                     : first == '?' ? Glyph(std::bitset<256>().set())
                     : first == '[' ? Glyph(take_set(written))
                                    : Glyph(std::bitset<256>().set(byte)));
  }
  return glyphs;
}

void GitIgnore::add(std::string_view line) {
  while (line.ends_with(' ') && !line.ends_with("\\ ")) {
    line.remove_suffix(1);
  }
  if (line.empty() || line[0] == '#') {
    return;
  }
  Pattern pattern{.includes = line[0] == '!', .wants_folder = line.ends_with('/')};
  line.remove_prefix(pattern.includes ? 1 : 0);
  line.remove_suffix(pattern.wants_folder ? 1 : 0);
  if (line.find('/') == none) {
    pattern.parts.emplace_back();
  }
  for (line.remove_prefix(line.starts_with('/') ? 1 : 0); !line.empty();) {
    const std::string_view part = line.substr(0, line.find('/'));
    pattern.parts.push_back(read_part(part));
    line.remove_prefix(std::min(part.size() + 1, line.size()));
  }
  // A closing `**` is all that a folder holds, and not the folder.
  if (pattern.parts.size() > 1 && !pattern.parts.back()) {
    pattern.parts.push_back(read_part("*"));
  }
  patterns_.push_back(std::move(pattern));
}

std::optional<bool> GitIgnore::ignores(const std::deque<std::string>& parts, bool is_folder) const {
  const auto fits_name = [](const std::vector<Glyph>& glyphs, const std::string& name) {
    return matches(glyphs, name,
                   [](const std::bitset<256>& bytes, char byte) { return bytes[static_cast<unsigned char>(byte)]; });
  };
  for (auto pattern = patterns_.rbegin(); pattern != patterns_.rend(); ++pattern) {
    if ((is_folder || !pattern->wants_folder) && matches(pattern->parts, parts, fits_name)) {
      return !pattern->includes;
    }
  }
  return std::nullopt;
}

}  // namespace server
