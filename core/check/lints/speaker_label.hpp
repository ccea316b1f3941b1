#pragma once

#include <optional>
#include <string>

#include "core/syntax/node_ref.hpp"

namespace dlg {

// Words and a colon in which a reader would see a prefix, and the compiler does not.
struct SpeakerLabel {
  // From the name through the colon, and any emphasis that closes there.
  Range range;
  // The commands before the name. Empty if there are none.
  Range commands;
  std::string name;
  // The id and tags, with a space before them.
  std::string tail;
  // With its brackets, as in “(quietly)”.
  std::string aside;
  // The marks of the emphasis that goes on after the colon.
  std::string open_emphasis;
  // Completes “it is not read as a speaker, because”.
  std::string_view obstacle;
  // False where it could as well be prose, unless the script has a speaker of that name.
  bool is_evident = false;
  // As a Suspect has it.
  std::uint32_t weight = 0;

  // As the compiler would read it, with the colon.
  std::string prefix() const;
};

// `first` is the child of the line that its speech or one of its wrapped lines starts with.
std::optional<SpeakerLabel> find_speaker_label(NodeRef line, NodeRef first);

}  // namespace dlg
