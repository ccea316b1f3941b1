#pragma once

// What was meant as a part of an if block, and is not read as one.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/syntax/node_ref.hpp"

namespace dlg {

// Such as if `Rich?`, `if Rich?`, `else if` `Rich?` or a bare else.
struct MarkerSlip {
  Range range;
  Branch branch = Branch::if_;
  // Empty if it has no condition.
  std::string key;
  // Nothing is wrong with it but where it stands.
  bool is_well_spelled = false;
  // No words follow it on its line of the file.
  bool is_alone = true;

  // As it should be written.
  std::string spelled() const;
};

// The branch and the key that words such as “If Rich:” or “elif” name.
std::optional<MarkerSlip> read_marker(std::string_view written);

// Those that start a line of the file, in order.
std::vector<MarkerSlip> marker_slips(NodeRef line);
const MarkerSlip* slip_around(const std::vector<MarkerSlip>& slips, Range span);

// Whether a code span holds a word that ends an if block in other languages.
bool is_closing_word(std::string_view code);

}  // namespace dlg
