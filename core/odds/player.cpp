#include "core/odds/player.hpp"

#include <algorithm>
#include <utility>

#include "core/odds/routes.hpp"
#include "core/project/digest.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

using Event = PlayEvent::Kind;

// Beyond twice the script's own steps: between two menus, and in a whole transcript.
constexpr std::size_t most_steps_unasked = 50'000;
constexpr std::size_t most_events = 500'000;

std::vector<bool> steps_that_can_rest(const Flow& flow) {
  std::vector<StepId> rests;
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    if (flow.steps[id].kind == StepKind::menu || flow.steps[id].kind == StepKind::ending) {
      rests.push_back(id);
    }
  }
  return reachable_from(reversed(route_graph(flow)), std::move(rests));
}

// Queries count as written, so that a choice is known again whatever they showed.
std::uint16_t label_digest_of(const Arm& option) { return label_digest(plain_text(label_of(option.node))); }

std::string without_backticks(NodeRef code) {
  const std::string_view span = code.source();
  const std::size_t ticks = span.find_first_not_of('`');
  return std::string(span.substr(ticks, span.size() - 2 * ticks));
}

}  // namespace

Player::Player(Flow flow, std::uint64_t seed, const WhatIf& what_if)
    : story_(std::move(flow), what_if),
      index_(story_.flow.snapshot),
      can_rest_(steps_that_can_rest(story_.flow)),
      recording_{seed, what_if},
      generator_(seed),
      at_(story_.start),
      state_(story_.start_state) {
  play_on();
}

void Player::give(PlayInput input) {
  if (transcript_.size() > most_events + 2 * story_.flow.steps.size()) {
    throw PlayMistake("This run has played more than " + format_count(most_events) + " lines. Start a new one.");
  }
  if (input.kind == PlayInput::Kind::choose) {
    choose(input);
  } else if (input.kind == PlayInput::Kind::back) {
    go_back();
  } else {
    set(input);
  }
  recording_.inputs.push_back(std::move(input));
}

std::optional<std::string> Player::replay(std::span<const PlayInput> inputs) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    try {
      give(inputs[i]);
    } catch (const PlayMistake& mistake) {
      return "The run stops fitting this script at input " + std::to_string(i + 1) + " of " +
             std::to_string(inputs.size()) + ". " + mistake.what();
    }
  }
  return std::nullopt;
}

std::optional<SceneId> Player::ending() const {
  const Step& step = story_.flow.steps[at_];
  return step.kind == StepKind::ending ? std::optional(step.scene) : std::nullopt;
}

std::vector<StateEntry> Player::state() const {
  std::vector<StateEntry> entries;
  for (const Variable& variable : story_.game().variables) {
    entries.push_back({variable.name, variable.type, story_.shown_value(variable.name, state_), variable.choices});
  }
  for (const Digest::Name& name : digest_of(story_.flow.snapshot, Encoding::utf8).names) {
    if (name.symbol.kind == SymbolKind::key && !story_.game().family_of(name.symbol.name)) {
      entries.push_back({name.symbol.name, std::nullopt, story_.shown_value(name.symbol.name, state_),
                         name.conditions > 0 ? std::vector<std::string>{"yes", "no"} : std::vector<std::string>()});
    }
  }
  return entries;
}

std::size_t Player::option_for(const PlayInput& input) const {
  if (menu_.empty()) {
    throw PlayMistake(std::string(ending() ? "The run has ended" : "The run was stopped") + ", so there is no option " +
                      std::to_string(input.option) + " to choose.");
  }
  const Step& step = story_.flow.steps[at_];
  const std::span<const Arm> arms = story_.flow.arms_of(step);
  const std::uint32_t line =
      PositionMap(story_.flow.snapshot, Encoding::utf8).position(step.node.range().begin).line + 1;
  const std::string menu = "The menu at line " + std::to_string(line);
  std::size_t index = input.option - std::size_t{1};
  // A recorded option may since have been moved, or else reworded in a menu that has kept its size.
  if (input.options > 0 && (index >= arms.size() || label_digest_of(arms[index]) != input.label)) {
    const auto moved = std::ranges::find(arms, input.label, [](const Arm& arm) { return label_digest_of(arm); });
    if (moved == arms.end() && input.options != arms.size()) {
      throw PlayMistake(menu + " no longer has the option that was chosen.");
    }
    index = moved == arms.end() ? index : moved - arms.begin();
  }
  if (index >= arms.size()) {
    throw PlayMistake(menu + " has no option " + std::to_string(input.option) + ": its options go from 1 to " +
                      std::to_string(arms.size()) + ".");
  }
  if (!menu_[index].is_open) {
    throw PlayMistake(menu + " does not offer option " + std::to_string(index + 1) + " now, because " +
                      excerpt(story_.flow.keys[*arms[index].condition]) + " is false.");
  }
  return index;
}

