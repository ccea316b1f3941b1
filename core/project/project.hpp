#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/project/digest.hpp"

namespace dlg {

struct IndexedScript {
  Config config;
  std::shared_ptr<const Digest> digest;
};

// A game's scripts at one moment, by path. Cheap to copy, and any thread may read it.
struct Project {
  using Index = std::map<std::string, IndexedScript, std::less<>>;

  std::shared_ptr<const Index> indexed = std::make_shared<Index>();
  // An editor's buffers, which win over the index and need not be in it.
  std::map<std::string, Snapshot, std::less<>> open;
  // The text of a file, or nothing if it is missing or cannot be taken; and whether anything at all has that path.
  std::function<std::optional<std::string>(const std::string& path)> read = [](const std::string&) {
    return std::nullopt;
  };
  std::function<bool(const std::string& path)> exists = [](const std::string&) { return false; };
  // False where there is no telling what exists, as for an unsaved or a remote document.
  std::function<bool(const std::string& path)> can_look = [](const std::string&) { return true; };
  // Of the positions in digests.
  Encoding encoding = Encoding::utf16;

  // A script as it is now: its buffer, or else a fresh parse of its file, indexed or not.
  std::optional<Snapshot> load(const std::string& path) const;
  // Null if there is no such script.
  std::shared_ptr<const Digest> digest(const std::string& path) const;
  // Every open or indexed script, in the order of their paths. An open script's digest is made on the spot.
  void for_each(const std::function<void(const std::string& path, const Config&, const Digest&)>& visit) const;
};

}  // namespace dlg
