#include "server/files/path_filter.hpp"

#include "server/files/disk.hpp"
#include "server/files/file_names.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

GitIgnore patterns_in(const fs::path& folder) {
  const auto text_of = [&](std::string_view name) {
    return read_regular_file(file_uri(folder / name)).value_or(FileText{}).text;
  };
  return GitIgnore(text_of(".git/info/exclude") + "\n" + text_of(git_ignore_name));
}

}  // namespace

PathFilter::PathFilter(fs::path root, Depth depth) : root_(std::move(root)), depth_(depth) {
  std::error_code missing;
  fs::path folder = real_path(root_);
  for (; folder.has_relative_path() && !fs::exists(folder / ".git", missing); folder = folder.parent_path()) {
    outer_.emplace_back(folder.filename().string(), patterns_in(folder.parent_path()));
  }
  // Outside a repository they mean nothing. Nor may they empty the folder that was named.
  if (!fs::exists(folder / ".git", missing) ||
      is_ignored_from_above({std::string("any").append(script_suffix)}, false).value_or(false)) {
    outer_.clear();
  }
}

bool PathFilter::leaves_out(const fs::path& path, bool is_folder) {
  const std::string name = path.filename().string();
  if (is_folder ? depth_ == Depth::one_folder || name.starts_with('.') || name == "node_modules"
                : is_tool_litter(name)) {
    return true;
  }
  std::deque<std::string> parts;
  for (fs::path folder = path; !folder.empty();) {
    parts.push_front(folder.filename().string());
    folder = folder.parent_path();
    auto patterns = inner_.find(folder);
    patterns = patterns != inner_.end() ? patterns : inner_.emplace(folder, patterns_in(root_ / folder)).first;
    if (const std::optional<bool> is_ignored = patterns->second.ignores(parts, is_folder)) {
      return *is_ignored;
    }
  }
  return is_ignored_from_above(std::move(parts), is_folder).value_or(false);
}

std::optional<bool> PathFilter::is_ignored_from_above(std::deque<std::string> parts, bool is_folder) const {
  for (const auto& [name, patterns] : outer_) {
    parts.push_front(name);
    if (const std::optional<bool> is_ignored = patterns.ignores(parts, is_folder)) {
      return is_ignored;
    }
  }
  return std::nullopt;
}

}  // namespace server
