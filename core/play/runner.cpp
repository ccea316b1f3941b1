#include "core/play/runner.hpp"

#include <algorithm>

#include "core/machine/routes.hpp"
#include "core/story/settable.hpp"
#include "core/syntax/code_span.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

using Event = PlayEvent::Kind;

// Between two menus, beyond twice the story's own.
constexpr std::size_t most_steps_unasked = 50'000;

std::vector<bool> ops_that_can_rest(const Program& program) {
  std::vector<OpId> rests{Program::halt};
  for (OpId id = 0; id < program.ops.size(); ++id) {
    if (program.ops[id].kind == Op::Kind::menu || program.ops[id].kind == Op::Kind::ending) {
      rests.push_back(id);
    }
  }
  return reachable_from(reversed(route_graph(program)), std::move(rests));
}

// Each variable once, in the order of the changes.
std::vector<Slot> variables_of(const Call& call) {
  std::vector<Slot> slots;
  for (const VariableChange& change : call.changes) {
    if (std::ranges::count(slots, change.variable) == 0) {
      slots.push_back(change.variable);
    }
  }
  return slots;
}

std::vector<Slot> slots_of(const Call& call) {
  std::vector<Slot> slots = variables_of(call);
  slots.push_back(call.spent);
  return slots;
}

}  // namespace

Runner::Runner(Story story, const Recording& recording)
    : story_(std::move(story)),
      can_rest_(ops_that_can_rest(program_)),
      generator_(recording.seed),
      luck_(recording.luck),
      passes_spoiled_draws_(recording.is_dd1()),
      now_(program_.start) {
  for (auto& [step, message] : overwrites_in(story_)) {
    transcript_.push_back({Event::warning, story_.places.location_of(step), "", std::move(message)});
  }
  play_on();
}

template <typename Work>
void Runner::changing(const std::vector<Slot>& slots, const Work& work) {
  const auto hash = [this](Slot slot) { return Generator(Generator(slot).next() ^ now_.state[slot]).next(); };
  std::uint64_t before = 0;
  for (const Slot slot : slots) {
    changes_.emplace_back(slot, now_.state[slot]);
    before += hash(slot);
  }
  work();
  for (const Slot slot : slots) {
    state_hash_ += hash(slot);
  }
  state_hash_ -= before;
}

template <typename Pick, typename IsPossible>
std::uint64_t Runner::next_outcome(const Pick& pick, const IsPossible& is_possible) {
  const auto fixed = luck_.find(numbers_drawn_++);
  const double number = generator_.fraction();
  const bool is_fixed = fixed != luck_.end() && is_possible(fixed->second);
  was_fixed_ = was_fixed_ || is_fixed;
  return is_fixed ? fixed->second : pick(number);
}

Runner::Checkpoint Runner::choose(std::size_t index) {
  Checkpoint checkpoint{now_.op, std::exchange(guesses_, {}), changes_.size(), lasting_.size()};
  transcript_.push_back({Event::choice, menu_[index].place, "", menu_[index].label, index + 1});
  transcript_.back().styles = menu_[index].styles;
  advance(program_, now_, static_cast<Value>(index));
  play_on();
  return checkpoint;
}

void Runner::go_back(Checkpoint earlier) {
  for (; changes_.size() > earlier.changes; changes_.pop_back()) {
    now_.state[changes_.back().first] = changes_.back().second;
  }
  now_.op = earlier.menu;
  guesses_ = std::move(earlier.guesses);
  for (const LastingCall& lasting : std::span(lasting_).subspan(earlier.lasting_calls)) {
    const Call& call = program_.calls[lasting.call];
    changing(slots_of(call), [&] {
      now_.state[call.spent] = 1;
      auto roll = lasting.rolls.begin();
      for (const VariableChange& change : call.changes) {
        const Value value =
            change.source == Source::fixed ? evaluate(story_.game(), change.operands[0], now_.state) : *roll++;
        apply_change(story_.game(), change, value, now_.state);
      }
    });
  }
  transcript_.push_back({Event::back, here()});
  play_on();
}

void Runner::set(const std::string& key, const std::string& value) {
  const std::optional<Slot> slot = story_.slot_of(key);
  changing(slot ? std::vector{*slot} : std::vector<Slot>(), [&] { story_.set(key, value, now_.state); });
  can_rest_ = slot ? std::move(can_rest_) : ops_that_can_rest(program_);
  transcript_.push_back({Event::setting, {}, key, value});
  if (!menu_.empty()) {
    play_on();
  }
}

