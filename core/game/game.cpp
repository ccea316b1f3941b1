#include "core/game/game.hpp"

#include <algorithm>
#include <tuple>

#include "core/game/game_builder.hpp"

namespace dlg {
namespace {

// Its expression may belong to another game.
std::optional<Key> any_meaning(const Game& game, std::string_view key) {
  std::optional<Key> meaning = game.meaning_of(key);
  return meaning || game.description->families.empty() ? meaning : game_of_key(game, key)->meaning_of(key);
}

}  // namespace

std::optional<Key> Game::meaning_of(std::string_view key) const {
  if (const auto entry = variable_names.find(key); entry != variable_names.end()) {
    return Key{{Operation::variable, entry->second}, variables[entry->second].sort()};
  }
  const auto entry = key_names.find(key);
  if (entry == key_names.end()) {
    return std::nullopt;
  }
  const auto& [expression, sort, is_bit, size] = keys[entry->second];
  return Key{expression.parts.empty() ? expression : Expression{Operation::key, entry->second}, sort, is_bit, size};
}

std::optional<Slot> Game::variable_of(std::string_view key) const {
  const std::optional<Key> meaning = meaning_of(key);
  return meaning && meaning->expression.op == Operation::variable ? std::optional<Slot>(meaning->expression.value)
                                                                  : std::nullopt;
}

std::optional<Expression> Game::expression_of(std::string_view key, Sort sort) const {
  const std::optional<Key> meaning = meaning_of(key);
  return meaning && meaning->serves_as(sort) ? std::optional(meaning->expression) : std::nullopt;
}

std::optional<Slot> Game::variable_set_by(std::string_view key) const {
  const auto prefixed = key.starts_with(game_prefix) ? variable_of(key.substr(game_prefix.size())) : std::nullopt;
  return prefixed ? prefixed : variable_of(key);
}

std::optional<Sort> Game::sort_of(std::string_view key) const {
  const std::optional<Key> meaning = any_meaning(*this, key);
  return meaning ? std::optional(meaning->sort) : std::nullopt;
}

bool Game::serves_as(std::string_view key, Sort sort) const {
  const std::optional<Key> meaning = any_meaning(*this, key);
  return meaning && meaning->serves_as(sort);
}

bool Game::has_rules_of(const Game& other) const {
  const auto of_variable = [](const Variable& each) {
    return std::tie(each.type, each.least, each.most, each.role, each.can_change);
  };
  const auto of_command = [](const Command& each) { return std::tie(each.spent, each.condition); };
  return std::ranges::equal(variables, other.variables, {}, of_variable, of_variable) &&
         std::ranges::equal(keys, other.keys, {}, &Key::expression, &Key::expression) &&
         std::ranges::equal(commands, other.commands, {}, of_command, of_command);
}

}  // namespace dlg
