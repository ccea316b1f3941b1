// What the tests of ids, translations and drafts share.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "core/fix/line_ids.hpp"
#include "core/play/player.hpp"
#include "core/play/replay_code.hpp"
#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

inline std::string with_ids(const std::string& script, const std::string& toml = "") {
  const dlg::World world = world_of(script, toml);
  return dlg::apply_edits(script, dlg::IdMakers(world).give_ids(first_path, *world.model(first_path)).change.edits);
}

// Half of them are sound stories, and the others have scraps of anything in them.
inline std::string any_script(Random& random) {
  std::string script = random.one_in(4) ? "" : random_story(random);
  for (int scraps = script.empty() || random.one_in(3) ? 4 : 0; scraps > 0; --scraps) {
    script.insert(dlg::line_start(script, random.below(script.size() + 1)), random_scraps(random, 8));
  }
  return script;
}

// All that a run with random choices shows, and its code.
inline std::string random_run(const dlg::World& world, const std::string& path, std::uint32_t seed) {
  Random random(seed);
  dlg::Player player(world, path, {seed});
  std::string shown;
  for (int turn = 0; turn < 12 && !player.menu().empty(); ++turn) {
    for (const dlg::MenuOption& option : player.menu()) {
      shown += "? " + option.label + "\n";
    }
    if (const std::uint32_t index = random.below(player.menu().size()); player.menu()[index].is_open) {
      player.give({.option = index + 1});
    }
  }
  for (const dlg::PlayEvent& event : player.transcript()) {
    // A warning quotes a jump's target, which a draft leaves out.
    if (event.kind != dlg::PlayEvent::Kind::warning) {
      shown += std::string(event.kind_name()) + " " + event.name + ": " + event.text + "\n";
    }
  }
  return shown + dlg::replay_code(player.recording());
}
