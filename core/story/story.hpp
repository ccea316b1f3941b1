#pragma once

// Scripts linked into one program, under a what-if. A lone script is a story of one.

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/machine/program.hpp"
#include "core/story/source_map.hpp"
#include "core/story/what_if.hpp"
#include "core/world/world.hpp"

namespace dlg {

struct Story {
  // How much of each list belongs to the scripts that a run's jumps lead to. The rest can change no chance.
  struct Counts {
    std::size_t scripts = 0;
    std::size_t ops = 0;
    std::size_t arms = 0;
    std::size_t calls = 0;
    std::size_t keys = 0;
    std::size_t scenes = 0;
    std::size_t routes = 0;
    // The other scripts may name more members of its families.
    std::shared_ptr<const Game> game;
  };

  Program program;
  SourceMap places;
  Counts onward;
  // Of the script at hand.
  Config config;
  ScriptId at_hand = 0;
  // The script that the settings name as the start.
  std::optional<ScriptId> first;
  // Jumps between scripts are taken.
  bool follows = false;
  // With its scene's present name, and with a pin unless runs begin at the named start.
  WhatIf what_if;
  Texts texts;
  // The undescribed keys that were set by hand.
  std::map<std::string, std::string, std::less<>> fixed;

  const Game& game() const { return *program.game; }
  // The program as far as a run can go: what is solved, and what a solve is known by.
  Program onward_program() const;
  // Whether no jump leads to the script from the named start, where runs begin there.
  bool is_stray(ScriptId script) const { return !what_if.pin && script >= onward.scripts; }
  // The what-if's `from` in its shortest form for that script.
  std::string from_as_seen_in(ScriptId script) const;

  // Changes `state` as a what-if's setting says, or fixes an undescribed key from now on. Throws WhatIfMistake, and
  // then changes nothing.
  void set(std::string_view key, std::string_view value, State& state);
  // The slot that a setting changes.
  std::optional<Slot> slot_of(std::string_view key) const;
  // A query's answer.
  std::optional<std::string> shown_value(std::string_view key, const State& state) const;
  // What is said of a jump that is passed over. Nothing where a diagnostic says all there is to say.
  std::optional<std::string> word_on_detour(StepRef jump) const;
};

enum class Scope : std::uint8_t {
  story,      // from the start that the settings name, and with none the script alone
  draft,      // the same, but from the script's own top if nothing leads to it
  following,  // from the script at hand, taking its jumps whatever the settings say
  alone,
};

struct Entry {
  // The script at hand.
  std::string path;
  WhatIf what_if;
  Scope scope = Scope::story;
  // More scripts to hold, whether or not anything leads to them. Those of another game are left out.
  std::vector<std::string> others;
};

// Throws WhatIfMistake, also if there is no script at hand. Incomplete, though sound, if it is asked to stop.
Story link(const World& world, const Entry& entry, const std::stop_token& stop = {});

}  // namespace dlg
