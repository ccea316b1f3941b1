#include "core/world/misspelt_paths.hpp"

#include <algorithm>

#include "core/text/looks.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// Longer than any system takes.
constexpr std::size_t longest_path = 1024;

std::optional<std::string> existing(const Files& files, const std::string& path) {
  if (files.exists(path)) {
    return path;
  }
  const std::size_t slash = path.rfind('/');
  if (slash == std::string::npos || slash == 0 || path[slash - 1] == '/') {
    return std::nullopt;
  }
  const std::string folder = path.substr(0, slash);
  return files.look_alike(existing(files, folder).value_or(folder) + path.substr(slash));
}

std::string with_suffix(std::string_view file) {
  for (const std::string_view part : {".md", ".dialogue"}) {
    file.remove_suffix(file.ends_with(part) ? part.size() : 0);
  }
  return std::string(file).append(script_suffix);
}

}  // namespace

std::optional<MeantPath> script_meant_by(const Files& files, const std::string& from, std::string_view file) {
  if (file.size() > longest_path || !files.can_look(from)) {
    return std::nullopt;
  }
  std::string plain = percent_decoded(file);
  std::string reasons = plain != file ? " A jump's path is taken as it is written, with no %20 or the like." : "";
  reasons += plain.find('\\') != std::string::npos ? " A path parts its folders with / and never a backslash." : "";
  std::ranges::replace(plain, '\\', '/');
  if (!has_script_suffix(plain)) {
    plain = with_suffix(plain);
    reasons += " A path needs the whole name of the file.";
  }
  reasons += plain.starts_with('/') ? " A path starts from this file's folder, with no / before it." : "";
  const std::string game = files.config(from).editor->path;
  for (const std::string& base : {plain.starts_with('/') && !game.empty() ? game : from, from}) {
    if (const std::optional<std::string> found = existing(files, resolve_path(base, plain))) {
      const std::string meant = relative_path(from, *found);
      if (meant == file || !names_script(meant) || meant.find_first_of("#\r\n") != std::string::npos) {
        return std::nullopt;
      }
      return MeantPath{meant, did_you_mean(relative_path(from, resolve_path(base, plain)), meant) + reasons};
    }
  }
  return std::nullopt;
}

}  // namespace dlg
