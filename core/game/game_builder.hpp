#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>

#include "core/game/call.hpp"

namespace dlg {

// A rule uses an entry that has a mistake of its own.
struct FaultyEntry : std::exception {};

// The text of an argument, or the name of a member, is what is wrong.
struct ArgumentMistake : std::exception {
  explicit ArgumentMistake(Misfit found) : misfit(std::move(found)) {}

  Misfit misfit;
};

// Adds a description's entries to a game as they are asked for, each after those that it uses.
class GameBuilder {
 public:
  // A game that others share is copied before the first addition. The texts must outlive the builder.
  GameBuilder(std::shared_ptr<const Game> game, Texts& texts) : game_(std::move(game)), texts_(texts) {}
  // Starts with nothing of that game, and so costs only what is asked for.
  GameBuilder(const Game& described, Texts& texts);

  const Game& game() const { return *game_; }
  const Description& description() const { return *game_->description; }
  Texts& texts() { return texts_; }
  std::shared_ptr<const Game> share();

  // Adds a key if it has a sound entry. For a member that does not fit its family, it says why.
  std::optional<Misfit> add_key(std::string_view name);
  // The entry is a sound one. With no arguments at all, those parts of the call that need them are placeholders.
  Binding bind(const GameEntry& command, std::optional<std::span<const std::string_view>> arguments);

  // For the rules that are being checked. Each gives nothing for a name that has no entry. They throw FaultyEntry,
  // or a RuleMistake at `use`.
  std::optional<Key> need_key(std::string_view name, Range use);
  std::optional<std::uint32_t> need_command(std::string_view name, Range use);
  Slot need_die(std::size_t number);

  // Hears of each plain entry whose rule has a mistake, which then counts as faulty.
  std::function<void(const GameEntry&, const RuleMistake&)> on_mistake;

 private:
  Game& own();
  Slot add_variable(Variable variable);
  void add_member_or_key(std::string_view name, const GameEntry& entry, Range use);
  template <typename Work>
  void checking(const GameEntry& entry, std::string_view name, Range use, const Work& work);

  std::shared_ptr<const Game> game_;
  // The same, while nobody else has it.
  std::shared_ptr<Game> own_;
  Texts& texts_;
  // The rules in hand, each used by the one before it.
  std::vector<std::pair<const GameEntry*, std::string_view>> pending_;
  std::set<const GameEntry*> faulty_;
};

// A game of that key alone, if it is sound, and of what it uses.
std::shared_ptr<const Game> game_of_key(const Game& game, std::string_view key);

}  // namespace dlg
