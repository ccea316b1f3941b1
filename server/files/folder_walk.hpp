#pragma once

#include <filesystem>
#include <stop_token>
#include <system_error>
#include <vector>

#include "server/files/path_filter.hpp"

namespace server {

struct UnreadablePath {
  std::filesystem::path path;
  std::error_code error;

  std::string complaint() const { return "cannot read " + path.string() + ": " + error.message(); }
};

struct FolderListing {
  // Scripts and settings files, sorted.
  std::vector<std::filesystem::path> files;
  std::vector<UnreadablePath> unreadable;
};

// Looks at any depth. It follows symbolic links, and enters each folder once.
FolderListing list_project_files(const std::filesystem::path& folder);
// As much of that as lies at or under `part`, a path from the filter's root.
FolderListing list_project_files(PathFilter& filter, const std::filesystem::path& part, const std::stop_token& stop);

}  // namespace server
