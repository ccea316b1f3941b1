#pragma once

// What a game makes of the keys and commands that its scripts name, as dialogue-lsp.toml describes it.

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/game/rule_syntax.hpp"

namespace dlg {

// A whole number, 0 or 1 for a yes/no, or a text's number in its Texts.
using Value = std::int64_t;
// A place in a state: a variable, or after those, whether a command is spent.
using Slot = std::uint32_t;

enum class VariableType : std::uint8_t { number, percent, age, yesno, text, dropdown };
// Types of one family can be compared and assigned to each other.
enum class Family : std::uint8_t { whole, truth, text };

struct TypeInfo {
  std::string_view name;
  Family family;
  Value least;
  Value most;
  // The largest n in D<n> and R<n>.
  Value most_sides;
};

std::span<const TypeInfo> all_types();
inline const TypeInfo& info(VariableType type) { return all_types()[static_cast<std::size_t>(type)]; }
// "a number", "a yes/no" or "a text"
std::string family_name(Family family);

class Texts {
 public:
  Value number_of(std::string_view text);
  const std::string& at(Value number) const { return texts_.at(number); }

 private:
  std::vector<std::string> texts_{""};
  std::map<std::string, Value, std::less<>> numbers_{{"", 0}};
};

struct Operand {
  enum class Kind : std::uint8_t { literal, variable, parameter };

  Kind kind = Kind::literal;
  Family family = Family::whole;
  // The literal, the variable's slot, or the parameter's position.
  Value value = 0;

  bool operator==(const Operand&) const = default;
};

struct Test {
  TestOp op = TestOp::truth;
  std::vector<Operand> operands;
  std::vector<Test> parts;
  // For `available`, the command. For a `truth` with no operand, the key.
  std::uint32_t index = 0;

  bool operator==(const Test&) const = default;
};

struct VariableChange {
  Slot variable = 0;
  Assignment assignment = Assignment::set;
  Source source = Source::fixed;
  // The value, the two ends of a roll, the percentage of a chance, or what to pick from.
  std::vector<Operand> operands;

  bool operator==(const VariableChange&) const = default;
};

struct Variable {
  std::string name;
  VariableType type = VariableType::number;
  Value start = 0;
  std::vector<std::string> choices;
  std::string doc;
};

struct Key {
  std::string name;
  std::string written;
  // Where it is another name for a variable.
  std::optional<Slot> variable;
  // Where it is a yes/no.
  std::optional<Test> test;
};

struct Command {
  std::string name;
  std::string written;
  std::vector<std::string> parameters;
  Repeat repeat = Repeat::always;
  std::optional<Test> condition;
  std::vector<VariableChange> changes;
  std::string doc;
};

// A name where it stands in the file. Variables and keys share one set of names, and commands have another.
struct Mention {
  std::string name;
  // Without quotes, parameters or `game:`.
  Range range;
  bool is_command = false;
  bool is_definition = false;
};

// Only sound entries are here. The others are known by their mentions alone.
struct Game {
  std::vector<Variable> variables;
  std::vector<Key> keys;
  std::vector<Command> commands;
  Texts texts;
  // In the order of the file.
  std::vector<Mention> mentions;

  std::map<std::string, std::uint32_t, std::less<>> variable_names;
  std::map<std::string, std::uint32_t, std::less<>> key_names;
  std::map<std::string, std::uint32_t, std::less<>> command_names;
  // Every entry's name, sound or not.
  std::set<std::string, std::less<>> written_keys;
  std::set<std::string, std::less<>> written_commands;

  Slot spent_slot(std::uint32_t command) const { return static_cast<Slot>(variables.size()) + command; }
  const Command* find_command(std::string_view name) const;
  // What a script's key stands for: a variable under either of its names, and a yes/no.
  std::optional<Slot> variable_of(std::string_view key) const;
  std::optional<Test> test_of(std::string_view key) const;
  std::optional<Family> family_of(std::string_view key) const;
  // The same for a what-if, which may write `game:` before it.
  std::optional<Slot> variable_set_by(std::string_view key) const;
  // By any command.
  bool is_ever_changed(Slot variable) const;
  // Whether tests and calls do the same in both, whatever their names, docs and places in the file.
  bool has_rules_of(const Game& other) const;
};

}  // namespace dlg
