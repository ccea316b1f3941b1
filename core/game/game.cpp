#include "core/game/game.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace dlg {
namespace {

using Limits = std::numeric_limits<Value>;

// In the order of VariableType.
constexpr std::array<TypeInfo, 6> types{{
    {"number", Family::whole, Limits::min(), Limits::max(), 100000},
    {"percent", Family::whole, 0, 100, 100},
    {"age", Family::whole, 18, 150, 150},
    {"yesno", Family::truth, 0, 1, 0},
    {"text", Family::text, 0, Limits::max(), 0},
    {"dropdown", Family::text, 0, Limits::max(), 0},
}};

}  // namespace

std::span<const TypeInfo> all_types() { return types; }

std::string family_name(Family family) {
  return family == Family::whole ? "a number" : family == Family::truth ? "a yes/no" : "a text";
}

Value Texts::number_of(std::string_view text) {
  const auto [entry, is_new] = numbers_.try_emplace(std::string(text), texts_.size());
  if (is_new) {
    texts_.emplace_back(text);
  }
  return entry->second;
}

const Command* Game::find_command(std::string_view name) const {
  const auto entry = command_names.find(name);
  return entry == command_names.end() ? nullptr : &commands[entry->second];
}

std::optional<Slot> Game::variable_of(std::string_view key) const {
  if (const auto entry = variable_names.find(key); entry != variable_names.end()) {
    return entry->second;
  }
  const auto entry = key_names.find(key);
  return entry == key_names.end() ? std::nullopt : keys[entry->second].variable;
}

std::optional<Test> Game::test_of(std::string_view key) const {
  if (family_of(key) != Family::truth) {
    return std::nullopt;
  }
  const std::optional<Slot> variable = variable_of(key);
  return variable ? Test{.operands = {{Operand::Kind::variable, Family::truth, *variable}}}
                  : Test{.index = key_names.find(key)->second};
}

std::optional<Family> Game::family_of(std::string_view key) const {
  if (const std::optional<Slot> variable = variable_of(key)) {
    return info(variables[*variable].type).family;
  }
  return key_names.contains(key) ? std::optional(Family::truth) : std::nullopt;
}

std::optional<Slot> Game::variable_set_by(std::string_view key) const {
  const auto prefixed = key.starts_with(game_prefix) ? variable_of(key.substr(game_prefix.size())) : std::nullopt;
  return prefixed ? prefixed : variable_of(key);
}

bool Game::is_ever_changed(Slot variable) const {
  return std::ranges::any_of(commands, [&](const Command& command) {
    return std::ranges::count(command.changes, variable, &VariableChange::variable) > 0;
  });
}

bool Game::has_rules_of(const Game& other) const {
  return std::ranges::equal(variables, other.variables, {}, &Variable::type, &Variable::type) &&
         std::ranges::equal(keys, other.keys, {}, &Key::test, &Key::test) &&
         std::ranges::equal(commands, other.commands, {}, &Command::condition, &Command::condition);
}

}  // namespace dlg
