#include "server/files/project_files.hpp"

#include <algorithm>
#include <utility>

#include "server/files/file_names.hpp"
#include "server/files/folder_walk.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

// What the keys of all that a folder holds start with.
std::string inside(const lsp::Uri& folder) {
  const std::string key = folder.key();
  return key.ends_with('/') ? key : key + '/';
}

std::vector<fs::path> files_at(const lsp::Uri& place, const std::stop_token& stop) {
  const fs::path path = place.file_path().value_or("");
  std::error_code missing;
  const fs::file_status status = fs::status(path, missing);
  if (fs::is_directory(status)) {
    return list_project_files(path, stop).files;
  }
  const bool is_ours = is_script_name(place.name()) || is_settings_name(place.name());
  return is_ours && fs::is_regular_file(status) ? std::vector{path} : std::vector<fs::path>();
}

bool links_to_folder(const lsp::Uri& place) {
  const fs::path path = place.file_path().value_or("");
  std::error_code missing;
  return fs::is_symlink(path, missing) && fs::is_directory(path, missing);
}

}  // namespace

void ProjectFiles::add_root(const lsp::Uri& root) {
  roots_.insert(root);
  suspects_.insert(root);
}

void ProjectFiles::remove_root(const lsp::Uri& root) {
  roots_.erase(root);
  suspect(root);
}

void ProjectFiles::suspect(const lsp::Uri& place) {
  suspects_.insert(start_for(place).value_or(place));
  for (const lsp::Uri& root : roots_) {
    if (root.key().starts_with(inside(place))) {
      suspects_.insert(root);
    }
  }
  // It was named itself, so it counts as changed even within one tick of the file system's clock.
  if (const auto named = stamps_.find(place.key()); named != stamps_.end()) {
    named->second = {};
  }
}

void ProjectFiles::suspect_all() { suspects_.insert(roots_.begin(), roots_.end()); }

std::set<std::string> ProjectFiles::look(const std::stop_token& stop) {
  std::set<std::string> changed;
  // A folder sorts before those in it, so a root inside one that was removed is found again.
  for (const lsp::Uri& place : std::exchange(suspects_, {})) {
    look_in(place, changed, stop);
  }
  return changed;
}

std::optional<lsp::Uri> ProjectFiles::start_for(const lsp::Uri& place) const {
  bool passes_link = false;
  for (std::optional<lsp::Uri> step = place; step; step = step->parent()) {
    if (roots_.contains(*step)) {
      return passes_link ? *step : place;
    }
    if (is_tool_litter(step->name())) {
      break;
    }
    passes_link = passes_link || links_to_folder(*step);
  }
  return std::nullopt;
}

void ProjectFiles::look_in(const lsp::Uri& place, std::set<std::string>& changed, const std::stop_token& stop) {
  std::map<std::string, Stamp> before;
  before.insert(stamps_.extract(place.key()));
  const std::string prefix = inside(place);
  for (auto known = stamps_.lower_bound(prefix); known != stamps_.end() && known->first.starts_with(prefix);) {
    before.insert(stamps_.extract(known++));
  }
  for (const fs::path& path : start_for(place) ? files_at(place, stop) : std::vector<fs::path>()) {
    std::error_code gone;
    const Stamp stamp{fs::last_write_time(path, gone), fs::file_size(path, gone)};
    const std::string key = file_uri(path).key();
    stamps_[key] = stamp;
    if (const auto known = before.extract(key); !known || known.mapped() != stamp) {
      changed.insert(key);
    }
  }
  for (const auto& [key, stamp] : before) {
    changed.insert(key);
  }
}

}  // namespace server
