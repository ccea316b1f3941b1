#pragma once

#include <string>
#include <vector>

#include "protocol/fields.hpp"

namespace lsp {

struct FileSystemWatcher {
  std::string glob_pattern;
  LSP_FIELDS(glob_pattern)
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
