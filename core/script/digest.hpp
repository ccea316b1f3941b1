#pragma once

#include <string>
#include <vector>

#include "core/syntax/snapshot.hpp"
#include "core/syntax/symbol.hpp"

namespace dlg {

// All that the project keeps of a closed script: enough to offer its names, and to know when it is worth reading.
struct Digest {
  struct Scene {
    std::string anchor;
    std::string title;
    PositionRange heading;
    bool operator==(const Scene&) const = default;
  };
  // The target of a jump that has a file part, as it is written.
  struct Link {
    std::string file;
    std::string anchor;
    auto operator<=>(const Link&) const = default;
  };
  struct Name {
    Symbol symbol;
    std::uint32_t uses = 0;
    // How many of a key's uses are as a condition, and how many arguments a command has where it is first used.
    std::uint32_t conditions = 0;
    std::uint32_t arguments = 0;
    bool operator==(const Name&) const = default;
  };

  // In document order, without those whose anchor is empty.
  std::vector<Scene> scenes;
  // These two are sorted, with each entry once.
  std::vector<Link> links;
  std::vector<Name> names;
  // The ids of its lines, in document order.
  std::vector<std::string> line_ids;

  const Name* find(const Symbol& symbol) const;
  bool operator==(const Digest&) const = default;
};

Digest digest_of(const Snapshot& snapshot, Encoding encoding);

}  // namespace dlg
