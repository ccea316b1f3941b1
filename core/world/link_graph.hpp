#pragma once

#include <map>
#include <set>
#include <string>

#include "core/world/world.hpp"

namespace dlg {

// The anchors in a script that jumps name together with its file. An empty one stands for its top.
using Entrances = std::set<std::string, std::less<>>;

// Who jumps to each script, and so whose background lints a change to one script can alter.
class LinkGraph {
 public:
  using Paths = std::set<std::string>;

  // Null stands for no script. Gives the scripts whose entrances or whose jumps' destinations now differ.
  Paths update(const std::string& path, const Digest* before, const Digest* after);

  Entrances entrances(const std::string& path) const;
  // The scripts with a jump that leads into this one.
  Paths sources(const std::string& path) const;
  // The scripts that jump to a path that starts this way and is not in the index.
  Paths sources_outside(const World::Index& index, const std::string& prefix) const;

 private:
  void relink(const std::string& path, const Digest* before, const Digest* after, Paths& affected);

  // By target, and then by anchor.
  std::map<std::string, std::map<std::string, Paths>> sources_;
};

}  // namespace dlg
