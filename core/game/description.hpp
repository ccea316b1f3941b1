#pragma once

// The entries of dialogue-lsp.toml as they are written. An entry whose name has one `{hole}` stands for a family.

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

enum class VariableType : std::uint8_t { number, percent, age, yesno, text, dropdown };

// Types of one sort can be compared and assigned to each other.
enum class Sort : std::uint8_t { whole, truth, text };

struct TypeInfo {
  std::string_view name;
  Sort sort;
  Value least;
  Value most;
  // The largest n in D<n> and R<n>.
  Value most_sides;
};

std::span<const TypeInfo> all_types();
inline const TypeInfo& info(VariableType type) { return all_types()[static_cast<std::size_t>(type)]; }

// "a number", "a yes/no" or "a text"
std::string sort_name(Sort sort);

class Texts {
 public:
  Value number_of(std::string_view text);
  const std::string& at(Value number) const { return texts_.at(number); }

 private:
  std::vector<std::string> texts_{""};
  std::map<std::string, Value, std::less<>> numbers_{{"", 0}};
};

struct Variable {
  // A game keeps two kinds of its own: whether a command is spent, and a die inside a sum.
  enum class Role : std::uint8_t { written, spent, die };

  std::string name;
  VariableType type = VariableType::number;
  Value start = 0;
  Value least = info(type).least;
  Value most = info(type).most;
  std::vector<std::string> choices;
  std::string doc;
  Role role = Role::written;
  // By any command, with any arguments.
  bool can_change = true;

  Sort sort() const { return info(type).sort; }
};

// "from 0 to 100", "at least 0", or nothing for a number that nothing holds.
std::string range_in_words(const Variable& variable);

// What a command makes of an argument.
struct Parameter {
  // A name that it fills, and the sort that this must have, if its place says.
  struct Form {
    std::string pattern;
    std::optional<Sort> sort;
  };

  std::string name;
  // Where it must be one of a few.
  std::vector<std::string> values;
  std::vector<Form> forms;
};

// A variable, a key or a command.
struct GameEntry {
  std::string name;
  // False if it has a mistake, or uses an entry that has.
  bool is_sound = false;
  std::optional<Variable> variable;
  // Where a family lists its members.
  std::optional<std::set<std::string, std::less<>>> members;
  // The rule, or the text with which a variable starts.
  std::string written;
  // A key's term is the condition.
  CommandSyntax syntax;
  // A family of keys has its hole as one.
  std::vector<Parameter> parameters;
  std::string doc;
};

// A name where it stands in the file. Variables and keys share one set of names, and commands have another.
struct Mention {
  std::string name;
  // Without quotes, parameters or `game:`.
  Range range;
  bool is_command = false;
  bool is_definition = false;
  // For a member in `for`, of which only what fills the hole is written.
  std::string family;
};

struct Description {
  using Entries = std::map<std::string, GameEntry, std::less<>>;

  // The plain entry of that variable or key, or else the family that fits it most closely.
  const GameEntry* entry_for(std::string_view key) const;
  bool has_key(std::string_view key) const { return entry_for(key) != nullptr; }
  // The sound entry of a command.
  const GameEntry* find_command(std::string_view name) const;

  Entries keys;
  Entries commands;
  // Those of `keys`, with the longest first.
  std::vector<std::string> families;
  // The names of plain variables and keys, and of the members that families list.
  std::set<std::string, std::less<>> listed_keys;
  // The names, and the patterns, that commands set.
  std::set<std::string, std::less<>> targets;
  std::vector<std::string> target_patterns;
  // In the order of the file.
  std::vector<Mention> mentions;
};

bool names_family(std::string_view name);

}  // namespace dlg