void Player::choose(PlayInput& input) {
  const std::size_t index = option_for(input);
  const Arm& arm = story_.flow.arms_of(story_.flow.steps[at_])[index];
  input = {PlayInput::Kind::choose, static_cast<std::uint32_t>(index + 1), static_cast<std::uint32_t>(menu_.size()),
           label_digest_of(arm)};
  transcript_.push_back({Event::choice, menu_[index].range, "", menu_[index].label, index + 1});
  answered_.push_back({at_, state_, std::exchange(guesses_, {}), lasting_.size()});
  at_ = arm.target;
  play_on();
}

void Player::go_back() {
  if (answered_.empty()) {
    throw PlayMistake("There is no earlier menu to go back to.");
  }
  AnsweredMenu earlier = std::move(answered_.back());
  answered_.pop_back();
  at_ = earlier.step;
  state_ = std::move(earlier.state);
  guesses_ = std::move(earlier.guesses);
  for (const auto& [spent, change, value] : std::span(lasting_).subspan(earlier.lasting)) {
    state_[spent] = 1;
    if (change != nullptr) {
      apply_change(story_.game(), *change, change->source == Source::fixed ? outcome(*change, state_, 0).value : value,
                   state_);
    }
  }
  transcript_.push_back({Event::back, story_.flow.steps[at_].node.range()});
  play_on();
}

void Player::set(const PlayInput& input) {
  try {
    story_.set(input.key, input.value, state_);
  } catch (const WhatIfMistake& mistake) {
    throw PlayMistake(mistake.what());
  }
  transcript_.push_back({Event::setting, {}, input.key, input.value});
  if (!menu_.empty()) {
    play_on();
  }
}

void Player::play_on() {
  menu_.clear();
  // How things stood at each heading, since the last input.
  std::map<StepId, std::pair<std::uint64_t, State>> seen;
  const std::size_t most_steps = most_steps_unasked + 2 * story_.flow.steps.size();
  for (std::size_t steps = 0;; ++steps) {
    const Step& step = story_.flow.steps[at_];
    if (step.kind == StepKind::heading) {
      const auto [entry, is_new] = seen.try_emplace(at_);
      std::pair now{numbers_drawn_, state_};
      const bool is_trapped = !is_new && (!can_rest_[at_] || entry->second == now);
      if (is_trapped || steps > most_steps) {
        const std::string title = "“" + excerpt(story_.flow.scenes[step.scene].title()) + "”";
        transcript_.push_back({Event::stop, step.node.range(), "",
                               is_trapped ? "The run was stopped: it has come back to " + title +
                                                ", and would loop for ever without asking anything."
                                          : "The run was stopped: it has looped through " + title + " for " +
                                                format_count(most_steps) + " steps without asking anything."});
        return;
      }
      entry->second = std::move(now);
    }
    if (!take_step()) {
      return;
    }
  }
}

bool Player::take_step() {
  const Step& step = story_.flow.steps[at_];
  if (step.has_arms()) {
    return take_fork(step);
  }
  if (step.kind == StepKind::heading || step.kind == StepKind::ending) {
    const Scene& scene = story_.flow.scenes[step.scene];
    transcript_.push_back({step.kind == StepKind::heading ? Event::scene : Event::ending,
                           scene.heading ? scene.heading->range() : Range{}, "", scene.title()});
  } else if (step.kind == StepKind::line) {
    play_line(step);
  }
  warn(surprise_in_detour(story_.flow, at_));
  at_ = step.next;
  return step.kind != StepKind::ending;
}

