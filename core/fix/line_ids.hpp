// Gives an id to every text that a player can read.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/world/source_file.hpp"
#include "core/world/world.hpp"

namespace dlg {

struct IdChange {
  FileChange change;
  std::size_t added = 0;
  // Copies, which get a new one.
  std::size_t renewed = 0;
  // The lines that stay without one, from 1.
  std::set<std::uint32_t> unfit;
};

constexpr std::string_view unfit_for_id =
    "An id would change how this line is read, so it has none. Mend any warning on it, and write its words as a plain "
    "paragraph, before any jump.";

// For the scripts of one game, as a world holds them.
class IdMaker {
 public:
  IdMaker(const World& world, const std::string& game_path);

  TextEdit renewal_of(const std::string& path, NodeRef id_tag);
  // Throws std::invalid_argument for a script with a merge conflict.
  IdChange give_ids(const std::string& path, const ScriptModel& script);

 private:
  // One that the game has not. It is drawn from the script's name and the words, so every build makes the same.
  std::string fresh_id(const std::string& path, std::string_view words);
  bool is_held_earlier(const std::string& path, std::string_view id) const;

  const World& world_;
  std::vector<std::string> paths_;
  // The first of those that has each id.
  std::unordered_map<std::string, std::size_t> holders_;
  // How many ids were drawn from each seed, so that many equal lines do not try the same ones.
  std::unordered_map<std::uint32_t, std::uint32_t> draws_;
};

// The same for scripts of any games.
class IdMakers {
 public:
  explicit IdMakers(const World& world) : world_(world) {}

  IdChange give_ids(const std::string& path, const ScriptModel& script) {
    const std::string& game = script.text.config.game_path();
    return makers_.try_emplace(game, world_, game).first->second.give_ids(path, script);
  }

 private:
  const World& world_;
  std::map<std::string, IdMaker> makers_;
};

// What must follow a tag that ends a line's passage.
std::string_view space_after_tag(const Line& line, Offset end);

}  // namespace dlg
