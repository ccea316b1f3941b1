#pragma once

// A path here is only a name whose parts are joined by `/`. The front end knows what it stands for.

#include <string>
#include <string_view>
#include <vector>

#include "core/syntax/grammar.hpp"

namespace dlg {

inline std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// Its name, less any `.dialogue.md`.
inline std::string_view script_stem(std::string_view path) {
  return file_name(path.substr(0, path.size() - (has_script_suffix(path) ? script_suffix.size() : 0)));
}

// The file that a jump's file part names, seen from the script that holds the jump.
std::string resolve_path(std::string_view from, std::string_view file);
// Whether a file part is a script's relative path, and not a URL, an absolute path or another kind of file.
bool names_script(std::string_view file);
// Markdown's viewers decode the paths of images and plain links, though the compiler does not decode a jump's.
std::string percent_decoded(std::string_view file);

// The file part by which one script names another.
std::string relative_path(std::string_view from, std::string_view to);
// Where a file of this name would be in a script's folder and in each one above it, nearest first.
std::vector<std::string> places_above(std::string_view script, std::string_view name);

}  // namespace dlg
