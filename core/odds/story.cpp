#include "core/odds/story.hpp"

#include <algorithm>

#include "core/catalog/diagnostic.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/symbol.hpp"
#include "core/text/similar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::string_view call_suffix = "()";
constexpr std::string_view spent_value = "spent";

// The shortest name that the word is a part of, as `lamp` is of `has_lamp`.
std::optional<std::string_view> name_around(std::string_view word, const std::vector<std::string_view>& names) {
  constexpr std::size_t shortest_part = 3;
  const std::string part = fold_case(word);
  std::optional<std::string_view> found;
  for (const std::string_view name : names) {
    if (part.size() >= shortest_part && fold_case(name).find(part) != std::string::npos &&
        (!found || name.size() < found->size())) {
      found = name;
    }
  }
  return found;
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
  std::optional<std::string_view> meant = nearest(word, candidates);
  meant = meant ? meant : name_around(word, candidates);

  return meant ? " Did you mean " + excerpt(*meant) + "?" : "";
}

StepId start_of(const Flow& flow, std::string_view anchor) {
  const std::optional<SceneId> scene = anchor.empty() ? 0 : flow.find_scene(anchor);
  if (!scene) {
    std::vector<std::string_view> anchors;
    for (const Scene& other : flow.scenes) {
      if (other.script == 0) {
        anchors.push_back(other.anchor());
      } else if (other.anchor() == anchor) {
        throw WhatIfMistake("The scene #" + excerpt(anchor) + " is in " + flow.scripts[other.script].name +
                            ". Start at that script.");
      }
    }

    throw WhatIfMistake("This script has no scene with the anchor #" + excerpt(anchor) + "." +
                        suggestion(anchor, anchors));
  }
  return flow.scenes[*scene].start;
}

std::string values_of(VariableType type) {
  const TypeInfo& facts = info(type);
  if (facts.family == Family::truth) {
    return "yes or no";
  }
  return "a whole number" + (type == VariableType::number
                                 ? ""
                                 : " from " + std::to_string(facts.least) + " to " + std::to_string(facts.most));
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

struct KeyUses {
  bool any = false;
  bool as_condition = false;
  bool as_weight = false;
};

void add_uses(const Snapshot& snapshot, std::string_view key, KeyUses& uses) {
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (symbol_kind(node) == SymbolKind::key && node.value() == key) {
        uses = {true, uses.as_condition || node.is(Kind::guard), uses.as_weight || node.is(Kind::weight)};
      }
    }
  }
}

KeyUses uses_of(const Flow& flow, std::string_view key) {
  KeyUses uses;
  add_uses(flow.snapshot, key, uses);
  for (std::size_t script = 1; script < flow.scripts.size(); ++script) {
    add_uses(flow.scripts[script].snapshot, key, uses);
  }
  return uses;
}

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

void Story::set(std::string_view key, std::string_view value, State& state) {
  const bool has_prefix = key.starts_with(game_prefix) && game().variable_of(key.substr(game_prefix.size()));
  const std::optional<Slot> slot = game().variable_of(key.substr(has_prefix ? game_prefix.size() : 0));
  if (!slot && game().key_names.contains(key)) {
    throw WhatIfMistake(excerpt(key) + " is a test (" +
                        excerpt(game().keys[game().key_names.find(key)->second].written) +
                        "), which cannot be set. Set a variable that it reads.");
  }
  if (const Command* command = !slot && key.ends_with(call_suffix)
                                   ? game().find_command(key.substr(0, key.size() - call_suffix.size()))
                                   : nullptr) {
    spend(*command, value, state);
    return;
  }
  if (!slot) {
    fix_key(key, value);
    return;
  }
  const VariableType type = game().variables[*slot].type;
  const Family family = info(type).family;
  const std::optional<Value> read = read_value(family, family == Family::text ? unquoted(value) : trim(value), texts);
  if (!read || *read < info(type).least || *read > info(type).most) {
    throw WhatIfMistake(excerpt(key) + " takes " + values_of(type) + ", not " + in_quotes(value) + ".");
  }
  state[*slot] = *read;
}

void Story::spend(const Command& command, std::string_view value, State& state) const {
  const std::string name = excerpt(spent_setting(command).first);
  if (command.repeat == Repeat::always) {
    throw WhatIfMistake(name + " can run any number of times, so it cannot be spent.");
  }
  if (trim(value) != spent_value) {
    throw WhatIfMistake(name + " is a command, so it takes spent, not " + in_quotes(value) + ".");
  }
  state[game().spent_slot(game().command_names.find(command.name)->second)] = 1;
}

void Story::fix_key(std::string_view key, std::string_view value) {
  const KeyUses uses = uses_of(flow, key);
  if (!uses.any) {
    std::vector<std::string_view> known = flow.keys;
    known.insert(known.end(), game().written_keys.begin(), game().written_keys.end());
    // A test would only be refused in its turn.
    std::erase_if(known,
                  [&](std::string_view name) { return game().key_names.contains(name) && !game().variable_of(name); });
    throw WhatIfMistake(game().written_keys.contains(key)
                            ? excerpt(key) + " has a mistake in dialogue-lsp.toml, and this script does not use it."
                            : "Neither this script nor dialogue-lsp.toml has a key named " + excerpt(key) + "." +
                                  suggestion(key, known));
  }
  const std::optional<bool> answer = uses.as_condition ? read_truth(trim(value)) : std::nullopt;
  const std::optional<double> number = uses.as_weight ? read_number(trim(value)) : std::nullopt;
  if ((uses.as_condition || uses.as_weight) && !answer && !number) {
    throw WhatIfMistake(
        excerpt(key) +
        (uses.as_condition ? " is a condition, so it takes yes or no" : " is a weight, so it takes a number") +
        ", not " + in_quotes(value) + ".");
  }
  fixed.insert_or_assign(std::string(key), value);
  if (const auto used = std::ranges::find(flow.keys, key); used != flow.keys.end()) {
    meanings[used - flow.keys.begin()] = {
        answer ? std::optional(Test{.operands = {{.family = Family::truth, .value = *answer ? 1 : 0}}}) : std::nullopt,
        std::nullopt, number};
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

std::pair<std::string, std::string> spent_setting(const Command& command) {
  return {command.name + std::string(call_suffix), std::string(spent_value)};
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
