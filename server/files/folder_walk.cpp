#include "server/files/folder_walk.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "server/files/file_names.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

class FolderWalk {
 public:
  FolderListing run(const fs::path& root, const std::stop_token& stop) {
    pending_.push_back(root);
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
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (!error && entered_.insert(real).second) {
      for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        visit(*entry);
      }
    }
    if (error) {
      listing_.unreadable.push_back({folder, error});
    }
  }

  void visit(const fs::directory_entry& entry) {
    const std::string name = entry.path().filename().string();
    if (is_tool_litter(name)) {
      return;
    }
    std::error_code error;
    if (entry.is_directory(error)) {
      // Links come last, so that a file goes by its real path where it has one.
      pending_.insert(entry.is_symlink(error) ? pending_.end() : pending_.begin(), entry.path());
    } else if (is_script_name(name) || is_settings_name(name)) {
      if (entry.is_regular_file(error)) {
        listing_.files.push_back(entry.path());
      } else if (error) {
        listing_.unreadable.push_back({entry.path(), error});
      }
    }
  }

  std::deque<fs::path> pending_;
  std::set<fs::path> entered_;
  FolderListing listing_;
};

}  // namespace

FolderListing list_project_files(const fs::path& folder, const std::stop_token& stop) {
  return FolderWalk().run(folder, stop);
}

}  // namespace server
