#include "core/odds/story.hpp"

#include <algorithm>

#include "core/syntax/grammar.hpp"

namespace dlg {
namespace {

template <typename Number>
void append_bytes(std::string& text, Number number) {
  text.append(reinterpret_cast<const char*>(&number), sizeof number);
}

}  // namespace

Story::Story(Flow script, const WhatIf& what_if)
    : flow(std::move(script)),
      texts(game().texts),
      start(start_of(flow, what_if.anchor())),
      start_state(starting_state(game())) {
  for (const std::string_view key : flow.keys) {
    meanings.push_back(
        {game().test_of(key), game().family_of(key) == Family::whole ? game().variable_of(key) : std::nullopt});
  }
  bind_calls();
  for (const auto& [key, value] : what_if.settings) {
    set(key, value, start_state);
  }
}

void Story::bind_calls() {
  std::map<std::pair<const Command*, std::vector<std::string_view>>, std::shared_ptr<const Call>> bound;
  for (const Step& step : flow.steps) {
    for (const NodeRef node : step.kind == StepKind::line ? commands_of(step.node) : std::vector<NodeRef>()) {
      const Command* command = game().find_command(node.value());
      const auto [entry, is_new] =
          bound.try_emplace({command, command != nullptr ? arguments_of(node) : std::vector<std::string_view>()});
      if (is_new && command != nullptr) {
        std::variant<Call, std::string> call = bind_call(game(), *command, entry->first.second, texts);
        entry->second =
            std::holds_alternative<Call>(call) ? std::make_shared<Call>(std::get<Call>(std::move(call))) : nullptr;
      }
      calls_.add(entry->second);
    }
    calls_.end_row();
  }
}

std::optional<bool> Story::truth(KeyId key, const State& state) const {
  const std::optional<Test>& test = meanings[key].test;
  return test ? std::optional(holds(game(), *test, state)) : std::nullopt;
}

std::optional<double> Story::weight(KeyId key, const State& state) const {
  const KeyMeaning& meaning = meanings[key];
  return meaning.weight_variable ? static_cast<double>(state[*meaning.weight_variable]) : meaning.fixed_weight;
}

std::optional<std::string> Story::shown_value(std::string_view key, const State& state) const {
  if (const std::optional<Slot> slot = game().variable_of(key)) {
    return format_value(*game().family_of(key), state[*slot], texts);
  }
  if (const std::optional<Test> test = game().test_of(key)) {
    return format_value(Family::truth, holds(game(), *test, state) ? 1 : 0, texts);
  }
  const auto entry = fixed.find(key);
  return entry == fixed.end() ? std::nullopt : std::optional(entry->second);
}

std::string Story::fingerprint() const {
  std::string print;
  const auto add_text = [&](std::string_view text) {
    append_bytes(print, length(text));
    print += text;
  };
  add_text(flow.snapshot.config.editor->text);
  append_bytes(print, start);
  for (const Variable& variable : game().variables) {
    add_text(*shown_value(variable.name, start_state));
  }
  for (Slot spent = game().spent_slot(0); spent < start_state.size(); ++spent) {
    append_bytes(print, start_state[spent] != 0);
  }
  for (const auto& [key, value] : fixed) {
    add_text(key);
    add_text(value);
  }
  std::ranges::for_each(flow.keys, add_text);
  for (const Step& step : flow.steps) {
    append_bytes(print, step.kind);
    append_bytes(print, step.scene);
    append_bytes(print, step.next);
    append_bytes(print, step.arm_count);
    append_bytes(print, step.kind == StepKind::detour && split_target(step.node.value()).file.empty());
    for (const NodeRef command : step.kind == StepKind::line ? commands_of(step.node) : std::vector<NodeRef>()) {
      add_text(game().find_command(command.value()) != nullptr ? command.source() : "");
    }
  }
  for (const Arm& arm : flow.arms) {
    append_bytes(print, arm.target);
    append_bytes(print, arm.condition.value_or(-1));
    append_bytes(print, arm.weight_key.value_or(-1));
    append_bytes(print, arm.weight.value_or(-1));
  }
  return print;
}

std::vector<std::string_view> arguments_of(NodeRef command) {
  std::vector<std::string_view> arguments;
  for (const NodeRef argument : command.children()) {
    arguments.push_back(argument.value());
  }
  return arguments;
}

bool is_ever_changed(const Game& game, Slot variable) {
  return std::ranges::any_of(game.commands, [&](const Command& command) {
    return std::ranges::count(command.changes, variable, &VariableChange::variable) > 0;
  });
}

}  // namespace dlg
