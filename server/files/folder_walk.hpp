#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "server/files/path_filter.hpp"

namespace server {

struct UnreadablePath {
  std::string path;
  std::string reason;

  std::string complaint() const { return "cannot read " + path + ": " + reason; }
};

// Its paths are from the folder that was searched.
struct FolderListing {
  // Scripts and settings files, sorted.
  std::vector<std::string> files;
  std::vector<UnreadablePath> unreadable;
};

// Looks at any depth. It follows symbolic links, and enters each folder once.
FolderListing list_project_files(const lsp::Uri& folder);
// As much of that as lies at or under `part`, a path from the filter's root.
FolderListing list_project_files(PathFilter& filter, const std::string& part, const std::stop_token& stop);

}  // namespace server