bool Player::take_fork(const Step& step) {
  const ForkReading reading = read_fork(story_, step, state_, [&](KeyId key) {
    const auto [entry, is_new] = guesses_.try_emplace(key);
    if (is_new) {
      entry->second = next_number() < 0.5;
      transcript_.push_back(
          {Event::guess, step.node.range(), std::string(story_.flow.keys[key]), entry->second ? "yes" : "no"});
    }
    return entry->second;
  });
  const std::span<const Arm> arms = story_.flow.arms_of(step);
  std::size_t taken = std::ranges::find(reading.stakes, true, &Stake::is_open) - reading.stakes.begin();
  if (step.kind == StepKind::menu && taken < arms.size()) {
    for (std::size_t i = 0; i < arms.size(); ++i) {
      menu_.push_back({arms[i].node.range(),
                       plain_text(label_of(arms[i].node), [&](NodeRef call) { return shown_value(call); }),
                       reading.stakes[i].is_open});
    }
    return false;
  }
  if (step.kind == StepKind::draw) {
    const Draw draw = resolve_draw(reading.stakes);
    taken = draw.can_draw() ? *draw.pick(next_number()) : arms.size();
    PlayEvent event{.kind = Event::draw,
                    .range = (taken < arms.size() ? arms[taken].node : step.node).range(),
                    .number = taken < arms.size() ? taken + 1 : 0};
    for (std::size_t i = 0; i < arms.size(); ++i) {
      event.odds.push_back(reading.stakes[i].is_open ? std::optional(draw.probabilities[i]) : std::nullopt);
    }
    transcript_.push_back(std::move(event));
    warn(surprise_in_draw(at_, reading, draw));
  }
  guesses_.clear();
  at_ = taken < arms.size() ? arms[taken].target : step.next;
  return true;
}

void Player::play_line(const Step& step) {
  const std::vector<NodeRef> commands = commands_of(step.node);
  std::vector<PlayEvent> effects;
  // Commands run where they are written, so a query shows the value at its own place in the line.
  const NodeRange speech = speech_of(step.node);
  const std::string words = plain_text({speech.begin(), speech.end()}, [&](NodeRef call) {
    if (effects.size() < commands.size() && call == commands[effects.size()]) {
      run_command(call, story_.calls_at(at_)[effects.size()].get(), effects);
    }
    return shown_value(call);
  });
  if (!words.empty()) {
    const std::optional<Identity> speaker = index_.speakers().speaker_of_line(step.node);
    transcript_.push_back({Event::line, step.node.range(), speaker ? speaker->display() : "", words});
  }
  transcript_.insert(transcript_.end(), effects.begin(), effects.end());
}

void Player::run_command(NodeRef node, const Call* call, std::vector<PlayEvent>& events) {
  std::string& told = events.emplace_back(PlayEvent{Event::command, node.range(), without_backticks(node)}).text;
  const Game& game = story_.game();
  if (call == nullptr) {
    return;
  }
  const Slot spent = game.spent_slot(call->command);
  if (!call->would_run(game, state_)) {
    told = state_[spent] != 0 ? "nothing happens: it is spent" : "nothing happens: its condition is false";
    return;
  }
  state_[spent] = call->repeat == Repeat::always ? 0 : 1;
  if (call->repeat == Repeat::once_per_game) {
    lasting_.push_back({spent});
  }
  for (const VariableChange& change : call->changes) {
    const Value value = draw_value(change, state_, change.source == Source::fixed ? 0 : next_number());
    apply_change(game, change, value, state_);
    if (call->repeat == Repeat::once_per_game) {
      lasting_.push_back({spent, &change, value});
    }
    const std::string& name = game.variables[change.variable].name;
    told.append(told.empty() ? "" : ", ").append(name).append(" = ").append(*story_.shown_value(name, state_));
  }
}

std::string Player::shown_value(NodeRef query) const {
  return query.is(Kind::query)
             ? story_.shown_value(query.value(), state_).value_or("{" + std::string(query.value()) + "}")
             : "";
}

void Player::warn(const std::optional<Surprise>& surprise) {
  if (surprise) {
    transcript_.push_back(
        {Event::warning, story_.flow.steps[surprise->step].node.range(), "", surprise->message(story_.flow)});
  }
}

double Player::next_number() {
  ++numbers_drawn_;
  return generator_.fraction();
}

}  // namespace dlg
