#pragma once

// What happens in a run, in the order in which it happens.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/story/source_map.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {

struct PlayEvent {
  enum class Kind : std::uint8_t {
    scene,    // text: its title
    line,     // name: the speaker, if any; text: the words, if any
    command,  // name: as it is written; text: what it changed, if it is described
    draw,     // odds and number: the winner from 1, or 0 where nothing could be drawn
    guess,    // name: an undescribed condition; text: "yes" or "no"
    choice,   // number and text: the option and its label
    back,
    setting,  // name and text: the key and its value
    warning,  // text
    ending,   // text: the scene's title
    stop,     // text: why the run cannot go on
  };

  Kind kind = Kind::line;
  // Its range is empty where it has no place in a script.
  Location place;
  std::string name;
  std::string text;
  std::size_t number = 0;
  // For each option, with nothing for one whose condition is false.
  std::vector<std::optional<double>> odds;
  // Its draw, roll or guess was fixed by the recording's luck.
  bool is_fixed = false;
  // In the text of a line or a choice.
  std::vector<StyledPart> styles;

  // For programs, such as "scene".
  std::string_view kind_name() const;
};

// For each event: whether it lies between a choice and the Back that took it back.
std::vector<bool> undone_in(std::span<const PlayEvent> transcript);

}  // namespace dlg
