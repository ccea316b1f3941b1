#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/fields.hpp"

namespace lsp {

struct WorkspaceFolder {
  std::string uri;
  LSP_FIELDS(uri)
};

struct WorkspaceFoldersChange {
  std::vector<WorkspaceFolder> added;
  std::vector<WorkspaceFolder> removed;
  LSP_FIELDS(added, removed)
};

struct DidChangeWorkspaceFoldersParams {
  WorkspaceFoldersChange event;
  LSP_FIELDS(event)
};

struct WorkspaceFoldersOptions {
  bool supported = false;
  bool change_notifications = false;
  LSP_FIELDS(supported, change_notifications)
};

struct FileOperationPattern {
  std::string glob;
  // "file" or "folder".
  std::string matches;
  LSP_FIELDS(glob, matches)
};

struct FileOperationFilter {
  FileOperationPattern pattern;
  LSP_FIELDS(pattern)
};

struct FileOperationFilters {
  std::vector<FileOperationFilter> filters;
  LSP_FIELDS(filters)
};

struct FileOperationOptions {
  FileOperationFilters will_rename;
  LSP_FIELDS(will_rename)
};

struct WorkspaceOptions {
  WorkspaceFoldersOptions workspace_folders;
  std::optional<FileOperationOptions> file_operations;
  LSP_FIELDS(workspace_folders, file_operations)
};

// Its type is not read, since the disk may have changed again.
struct FileEvent {
  std::string uri;
  LSP_FIELDS(uri)
};

struct DidChangeWatchedFilesParams {
  std::vector<FileEvent> changes;
  LSP_FIELDS(changes)
};

enum class WatchKind : std::uint8_t { create_and_delete = 5, all = 7 };

struct FileSystemWatcher {
  std::string glob_pattern;
  WatchKind kind = WatchKind::all;
  LSP_FIELDS(glob_pattern, kind)
};

struct WatchedFilesOptions {
  std::vector<FileSystemWatcher> watchers;
  LSP_FIELDS(watchers)
};

template <typename Options>
struct Registration {
  std::string id;
  std::string method;
  Options register_options;
  LSP_FIELDS(id, method, register_options)
};

template <typename Options>
struct RegistrationParams {
  std::vector<Registration<Options>> registrations;
  LSP_FIELDS(registrations)
};

}  // namespace lsp
