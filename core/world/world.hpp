#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/script/digest.hpp"
#include "core/world/files.hpp"

namespace dlg {

struct IndexedScript {
  Config config;
  std::shared_ptr<const Digest> digest;
};

// A game's scripts at one moment, by path, for the editor and for every command. Cheap to copy, and any thread may
// read it.
struct World {
  struct Index : std::map<std::string, IndexedScript, std::less<>> {
    // The scripts that are there, but whose text cannot be had.
    std::set<std::string> unreadable;
  };

  std::shared_ptr<const Index> indexed = std::make_shared<Index>();
  // An editor's buffers, which win over the index and need not be in it.
  std::map<std::string, Snapshot, std::less<>> open;
  Files files;
  Executor executor = in_turn;
  // Of the positions in digests.
  Encoding encoding = Encoding::utf16;

  // A script as it is now, indexed or not: its buffer, or else its file. These give nothing if there is no such script.
  ModelPtr model(const std::string& path) const;
  std::optional<Snapshot> load(const std::string& path) const;
  std::shared_ptr<const Digest> digest(const std::string& path) const;
  // The settings that go with that digest, or those that a script there would have.
  Config config(const std::string& path) const;

  // Every open or indexed script, in the order of their paths. An open script's digest is made on the spot.
  void for_each(const std::function<void(const std::string& path, const Config&, const Digest&)>& visit) const;
};

}  // namespace dlg