void Runner::play_on() {
  menu_.clear();
  // How things stood at the start of each scene, since the last input.
  std::map<OpId, std::pair<std::uint64_t, std::uint64_t>> seen;
  const std::size_t told = transcript_.size();
  for (std::size_t ops = 0;; ++ops) {
    const Op& op = program_.ops[now_.op];
    if (op.kind == Op::Kind::ending || op.kind == Op::Kind::halt) {
      return end_run();
    }
    if (op.is_fork() ? !take_fork() : !may_go_on(seen, std::max(ops, transcript_.size() - told))) {
      return;
    }
    if (!op.is_fork()) {
      pass_mark();
    }
  }
}

// Every loop passes the start of a scene.
bool Runner::may_go_on(std::map<OpId, std::pair<std::uint64_t, std::uint64_t>>& seen, std::size_t steps) {
  const auto scene = std::ranges::lower_bound(program_.scenes, now_.op, {}, &Program::SceneOps::start);
  if (scene == program_.scenes.end() || scene->start != now_.op) {
    return true;
  }
  const std::pair standing{numbers_drawn_, state_hash_};
  const auto [entry, is_new] = seen.try_emplace(now_.op, standing);
  const bool repeats = !is_new && (std::exchange(entry->second, standing) == standing || !can_rest_[now_.op]);
  const std::size_t most_steps = most_steps_unasked + 2 * program_.ops.size();
  if (is_new || (!repeats && steps <= most_steps)) {
    return true;
  }
  const auto id = static_cast<SceneId>(scene - program_.scenes.begin());
  const Scene& looped = story_.places.scene(id);
  const std::string title = "“" + excerpt(looped.caption()) + "”";
  transcript_.push_back({Event::stop, story_.places.location_of({story_.places.script_of(id), looped.start}), "",
                         "The run was stopped: it has " +
                             (repeats ? "come back to " + title + ", and would loop for ever"
                                      : "looped through " + title + " for " + format_count(most_steps) + " steps") +
                             " without asking anything."});
  return false;
}

// A line that runs a call is the last step of its mark, and leaves the run at the mark after that call.
void Runner::pass_mark() {
  const OpId mark = now_.op;
  const ScriptId script = story_.places.step_of(mark).script;
  const StoryScript& source = story_.places.scripts[script];
  for (auto [id, end] = source.steps_at(mark); id < end; ++id) {
    const Step& step = source.flow().steps[id];
    if (step.kind == StepKind::heading) {
      transcript_.push_back({Event::scene, {script, step.node.range()}, "", plain_text(step.node.children())});
    } else if (step.kind == StepKind::line) {
      play_line({script, id});
    } else if (step.kind == StepKind::jump && std::ranges::binary_search(story_.places.detours, StepRef{script, id})) {
      pass_over({script, id});
    }
  }
  if (now_.op == mark) {
    advance(program_, now_);
  }
}

void Runner::end_run() {
  if (now_.op == Program::halt) {
    transcript_.push_back({Event::stop, transcript_.back().place, "",
                           "The run was stopped: a weight of this draw is negative, and the game stops at that."});
    return;
  }
  const ScriptId script = story_.places.step_of(now_.op).script;
  const auto first = program_.scenes.begin() + story_.places.scripts[script].first_scene;
  const Scene& scene = story_.places.scene(
      std::ranges::find(first, program_.scenes.end(), now_.op, &Program::SceneOps::ending) - program_.scenes.begin());
  transcript_.push_back({Event::ending, {script, scene.heading ? scene.heading->range() : Range{}}, "", scene.title()});
}

bool Runner::take_fork() {
  const Op::Kind kind = program_.ops[now_.op].kind;
  const ForkReading reading = read_fork(program_, now_, [this](KeyId key) { return guess(key); });
  const Value decision = kind == Op::Kind::draw ? draw_arm(reading) : reading.first_open();
  if (kind == Op::Kind::menu && decision != no_arm) {
    offer_menu(reading);
    return false;
  }
  guesses_.clear();
  advance(program_, now_, decision);
  return true;
}

// A menu is read again after a Back or a setting, and keeps its answers.
bool Runner::guess(KeyId key) {
  const auto [entry, is_new] = guesses_.try_emplace(key);
  if (is_new) {
    entry->second = next_outcome([](double number) { return number < 0.5 ? 0 : 1; },
                                 [](std::uint64_t answer) { return answer < 2; }) == 0;
    transcript_.push_back({Event::guess, here(), std::string(story_.places.keys[key]), entry->second ? "yes" : "no"});
    transcript_.back().is_fixed = std::exchange(was_fixed_, false);
  }
  return entry->second;
}

void Runner::offer_menu(const ForkReading& reading) {
  const auto [script, fork] = story_.places.step_of(now_.op);
  const Flow& flow = story_.places.scripts[script].flow();
  for (const StepId arm : flow.arms_of(fork)) {
    const NodeRef option = flow.steps[arm].node;
    PlayedText label = played_text(label_of(option), [this](NodeRef call) { return shown_value(call); });
    menu_.push_back({{script, option.range()},
                     std::move(label.words),
                     reading.stakes[menu_.size()].is_open,
                     std::move(label.styles)});
  }
}

