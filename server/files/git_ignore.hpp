#pragma once

#include <bitset>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace server {

// The patterns of a .gitignore file, as gitignore(5) has them.
class GitIgnore {
 public:
  explicit GitIgnore(std::string_view text);

  // Whether the last pattern that matches ignores the path, which is given in parts from the file's folder.
  std::optional<bool> ignores(const std::deque<std::string>& parts, bool is_folder) const;

 private:
  // The bytes that may stand at a place in a name. Nothing for `*`.
  using Glyph = std::optional<std::bitset<256>>;
  // Nothing for `**`.
  using Part = std::optional<std::vector<Glyph>>;

  struct Pattern {
    std::vector<Part> parts;
    bool includes = false;
    bool wants_folder = false;
  };

  static Part read_part(std::string_view written);
  void add(std::string_view line);

  std::vector<Pattern> patterns_;
};

}  // namespace server
