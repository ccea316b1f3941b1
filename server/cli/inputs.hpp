#pragma once

// The files that the paths on a command line stand for.

#include <filesystem>
#include <string>
#include <vector>

#include "server/files/disk.hpp"
#include "server/files/folder_walk.hpp"

namespace server {

struct Input {
  // As it is shown. `-` is standard input, which counts as a script in the current folder.
  std::filesystem::path path;
  lsp::Uri uri;

  FileText read() const { return path == "-" ? read_stream(stdin) : read_file(path); }
  // Unlike a pipe.
  bool can_be_read_again() const { return path != "-" && is_regular_file(uri); }
  // A path to show for a file near this one: relative if this one is.
  std::filesystem::path path_of(const lsp::Uri& neighbour) const;
};

struct Inputs {
  // Each once, with folders replaced by the scripts and settings files in them.
  std::vector<Input> files;
  std::vector<UnreadablePath> unreadable;
};

Inputs find_inputs(const std::vector<std::string>& paths);

}  // namespace server
