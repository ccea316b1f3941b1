#include "core/story/shelf.hpp"

#include "core/story/what_if.hpp"
#include "core/world/paths.hpp"

namespace dlg {

Shelf::Shelf(const World& world, const std::string& path, std::stop_token stop)
    : world_(world), stop_(std::move(stop)) {
  ModelPtr model = world.model(path);
  if (!model) {
    throw WhatIfMistake(in_quotes(file_name(path)) + " cannot be read.");
  }
  config_ = model->text.config;
  base_ = config_.editor->path.empty() ? path : config_.editor->path;
  base_identity_ = world.files.identity(base_);
  by_path_[path] = put(path, world.files.identity(path), std::move(model));
}

const Shelf::Item* Shelf::find(const std::string& path) {
  const auto [entry, is_new] = by_path_.try_emplace(path);
  if (!is_new || stop_.stop_requested()) {
    return entry->second;
  }
  const std::string identity = world_.files.identity(path);
  if (const auto known = by_identity_.find(identity); known != by_identity_.end()) {
    entry->second = &known->second;
  } else if (ModelPtr model = world_.model(path); model && model->text.config.editor->path == config_.editor->path) {
    entry->second = put(path, identity, std::move(model));
  }
  return entry->second;
}

const Shelf::Item* Shelf::put(const std::string& path, const std::string& identity, ModelPtr model) {
  return &(by_identity_[identity] = {path, relative_path(base_identity_, identity), std::move(model)});
}

}  // namespace dlg
