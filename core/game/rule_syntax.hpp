#pragma once

// The little language of keys and commands, as it is written. Names mean nothing yet.
//
//     command = ["once" | "once-per-game"] ["if" term] ["set" change {"," change}]
//     change  = variable ("=" | "+=" | "-=") term
//     term    = a word, a number, a text, roll(a, b), chance(p), pick(v, ...) or available(Command), joined by
//               *, then + and -, then a comparison, then NOT, AND and OR, and grouped by parentheses

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/range.hpp"

namespace dlg {

constexpr std::size_t max_rule_depth = 64;

// A variable may be written with this before it.
constexpr std::string_view game_prefix = "game:";

// The first thing that is wrong with a rule, worded for a writer. Its range lies in the rule's text.
struct RuleMistake : std::runtime_error {
  RuleMistake(Range where, const std::string& message) : std::runtime_error(message), range(where) {}

  Range range;
};

enum class Operation : std::uint8_t {
  literal,
  variable,
  key,
  // These give a number,
  sum,
  product,
  opposite,
  // and these a yes/no.
  available,
  negation,
  all,
  any,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
};

inline bool is_arithmetic(Operation op) { return op >= Operation::sum && op <= Operation::opposite; }
inline bool is_comparison(Operation op) { return op >= Operation::equal; }

enum class Assignment : std::uint8_t { set, add, subtract };
enum class Repeat : std::uint8_t { always, once, once_per_game };
enum class Source : std::uint8_t { fixed, roll, chance, pick };

struct Term {
  // Dice such as D6 are words.
  enum class Kind : std::uint8_t { word, number, text, draw, operation };

  Kind kind = Kind::word;
  // A word without any `game:`, a number's digits, what is between quotes, or arithmetic as it is written.
  std::string text;
  // With the quotes, and without `game:`.
  Range range;
  bool has_game_prefix = false;
  Operation op = Operation::literal;
  Source source = Source::fixed;
  std::vector<Term> parts;

  // Calls back with the term and all that is inside it, but not with the command's name in an `available`.
  void for_each(const std::function<void(const Term&)>& visit) const;
};

struct ChangeSyntax {
  Term variable;
  Assignment assignment = Assignment::set;
  Term value;
};

struct CommandSyntax {
  Repeat repeat = Repeat::always;
  std::optional<Term> condition;
  std::vector<ChangeSyntax> changes;

  void for_each_term(const std::function<void(const Term&)>& visit) const;
};

// A name may hold hyphens. This says whether the one after `head` in that word is a minus instead.
using IsMinus = std::function<bool(std::string_view word, std::string_view head)>;

// Both throw RuleMistake.
Term parse_key(std::string_view text, const IsMinus& is_minus = {});
CommandSyntax parse_command(std::string_view text, const IsMinus& is_minus = {});

// Whether a rule can name something by this word.
bool is_rule_word(std::string_view text);

struct Dice {
  std::int64_t count = 1;
  // D counts from 1, and R from 0.
  bool from_zero = false;
  std::int64_t sides = 0;
};

std::optional<Dice> read_dice(std::string_view word);
std::optional<std::int64_t> read_whole(std::string_view text);
// true, false, yes, no, 1 or 0, in any letter case.
std::optional<bool> read_truth(std::string_view text);

}  // namespace dlg
