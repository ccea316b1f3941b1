#pragma once

// All that makes a run what it is, given its story.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/story/story.hpp"

namespace dlg {

// Bits of hashes by which a choice is known again after an edit.
struct ChoiceMarks {
  std::uint32_t options = 0;
  std::uint32_t label = 0;
  // Of the menu's other labels, of the line above it, and of its scene's anchor. A dd1 code has none of these.
  std::uint32_t others = 0;
  std::uint32_t cue = 0;
  std::uint32_t scene = 0;

  bool operator==(const ChoiceMarks&) const = default;
};

struct PlayInput {
  enum class Kind : std::uint8_t { choose, back, set };

  Kind kind = Kind::choose;
  // From 1, as written.
  std::uint32_t option = 0;
  // Nothing for a choice that is being made now.
  std::optional<ChoiceMarks> marks;
  std::string key;
  std::string value;

  bool operator==(const PlayInput&) const = default;
};

// Bits of hashes by which a story is known again after edits and renames.
struct StoryMarks {
  // Of the name of the script in which the run starts, and of a few of the story's texts.
  std::uint32_t name = 0;
  std::vector<std::uint32_t> texts;

  bool operator==(const StoryMarks&) const = default;
};

// How some draws come out, whatever the seed. They are numbered from 0 in the order in which they take their numbers.
// An outcome is an option's place, a value's place among those that a roll can give, or 0 and 1 for yes and no.
using Luck = std::map<std::uint64_t, std::uint64_t>;

struct Recording {
  std::uint64_t seed = 0;
  WhatIf what_if;
  std::vector<PlayInput> inputs;
  // `alone` is for dd1 codes, and for nothing else.
  Scope scope = Scope::draft;
  Luck luck;
  // Nothing for a run that has not been played yet, or a dd1 code.
  std::optional<StoryMarks> story;

  // Such a run was made when a negative weight was passed over.
  bool is_dd1() const { return scope == Scope::alone; }
  bool operator==(const Recording&) const = default;
};

}  // namespace dlg
