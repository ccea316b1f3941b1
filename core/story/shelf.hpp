#pragma once

#include <stop_token>
#include <string>
#include <unordered_map>

#include "core/world/world.hpp"

namespace dlg {

// The scripts of one game, each read once however many paths lead to it.
class Shelf {
 public:
  struct Item {
    // The first by which it was found.
    std::string path;
    std::string name;
    ModelPtr model;
  };

  // The game is that of the script at this path. Throws WhatIfMistake if there is none.
  Shelf(const World& world, const std::string& path, std::stop_token stop);

  const Config& config() const { return config_; }
  // What scripts are named from.
  const std::string& base() const { return base_; }
  // Null if there is no script there, or it is of another game, or we were asked to stop.
  const Item* find(const std::string& path);

 private:
  const Item* put(const std::string& path, const std::string& identity, ModelPtr model);

  const World& world_;
  std::stop_token stop_;
  Config config_;
  std::string base_;
  std::string base_identity_;
  std::unordered_map<std::string, const Item*> by_path_;
  std::unordered_map<std::string, Item> by_identity_;
};

}  // namespace dlg
