#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace dlg {

// Knows a scene again after its title, or its script's name, has changed.
struct ScenePin {
  std::string script;
  std::string anchor;
  // Its place among its script's scenes, of which 0 is the top, and how many those are.
  std::uint32_t number = 0;
  std::uint32_t scenes = 0;
  // Some bits of the hash of its first line's words.
  std::uint32_t opening = 0;

  bool operator==(const ScenePin&) const = default;
};

struct WhatIf {
  using Setting = std::pair<std::string, std::string>;

  // A scene's anchor or title, with or without a script's path and `#` before it, or such a path alone. Empty for
  // the story's own start.
  std::string from;
  // Keys with their values as typed: a variable's start, a fixed answer for an undescribed key, or `spent` for the
  // `Name()` of a command that runs once.
  std::vector<Setting> settings;
  // Once the scene has been found, this counts instead of `from`.
  std::optional<ScenePin> pin;
  // One of the settings' players. Empty for one who picks evenly.
  std::string player;

  bool is_on() const { return !from.empty() || !settings.empty() || !player.empty(); }
  // "from #the-gate", "coins = 3"
  std::vector<std::string> in_words() const;

  bool operator==(const WhatIf&) const = default;
};

// A what-if that does not fit the story or the game. Its message says why.
struct WhatIfMistake : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

// A text's value as it is typed, with or without quotes.
std::string_view unquoted(std::string_view text);

// " Did you mean …?", or nothing.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace dlg
