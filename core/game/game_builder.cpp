#include "core/game/game_builder.hpp"

#include <algorithm>
#include <utility>

#include "core/catalog/diagnostic.hpp"
#include "core/game/name_pattern.hpp"
#include "core/game/rule_checker.hpp"

namespace dlg {
namespace {

bool is_target(const Description& description, std::string_view name) {
  return description.targets.contains(name) ||
         std::ranges::any_of(description.target_patterns,
                             [&](const std::string& pattern) { return NameForm(pattern).filler_in(name).has_value(); });
}

}  // namespace

GameBuilder::GameBuilder(const Game& described, Texts& texts)
    : game_(std::make_shared<Game>(Game{described.description})),
      own_(std::const_pointer_cast<Game>(game_)),
      texts_(texts) {}

std::shared_ptr<const Game> GameBuilder::share() {
  if (own_) {
    std::exchange(own_, nullptr)->texts = texts_;
  }
  return game_;
}

Game& GameBuilder::own() {
  if (!own_) {
    game_ = own_ = std::make_shared<Game>(*game_);
  }
  return *own_;
}

Slot GameBuilder::add_variable(Variable variable) {
  own().variables.push_back(std::move(variable));
  return static_cast<Slot>(game().variables.size() - 1);
}

template <typename Work>
void GameBuilder::checking(const GameEntry& entry, std::string_view name, Range use, const Work& work) {
  if (std::ranges::count(pending_, std::pair(&entry, name)) > 0) {
    const std::string_view user = pending_.back().second;
    throw RuleMistake(use, excerpt(user) + " is defined by itself" +
                               (user == name ? "" : ", by way of " + excerpt(name)) +
                               ", so it can never be worked out. Test the variables themselves.");
  }
  if (pending_.size() > max_rule_depth) {
    refuse_size(use);
  }
  pending_.emplace_back(&entry, name);
  try {
    work();
    pending_.pop_back();
  } catch (const RuleMistake& mistake) {
    pending_.pop_back();
    if (name != entry.name) {
      throw RuleMistake(use, in_quotes(name) + " does not fit " + in_quotes(entry.name) + ": " + mistake.what());
    }
    faulty_.insert(&entry);
    if (on_mistake) {
      on_mistake(entry, mistake);
    }
    throw FaultyEntry();
  } catch (const FaultyEntry&) {
    pending_.pop_back();
    faulty_.insert(name == entry.name ? &entry : nullptr);
    throw;
  }
}

void GameBuilder::add_member_or_key(std::string_view name, const GameEntry& entry, Range use) {
  if (entry.variable) {
    Variable variable = *entry.variable;
    variable.name = name;
    variable.start = variable.sort() == Sort::text ? texts_.number_of(entry.written) : variable.start;
    variable.can_change = is_target(description(), name);
    const Slot slot = add_variable(std::move(variable));
    own().variable_names.emplace(name, slot);
    return;
  }
  checking(entry, name, use, [&] {
    const std::string_view member = entry.parameters.empty() ? "" : *NameForm(entry.name).filler_in(name);
    try {
      Key key = RuleChecker(*this, entry, std::span(&member, entry.parameters.size())).check_key();
      own().key_names.emplace(name, game().keys.size());
      own().keys.push_back(std::move(key));
    } catch (const ArgumentMistake& mistake) {
      throw RuleMistake({}, mistake.misfit.reason + ".");
    }
  });
}

std::optional<Key> GameBuilder::need_key(std::string_view name, Range use) {
  std::optional<Key> meaning = game().meaning_of(name);
  const GameEntry* entry = meaning ? nullptr : description().entry_for(name);
  if (entry == nullptr) {
    return meaning;
  }
  if (!entry->is_sound || faulty_.contains(entry)) {
    throw FaultyEntry();
  }
  add_member_or_key(name, *entry, use);
  return game().meaning_of(name);
}

std::optional<std::uint32_t> GameBuilder::need_command(std::string_view name, Range use) {
  if (const auto known = game().command_names.find(name); known != game().command_names.end()) {
    return known->second;
  }
  const auto found = description().commands.find(name);
  if (found == description().commands.end()) {
    return std::nullopt;
  }
  const GameEntry& entry = found->second;
  if (!entry.is_sound || faulty_.contains(&entry)) {
    throw FaultyEntry();
  }
  checking(entry, entry.name, use, [&] {
    Command command = RuleChecker(*this, entry, std::nullopt).check_command();
    command.spent = add_variable({.name = entry.name, .type = VariableType::yesno, .role = Variable::Role::spent});
    own().command_names.emplace(name, game().commands.size());
    own().commands.push_back(std::move(command));
  });
  return game().commands.size() - 1;
}

Slot GameBuilder::need_die(std::size_t number) {
  while (game().dice.size() <= number) {
    const Slot slot = add_variable({.role = Variable::Role::die});
    own().dice.push_back(slot);
  }
  return game().dice[number];
}

std::optional<Misfit> GameBuilder::add_key(std::string_view name) {
  try {
    need_key(name, {});
  } catch (const RuleMistake& mistake) {
    return Misfit{as_clause(mistake.what())};
  } catch (const FaultyEntry&) {
    // The settings have a finding for it.
    return std::nullopt;
  }
  return std::nullopt;
}

Binding GameBuilder::bind(const GameEntry& command, std::optional<std::span<const std::string_view>> arguments) {
  const auto refusal = [](Misfit misfit) { return Binding{std::nullopt, {std::move(misfit)}}; };
  if (const std::size_t wanted = command.parameters.size(); arguments && arguments->size() != wanted) {
    return refusal({"it takes " + (wanted == 0 ? "no" : std::to_string(wanted)) +
                    (wanted == 1 ? " argument" : " arguments") + ", and is given " +
                    (arguments->empty() ? "none" : std::to_string(arguments->size()))});
  }
  try {
    RuleChecker checker(*this, command, arguments);
    return {checker.check_call(), checker.strays()};
  } catch (const ArgumentMistake& mistake) {
    return refusal(mistake.misfit);
  } catch (const RuleMistake& mistake) {
    return refusal({as_clause(mistake.what())});
  } catch (const FaultyEntry&) {
    return refusal({"it names an entry that has a mistake"});
  }
}

std::shared_ptr<const Game> game_of_key(const Game& game, std::string_view key) {
  Texts texts;
  GameBuilder builder(game, texts);
  builder.add_key(key);
  return builder.share();
}

}  // namespace dlg
