#pragma once

// What a :RANDOMIZE: line becomes: a random choice, with flags for the groups that can be lost.

#include <string>
#include <vector>

#include "core/fix/foreign/new_entries.hpp"
#include "core/foreign/notation.hpp"

namespace dlg {

struct PlainDraw {
  struct Option {
    // Its weight, after any condition.
    std::string head;
    // The command that takes it out of later draws, if it can be lost.
    std::string loss;
  };

  // The command that goes before the list and brings every group back once all are lost, if there is need of one.
  std::string refill;
  // One for each group.
  std::vector<Option> options;
};

// Adds the entries that it needs.
PlainDraw plain_draw(const Randomize& draw, NewEntries& entries);

}  // namespace dlg
