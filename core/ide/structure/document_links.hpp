#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/ide/viewpoint.hpp"

namespace dlg {

struct DocumentLink {
  Range range;
  // A path, unless it is a web or mail address.
  std::string destination;
  bool is_address = false;
  // Of the scene that it leads to.
  std::optional<std::uint32_t> line;
};

// The jumps, links and images that lead somewhere.
std::vector<DocumentLink> document_links(const Viewpoint& from, const std::stop_token& stop = {});

}  // namespace dlg
