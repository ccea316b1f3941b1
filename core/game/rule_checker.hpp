#pragma once

// Gives the names in one rule their meanings, and checks its types and ranges.

#include <span>

#include "core/game/game.hpp"

namespace dlg {

class RuleChecker {
 public:
  // The game holds every key and command that the rule names and that exists.
  RuleChecker(Game& game, std::span<const std::string> parameters) : game_(game), parameters_(parameters) {}

  // Each throws RuleMistake.
  Test check(const TestSyntax& syntax);
  VariableChange check(const ChangeSyntax& syntax);

  // What is allowed, but probably not meant.
  const std::vector<RuleMistake>& doubts() const { return doubts_; }

 private:
  std::optional<Value> parameter_of(const Term& term) const;
  std::optional<Slot> variable_of(const Term& term) const;
  // Nothing for a parameter, which takes the type of its place.
  std::optional<Family> family_of(const Term& term) const;
  Operand operand(const Term& term, Family family, const std::string& place);
  [[noreturn]] void fail_unknown(const Term& term) const;
  void doubt_choice(std::optional<Slot> variable, const Term& term);

  Test check_truth(const Term& term);
  Test check_available(const Term& term) const;
  Test check_comparison(const TestSyntax& syntax);
  void check_value(const ChangeSyntax& syntax, VariableChange& change);
  void check_dice(Dice dice, Range range, VariableChange& change) const;

  Game& game_;
  std::span<const std::string> parameters_;
  std::vector<RuleMistake> doubts_;
};

}  // namespace dlg
