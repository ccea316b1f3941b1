#pragma once

#include <filesystem>
#include <stop_token>
#include <system_error>
#include <vector>

namespace server {

struct UnreadablePath {
  std::filesystem::path path;
  std::error_code error;
};

struct FolderListing {
  // Scripts and settings files, sorted.
  std::vector<std::filesystem::path> files;
  std::vector<UnreadablePath> unreadable;
};

// Looks at any depth. It follows symbolic links, and enters each folder once.
FolderListing list_project_files(const std::filesystem::path& folder, const std::stop_token& stop = {});

}  // namespace server
