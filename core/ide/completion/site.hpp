#pragma once

// What is being typed at the cursor. Half-typed text has no tree to speak of, so this reads the cursor's line, and asks
// the tree only what is around that line. It costs the same in a script of any size.

#include <optional>
#include <string>

#include "core/syntax/snapshot.hpp"

namespace dlg::completion {

enum class Want {
  speaker,       // Ma‸
  id,            // @m‸
  tag,           // #ca‸
  reserved_tag,  // Mara ##‸
  tag_value,     // #mood=‸
  link,          // => ‸
  target,        // => [x](‸
  anchor,        // => [x](#‸
  code,          // `‸
  command_name,  // `Gi‸ve("x")`
  argument,      // `Give("‸
};

// What a code span can be where it stands.
struct CodePlace {
  // It would guard a line, an option or a jump.
  bool guards = false;
  bool follows_keyword = false;
  bool is_in_label = false;
  // Only blanks follow it on its line.
  bool ends_line = false;
  // The option whose weight it would be.
  std::optional<Place> option;
  // What the quote is so far, if the span would open a paragraph of one.
  std::optional<QuoteState> quote;
};

struct Site {
  Want want = Want::speaker;
  // What an item replaces. It lies on one line, and holds the cursor.
  Range range;
  // The part of that before the cursor.
  std::string typed;
  // What every item needs around it to be whole, such as a speaker's colon or a missing bracket.
  std::string opener;
  std::string closer;
  // The name before an id, a value's tag, an anchor's file, a target's anchor or an argument's command.
  std::optional<std::string> owner;
  std::size_t argument = 0;
  CodePlace code;
};

// Nothing where nothing is to be offered. `by_trigger` says that a mark was typed, and the writer did not ask.
std::optional<Site> site_at(const Snapshot& snapshot, Offset cursor, bool by_trigger = false);

}  // namespace dlg::completion
