#include "server/files/folder_walk.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "server/files/file_names.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

// Its paths are from the filter's root.
class FolderWalk {
 public:
  explicit FolderWalk(PathFilter& filter) : filter_(filter) {}

  FolderListing run(const fs::path& part, const std::stop_token& stop) {
    for (fs::path folder = part.parent_path(); !folder.empty(); folder = folder.parent_path()) {
      if (filter_.leaves_out(folder, true)) {
        return {};
      }
    }
    if (std::error_code missing; part.empty()) {
      pending_.emplace_back();
    } else if (const fs::directory_entry entry(filter_.root() / part, missing); !missing) {
      visit(entry, part.parent_path());
    }
    while (!pending_.empty() && !stop.stop_requested()) {
      const fs::path folder = std::move(pending_.front());
      pending_.pop_front();
      enter(folder);
    }
    std::ranges::sort(listing_.files);
    return std::move(listing_);
  }

 private:
  void enter(const fs::path& folder) {
    const fs::path path = folder.empty() ? filter_.root() : filter_.root() / folder;
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (!error && entered_.insert(real).second) {
      for (fs::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
        visit(*entry, folder);
      }
    }
    if (error) {
      listing_.unreadable.push_back({path, error});
    }
  }

  void visit(const fs::directory_entry& entry, const fs::path& folder) {
    const std::string name = entry.path().filename().string();
    std::error_code error;
    const bool is_folder = entry.is_directory(error);
    if ((!is_folder && !is_script_name(name) && !is_settings_name(name)) ||
        filter_.leaves_out(folder / name, is_folder)) {
      return;
    }
    if (is_folder) {
      // Links come last, so that a file goes by its real path where it has one.
      pending_.insert(entry.is_symlink(error) ? pending_.end() : pending_.begin(), folder / name);
    } else if (entry.is_regular_file(error)) {
      listing_.files.push_back(entry.path());
    } else if (error) {
      listing_.unreadable.push_back({entry.path(), error});
    }
  }

  PathFilter& filter_;
  std::deque<fs::path> pending_;
  std::set<fs::path> entered_;
  FolderListing listing_;
};

}  // namespace

FolderListing list_project_files(PathFilter& filter, const fs::path& part, const std::stop_token& stop) {
  return FolderWalk(filter).run(part, stop);
}

FolderListing list_project_files(const fs::path& folder) {
  PathFilter filter(folder);
  return list_project_files(filter, {}, {});
}

}  // namespace server
