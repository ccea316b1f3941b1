#include "server/files/project_files.hpp"

#include <algorithm>
#include <utility>

#include "server/files/file_names.hpp"
#include "server/files/folder_walk.hpp"

namespace server {
namespace {

// What the keys of all that a folder holds start with.
std::string inside(const lsp::Uri& folder) {
  const std::string key = folder.key();
  return key.ends_with('/') ? key : key + '/';
}

bool links_to_folder(const lsp::Uri& place) {
  const platform::FileStatus status = platform::status_of(place);
  return status.is_link && status.kind == FileKind::folder;
}

}  // namespace

void ProjectFiles::add_root(const lsp::Uri& root, Depth depth) {
  // A single folder adds nothing to a root that holds it.
  const std::optional<lsp::Uri> known = root_of(root);
  if (known && roots_.at(*known) >= depth &&
      (known == root || (depth == Depth::one_folder && roots_.at(*known) == Depth::any))) {
    return;
  }
  roots_[root] = depth;
  suspect(root);
}

void ProjectFiles::remove_root(const lsp::Uri& root) {
  roots_.erase(root);
  suspect(root);
}

void ProjectFiles::suspect(const lsp::Uri& place) {
  const lsp::Uri& start = *suspects_.insert(start_for(place)).first;
  for (const auto& [root, depth] : roots_) {
    if (root.key().starts_with(inside(start))) {
      suspects_.insert(root);
    }
  }
  // It was named itself, so it counts as changed even within one tick of the file system's clock.
  if (const auto named = stamps_.find(place.key()); named != stamps_.end()) {
    named->second = {};
  }
}

void ProjectFiles::suspect_all() {
  for (const auto& [root, depth] : roots_) {
    suspects_.insert(root);
  }
}

std::set<std::string> ProjectFiles::look(const std::stop_token& stop) {
  std::set<std::string> changed;
  spellings_.emplace();
  // A folder sorts before those in it, so a root inside one that was removed is found again.
  for (const lsp::Uri& place : std::exchange(suspects_, {})) {
    look_in(place, changed, stop);
  }
  filters_.clear();
  return changed;
}

std::optional<lsp::Uri> ProjectFiles::root_of(const lsp::Uri& place) const {
  std::optional<lsp::Uri> step = place;
  while (step && !roots_.contains(*step)) {
    step = step->parent();
  }
  return step;
}

lsp::Uri ProjectFiles::start_for(const lsp::Uri& place) const {
  const std::optional<lsp::Uri> root = root_of(place);
  for (std::optional<lsp::Uri> step = place; root && step != root; step = step->parent()) {
    if (links_to_folder(*step)) {
      return *root;
    }
  }
  return place.name() == git_ignore_name ? place.parent().value_or(place) : place;
}

std::vector<lsp::Uri> ProjectFiles::files_at(const lsp::Uri& place, const std::stop_token& stop) {
  const std::optional<lsp::Uri> root = root_of(place);
  if (!root || !spellings_->is_exact(place)) {
    return {};
  }
  PathFilter& filter = filters_.try_emplace(*root, *root, roots_.at(*root)).first->second;
  std::vector<lsp::Uri> files;
  for (const std::string& file :
       list_project_files(filter, place == root ? "" : place.key().substr(inside(*root).size()), stop).files) {
    files.push_back(root->child(file));
  }
  return files;
}

void ProjectFiles::look_in(const lsp::Uri& place, std::set<std::string>& changed, const std::stop_token& stop) {
  std::map<std::string, Stamp> before;
  before.insert(stamps_.extract(place.key()));
  const std::string prefix = inside(place);
  for (auto known = stamps_.lower_bound(prefix); known != stamps_.end() && known->first.starts_with(prefix);) {
    before.insert(stamps_.extract(known++));
  }
  for (const lsp::Uri& file : files_at(place, stop)) {
    const Stamp stamp = platform::status_of(file);
    const std::string key = file.key();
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
