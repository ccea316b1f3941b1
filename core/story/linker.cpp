// The last operation so far is always a mark, and whatever comes next follows from it. So a plain line needs no
// operation, and adding one leaves the program as it was.

#include "core/story/linker.hpp"

#include <map>
#include <set>
#include <unordered_map>
#include <variant>

#include "core/game/game_builder.hpp"
#include "core/machine/routes.hpp"
#include "core/odds/choice.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

const Preferences& preferences_of(const std::string& player, const Players& players) {
  const auto found = players.find(player);
  if (found == players.end()) {
    std::vector<std::string_view> names;
    std::ranges::transform(players, std::back_inserter(names),
                           [](const auto& each) { return std::string_view(each.first); });
    throw WhatIfMistake("dialogue-lsp.toml has no player named " + excerpt(player) + " under [players]." +
                        suggestion(player, names));
  }
  return found->second;
}

class Linker {
 public:
  Linker(Shelf& shelf, bool follows, const WhatIf& what_if)
      : shelf_(shelf),
        builder_(std::shared_ptr<const Game>(shelf.config().editor, &shelf.config().game()), story_.texts) {
    story_.config = shelf.config();
    story_.texts = game().texts;
    story_.follows = follows;
    program_.start.op = Program::halt + 1;
    liked_ = what_if.player.empty() ? nullptr : &preferences_of(what_if.player, story_.config.editor->players);
    // Numbered now, so that the scripts which no run comes to cannot change their numbers.
    for (const auto& [key, value] : what_if.settings) {
      const std::string_view name = std::string_view(key).substr(key.starts_with(game_prefix) ? game_prefix.size() : 0);
      if (game().sort_of(key) == Sort::text || game().sort_of(name) == Sort::text) {
        story_.texts.number_of(unquoted(value));
      }
    }
  }

  // With all that it leads to.
  void add(const std::string& path) {
    if (const Shelf::Item* item = shelf_.find(path)) {
      places_.ids.emplace(path, enlist(*item));
    }
    for (; script_ < places_.scripts.size(); ++script_) {
      add_script();
    }
  }

  void close_onward() {
    story_.onward = {places_.scripts.size(), program_.ops.size(),    program_.arms.size(),   program_.calls.size(),
                     program_.keys.size(),   program_.scenes.size(), program_.routes.size(), builder_.share()};
  }

  Story finish() && {
    program_.game = {builder_.share()};
    program_.start.state = starting_state(game());
    for (const auto& [mark, scene] : jumps_) {
      program_.ops[mark].next = program_.scenes[scene].start;
    }
    return std::move(story_);
  }

 private:
  // A call, with nothing for one that does nothing, or else why there is none.
  using BoundCall = std::variant<std::optional<CallId>, std::string>;

  const Game& game() const { return builder_.game(); }

  // Scripts may be added while it is in use.
  StoryScript& script() { return places_.scripts[script_]; }
  OpId last_op() const { return static_cast<OpId>(program_.ops.size() - 1); }

  OpId emit(Op::Kind kind = Op::Kind::mark, std::size_t index = 0, std::size_t part = 0) {
    program_.ops.push_back({kind, last_op() + 2, static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(part)});
    return last_op();
  }

  ScriptId enlist(const Shelf::Item& item) {
    const auto [entry, is_new] = ids_.try_emplace(&item, places_.scripts.size());
    if (is_new) {
      places_.scripts.push_back({item.path, item.name, item.model, static_cast<SceneId>(program_.scenes.size())});
      places_.ids.emplace(item.path, entry->second);
      program_.scenes.resize(program_.scenes.size() + item.model->flow.scenes.size());
    }
    return entry->second;
  }

  void add_script() {
    const Flow& flow = script().flow();
    script().ops.reserve(flow.steps.size());
    for (StepId id = 0; id < flow.steps.size(); ++id) {
      add_step(flow, id);
      script().calls.end_row();
    }
    ends_.emplace_back(last_op(), script().first_scene + flow.scenes.size() - 1);
    program_.ops.back().next = Program::halt;
    const std::vector<bool> is_reached = reached_in_scenes();
    const OpId top = script().ops.front();
    for (SceneId scene = script().first_scene + 1; scene < script().first_scene + flow.scenes.size(); ++scene) {
      if (const OpId last = program_.scenes[scene].start - 1; is_reached[last - top]) {
        routes_[{scene - 1, scene}].push_back(last);
      }
    }
    for (const auto& [mark, scene] : std::exchange(ends_, {})) {
      // An `#END` below a jump to another script is there for those who pass over that jump.
      if (story_.follows && !is_reached[mark - top]) {
        continue;
      }
      std::optional<OpId>& ending = program_.scenes[scene].ending;
      ending = ending ? *ending : emit(Op::Kind::ending);
      program_.ops[mark].next = *ending;
    }
    for (auto& [scenes, marks] : std::exchange(routes_, {})) {
      program_.routes.push_back({scenes.first, scenes.second, std::move(marks)});
    }
  }

