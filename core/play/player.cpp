#include "core/play/player.hpp"

#include <set>

#include "core/syntax/grammar.hpp"
#include "core/text/numbers.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// In a whole transcript, beyond twice the story's own steps.
constexpr std::size_t most_events = 500'000;

}  // namespace

Player::Player(const World& world, const std::string& path, const Recording& start, const std::stop_token& stop)
    : recording_(start), runner_(story_for(world, path, stop), recording_) {}

Story Player::story_for(const World& world, const std::string& path, const std::stop_token& stop) {
  const auto is_foreign = [&](const Story& story) {
    return recording_.story && !is_same_story(story, *recording_.story);
  };
  std::optional<Story> story;
  try {
    story = link(world, {path, recording_.what_if, recording_.scope}, stop);
    is_of_another_story_ = is_foreign(*story);
  } catch (const WhatIfMistake&) {
    // That the start does not fit is the lesser news, if the whole story is another.
    is_of_another_story_ = is_foreign(link(world, {.path = path, .scope = recording_.scope}, stop));
    if (!is_of_another_story_) {
      throw;
    }
  }
  if (is_of_another_story_) {
    recording_ = {recording_.seed};
    story = link(world, {.path = path, .scope = recording_.scope}, stop);
  }
  recording_.inputs.clear();
  if (!recording_.is_dd1()) {
    recording_.what_if = story->what_if;
    recording_.story = marks_of(*story);
    // The pin says from now on where the run starts.
    recording_.scope = recording_.scope == Scope::following ? Scope::following : Scope::story;
  }
  return std::move(*story);
}

void Player::give(PlayInput input) {
  if (transcript().size() > most_events + 2 * story().program.ops.size()) {
    throw PlayMistake("This run has played more than " + format_count(most_events) + " lines. Start a new one.");
  }
  if (input.kind == PlayInput::Kind::choose) {
    input = choose(input);
  } else if (input.kind == PlayInput::Kind::back) {
    go_back();
  } else {
    set(input);
  }
  recording_.inputs.push_back(std::move(input));
}

std::optional<std::string> Player::replay(std::span<const PlayInput> inputs, const ReplayOptions& options) {
  if (is_of_another_story_) {
    return std::string(another_story);
  }
  for (std::size_t i = 0; i < inputs.size() && !options.stop.stop_requested(); ++i) {
    try {
      give(inputs[i]);
    } catch (const PlayMistake& mistake) {
      return options.name + " stops fitting this " + (story().follows ? "story" : "script") + " at input " +
             std::to_string(i + 1) + " of " + std::to_string(inputs.size()) + ". " + mistake.what();
    }
    if (options.after_each) {
      options.after_each();
    }
  }
  return std::nullopt;
}

bool Player::has_missed_script(const Files& files) const {
  const SourceMap& places = story().places;
  const std::optional<StepRef>& jump = missed_jump();
  return jump && files.exists(resolve_path(places.scripts[jump->script].path,
                                           split_target(places.step(*jump).node.value()).file));
}

std::string Player::why_closed(std::size_t index) const {
  const Game& game = story().game();
  const KeyId condition = *story().program.arms_of(runner_.now().op)[index].condition;
  const std::string_view key = story().places.keys[condition];
  std::set<Slot> read;
  if (const std::optional<Expression>& test = story().program.keys[condition].test; test && !game.variable_of(key)) {
    for_each_read(game, *test, [&](Slot slot, auto /*literal*/) { read.insert(slot); });
  }
  std::string grounds;
  for (const Slot slot : read) {
    const std::string& name = game.variables[slot].name;
    if (game.variables[slot].role == Variable::Role::written) {
      grounds += ", " + excerpt(name) + " = " + excerpt(*value_of(name));
    } else if (runner_.now().state[slot] != 0) {
      grounds += ", " + excerpt(name) + " is spent";
    }
  }
  return excerpt(key) + " is false" + (grounds.empty() ? "" : " (" + grounds.substr(2) + ")");
}

PlayInput Player::choose(const PlayInput& choice) {
  const std::size_t index = option_for(choice);
  const ChoiceMarks marks = menus_.marks_of(runner_.now().op, index);
  answered_.push_back(runner_.choose(index));
  return {.option = static_cast<std::uint32_t>(index + 1), .marks = marks};
}

std::size_t Player::option_for(const PlayInput& choice) {
  if (menu().empty()) {
    throw PlayMistake(std::string(has_ended() ? "The run has ended" : "The run was stopped") +
                      ", so there is no option " + std::to_string(choice.option) + " to choose.");
  }
  const OpId waiting = runner_.now().op;
  const auto refusal = [&](const std::string& reason) {
    const SourceMap& places = story().places;
    return PlayMistake("The menu at " + places.place_in_words(places.location_of(places.step_of(waiting))) + " " +
                       reason + ".");
  };
  const std::optional<std::size_t> index =
      choice.marks ? menus_.option_meant(waiting, choice, recording_.is_dd1()) : choice.option - std::size_t{1};
  if (!index) {
    throw refusal("no longer has the option that was chosen, or is not the menu that was answered");
  }
  if (choice.marks && !recording_.is_dd1() && !menus_.is_own_menu(waiting, choice)) {
    throw refusal("is not the menu that was answered");
  }
  if (*index >= menu().size()) {
    throw refusal("has no option " + std::to_string(choice.option) + ": its options go from 1 to " +
                  std::to_string(menu().size()));
  }
  if (!menu()[*index].is_open) {
    throw refusal("does not offer option " + std::to_string(*index + 1) + " now, because " + why_closed(*index));
  }
  return *index;
}

void Player::go_back() {
  if (answered_.empty()) {
    throw PlayMistake("There is no earlier menu to go back to.");
  }
  runner_.go_back(std::move(answered_.back()));
  answered_.pop_back();
}

void Player::set(const PlayInput& setting) {
  try {
    runner_.set(setting.key, setting.value);
  } catch (const WhatIfMistake& mistake) {
    throw PlayMistake(mistake.what());
  }
}

}  // namespace dlg
