#include "server/files/path_filter.hpp"

#include "core/studio/translation_folder.hpp"
#include "core/world/paths.hpp"
#include "server/files/disk.hpp"
#include "server/files/file_names.hpp"

namespace server {
namespace {

GitIgnore patterns_in(const lsp::Uri& folder) {
  const auto text_of = [&](std::string_view name) {
    return read_regular_file(folder.child(name)).value_or(FileText{}).text;
  };
  return GitIgnore(text_of(".git/info/exclude") + "\n" + text_of(git_ignore_name));
}

}  // namespace

PathFilter::PathFilter(lsp::Uri root, Depth depth) : root_(std::move(root)), depth_(depth) {
  lsp::Uri folder = platform::real_place(root_);
  for (; folder.parent() && !is_there(folder.child(".git")); folder = *folder.parent()) {
    outer_.emplace_back(folder.name(), patterns_in(*folder.parent()));
  }
  // Outside a repository they mean nothing. Nor may they empty the folder that was named.
  if (!is_there(folder.child(".git")) ||
      is_ignored_from_above({std::string("any").append(script_suffix)}, false).value_or(false)) {
    outer_.clear();
  }
}

bool PathFilter::leaves_out(std::string_view path, bool is_folder) {
  const std::string_view name = dlg::file_name(path);
  if (is_folder ? depth_ == Depth::one_folder || name.starts_with('.') || name == "node_modules" ||
                      is_there(root_.child(path).child(dlg::translation_list_name))
                : is_tool_litter(name)) {
    return true;
  }
  std::deque<std::string> parts;
  for (std::string_view folder = path; !folder.empty();) {
    parts.emplace_front(dlg::file_name(folder));
    folder = folder_around(folder);
    auto patterns = inner_.find(folder);
    patterns = patterns != inner_.end() ? patterns : inner_.emplace(folder, patterns_in(root_.child(folder))).first;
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
