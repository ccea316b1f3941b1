#pragma once

// The players and the expectations of dialogue-lsp.toml.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/config/settings_checker.hpp"

namespace dlg {

// By tag: how much likelier an option that has it is picked.
using Preferences = std::map<std::string, double, std::less<>>;
using Players = std::map<std::string, Preferences, std::less<>>;

struct Expectation {
  enum class Kind : std::uint8_t { chance, always, possible };

  // `FILE#anchor` or `FILE:LINE`, and where that is written, with its quotes.
  std::string place;
  Range place_range;
  Kind kind = Kind::possible;
  // Of what is expected, with its key.
  Range range;
  // Per cent.
  double least = 0;
  double most = 0;
  std::string player;
  // The key that holds the test, and the test as it is written.
  std::string key;
  std::string test;
  bool is_possible = true;
};

// Of the nth expectation's test, in the game. No script can write it.
std::string expectation_key(std::size_t number);

// Those with a mistake are reported, and left out.
Players read_players(std::string_view file, const TomlNode& root, SettingsChecker& checker);
std::vector<Expectation> read_expectations(std::string_view file, const TomlNode& root, const Players& players,
                                           SettingsChecker& checker);

// A place's file, and the `#anchor` or `:LINE` after it.
std::pair<std::string_view, std::string_view> split_place(std::string_view place);

}  // namespace dlg
