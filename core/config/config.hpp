#pragma once

#include <memory>
#include <optional>

#include "core/catalog/rules.hpp"
#include "core/config/compiler_settings.hpp"
#include "core/config/editor_settings.hpp"

namespace dlg {

// How far dialogue-lsp.toml can be taken at its word.
enum class Standing : std::uint8_t {
  sound,
  // Its story's start is no script of its own that can be read.
  lost_start,
  // The settings are the last that could be read, if any. They keep names steady, but give no figure.
  unreadable,
};

constexpr std::string_view unreadable_settings = "dialogue-lsp.toml cannot be read";

// What the files around a script say about it. Cheap to copy, and equal while those files stay as they are.
struct Config {
  std::shared_ptr<const CompilerSettings> compiler = default_compiler_settings();
  std::shared_ptr<const EditorSettings> editor = default_editor_settings();
  Standing standing = Standing::sound;

  // The game that figures may rest on.
  const Game& game() const { return *(standing == Standing::unreadable ? default_editor_settings() : editor)->game; }

  // Scripts are of one game if this is the same. It is empty for all that have no settings.
  const std::string& game_path() const { return editor->path.empty() ? compiler->path : editor->path; }
  // Nothing for a rule that is switched off.
  std::optional<Severity> severity(Rule rule) const;
  // Whether both come from files of the same places and texts, however often those were read.
  bool says_same_as(const Config& other) const;
  bool operator==(const Config&) const = default;
};

}  // namespace dlg
