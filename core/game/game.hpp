#pragma once

// What a game makes of the keys and commands that its scripts name. A GameBuilder makes one from a description.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/game/description.hpp"

namespace dlg {

// A variable's place in its game, and in a state.
using Slot = std::uint32_t;

struct Expression {
  Operation op = Operation::literal;
  // The literal, the variable's slot, or the number of the key or of the command.
  Value value = 0;
  std::vector<Expression> parts;

  bool is_literal() const { return op == Operation::literal; }

  bool operator==(const Expression&) const = default;
};

struct VariableChange {
  Slot variable = 0;
  Assignment assignment = Assignment::set;
  Source source = Source::fixed;
  // The value, the percentage of a chance, what to pick from, or the two ends of a roll, which are literals.
  std::vector<Expression> operands;

  bool operator==(const VariableChange&) const = default;
};

// How much a rule comes to, with all that it uses written out.
struct RuleSize {
  std::size_t parts = 1;
  std::size_t depth = 0;
};

struct Key {
  Expression expression;
  Sort sort = Sort::truth;
  // It is a bare 1 or 0, and so serves as a number too.
  bool is_bit = false;
  RuleSize size;

  bool serves_as(Sort wanted) const { return sort == wanted || (is_bit && wanted == Sort::whole); }
};

struct Command {
  Slot spent = 0;
  Repeat repeat = Repeat::always;
  // Nothing, too, where it depends on the arguments.
  std::optional<Expression> condition;
  RuleSize size;
};

// It holds sound entries only, and of a family the members that have been asked for.
struct Game {
  std::shared_ptr<const Description> description = std::make_shared<Description>();
  std::vector<Variable> variables;
  std::vector<Key> keys;
  std::vector<Command> commands;
  Texts texts;

  std::map<std::string, std::uint32_t, std::less<>> variable_names;
  std::map<std::string, std::uint32_t, std::less<>> key_names;
  std::map<std::string, std::uint32_t, std::less<>> command_names;
  std::vector<Slot> dice;

  const Description& written() const { return *description; }

  // What a script's key stands for: a variable under any of its names, or a value of that sort.
  std::optional<Slot> variable_of(std::string_view key) const;
  std::optional<Key> meaning_of(std::string_view key) const;
  std::optional<Expression> expression_of(std::string_view key, Sort sort) const;
  // The same for a what-if, which may write `game:` before it.
  std::optional<Slot> variable_set_by(std::string_view key) const;

  // These two answer for any member of a family.
  std::optional<Sort> sort_of(std::string_view key) const;
  bool serves_as(std::string_view key, Sort sort) const;

  // Whether keys and calls do the same in both, whatever their names, docs and places in the file.
  bool has_rules_of(const Game& other) const;
};

}  // namespace dlg
