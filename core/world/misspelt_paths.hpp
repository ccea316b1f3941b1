#pragma once

#include <optional>
#include <string>

#include "core/world/files.hpp"

namespace dlg {

struct MeantPath {
  // As the file at hand would name it.
  std::string file;
  // "Did you mean …?", and what is different.
  std::string advice;
};

// The script that a path names in all but its spelling: with `\` or `%20`, without its suffix, from the game's folder,
// or with a part that only looks like the file's. `from` is the file that holds the path.
std::optional<MeantPath> script_meant_by(const Files& files, const std::string& from, std::string_view file);

}  // namespace dlg
