#pragma once

// A few files under /game, one of which holds the cursor.

#include <map>

#include "core/ide/navigation/mention.hpp"
#include "core/world/paths.hpp"
#include "tests/core/support/marked.hpp"

using GameFiles = std::map<std::string, std::string>;

class MarkedGame {
 public:
  static constexpr std::string_view root = "/game/";

  explicit MarkedGame(const GameFiles& files) {
    GameFiles disk;
    for (const auto& [name, markup] : files) {
      const Marked marked(markup);
      disk[path_of(name)] = texts[name] = marked.text;
      if (markup.find("‸") != std::string::npos) {
        cursor_path_ = path_of(name);
        cursor_ = dlg::LineMap(marked.text, world.encoding).position(marked.cursor);
      }
    }
    auto index = std::make_shared<dlg::World::Index>();
    for (const auto& [path, text] : disk) {
      if (!path.ends_with(".toml")) {
        dlg::Config config = nearest_config(disk, path);
        if (const auto file = disk.find(dlg::resolve_path(path, "dialogue-lsp.toml")); file != disk.end()) {
          config.editor = dlg::read_editor_settings(file->first, file->second).settings;
        }
        const dlg::Script script(text, config);
        (*index)[path] = {config, std::make_shared<dlg::Digest>(digest_of(script.snapshot(), world.encoding))};
      }
    }
    world.indexed = index;
    world.files.config = [index](const std::string& path) {
      return index->contains(path) ? index->at(path).config : dlg::Config{};
    };
    world.files.exists = [disk](const std::string& path) { return disk.contains(path); };
    world.files.read = [disk](const std::string& path) {
      return disk.contains(path) ? std::optional(disk.at(path)) : std::nullopt;
    };
  }

  static std::string path_of(const std::string& name) { return std::string(root) + name; }
  static std::string name_of(const dlg::SourceFile& file) { return file.path.substr(root.size()); }

  std::optional<dlg::navigation::Mention> mention() const {
    return dlg::navigation::mention_at(world, cursor_path_, cursor_);
  }

  dlg::World world;
  GameFiles texts;

 private:
  static dlg::Config nearest_config(const GameFiles& disk, const std::string& script) {
    for (const std::string_view place : {"dialogue.toml", "../dialogue.toml"}) {
      if (const auto file = disk.find(dlg::resolve_path(script, place)); file != disk.end()) {
        auto settings = dlg::read_compiler_settings(file->first, file->second).settings;
        return {settings ? settings : dlg::read_compiler_settings(file->first, "").settings};
      }
    }
    return {};
  }

  std::string cursor_path_;
  dlg::Position cursor_;
};
