#pragma once

#include <map>

#include "core/ide/viewpoint.hpp"
#include "tests/core/support/marked.hpp"

// A script with a cursor in it, and others by path.
struct Game {
  explicit Game(std::string_view markup, const std::map<std::string, std::string>& others = {},
                const dlg::Config& config = {}) {
    const Marked marked(markup);
    cursor = marked.cursor;
    world.open.emplace(path, dlg::Script(marked.text, config).snapshot());
    for (const auto& [other, text] : others) {
      world.open.emplace(other, dlg::Script(text).snapshot());
    }
  }

  dlg::Viewpoint view() const { return {world, path}; }

  std::string path = "/game/a.dialogue.md";
  dlg::World world;
  dlg::Offset cursor = 0;
};
