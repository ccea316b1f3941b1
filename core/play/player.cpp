#include "core/play/player.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/catalog/diagnostic.hpp"
#include "core/syntax/reading.hpp"
#include "core/syntax/symbol.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

// In a whole transcript, beyond twice the script's own steps.
constexpr std::size_t most_events = 500'000;

std::map<std::string_view, bool> undescribed_keys_of(const Story& story) {
  std::map<std::string_view, bool> keys;
  for (const ChunkRef chunk : story.flow.snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (symbol_kind(node) == SymbolKind::key && !story.game().family_of(node.value())) {
        keys[node.value()] |= node.is(Kind::guard) || node.is(Kind::stray_condition);
      }
    }
  }
  return keys;
}

// Queries count as written, so that a choice is known again whatever they showed.
std::uint16_t label_digest_of(const Arm& option) { return label_digest(plain_text(label_of(option.node))); }

// A recorded option may since have been moved, or else reworded in a menu that has kept its size.
std::optional<std::size_t> find_recorded(const PlayInput& choice, std::span<const Arm> arms) {
  const std::size_t recorded = choice.option - std::size_t{1};
  const auto has_label = [&](const Arm& arm) { return label_digest_of(arm) == choice.label; };
  if (recorded < arms.size() && has_label(arms[recorded])) {
    return recorded;
  }
  if (const auto moved = std::ranges::find_if(arms, has_label); moved != arms.end()) {
    return moved - arms.begin();
  }
  return choice.options == arms.size() ? std::optional(recorded) : std::nullopt;
}

[[noreturn]] void refuse_choice(const Flow& flow, const Step& menu, const std::string& reason) {
  const Position start = PositionMap(flow.snapshot, Encoding::utf8).position(menu.node.range().begin);
  throw PlayMistake("The menu at line " + std::to_string(start.line + 1) + " " + reason + ".");
}

}  // namespace

Player::Player(Flow flow, std::uint64_t seed, const WhatIf& what_if)
    : runner_(Story(std::move(flow), what_if), seed),
      undescribed_keys_(undescribed_keys_of(story())),
      recording_{seed, what_if} {}

void Player::give(PlayInput input) {
  if (transcript().size() > most_events + 2 * story().flow.steps.size()) {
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
  for (std::size_t i = 0; i < inputs.size() && !options.stop.stop_requested(); ++i) {
    try {
      give(inputs[i]);
    } catch (const PlayMistake& mistake) {
      return options.name + " stops fitting this script at input " + std::to_string(i + 1) + " of " +
             std::to_string(inputs.size()) + ". " + mistake.what();
    }
    if (options.after_each) {
      options.after_each();
    }
  }
  return std::nullopt;
}

std::string Player::why_closed(std::size_t index) const {
  const Game& game = story().game();
  const KeyId condition = *story().flow.arms_of(runner_.step())[index].condition;
  const std::string_view key = story().flow.keys[condition];
  std::set<Slot> read;
  if (const std::optional<Test>& test = story().meanings[condition].test; test && !game.variable_of(key)) {
    for_each_read(game, *test, [&](Slot slot, const Test* /*comparison*/) { read.insert(slot); });
  }
  std::string grounds;
  for (const Slot slot : read) {
    if (slot < game.variables.size()) {
      const std::string& name = game.variables[slot].name;
      grounds += ", " + excerpt(name) + " = " + excerpt(*story().shown_value(name, runner_.state()));
    } else if (runner_.state()[slot] != 0) {
      grounds += ", " + excerpt(game.commands[slot - game.spent_slot(0)].name) + " is spent";
    }
  }
  return excerpt(key) + " is false" + (grounds.empty() ? "" : " (" + grounds.substr(2) + ")");
}

std::optional<SceneId> Player::ending() const {
  const Step& step = runner_.step();
  return step.kind == StepKind::ending ? std::optional(step.scene) : std::nullopt;
}

std::vector<StateEntry> Player::state() const {
  const std::vector<std::string> answers{"yes", "no"};
  std::vector<StateEntry> entries;
  for (const Variable& variable : story().game().variables) {
    entries.push_back({variable.name, variable.type, story().shown_value(variable.name, runner_.state()),
                       info(variable.type).family == Family::truth ? answers : variable.choices});
  }
  for (const auto& [key, is_condition] : undescribed_keys_) {
    entries.push_back({std::string(key), std::nullopt, story().shown_value(key, runner_.state()),
                       is_condition ? answers : std::vector<std::string>()});
  }
  return entries;
}

PlayInput Player::choose(const PlayInput& choice) {
  const std::size_t index = option_for(choice);
  const Step& step = runner_.step();
  answered_.push_back(runner_.choose(index));
  return {.option = static_cast<std::uint32_t>(index + 1),
          .options = step.arm_count,
          .label = label_digest_of(story().flow.arms_of(step)[index])};
}

std::size_t Player::option_for(const PlayInput& choice) const {
  if (menu().empty()) {
    throw PlayMistake(std::string(ending() ? "The run has ended" : "The run was stopped") + ", so there is no option " +
                      std::to_string(choice.option) + " to choose.");
  }
  const Flow& flow = story().flow;
  const Step& step = runner_.step();
  const std::span<const Arm> arms = flow.arms_of(step);
  const std::optional<std::size_t> index =
      choice.options > 0 ? find_recorded(choice, arms) : choice.option - std::size_t{1};
  if (!index) {
    refuse_choice(flow, step, "no longer has the option that was chosen");
  }
  if (*index >= arms.size()) {
    refuse_choice(
        flow, step,
        "has no option " + std::to_string(choice.option) + ": its options go from 1 to " + std::to_string(arms.size()));
  }
  if (!menu()[*index].is_open) {
    refuse_choice(flow, step,
                  "does not offer option " + std::to_string(*index + 1) + " now, because " + why_closed(*index));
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