  void add_step(const Flow& flow, StepId id) {
    const Step& step = flow.steps[id];
    const SceneId scene = script().first_scene + step.scene;
    if (step.kind == StepKind::top || step.kind == StepKind::heading) {
      program_.scenes[scene].start = emit();
    } else if (step.is_fork()) {
      open_fork(flow, id);
    } else if (step.kind == StepKind::arm) {
      start_arm(step.node);
    } else if (step.kind == StepKind::join) {
      close_fork();
    }
    script().ops.push_back(last_op());
    if (step.kind == StepKind::line) {
      add_commands({script_, id}, step.node);
    } else if (step.kind == StepKind::jump) {
      add_jump({script_, id}, scene, split_target(step.node.value()));
    } else if (step.kind == StepKind::unread) {
      const std::string text = script().model->text.text(flow.range_of(id));
      places_.gaps.push_back(
          {.step = {script_, id}, .mark = last_op(), .may_jump = text.find(arrow_mark) != std::string::npos});
    }
  }

  void open_fork(const Flow& flow, StepId id) {
    const StepKind kind = flow.steps[id].kind;
    const std::size_t count =
        std::ranges::count_if(flow.arms_of(id), [&](StepId arm) { return !is_never_taken(flow.steps[arm].node); });
    const OpId fork = emit(kind == StepKind::menu   ? Op::Kind::menu
                           : kind == StepKind::draw ? Op::Kind::draw
                                                    : Op::Kind::branch,
                           program_.arms.size(), count);
    forks_.push_back({program_.arms.size(), {fork}});
    program_.arms.resize(program_.arms.size() + count);
  }

  void start_arm(NodeRef node) {
    forks_.back().loose_ends.push_back(last_op());
    Arm arm{emit()};
    if (is_never_taken(node)) {
      return;
    }
    arm.condition = key_of(condition_of(node));
    if (node.is(Kind::option)) {
      const OptionHead head(node);
      arm.weight_key = key_of(head.is_dynamic() ? head.weight : std::nullopt);
      arm.weight = head.stake().weight;
      arm.share = program_.ops[forks_.back().loose_ends.front()].kind == Op::Kind::menu ? share_of(node) : 1;
    }
    program_.arms[forks_.back().next_arm++] = arm;
  }

  double share_of(NodeRef option) const {
    const std::optional<NodeRef> label = liked_ != nullptr ? first_line(option) : std::nullopt;
    std::set<std::string_view> tags;
    double share = 1;
    if (label) {
      for (const NodeRef node : label->descendants()) {
        if (const auto liking = node.is(Kind::tag) ? liked_->find(node.value()) : liked_->end();
            liking != liked_->end() && tags.insert(node.value()).second) {
          share = std::min(share * liking->second, 1e100);
        }
      }
    }
    return share;
  }

  void close_fork() {
    const OpId join = emit();
    for (const OpId end : forks_.back().loose_ends) {
      program_.ops[end].next = join;
    }
    forks_.pop_back();
  }

  std::optional<KeyId> key_of(const std::optional<NodeRef>& use) {
    if (!use) {
      return std::nullopt;
    }
    const std::string_view key = use->value();
    const auto [entry, is_new] = key_ids_.try_emplace(key, places_.keys.size());
    if (is_new) {
      builder_.add_key(key);
      places_.keys.push_back(key);
      program_.keys.push_back({game().expression_of(key, Sort::truth), game().expression_of(key, Sort::whole)});
    }
    return entry->second;
  }

  void add_commands(StepRef at, NodeRef line) {
    for (const NodeRef command : commands_of(line)) {
      const BoundCall& binding = binding_of(command);
      const auto* call = std::get_if<std::optional<CallId>>(&binding);
      script().calls.add(call != nullptr ? *call : std::nullopt);
      if (call == nullptr) {
        places_.gaps.push_back({at, command, last_op(), std::get<std::string>(binding)});
      } else if (*call) {
        add_call(**call);
      }
    }
  }

