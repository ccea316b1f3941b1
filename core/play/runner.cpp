#include "core/play/runner.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "core/catalog/diagnostic.hpp"
#include "core/odds/routes.hpp"
#include "core/syntax/code_span.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

using Event = PlayEvent::Kind;

// Between two menus, beyond twice the script's own steps.
constexpr std::size_t most_steps_unasked = 50'000;
// A game takes the first that leads somewhere, so the later ones are seldom wanted.
constexpr std::size_t most_departures = 16;

std::vector<bool> steps_that_can_rest(const Flow& flow) {
  std::vector<StepId> rests;
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    if (flow.steps[id].kind == StepKind::menu || flow.steps[id].kind == StepKind::ending) {
      rests.push_back(id);
    }
  }
  return reachable_from(reversed(route_graph(flow)), std::move(rests));
}

}  // namespace

Runner::Runner(Story story, std::uint64_t seed)
    : story_(std::move(story)),
      index_(story_.flow.snapshot),
      can_rest_(steps_that_can_rest(story_.flow)),
      generator_(seed),
      at_(story_.start),
      state_(story_.start_state) {
  play_on();
}

Runner::Checkpoint Runner::choose(std::size_t index) {
  Checkpoint checkpoint{at_, state_, std::exchange(guesses_, {}), lasting_.size(), std::exchange(departures_, {})};
  transcript_.push_back({Event::choice, menu_[index].range, "", menu_[index].label, index + 1});
  at_ = story_.flow.arms_of(step())[index].target;
  play_on();
  return checkpoint;
}

void Runner::go_back(Checkpoint earlier) {
  at_ = earlier.step;
  state_ = std::move(earlier.state);
  guesses_ = std::move(earlier.guesses);
  departures_ = std::move(earlier.departures);
  for (const auto& [spent, change, drawn] : std::span(lasting_).subspan(earlier.lasting_effects)) {
    state_[spent] = 1;
    if (change != nullptr) {
      const Value value = change->source == Source::fixed ? outcome(*change, state_, 0).value : drawn;
      apply_change(story_.game(), *change, value, state_);
    }
  }
  transcript_.push_back({Event::back, step().node.range()});
  play_on();
}

void Runner::set(const std::string& key, const std::string& value) {
  story_.set(key, value, state_);
  transcript_.push_back({Event::setting, {}, key, value});
  if (!menu_.empty()) {
    play_on();
  }
}

void Runner::play_on() {
  menu_.clear();
  // How things stood at each heading, since the last input.
  std::map<StepId, std::pair<std::uint64_t, State>> seen;
  const std::size_t most_steps = most_steps_unasked + 2 * story_.flow.steps.size();
  for (std::size_t steps = 0;; ++steps) {
    if (step().kind == StepKind::heading) {
      const auto [entry, is_new] = seen.try_emplace(at_);
      std::pair now{numbers_drawn_, state_};
      if (!is_new && (!can_rest_[at_] || entry->second == now)) {
        return stop_loop("come back to", ", and would loop for ever");
      }
      if (steps > most_steps) {
        return stop_loop("looped through", " for " + format_count(most_steps) + " steps");
      }
      entry->second = std::move(now);
    }
    if (!take_step()) {
      return;
    }
  }
}

void Runner::stop_loop(const std::string& how, const std::string& how_long) {
  const std::string title = excerpt(story_.flow.scenes[step().scene].title());
  transcript_.push_back(
      {Event::stop, step().node.range(), "",
       "The run was stopped: it has " + how + " “" + title + "”" + how_long + " without asking anything."});
}

bool Runner::take_step() {
  if (step().has_arms()) {
    return take_fork();
  }
  const StepKind kind = step().kind;
  if (kind == StepKind::heading || kind == StepKind::ending) {
    const Scene& scene = story_.flow.scenes[step().scene];
    transcript_.push_back({kind == StepKind::heading ? Event::scene : Event::ending,
                           scene.heading ? scene.heading->range() : Range{}, "", scene.title()});
  } else if (kind == StepKind::line) {
    play_line();
  } else if (kind == StepKind::detour) {
    pass_over_jump();
  }
  at_ = step().next;
  return kind != StepKind::ending;
}

bool Runner::take_fork() {
  const ForkReading reading = read_fork(story_, step(), state_, [this](KeyId key) { return guess(key); });
  std::optional<std::size_t> taken;
  if (step().kind == StepKind::draw) {
    taken = draw_arm(reading);
  } else if (reading.first_open() < step().arm_count) {
    taken = reading.first_open();
  }
  if (taken && step().kind == StepKind::menu) {
    offer_menu(reading);
    return false;
  }
  guesses_.clear();
  at_ = taken ? story_.flow.arms_of(step())[*taken].target : step().next;
  return true;
}

