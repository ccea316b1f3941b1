// The half of RuleChecker that finds out what words name.

#include <algorithm>

#include "core/catalog/diagnostic.hpp"
#include "core/game/name_pattern.hpp"
#include "core/game/rule_checker.hpp"
#include "core/text/looks.hpp"
#include "core/text/similar.hpp"

namespace dlg {
namespace {

// Past this many names, a search for each of a file's mistakes would take seconds.
constexpr std::size_t most_names_searched = 2000;
// Keys that use keys can double at each step.
constexpr std::size_t max_rule_parts = 20000;

std::string suggestion(std::string_view word, const std::vector<std::string_view>& names, std::string otherwise) {
  const auto meant = names.size() > most_names_searched ? std::nullopt : nearest(word, names);
  return meant && *meant != word ? did_you_mean(word, *meant) : std::move(otherwise);
}

std::vector<std::string_view> first_listed(const Description& description) {
  std::vector<std::string_view> names;
  for (auto name = description.listed_keys.begin();
       name != description.listed_keys.end() && names.size() <= most_names_searched; ++name) {
    names.emplace_back(*name);
  }
  return names;
}

bool could_name(const Description& description, const NameForm& form) {
  const auto listed = description.listed_keys.lower_bound(form.before);
  return std::ranges::any_of(description.families,
                             [&](const std::string& family) { return NameForm(family).overlaps(form); }) ||
         std::any_of(listed, description.listed_keys.end(),
                     [&](const std::string& name) { return form.filler_in(name).has_value(); });
}

const Variable* family_with(const Description& description, const NameForm& form) {
  const auto family =
      std::ranges::find_if(description.families, [&](const std::string& name) { return NameForm(name) == form; });
  const GameEntry* entry = family != description.families.end() ? &description.keys.at(*family) : nullptr;
  if (entry != nullptr && !entry->is_sound) {
    throw FaultyEntry();
  }
  return entry != nullptr && entry->variable ? &*entry->variable : nullptr;
}

}  // namespace

void refuse_size(Range use) {
  throw RuleMistake(use, "This goes through more than " + std::to_string(max_rule_depth) +
                             " keys in a row, or comes to more than " + std::to_string(max_rule_parts) +
                             " parts. Keep part of it in a variable.");
}

std::string as_clause(std::string_view message) { return std::string(message.substr(0, message.size() - 1)); }

std::vector<Parameter> RuleChecker::parameters() const {
  std::vector<Parameter> all = entry_.parameters;
  for (const auto& [position, learnt] : learnt_) {
    all[position] = {all[position].name, learnt.values, learnt.forms};
  }
  return all;
}

std::optional<std::size_t> RuleChecker::position_of(std::string_view parameter) const {
  const auto found = std::ranges::find(entry_.parameters, parameter, &Parameter::name);
  return found != entry_.parameters.end() ? std::optional(found - entry_.parameters.begin()) : std::nullopt;
}

std::optional<std::size_t> RuleChecker::parameter_of(const Term& term) const {
  return term.kind == Term::Kind::word && !term.has_game_prefix ? position_of(term.text) : std::nullopt;
}

std::optional<std::size_t> RuleChecker::filler_of(const Term& term) const {
  std::optional<std::size_t> first;
  for (const std::string_view hole :
       term.kind == Term::Kind::word ? holes_in(term.text) : std::vector<std::string_view>()) {
    if (!position_of(hole)) {
      throw RuleMistake(term.range,
                        "Nothing fills {" + excerpt(hole) +
                            "} here. A hole takes a parameter of its command, or the hole in its key's name.");
    }
    first = first ? first : position_of(hole);
  }
  return first;
}

std::string RuleChecker::name_of(const Term& term) const {
  return arguments_ && filler_of(term)
             ? fill_holes(term.text,
                          [&](std::string_view hole) { return std::string((*arguments_)[*position_of(hole)]); })
             : term.text;
}

std::optional<Dice> RuleChecker::dice_of(const Term& term) const {
  const std::optional<Dice> dice = term.kind == Term::Kind::word ? read_dice(term.text) : std::nullopt;
  return dice && !term.has_game_prefix && !parameter_of(term) && !builder_.description().listed_keys.contains(term.text)
             ? dice
             : std::nullopt;
}

Key RuleChecker::meaning_of(const Term& term, std::optional<Sort> wanted) {
  const std::string name = name_of(term);
  // No family takes the language's own words.
  const bool may_be_literal = !term.has_game_prefix && !builder_.description().listed_keys.contains(name);
  if (const std::optional<Value> number = may_be_literal ? read_whole(name) : std::nullopt) {
    return {{.value = *number}, read_truth(name) ? Sort::truth : Sort::whole, read_truth(name).has_value()};
  }
  if (const std::optional<bool> truth = may_be_literal ? read_truth(name) : std::nullopt) {
    return {{.value = *truth ? 1 : 0}};
  }
  std::optional<Key> meaning;
  try {
    meaning = builder_.need_key(name, term.range);
  } catch (const RuleMistake& mistake) {
    fail(term, mistake.what());
  }
  if (!meaning) {
    fail_unknown(term, wanted);
  }
  return std::move(*meaning);
}

const Variable* RuleChecker::variable_of(const Term& term) {
  if (term.kind != Term::Kind::word || parameter_of(term) || dice_of(term)) {
    return nullptr;
  }
  if (is_open(term)) {
    return family_with(builder_.description(), NameForm(term.text));
  }
  const Expression named = meaning_of(term).expression;
  return named.op == Operation::variable ? &builder_.game().variables[named.value] : nullptr;
}

void RuleChecker::fail(const Term& term, const std::string& message, std::optional<std::string> meant) const {
  if (const std::optional<std::size_t> argument = arguments_ ? filler_of(term) : std::nullopt) {
    throw ArgumentMistake({as_clause(message), argument, std::move(meant)});
  }
  throw RuleMistake(term.range, message);
}

void RuleChecker::fail_unknown(const Term& term, std::optional<Sort> wanted) const {
  const Description& description = builder_.description();
  std::vector<std::string_view> names = first_listed(description);
  if (!filler_of(term)) {
    fail(term, "Nothing is named " + in_quotes(term.text) + ". " +
                   suggestion(term.text, names, "Add it under [variables], or put it in quotes if it is a text."));
  }
  // Where a name has several holes, the first is blamed.
  const std::string_view blamed = holes_in(term.text).front();
  const std::string pattern = fill_holes(term.text, [&](std::string_view hole) {
    return hole == blamed ? "{hole}" : std::string((*arguments_)[*position_of(hole)]);
  });
  std::vector<std::string_view> fillers;
  for (const std::string_view name : names) {
    const std::optional<Variable>& variable = description.entry_for(name)->variable;
    if (const auto filler = NameForm(pattern).filler_in(name);
        filler && (!wanted || !variable || variable->sort() == wanted)) {
      fillers.push_back(*filler);
    }
  }
  const std::optional<std::string_view> meant = nearest((*arguments_)[*filler_of(term)], fillers);
  fail(term, "no variable is named " + in_quotes(name_of(term)) + ".",
       meant ? std::optional<std::string>(*meant) : std::nullopt);
}

void RuleChecker::check_pattern(const Term& term, std::optional<Sort> wanted) {
  ++unknowns_;
  const NameForm form(term.text);
  if (!(form.before.empty() && form.after.empty()) && !could_name(builder_.description(), form)) {
    const std::vector<std::string>& families = builder_.description().families;
    fail(term, "No name has the form " + in_quotes(term.text) + ". " +
                   suggestion(term.text, {families.begin(), families.end()}, "Add it under [variables], in quotes."));
  }
  if (names_family(term.text)) {
    learnt_[*filler_of(term)].forms.push_back({term.text, wanted});
  }
}

void RuleChecker::doubt_choice(const Term& name, const Term& value) {
  const std::optional<std::size_t> parameter = parameter_of(value);
  const Variable* dropdown = parameter || value.kind == Term::Kind::text ? variable_of(name) : nullptr;
  if (dropdown == nullptr || dropdown->type != VariableType::dropdown) {
    return;
  }
  const std::vector<std::string_view> choices(dropdown->choices.begin(), dropdown->choices.end());
  if (parameter && !arguments_) {
    std::vector<std::string>& values = learnt_[*parameter].values;
    values.insert(values.end(), choices.begin(), choices.end());
    return;
  }
  const std::string_view text = parameter ? (*arguments_)[*parameter] : value.text;
  if (std::ranges::count(choices, text) > 0) {
    return;
  }
  const std::string reason = in_quotes(text) + " is not among the choices of " + excerpt(dropdown->name);
  if (!parameter) {
    doubts_.emplace_back(value.range, reason + ". It is used all the same.");
  } else if (std::ranges::count(strays_, parameter, &Misfit::argument) == 0) {
    const std::optional<std::string_view> meant = nearest(text, choices);
    strays_.push_back({reason, parameter, meant ? std::optional<std::string>(*meant) : std::nullopt});
  }
}

void RuleChecker::count_in(RuleSize size, Range use) {
  size_ = {size_.parts + size.parts, std::max(size_.depth, size.depth + 1)};
  if (size_.depth > max_rule_depth + 1 || size_.parts > max_rule_parts) {
    refuse_size(use);
  }
}

Expression RuleChecker::available_of(const Term& name) {
  if (is_open(name)) {
    ++unknowns_;
    return {};
  }
  const std::optional<std::uint32_t> number = builder_.need_command(name_of(name), name.range);
  if (!number) {
    std::vector<std::string_view> names;
    for (const auto& [command, entry] : builder_.description().commands) {
      names.emplace_back(command);
    }
    fail(name, "No command is named " + in_quotes(name_of(name)) + ". " +
                   suggestion(name_of(name), names, "Add it under [commands]."));
  }
  const Command& command = builder_.game().commands[*number];
  if (!command.condition && builder_.description().commands.at(name_of(name)).syntax.condition) {
    fail(name, "Whether " + in_quotes(name_of(name)) +
                   " would run depends on its arguments, which are not known here. Test the variables themselves.");
  }
  count_in(command.size, name.range);
  return {Operation::available, *number};
}

}  // namespace dlg
