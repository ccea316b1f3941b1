#include "core/config/variable_reader.hpp"

#include <algorithm>
#include <array>

#include "core/game/state.hpp"

namespace dlg {
namespace {

using TomlKind = TomlNode::Kind;
constexpr std::array<std::string_view, 4> fields{"type", "start", "choices", "doc"};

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

std::optional<Value> written_start(std::string_view file, const TomlNode& start, Family family, Texts& texts) {
  if (start.kind == TomlKind::text) {
    return family == Family::whole ? std::nullopt : read_value(family, start.text, texts);
  }
  std::string written(slice(file, start.range));
  std::erase(written, '_');
  return family == Family::text ? std::nullopt : read_value(family, written, texts);
}

bool read_start(std::string_view file, const TomlNode& entry, Variable& variable, Texts& texts,
                SettingsChecker& checker) {
  const TypeInfo& type = info(variable.type);
  const TomlNode* start = entry.find("start");
  if (start == nullptr) {
    variable.start =
        variable.choices.empty() ? std::max<Value>(type.least, 0) : texts.number_of(variable.choices.front());
    return true;
  }
  const std::optional<Value> value = written_start(file, *start, type.family, texts);
  if (!value) {
    constexpr std::array<std::string_view, 3> wanted{"a whole number without quotes", "true or false",
                                                     "a text in quotes"};
    checker.report(start->range, "A variable of the type " + std::string(type.name) + " starts as " +
                                     std::string(wanted.at(static_cast<std::size_t>(type.family))) + ".");
    return false;
  }
  if (*value < type.least || *value > type.most) {
    checker.report(start->range, "The type " + std::string(type.name) + " goes from " + std::to_string(type.least) +
                                     " to " + std::to_string(type.most) + ", so it cannot start at " +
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

std::optional<Variable> read_variable(std::string_view file, const TomlNode& entry, Texts& texts,
                                      SettingsChecker& checker) {
  if (entry.kind != TomlKind::table) {
    checker.report(entry.range, "A variable needs its type. Write it like this: " + entry_meant_by(file, entry));
    return std::nullopt;
  }
  if (checker.report_dotted_name(entry, fields)) {
    return std::nullopt;
  }
  const bool has_known_fields = checker.check_keys(entry, fields, "a variable");
  Variable variable{entry.key};
  const bool has_sound_doc = checker.read_doc(entry, variable.doc);
  const std::optional<VariableType> type = read_type(entry, checker);
  variable.type = type.value_or(variable.type);
  const bool is_sound =
      type && read_choices(entry, variable, checker) && read_start(file, entry, variable, texts, checker);
  return is_sound && has_known_fields && has_sound_doc ? std::optional(variable) : std::nullopt;
}

}  // namespace dlg
