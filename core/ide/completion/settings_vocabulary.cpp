#include "core/ide/completion/settings_vocabulary.hpp"

#include "core/catalog/rules.hpp"
#include "core/config/compiler_settings.hpp"
#include "core/game/game.hpp"

namespace dlg::completion {
namespace {

using Words = std::vector<SettingsWord>;

template <typename Predicate>
Words rules_where(const std::string& detail, const Predicate& fits) {
  Words words;
  for (const RuleInfo& rule : all_rules()) {
    if (fits(rule)) {
      words.push_back({.name = std::string(rule.code), .detail = detail, .documentation = std::string(rule.summary)});
    }
  }
  return words;
}

Words editor_keys(const SettingsPath& path) {
  if (path.empty()) {
    return {{"variables", "what the game remembers", "[variables]"},
            {"keys", "tests that scripts ask for", "[keys]"},
            {"commands", "what commands change", "[commands]"},
            {"lints", "how each lint is reported", "[lints]"},
            {"story", "for the odds of a story in several scripts", "[story]"},
            {"players", "who prefer some options", "[players.name]"},
            {"expect", "a test of the story", "[[expect]]"}};
  }
  if (path == SettingsPath{"expect"}) {
    return {{"place", "a script, and #anchor or :LINE"},
            {"chance", "its least and greatest percentage"},
            {"player", "whose chance it is"},
            {"always", "a test that holds there"},
            {"possible", "whether a run can come there"}};
  }
  if (path.size() == 2 && path[0] == "players") {
    return {{"prefer", "a number for each tag"}};
  }
  if (path == SettingsPath{"story"}) {
    return {{"start", "the path of the first script"}};
  }
  if (path.size() == 2 && path[0] == "variables") {
    return {{"type", "what it holds"},
            {"start", "its first value"},
            {"min", "the least that a number can be"},
            {"max", "the most that a number can be"},
            {"choices", "a dropdown's values"},
            {"for", "the members of a family"},
            {"doc", "a note for hovers"}};
  }
  if (path.size() == 2 && path[0] == "commands") {
    return {{"does", "what it changes"}, {"doc", "a note for hovers"}};
  }
  if (path == SettingsPath{"lints"}) {
    return rules_where("lint", [](const RuleInfo& rule) { return rule.origin == Origin::lint; });
  }
  return {};
}

Words editor_texts(const SettingsPath& path) {
  if (path.size() == 2 && path[0] == "lints") {
    return {{"off"}, {"hint"}, {"info"}, {"warning"}, {"error"}};
  }
  Words words;
  if (path.size() == 3 && path[0] == "variables" && path[2] == "type") {
    for (const TypeInfo& type : all_types()) {
      words.push_back({std::string(type.name)});
    }
  }
  return words;
}

Words compiler_keys(const SettingsPath& path) {
  if (path.empty()) {
    return {{"speakers", "a member of the cast", "[[speakers]]"},
            {"diagnostics", "warnings to switch off", "[diagnostics]"},
            {"markdown", "what other Markdown does", "[markdown.unmodeled]"},
            {"mode", "how the compiler goes on after an error"}};
  }
  if (path == SettingsPath{"speakers"}) {
    return {{"name", "as scripts write it"},
            {"id", "a short name, used after @"},
            {"tags", "a list, for the game"},
            {"default", "true to say the lines that name nobody"}};
  }
  if (path == SettingsPath{"diagnostics"}) {
    return {{"disable", "a list of codes"}};
  }
  if (path == SettingsPath{"markdown"}) {
    return {{"unmodeled", "Markdown that is no dialogue"}};
  }
  Words words;
  if (path == SettingsPath{"markdown", "unmodeled"}) {
    for (int kind = 0; kind <= static_cast<int>(Unmodeled::other); ++kind) {
      words.push_back({std::string(setting_name(static_cast<Unmodeled>(kind))), "keep it as speech, or ignore it"});
    }
  }
  return words;
}

Words compiler_texts(const SettingsPath& path) {
  if (path == SettingsPath{"mode"}) {
    return {{"best-effort"}, {"stage-boundary"}};
  }
  if (path == SettingsPath{"diagnostics", "disable"}) {
    return rules_where("code", [](const RuleInfo& rule) {
      return rule.origin == Origin::compiler && rule.severity != Severity::error;
    });
  }
  return path.size() == 3 && path[0] == "markdown" ? Words{{"keep"}, {"ignore"}} : Words();
}

}  // namespace

std::vector<SettingsWord> keys_under(std::string_view file, const SettingsPath& path) {
  return file == compiler_settings_name ? compiler_keys(path) : editor_keys(path);
}

std::vector<SettingsWord> texts_for(std::string_view file, const SettingsPath& path) {
  return file == compiler_settings_name ? compiler_texts(path) : editor_texts(path);
}

}  // namespace dlg::completion
