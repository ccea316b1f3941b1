#include "core/config/variable_reader.hpp"

#include <algorithm>
#include <array>

#include "core/game/state.hpp"

namespace dlg {
namespace {

using TomlKind = TomlNode::Kind;
constexpr std::array<std::string_view, 7> fields{"type", "start", "min", "max", "choices", "for", "doc"};

std::optional<VariableType> read_type(const TomlNode& entry, SettingsChecker& checker) {
  std::vector<std::string_view> names;
  for (const TypeInfo& type : all_types()) {
    names.push_back(type.name);
  }
  const TomlNode* type = checker.require(entry, "type", "This variable needs a type, such as type = \"number\".");
  const std::optional<std::size_t> index = type != nullptr ? checker.choose(*type, names) : std::nullopt;
  return index ? std::optional(static_cast<VariableType>(*index)) : std::nullopt;
}

bool read_choices(const TomlNode& entry, Variable& variable, SettingsChecker& checker) {
  constexpr std::string_view example = R"(choices = ["forest", "coast"])";
  const TomlNode* choices = entry.find("choices");
  if (variable.type != VariableType::dropdown) {
    if (choices != nullptr) {
      checker.report(choices->key_range,
                     "Only a dropdown has choices. Change the type to \"dropdown\", or remove them.");
    }
    return choices == nullptr;
  }
  if (choices == nullptr || (choices->kind == TomlKind::list && choices->children.empty())) {
    checker.report(choices != nullptr ? choices->range : entry.key_range,
                   "A dropdown needs its choices, as in " + std::string(example) + ".");
    return false;
  }
  if (!checker.expect(*choices, TomlKind::list, "choices", example)) {
    return false;
  }
  for (const TomlNode& choice : choices->children) {
    if (checker.expect(choice, TomlKind::text, "a choice", example)) {
      variable.choices.push_back(choice.text);
    }
  }
  return variable.choices.size() == choices->children.size();
}

std::optional<Value> written_start(std::string_view file, const TomlNode& start, Sort sort, Texts& texts) {
  if (start.kind == TomlKind::text) {
    return sort == Sort::whole ? std::nullopt : read_value(sort, start.text, texts);
  }
  std::string written(slice(file, start.range));
  std::erase(written, '_');
  return sort == Sort::text ? std::nullopt : read_value(sort, written, texts);
}

bool read_bound(std::string_view file, const TomlNode* bound, Value& value, const Variable& variable,
                SettingsChecker& checker) {
  Texts none;
  const std::optional<Value> read = bound != nullptr ? written_start(file, *bound, Sort::whole, none) : value;
  if (bound != nullptr && variable.sort() != Sort::whole) {
    checker.report(bound->key_range, "Only a number, a percent or an age has a min or a max.");
  } else if (!read) {
    checker.report(bound->range, "A " + bound->key + " is a whole number without quotes.");
  } else if (*read < variable.least || *read > variable.most) {
    checker.report(bound->range, "This variable is " + range_in_words(variable) + ", so its " + bound->key +
                                     " cannot be " + std::to_string(*read) + ".");
  } else {
    value = *read;
    return true;
  }
  return false;
}

bool read_members(const TomlNode& node, GameEntry& entry, SettingsChecker& checker) {
  constexpr std::string_view example = R"(for = ["oda", "pim"])";
  const TomlNode* list = node.find("for");
  if (list == nullptr) {
    return true;
  }
  if (!names_family(entry.name)) {
    checker.report(list->key_range, R"(Only a family has members. Give its name one hole, as in "trust_{who}".)");
    return false;
  }
  if (!checker.expect(*list, TomlKind::list, "for", example)) {
    return false;
  }
  entry.members.emplace();
  bool is_sound = true;
  for (const TomlNode& member : list->children) {
    if (checker.expect_filled_text(member, "a member", example)) {
      entry.members->insert(member.text);
    } else {
      is_sound = false;
    }
  }
  return is_sound;
}

bool read_start(std::string_view file, const TomlNode& entry, Variable& variable, Texts& texts,
                SettingsChecker& checker) {
  const TypeInfo& type = info(variable.type);
  const TomlNode* start = entry.find("start");
  if (start == nullptr) {
    variable.start = variable.choices.empty() ? std::clamp<Value>(0, variable.least, variable.most)
                                              : texts.number_of(variable.choices.front());
    return true;
  }
  const std::optional<Value> value = written_start(file, *start, type.sort, texts);
  if (!value) {
    constexpr std::array<std::string_view, 3> wanted{"a whole number without quotes", "true or false",
                                                     "a text in quotes"};
    checker.report(start->range, "A variable of the type " + std::string(type.name) + " starts as " +
                                     std::string(wanted.at(static_cast<std::size_t>(type.sort))) + ".");
    return false;
  }
  if (*value < variable.least || *value > variable.most) {
    checker.report(start->range, "This variable is " + range_in_words(variable) + ", so it cannot start at " +
                                     std::to_string(*value) + ".");
    return false;
  }
  if (!variable.choices.empty() && std::ranges::find(variable.choices, start->text) == variable.choices.end()) {
    checker.report(start->range, in_quotes(start->text) + " is not among the choices. It is used all the same.")
        .severity = Severity::warning;
  }
  variable.start = *value;
  return true;
}

// For `has_lamp = false`, the entry that it stands for.
std::string entry_meant_by(std::string_view file, const TomlNode& entry) {
  const std::string name = excerpt(slice(file, entry.key_range));
  const std::string value = excerpt(slice(file, entry.range));
  switch (entry.kind) {
    case TomlKind::boolean:
      return name + R"( = { type = "yesno", start = )" + value + " }";
    case TomlKind::number:
      return name + R"( = { type = "number", start = )" + value + " }";
    case TomlKind::text:
      return std::ranges::count(all_types(), entry.text, &TypeInfo::name) > 0
                 ? name + " = { type = " + value + " }"
                 : name + R"( = { type = "text", start = )" + value + " }";
    default:
      return name + R"( = { type = "dropdown", choices = ["forest", "coast"] })";
  }
}

}  // namespace

GameEntry read_variable(std::string_view file, const TomlNode& node, SettingsChecker& checker) {
  GameEntry entry{node.key};
  if (node.kind != TomlKind::table) {
    checker.report(node.range, "A variable needs its type. Write it like this: " + entry_meant_by(file, node));
    return entry;
  }
  if (checker.report_dotted_name(node, fields)) {
    return entry;
  }
  const bool has_known_fields = checker.check_keys(node, fields, "a variable");
  const bool has_sound_members = read_members(node, entry, checker);
  const std::optional<VariableType> type = read_type(node, checker);
  Variable& variable = entry.variable.emplace(Variable{node.key, type.value_or(VariableType::number)});
  const bool has_sound_doc = checker.read_doc(node, variable.doc);
  Texts texts;
  entry.is_sound = type && read_choices(node, variable, checker) &&
                   read_bound(file, node.find("min"), variable.least, variable, checker) &&
                   read_bound(file, node.find("max"), variable.most, variable, checker) &&
                   read_start(file, node, variable, texts, checker) && has_known_fields && has_sound_members &&
                   has_sound_doc;
  entry.written = variable.sort() == Sort::text ? texts.at(variable.start) : "";
  return entry;
}

}  // namespace dlg
