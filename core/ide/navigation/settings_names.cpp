#include "core/ide/navigation/settings_names.hpp"

#include <algorithm>

#include "core/config/rule_entry.hpp"
#include "core/config/toml.hpp"
#include "core/config/toml_path.hpp"

namespace dlg::navigation {
namespace {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

void add_compiler_names(SettingsNames& found) {
  const auto settings = read_compiler_settings({}, found.text).settings;
  if (!settings) {
    found.is_broken = true;
    return;
  }
  // A name starts its string, which may go on with a tag's `=value`.
  const auto add = [&](SymbolKind kind, const Setting& name) {
    const Range range = written_range(found.text, {.range = name.range}, {0, length(name.value)});
    found.names.push_back({{kind, name.value}, range, name.range});
  };
  for (const ConfiguredSpeaker& speaker : settings->speakers) {
    add(SymbolKind::speaker, speaker.name);
    if (speaker.id) {
      add(SymbolKind::id, *speaker.id);
    }
    for (const ConfiguredTag& tag : speaker.tags) {
      add(SymbolKind::tag, tag.name);
    }
  }
}

bool is_command(SymbolKind kind) { return kind == SymbolKind::command || kind == SymbolKind::default_command; }

// An entry can have any name that a default command can.
SymbolKind game_kind(bool of_command) { return of_command ? SymbolKind::default_command : SymbolKind::key; }

// From the tokens, since dotted keys write an entry's name once for each of its fields.
void add_declaration(const TomlPath& path, const Game& game, SettingsNames& found) {
  const bool of_command = path.name(0) == "commands";
  const TomlPath::Part& key = path.parts()[1];
  const bool has_signature = of_command && !game.written().commands.contains(key.name);
  const std::string name = key.name.substr(0, has_signature ? key.name.find('(') : std::string::npos);
  const Range range = dlg::name_range(found.text, {.key = key.name, .key_range = key.range}, name);
  found.names.push_back({{game_kind(of_command), name}, range, key.range});
}

void note_if_unread(const TomlPath& path, std::string_view literal, SettingsNames& found) {
  std::string rule = read_toml_string(literal).value;
  try {
    if (path.name(0) == "keys" || (path.name(0) == "expect" && path.name(1) == "always")) {
      parse_key(rule);
    } else if (path.name(0) == "commands" && path.name(2) != "doc") {
      parse_command(rule);
    }
  } catch (const RuleMistake&) {
    found.unread_rules.push_back(std::move(rule));
  }
}

void add_game_names(SettingsNames& found) {
  const auto settings = read_editor_settings({}, found.text).settings;
  if (!settings) {
    found.is_broken = true;
    return;
  }
  found.game = settings->game;
  const Game& game = *found.game;
  auto mention = game.written().mentions.begin();
  TomlPath path(found.text);
  for (const TomlToken& token : toml_tokens(found.text)) {
    path.take(token);
    if (path.parts().size() < 2 || (path.name(0) != "variables" && path.name(0) != "keys" &&
                                    path.name(0) != "commands" && path.name(0) != "expect")) {
      continue;
    }
    if (path.name(0) != "expect" && token.range.contains(path.parts()[1].range)) {
      add_declaration(path, game, found);
    }
    if (token.in_value && (token.kind == TomlToken::Kind::string || token.kind == TomlToken::Kind::long_string)) {
      note_if_unread(path, slice(found.text, token.range), found);
    }
    for (; mention != game.written().mentions.end() && mention->range.begin < token.range.end; ++mention) {
      if (!mention->is_definition || !mention->family.empty()) {
        found.names.push_back({{game_kind(mention->is_command), mention->name},
                               mention->range,
                               token.range,
                               !mention->is_definition,
                               mention->family});
      }
    }
  }
}

}  // namespace

std::vector<SettingsName> SettingsNames::of(const Symbol& symbol) const {
  std::vector<SettingsName> matches;
  std::ranges::copy_if(names, std::back_inserter(matches), [&](const SettingsName& name) {
    return name.symbol.name == symbol.name &&
           (name.symbol.kind == symbol.kind || (is_command(name.symbol.kind) && is_command(symbol.kind)));
  });
  return matches;
}

bool is_use_of(NodeRef node, const Symbol& symbol, const Config& config) {
  const bool joins_kinds = node.is(Kind::command) && is_command(symbol.kind) && !config.editor->path.empty();
  return (joins_kinds || symbol_kind(node) == symbol.kind) && node.value() == symbol.name;
}

bool uses_symbol(const Digest& digest, const Symbol& symbol, const Config& config) {
  if (!is_command(symbol.kind) || config.editor->path.empty()) {
    return digest.find(symbol) != nullptr;
  }
  return digest.find({SymbolKind::command, symbol.name}) != nullptr ||
         digest.find({SymbolKind::default_command, symbol.name}) != nullptr;
}

bool is_settings_path(std::string_view path) {
  return file_name(path) == compiler_settings_name || file_name(path) == editor_settings_name;
}

const std::string& settings_path_for(SymbolKind kind, const Config& config) {
  const bool is_compilers = kind == SymbolKind::speaker || kind == SymbolKind::id || kind == SymbolKind::tag;
  return is_compilers ? config.compiler->path : config.editor->path;
}

SettingsNames names_in_settings(const std::string& path, std::string text) {
  SettingsNames found{std::move(text)};
  if (file_name(path) == compiler_settings_name) {
    add_compiler_names(found);
  } else if (file_name(path) == editor_settings_name) {
    add_game_names(found);
  }
  std::ranges::sort(found.names, {}, &SettingsName::range);
  return found;
}

SettingsNames names_in_settings(const World& world, const std::string& path) {
  const std::optional<std::string> text = path.empty() ? std::nullopt : world.files.read(path);
  SettingsNames found = text ? names_in_settings(path, *text) : SettingsNames{};
  found.is_broken = found.is_broken || (!text && !path.empty());
  return found;
}

}  // namespace dlg::navigation
