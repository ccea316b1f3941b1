#include "server/files/folder_walk.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "core/world/paths.hpp"
#include "server/files/disk.hpp"
#include "server/files/file_names.hpp"

namespace server {
namespace {

// Its paths are from the filter's root.
class FolderWalk {
 public:
  explicit FolderWalk(PathFilter& filter) : filter_(filter) {}

  FolderListing run(const std::string& part, const std::stop_token& stop) {
    for (std::string_view folder = folder_around(part); !folder.empty(); folder = folder_around(folder)) {
      if (filter_.leaves_out(folder, true)) {
        return {};
      }
    }
    if (part.empty()) {
      pending_.emplace_back();
    } else {
      visit(part, FileKind::link);
    }
    while (!pending_.empty() && !stop.stop_requested()) {
      const std::string folder = std::move(pending_.front());
      pending_.pop_front();
      enter(folder);
    }
    // A folder's files stay together.
    std::ranges::sort(listing_.files, [](const std::string& a, const std::string& b) {
      const auto rank = [](char c) { return c == '/' ? 0 : static_cast<unsigned char>(c); };
      return std::ranges::lexicographical_compare(a, b, {}, rank, rank);
    });
    return std::move(listing_);
  }

 private:
  void enter(const std::string& folder) {
    const lsp::Uri place = filter_.root().child(folder);
    if (!entered_.insert(platform::real_place(place)).second) {
      return;
    }
    FolderEntries listed = list_folder(place);
    // Of two links to one folder, every system then takes the same.
    std::ranges::sort(listed.entries, {}, &platform::FolderEntry::name);
    for (const platform::FolderEntry& entry : listed.entries) {
      visit(folder.empty() ? entry.name : folder + "/" + entry.name, entry.kind);
    }
    if (listed.error) {
      listing_.unreadable.push_back({folder, *listed.error});
    }
  }

  void visit(const std::string& path, FileKind listed_as) {
    const platform::FileStatus status =
        listed_as == FileKind::link ? platform::status_of(filter_.root().child(path)) : platform::FileStatus{listed_as};
    const bool is_folder = status.kind == FileKind::folder;
    const std::string_view name = dlg::file_name(path);
    if ((!is_folder && !is_script_name(name) && !is_settings_name(name)) || filter_.leaves_out(path, is_folder)) {
      return;
    }
    if (is_folder) {
      // Links come last, so that a file goes by its real path where it has one.
      pending_.insert(status.is_link ? pending_.end() : pending_.begin(), path);
    } else if (status.kind == FileKind::regular) {
      listing_.files.push_back(path);
    } else if (status.kind == FileKind::link) {
      listing_.unreadable.push_back({path, no_such_file});
    }
  }

  PathFilter& filter_;
  std::deque<std::string> pending_;
  std::set<lsp::Uri> entered_;
  FolderListing listing_;
};

}  // namespace

FolderListing list_project_files(PathFilter& filter, const std::string& part, const std::stop_token& stop) {
  return FolderWalk(filter).run(part, stop);
}

FolderListing list_project_files(const lsp::Uri& folder) {
  PathFilter filter(folder);
  return list_project_files(filter, {}, {});
}

}  // namespace server
