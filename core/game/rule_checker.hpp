#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/game/game_builder.hpp"

namespace dlg {

// Gives the names in one entry's rule their meanings, and checks its types and ranges. With no arguments it checks
// what holds for any, and what depends on them comes out as a placeholder.
class RuleChecker {
 public:
  RuleChecker(GameBuilder& builder, const GameEntry& entry, std::optional<std::span<const std::string_view>> arguments)
      : builder_(builder), entry_(entry), arguments_(arguments) {}

  // Each throws RuleMistake, ArgumentMistake or FaultyEntry.
  Key check_key();
  Command check_command();
  Call check_call();

  // What is allowed, but probably not meant: in the rule, and in its arguments.
  const std::vector<RuleMistake>& doubts() const { return doubts_; }
  const std::vector<Misfit>& strays() const { return strays_; }
  // What a check with no arguments has learnt of them.
  std::vector<Parameter> parameters() const;

 private:
  std::optional<std::size_t> position_of(std::string_view parameter) const;
  std::optional<std::size_t> parameter_of(const Term& term) const;
  // The first that fills a hole in the word.
  std::optional<std::size_t> filler_of(const Term& term) const;
  std::string name_of(const Term& term) const;
  bool is_open(const Term& term) const { return !arguments_ && filler_of(term); }
  std::optional<Dice> dice_of(const Term& term) const;
  Key meaning_of(const Term& term, std::optional<Sort> wanted = std::nullopt);
  const Variable* variable_of(const Term& term);
  // Nothing for what takes the sort of its place.
  std::optional<Sort> sort_of(const Term& term);
  [[noreturn]] void fail(const Term& term, const std::string& message, std::optional<std::string> meant = {}) const;
  [[noreturn]] void fail_unknown(const Term& term, std::optional<Sort> wanted) const;
  void check_pattern(const Term& term, std::optional<Sort> wanted);
  void doubt_choice(const Term& name, const Term& value);
  void count_in(RuleSize size, Range use);

  // `place` completes "but …", as in "coins is a number".
  Expression value_of(const Term& term, Sort sort, const std::string& place);
  Expression test_of(const Term& term);
  Expression argument_of(std::size_t parameter, Sort sort);
  Expression operation_of(const Term& term);
  Expression available_of(const Term& name);
  Expression comparison_of(const Term& term);
  Expression rolled(const Term& term, Sort sort, const std::string& place);
  VariableChange draw_of(const Term& term, Sort sort, const std::string& place);
  VariableChange roll_of(const Term& term, VariableType type, Assignment assignment) const;
  void check_change(const ChangeSyntax& syntax);
  void check_ends(const VariableChange& change, const Term& term) const;

  GameBuilder& builder_;
  const GameEntry& entry_;
  std::optional<std::span<const std::string_view>> arguments_;
  RuleSize size_;
  // How many placeholders were given out.
  std::size_t unknowns_ = 0;
  std::vector<VariableChange> changes_;
  // Of the change in hand. Nothing in a test or a key.
  std::optional<std::size_t> dice_;
  std::vector<RuleMistake> doubts_;
  std::vector<Misfit> strays_;
  std::map<std::size_t, Parameter> learnt_;
};

[[noreturn]] void refuse_size(Range use);

// A message without its full stop.
std::string as_clause(std::string_view message);

}  // namespace dlg
