#include "core/config/editor_settings.hpp"

#include <array>

#include "core/config/game_reader.hpp"

namespace dlg {
namespace {

void read_lints(const TomlNode& table, EditorSettings& settings, SettingsChecker& checker) {
  // After "off", in the order of Severity.
  constexpr std::array<std::string_view, 5> levels{"off", "error", "warning", "info", "hint"};
  std::vector<std::string_view> names;
  for (const RuleInfo& rule : all_rules()) {
    if (rule.origin == Origin::lint) {
      names.push_back(rule.code);
      const TomlNode* entry = table.find(rule.code);
      if (const auto level = entry != nullptr ? checker.choose(*entry, levels) : std::nullopt) {
        settings.lints[rule.rule] = *level == 0 ? std::nullopt : std::optional(static_cast<Severity>(*level));
      }
    }
  }
  checker.check_keys(table, names, "[lints]");
}

std::optional<StoryStart> read_story(const TomlNode& table, SettingsChecker& checker) {
  constexpr std::array<std::string_view, 1> keys{"start"};
  constexpr std::string_view example = R"(start = "act-one.dialogue.md")";
  checker.check_keys(table, keys, "[story]");
  const TomlNode* start = table.find("start");
  if (start == nullptr || !checker.expect_filled_text(*start, "the story's start", example)) {
    return std::nullopt;
  }
  return StoryStart{start->text, start->range};
}

}  // namespace

std::shared_ptr<const EditorSettings> default_editor_settings() {
  static const auto defaults = std::make_shared<const EditorSettings>(EditorSettings{.game = std::make_shared<Game>()});
  return defaults;
}

SettingsReading<EditorSettings> read_editor_settings(std::string path, std::string text) {
  const std::variant<TomlNode, Diagnostic> parsed = parse_toml(text);
  if (const auto* mistake = std::get_if<Diagnostic>(&parsed)) {
    return {nullptr, {*mistake}};
  }
  const auto& root = std::get<TomlNode>(parsed);
  auto settings = std::make_shared<EditorSettings>(EditorSettings{std::move(path), std::move(text)});
  SettingsChecker checker;
  constexpr std::array<std::string_view, 7> tables{"variables", "keys",    "commands", "lints",
                                                   "story",     "players", "expect"};
  constexpr std::array homes{SettingsChecker::Home{"start", "under [story]"}};
  checker.check_keys(root, tables, editor_settings_name, homes);
  settings->game = std::make_shared<Game>(read_game(settings->text, root, checker));
  settings->players = read_players(settings->text, root, checker);
  settings->expectations = read_expectations(settings->text, root, settings->players, checker);
  const TomlNode* lints = root.find("lints");
  if (lints != nullptr && checker.expect(*lints, TomlNode::Kind::table, "lints", "[lints]")) {
    read_lints(*lints, *settings, checker);
  }
  const TomlNode* story = root.find("story");
  if (story != nullptr && checker.expect(*story, TomlNode::Kind::table, "story", "[story]")) {
    settings->start = read_story(*story, checker);
  }
  return {settings, checker.take_diagnostics()};
}

}  // namespace dlg
