#pragma once

// The little language of tests and commands, as it is written. Names mean nothing yet.
//
//     command = ["once" | "once-per-game"] ["if" test] ["set" change {"," change}]
//     change  = variable ("=" | "+=" | "-=") value
//     value   = term | roll(a, b) | chance(p) | pick(v, ...)
//     test    = term [comparison term] | available(Command), joined by NOT, AND, OR and parentheses

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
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

enum class TestOp : std::uint8_t {
  truth,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  available,
  negation,
  all,
  any
};
enum class Assignment : std::uint8_t { set, add, subtract };
enum class Repeat : std::uint8_t { always, once, once_per_game };
enum class Source : std::uint8_t { fixed, roll, chance, pick };

struct Term {
  enum class Kind : std::uint8_t { word, number, text };

  Kind kind = Kind::word;
  // A word without any `game:`, a number's digits, or what is between quotes.
  std::string text;
  // With the quotes, and without `game:`.
  Range range;
  bool has_game_prefix = false;
};

struct TestSyntax {
  TestOp op = TestOp::truth;
  Range range;
  // One for `truth` and `available`, and two for a comparison.
  std::vector<Term> terms;
  std::vector<TestSyntax> parts;
};

struct ChangeSyntax {
  Term variable;
  Assignment assignment = Assignment::set;
  // Dice such as D6 are words, and so `fixed` here.
  Source source = Source::fixed;
  std::vector<Term> terms;
  Range value_range;
};

struct CommandSyntax {
  Repeat repeat = Repeat::always;
  std::optional<TestSyntax> condition;
  std::vector<ChangeSyntax> changes;
};

// Both throw RuleMistake.
TestSyntax parse_test(std::string_view text);
CommandSyntax parse_command(std::string_view text);

// Whether a rule can name something by this word.
bool is_rule_word(std::string_view text);

struct Dice {
  // D counts from 1, and R from 0.
  bool from_zero = false;
  std::int64_t sides = 0;
};

std::optional<Dice> read_dice(std::string_view word);
std::optional<std::int64_t> read_whole(std::string_view text);
// true, false, yes, no, 1 or 0, in any letter case.
std::optional<bool> read_truth(std::string_view text);

}  // namespace dlg
