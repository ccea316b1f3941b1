// Scripts and their settings in a folder of their own, which has no trace of where they came from.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/world/world.hpp"

namespace dlg {

// Texts, by their paths from that folder.
using Bundle = std::map<std::string, std::string>;

// Where files go in a bundle.
class Layout {
 public:
  // Widens the folder until it holds that file.
  void include(const std::string& path);
  // The same for a script and its dialogue-lsp.toml, from which a story names its scripts.
  void include(const std::string& script, const Config& config);

  // A dialogue.toml from further up goes to the top, where it means the same.
  std::string place_of(const std::string& path) const;
  // Throws std::invalid_argument if a jump that leads from one of its scripts to another would not in the bundle.
  void check_jump(const std::string& from, const std::string& file) const;

 private:
  // With its closing slash.
  std::optional<std::string> folder_;
};

// The path in bundle_world() of a file in a bundle.
inline std::string bundled_path(const std::string& place) { return "/" + place; }
// It keeps the model of each script that is asked for, and belongs to one thread.
World bundle_world(Bundle bundle);

}  // namespace dlg