Value Runner::draw_arm(const ForkReading& reading) {
  const Draw draw = resolve_draw(reading.stakes);
  PlayEvent event{Event::draw, here()};
  Value decision = passes_spoiled_draws_ ? no_arm : without_winner(draw);
  if (draw.can_draw()) {
    const std::uint64_t won = next_outcome([&](double number) { return *draw.pick(number); },
                                           [&](std::uint64_t arm) { return can_win(reading, draw, arm); });
    const auto [script, fork] = story_.places.step_of(now_.op);
    event.place = story_.places.location_of({script, story_.places.scripts[script].flow().arms_of(fork)[won]});
    event.number = won + 1;
    event.is_fixed = std::exchange(was_fixed_, false);
    decision = static_cast<Value>(won);
  }
  for (std::size_t i = 0; i < reading.stakes.size(); ++i) {
    event.odds.push_back(reading.stakes[i].is_open ? std::optional(draw.probabilities[i]) : std::nullopt);
  }
  transcript_.push_back(std::move(event));
  if (const auto surprise = decision != spoiled_draw ? surprise_in(now_.op, reading, draw) : std::nullopt) {
    transcript_.push_back({Event::warning, here(), "", surprise->message()});
  }
  return decision;
}

void Runner::play_line(StepRef at) {
  const StoryScript& script = story_.places.scripts[at.script];
  const NodeRef line = story_.places.step(at).node;
  const std::vector<NodeRef> commands = commands_of(line);
  std::vector<PlayEvent> effects;
  // Commands run where they are written, so a query shows the value at its own place in the line.
  const NodeRange speech = speech_of(line);
  PlayedText text = played_text({speech.begin(), speech.end()}, [&](NodeRef node) {
    if (const std::size_t next = effects.size(); next < commands.size() && node == commands[next]) {
      const std::optional<CallId> call = script.calls[at.step][next];
      effects.push_back({Event::command,
                         {at.script, node.range()},
                         std::string(without_backticks(node.source())),
                         call ? run_call(*call) : ""});
      effects.back().is_fixed = std::exchange(was_fixed_, false);
    }
    return shown_value(node);
  });
  if (!line.has(Flag::control)) {
    const LineTable& lines = script.model->lines;
    transcript_.push_back({Event::line,
                           {at.script, line.range()},
                           lines.speaker_of(lines.from(at.step).front()).value_or(""),
                           std::move(text.words)});
    transcript_.back().styles = std::move(text.styles);
  }
  transcript_.insert(transcript_.end(), effects.begin(), effects.end());
}

void Runner::pass_over(StepRef jump) {
  if (std::optional<std::string> message = story_.word_on_detour(jump)) {
    transcript_.push_back({Event::warning, story_.places.location_of(jump), "", std::move(*message)});
  }
  if (!story_.follows && !missed_jump_ && names_script(split_target(story_.places.step(jump).node.value()).file)) {
    missed_jump_ = jump;
  }
}

std::string Runner::run_call(CallId id) {
  const Game& game = story_.game();
  const Call& call = program_.calls[id];
  const bool runs = call.would_run(game, now_.state);
  LastingCall done{id};
  changing(slots_of(call), [&] {
    for (advance(program_, now_); program_.is_roll(now_.op); advance(program_, now_, done.rolls.back())) {
      const VariableChange& change = program_.change_of(now_.op);
      const std::uint64_t index = next_outcome(
          [&](double number) { return drawn_outcome(game, change, now_.state, number); },
          [&](std::uint64_t fixed) {
            return fixed < outcome_count(change) && outcome(game, change, now_.state, fixed).probability > 0;
          });
      done.rolls.push_back(outcome(game, change, now_.state, index).value);
    }
  });
  if (!runs) {
    return now_.state[call.spent] != 0 ? "nothing happens: it is spent" : "nothing happens: its condition is false";
  }
  if (call.repeat == Repeat::once_per_game) {
    lasting_.push_back(std::move(done));
  }
  // Each variable as it ends up: two dice that are added would else read as two results.
  std::string changed;
  for (const Slot slot : variables_of(call)) {
    const std::string& name = game.variables[slot].name;
    if (game.variables[slot].role == Variable::Role::die) {
      continue;
    }
    changed.append(changed.empty() ? "" : ", ")
        .append(name)
        .append(" = ")
        .append(*story_.shown_value(name, now_.state));
  }
  return changed;
}

std::string Runner::shown_value(NodeRef call) const {
  if (!call.is(Kind::query)) {
    return "";
  }
  return story_.shown_value(call.value(), now_.state).value_or("{" + std::string(call.value()) + "}");
}

}  // namespace dlg
