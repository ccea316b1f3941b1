// How a story takes a what-if, and why it refuses one.

#include <algorithm>

#include "core/catalog/diagnostic.hpp"
#include "core/odds/story.hpp"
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

}  // namespace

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

std::pair<std::string, std::string> spent_setting(const Command& command) {
  return {command.name + std::string(call_suffix), std::string(spent_value)};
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

}  // namespace dlg
