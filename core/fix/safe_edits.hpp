// Edits to many lines at once, judged by reading the result. No rule about the end of a line has to be complete then:
// one that Markdown would read in another way is left as it is.
#pragma once

#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

enum class Keep : std::uint8_t {
  // The blocks, and each line's condition, prefix, commands and jumps.
  flow,
  // Those, all of its speech but the ids, and what is found wrong with it.
  words,
};

// Takes out the edits that would change what must be kept, and gives their ranges. The edits are in order, each lies in
// one line, and those of one line go together.
std::vector<Range> drop_unsafe(const Snapshot& snapshot, std::vector<TextEdit>& edits, Keep keep,
                               Executor executor = in_turn);

}  // namespace dlg