  const BoundCall& binding_of(NodeRef command) {
    const auto [entry, is_new] = bindings_.try_emplace({command.value(), arguments_of(command)});
    if (is_new) {
      entry->second = bind(entry->first.first, entry->first.second);
    }
    return entry->second;
  }

  BoundCall bind(std::string_view name, std::span<const std::string_view> arguments) {
    const GameEntry* command = game().written().find_command(name);
    if (command == nullptr) {
      const std::string settings(editor_settings_name);
      return game().written().commands.contains(name) ? "its entry in " + settings + " has a mistake"
                                                      : settings + " has no entry for it";
    }
    auto [call, misfits] = builder_.bind(*command, arguments);
    if (!call) {
      return misfits.front().reason;
    }
    if (!has_gate(*call) && call->changes.empty()) {
      return std::nullopt;
    }
    program_.calls.push_back(std::move(*call));
    return std::optional(static_cast<CallId>(program_.calls.size() - 1));
  }

  static bool has_gate(const Call& call) { return call.condition || call.repeat != Repeat::always; }

  void add_call(CallId id) {
    if (has_gate(program_.calls[id])) {
      emit(Op::Kind::gate, id);
    }
    for (std::size_t change = 0; change < program_.calls[id].changes.size(); ++change) {
      emit(Op::Kind::change, id, change);
    }
    emit();
  }

  void add_jump(StepRef at, SceneId from, Target target) {
    const Shelf::Item* item = script_named(target.file);
    if (item != nullptr && target.anchor == end_anchor) {
      ends_.emplace_back(last_op(), from);
    } else if (const auto scene = item != nullptr && !(target.file.empty() && target.anchor.empty())
                                      ? item->model->flow.find_scene(target.anchor)
                                      : std::nullopt) {
      const ScriptId other = enlist(*item);
      const SceneId to = places_.scripts[other].first_scene + *scene;
      jumps_.emplace_back(last_op(), to);
      routes_[{from, to}].push_back(last_op());
    } else {
      places_.detours.push_back(at);
      return;
    }
    program_.ops[last_op()].next = Program::halt;
    emit();
  }

  const Shelf::Item* script_named(std::string_view file) {
    if (file.empty()) {
      return shelf_.find(script().path);
    }
    if (!story_.follows || !names_script(file)) {
      return nullptr;
    }
    const std::string path = resolve_path(script().path, file);
    const Shelf::Item* item = shelf_.find(path);
    if (item == nullptr && story_.onward.scripts == 0) {
      places_.unjoined.push_back(path);
    }
    return item;
  }

  // By operation of the script: whether a route leads there from its scene's start. While the jumps still lead to
  // the halt, every route goes down the page.
  std::vector<bool> reached_in_scenes() {
    const OpId top = script().ops.front();
    std::vector<bool> is_reached(program_.ops.size() - top);
    for (const Scene& scene : script().flow().scenes) {
      is_reached[script().ops[scene.start] - top] = true;
    }
    for (OpId id = top; id < program_.ops.size(); ++id) {
      for_each_route(program_, id, Skipping::unlikely, [&](OpId next) {
        if (is_reached[id - top] && next != Program::halt) {
          is_reached[next - top] = true;
        }
      });
    }
    return is_reached;
  }

  struct OpenFork {
    std::size_t next_arm = 0;
    // The operations that go on at its join.
    std::vector<OpId> loose_ends;
  };

  Shelf& shelf_;
  Story story_;
  GameBuilder builder_;
  const Preferences* liked_ = nullptr;
  Program& program_ = story_.program;
  SourceMap& places_ = story_.places;
  std::unordered_map<const Shelf::Item*, ScriptId> ids_;
  std::unordered_map<std::string_view, KeyId> key_ids_;
  std::map<std::pair<std::string_view, std::vector<std::string_view>>, BoundCall> bindings_;
  // The marks that jump to a scene.
  std::vector<std::pair<OpId, SceneId>> jumps_;

  // Of the script in hand.
  ScriptId script_ = 0;
  std::vector<OpenFork> forks_;
  // The marks that end a run, each with its scene.
  std::vector<std::pair<OpId, SceneId>> ends_;
  std::map<std::pair<SceneId, SceneId>, std::vector<OpId>> routes_;
};

}  // namespace

Story link_scripts(Shelf& shelf, const std::string& first, const std::vector<std::string>& others, bool follows,
                   const WhatIf& what_if) {
  Linker linker(shelf, follows, what_if);
  linker.add(first);
  linker.close_onward();
  for (const std::string& path : others) {
    linker.add(path);
  }
  return std::move(linker).finish();
}

}  // namespace dlg
