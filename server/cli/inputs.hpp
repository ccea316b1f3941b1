#pragma once

// The files that the paths on a command line stand for.

#include <string>
#include <vector>

#include "server/files/disk.hpp"
#include "server/files/folder_walk.hpp"

namespace server {

struct Input {
  // As it is shown, with `/` between its parts. `-` is standard input, which counts as a script in the current folder.
  std::string path;
  lsp::Uri uri;

  static Input typed(std::string path);

  FileText read() const { return path == "-" ? read_standard_input() : read_file(uri); }
  // Throws, with a message for the user.
  std::string text() const;
  // Unlike a pipe.
  bool can_be_read_again() const { return path != "-" && is_regular_file(uri); }
  bool is_folder() const { return path != "-" && server::is_folder(uri); }
  bool is_absolute() const;
  // For a path from this folder.
  Input inside(const std::string& part) const;
  // A path to show for a file near this one: relative if this one is.
  std::string path_of(const lsp::Uri& neighbour) const;
};

struct Inputs {
  // Each once, with folders replaced by the scripts and settings files in them.
  std::vector<Input> files;
  std::vector<UnreadablePath> unreadable;
};

Inputs find_inputs(const std::vector<std::string>& paths);

}  // namespace server
