// How a story takes a what-if's setting, and why it refuses one.

#include <algorithm>

#include "core/story/settable.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view call_suffix = "()";

std::string values_of(const Variable& variable) {
  const std::string range = range_in_words(variable);
  return variable.sort() == Sort::truth ? "yes or no"
                                        : "a whole number" +
                                              (range.starts_with("at") ? " of "
                                               : range.empty()         ? range
                                                                       : " ") +
                                              range;
}

Value value_for(const Variable& variable, std::string_view key, std::string_view value, Texts& texts) {
  const TypeInfo& type = info(variable.type);
  const std::optional<Value> read =
      read_value(type.sort, type.sort == Sort::text ? unquoted(value) : trim(value), texts);
  if (!read || *read < variable.least || *read > variable.most) {
    throw WhatIfMistake(excerpt(key) + " takes " + values_of(variable) + ", not " + in_quotes(value) + ".");
  }
  return *read;
}

Value value_for(const Command& command, std::string_view key, std::string_view value) {
  if (command.repeat == Repeat::always) {
    throw WhatIfMistake(excerpt(key) + " can run any number of times, so it cannot be spent.");
  }
  if (trim(value) != "spent") {
    throw WhatIfMistake(excerpt(key) + " is a command, so it takes spent, not " + in_quotes(value) + ".");
  }
  return 1;
}

[[noreturn]] void refuse_unused(const Story& story, std::string_view key) {
  const Game& game = story.game();
  const std::string holder = story.places.scripts.size() > 1 ? "this story" : "this script";
  std::vector<std::string_view> known = story.places.keys;
  known.insert(known.end(), game.written().listed_keys.begin(), game.written().listed_keys.end());
  for (const auto& [name, slot] : game.variable_names) {
    known.push_back(name);
  }
  // A test would only be refused in its turn.
  std::erase_if(known, [&](std::string_view name) { return game.key_names.contains(name) && !game.variable_of(name); });
  throw WhatIfMistake(game.written().has_key(key) && !game.written().entry_for(key)->is_sound
                          ? excerpt(key) + " has a mistake in dialogue-lsp.toml, and " + holder + " does not use it."
                          : "Neither " + holder + " nor dialogue-lsp.toml has a key named " + excerpt(key) + "." +
                                suggestion(key, known));
}

KeyMeaning fixed_meaning(const Story& story, std::string_view key, std::string_view value) {
  if (const std::optional<Key> meaning = story.game().meaning_of(key)) {
    throw WhatIfMistake(excerpt(key) + (meaning->sort == Sort::truth ? " is a test (" : " is worked out (") +
                        excerpt(story.game().written().entry_for(key)->written) +
                        "), which cannot be set. Set a variable that it reads.");
  }
  const std::optional<Settable> uses = uses_of(story, key);
  if (!uses) {
    refuse_unused(story, key);
  }
  const std::optional<bool> answer = uses->is_condition ? read_truth(trim(value)) : std::nullopt;
  const std::optional<double> number = uses->is_weight ? read_number(trim(value)) : std::nullopt;
  if ((uses->is_condition || uses->is_weight) && !answer && !number) {
    throw WhatIfMistake(
        excerpt(key) +
        (uses->is_condition ? " is a condition, so it takes yes or no" : " is a weight, so it takes a number") +
        ", not " + in_quotes(value) + ".");
  }
  return {answer ? std::optional(Expression{.value = *answer ? 1 : 0}) : std::nullopt, std::nullopt, number};
}

}  // namespace

std::optional<Slot> Story::slot_of(std::string_view key) const {
  if (const std::optional<Slot> variable = game().variable_set_by(key)) {
    return variable;
  }
  const auto command = key.ends_with(call_suffix) && !game().key_names.contains(key)
                           ? game().command_names.find(key.substr(0, key.size() - call_suffix.size()))
                           : game().command_names.end();
  return command != game().command_names.end() ? std::optional(game().commands[command->second].spent) : std::nullopt;
}

void Story::set(std::string_view key, std::string_view value, State& state) {
  if (const std::optional<Slot> slot = slot_of(key)) {
    const Variable& variable = game().variables[*slot];
    state[*slot] = variable.role == Variable::Role::written
                       ? value_for(variable, key, value, texts)
                       : value_for(game().commands[game().command_names.at(variable.name)], key, value);
    return;
  }
  const KeyMeaning meaning = fixed_meaning(*this, key, value);
  fixed.insert_or_assign(std::string(key), value);
  if (const auto used = std::ranges::find(places.keys, key); used != places.keys.end()) {
    program.keys[used - places.keys.begin()] = meaning;
  }
}

}  // namespace dlg
