#pragma once

// dialogue.toml, the file that we share with DialogueDown's compiler.

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/catalog/diagnostic.hpp"
#include "core/config/cast.hpp"

namespace dlg {

constexpr std::string_view compiler_settings_name = "dialogue.toml";

// Markdown that means nothing in dialogue, and is either ignored or kept as speech.
enum class Unmodeled : std::uint8_t { code_block, thematic_break, table, link_definition, raw_html, autolink, other };

// As `[markdown.unmodeled]` spells it.
std::string_view setting_name(Unmodeled kind);

// A string in a TOML file. The range covers its quotes.
struct Setting {
  std::string value;
  Range range;
};

struct ConfiguredTag {
  Setting name;
  std::optional<std::string> value;
};

struct ConfiguredSpeaker {
  Setting name;
  std::optional<Setting> id;
  bool is_default = false;
  std::vector<ConfiguredTag> tags;
};

struct CompilerSettings {
  // The file as it was read, which every range here refers to. Both are empty where there is no file.
  std::string path;
  std::string text;

  std::vector<ConfiguredSpeaker> speakers;
  // Those speakers, bound in order, and the one among them who is the default.
  std::shared_ptr<const Cast> cast = std::make_shared<Cast>();
  std::optional<Identity> default_speaker;
  std::set<Unmodeled> ignored{Unmodeled::code_block, Unmodeled::thematic_break, Unmodeled::table,
                              Unmodeled::link_definition};
  std::set<Rule> disabled;
};

std::shared_ptr<const CompilerSettings> default_compiler_settings();

template <typename Settings>
struct SettingsReading {
  // Every sound entry. Null after a TOML syntax error, which leaves nothing to read.
  std::shared_ptr<const Settings> settings;
  std::vector<Diagnostic> diagnostics;
};

// `path` is only a name to remember the file by.
SettingsReading<CompilerSettings> read_compiler_settings(std::string path, std::string text);

}  // namespace dlg