void Runner::pass_over_jump() {
  const std::optional<Surprise> leaves = surprise_in_detour(story_.flow, at_);
  if (leaves && departures_.size() < most_departures) {
    departures_.push_back({at_, state_});
  }
  warn(leaves);
}

// A menu is read again after a Back or a setting, and keeps its answers.
bool Runner::guess(KeyId key) {
  const auto [entry, is_new] = guesses_.try_emplace(key);
  if (is_new) {
    entry->second = next_number() < 0.5;
    transcript_.push_back(
        {Event::guess, step().node.range(), std::string(story_.flow.keys[key]), entry->second ? "yes" : "no"});
  }
  return entry->second;
}

void Runner::offer_menu(const ForkReading& reading) {
  const std::span<const Arm> arms = story_.flow.arms_of(step());
  for (std::size_t i = 0; i < arms.size(); ++i) {
    std::string label = plain_text(label_of(arms[i].node), [this](NodeRef call) { return shown_value(call); });
    menu_.push_back({arms[i].node.range(), std::move(label), reading.stakes[i].is_open});
  }
}

std::optional<std::size_t> Runner::draw_arm(const ForkReading& reading) {
  const std::span<const Arm> arms = story_.flow.arms_of(step());
  const Draw draw = resolve_draw(reading.stakes);
  const std::optional<std::size_t> won = draw.can_draw() ? draw.pick(next_number()) : std::nullopt;
  PlayEvent event{
      .kind = Event::draw, .range = (won ? arms[*won].node : step().node).range(), .number = won ? *won + 1 : 0};
  for (std::size_t i = 0; i < arms.size(); ++i) {
    event.odds.push_back(reading.stakes[i].is_open ? std::optional(draw.probabilities[i]) : std::nullopt);
  }
  transcript_.push_back(std::move(event));
  warn(surprise_in_draw(at_, reading, draw));
  return won;
}

void Runner::play_line() {
  const NodeRef line = step().node;
  const std::vector<NodeRef> commands = commands_of(line);
  std::vector<PlayEvent> effects;
  // Commands run where they are written, so a query shows the value at its own place in the line.
  const NodeRange speech = speech_of(line);
  const std::string words = plain_text({speech.begin(), speech.end()}, [&](NodeRef node) {
    if (const std::size_t next = effects.size(); next < commands.size() && node == commands[next]) {
      const Call* call = story_.calls_at(at_)[next].get();
      effects.push_back({Event::command, node.range(), std::string(without_backticks(node.source())),
                         call != nullptr ? run_call(*call) : ""});
    }
    return shown_value(node);
  });
  if (!words.empty()) {
    const std::optional<Identity> speaker = index_.speakers().speaker_of_line(line);
    transcript_.push_back({Event::line, line.range(), speaker ? speaker->display() : "", words});
  }
  transcript_.insert(transcript_.end(), effects.begin(), effects.end());
}

std::string Runner::run_call(const Call& call) {
  const Game& game = story_.game();
  const Slot spent = game.spent_slot(call.command);
  if (!call.would_run(game, state_)) {
    return state_[spent] != 0 ? "nothing happens: it is spent" : "nothing happens: its condition is false";
  }
  state_[spent] = call.repeat == Repeat::always ? 0 : 1;
  const bool lasts = call.repeat == Repeat::once_per_game;
  if (lasts) {
    lasting_.push_back({spent});
  }
  for (const VariableChange& change : call.changes) {
    const Value value = draw_value(change, state_, change.source == Source::fixed ? 0 : next_number());
    apply_change(game, change, value, state_);
    if (lasts) {
      lasting_.push_back({spent, &change, value});
    }
  }
  // Each variable once, as it ends up: two dice that are added would else read as two results.
  std::string changed;
  std::set<Slot> told;
  for (const VariableChange& change : call.changes) {
    if (told.insert(change.variable).second) {
      const std::string& name = game.variables[change.variable].name;
      changed.append(changed.empty() ? "" : ", ").append(name).append(" = ").append(*story_.shown_value(name, state_));
    }
  }
  return changed;
}

std::string Runner::shown_value(NodeRef call) const {
  if (!call.is(Kind::query)) {
    return "";
  }
  return story_.shown_value(call.value(), state_).value_or("{" + std::string(call.value()) + "}");
}

void Runner::warn(const std::optional<Surprise>& surprise) {
  if (surprise) {
    transcript_.push_back(
        {Event::warning, story_.flow.steps[surprise->step].node.range(), "", surprise->message(story_.flow)});
  }
}

double Runner::next_number() {
  ++numbers_drawn_;
  return generator_.fraction();
}

}  // namespace dlg
