#pragma once

// Windows and macOS find a file whatever the case of its name, and macOS however its accents are stored. So that a
// story means the same everywhere, a file has one path here: the one that its folders list.

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "protocol/uri.hpp"

namespace server {

// It lists each folder once, so it is only for a moment's work. Any thread may ask.
class Spellings {
 public:
  // A part that the disk does not find stays as it is.
  lsp::Uri on_disk(const lsp::Uri& place);
  // The same for all but the last part, which may be a name that has just come or gone.
  lsp::Uri in_folder_on_disk(const lsp::Uri& place);
  bool is_exact(const lsp::Uri& place) { return on_disk(place) == place; }

  // Something in the same folder whose name has the same look, on any disk.
  std::optional<lsp::Uri> look_alike(const lsp::Uri& place);

 private:
  // Names by their looks.
  using Listing = std::map<std::string, std::set<std::string>>;

  const Listing& listing_of(const lsp::Uri& folder);

  std::recursive_mutex mutex_;
  std::map<lsp::Uri, lsp::Uri> folders_;
  std::map<lsp::Uri, Listing> listings_;
};

}  // namespace server
