#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "protocol/uri.hpp"
#include "server/files/git_ignore.hpp"

namespace server {

constexpr std::string_view git_ignore_name = ".gitignore";

enum class Depth { one_folder, any };

// Of a path from some root, and so empty at the top.
inline std::string_view folder_around(std::string_view path) {
  return path.substr(0, path.find('/') == std::string_view::npos ? 0 : path.rfind('/'));
}

// What a search of one folder leaves out: other tools' copies, our translations, and what Git is told to ignore. The
// folder itself was named, so it is searched whatever it is.
class PathFilter {
 public:
  explicit PathFilter(lsp::Uri root, Depth depth = Depth::any);

  const lsp::Uri& root() const { return root_; }
  // For a path from the root, whatever becomes of the folders on the way to it.
  bool leaves_out(std::string_view path, bool is_folder);

 private:
  std::optional<bool> is_ignored_from_above(std::deque<std::string> parts, bool is_folder) const;

  lsp::Uri root_;
  Depth depth_;
  std::map<std::string, GitIgnore, std::less<>> inner_;
  // Up to the top of the repository, nearest first, each with the name of the folder below it.
  std::vector<std::pair<std::string, GitIgnore>> outer_;
};

}  // namespace server
