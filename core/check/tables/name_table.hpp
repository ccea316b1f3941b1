#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/syntax/node_ref.hpp"

namespace dlg {

// Whether a node is joining the script or leaving it.
enum class Change { added, removed };

using Places = std::set<Place>;

// Where each name is used. A name with no use has no entry.
template <typename Name>
using PlaceTable = std::map<Name, Places, std::less<>>;
using NameTable = PlaceTable<std::string>;

template <typename Name, typename Key>
void record(PlaceTable<Name>& table, const Key& name, Place place, Change change) {
  auto entry = table.find(name);
  if (change == Change::added) {
    if (entry == table.end()) {
      entry = table.try_emplace(Name(name)).first;
    }
    // A script is loaded from the top down.
    entry->second.insert(entry->second.end(), place);
    return;
  }
  entry->second.erase(place);
  if (entry->second.empty()) {
    table.erase(entry);
  }
}

}  // namespace dlg
