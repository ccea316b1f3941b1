#pragma once

#include <map>
#include <string>
#include <utility>

#include "core/syntax/chunk_tree.hpp"

namespace dlg {

// A script's link reference definitions, by label.
class DefinitionTable {
 public:
  void add(const LabelledChunk& chunk);
  void remove(const LabelledChunk& chunk);

  // The definitions that a text might use, ready to be parsed before it.
  std::string needed_by(std::string_view text) const;

 private:
  // By loose and exact label, and then in document order: the first wins.
  std::map<std::pair<std::string, std::string>, std::map<Place, const markdown::Definition*>> definitions_;
};

}  // namespace dlg
