#pragma once

#include <filesystem>
#include <map>

#include "server/files/git_ignore.hpp"

namespace server {

constexpr std::string_view git_ignore_name = ".gitignore";

enum class Depth { one_folder, any };

// What a search of one folder leaves out: other tools' copies, and what Git is told to ignore. The folder itself was
// named, so it is searched whatever it is.
class PathFilter {
 public:
  explicit PathFilter(std::filesystem::path root, Depth depth = Depth::any);

  const std::filesystem::path& root() const { return root_; }
  // For a path from the root, whatever becomes of the folders on the way to it.
  bool leaves_out(const std::filesystem::path& path, bool is_folder);

 private:
  std::optional<bool> is_ignored_from_above(std::deque<std::string> parts, bool is_folder) const;

  std::filesystem::path root_;
  Depth depth_;
  std::map<std::filesystem::path, GitIgnore> inner_;
  // Up to the top of the repository, nearest first, each with the name of the folder below it.
  std::vector<std::pair<std::string, GitIgnore>> outer_;
};

}  // namespace server
