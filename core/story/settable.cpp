#include "core/story/settable.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/machine/routes.hpp"
#include "core/syntax/symbol.hpp"

namespace dlg {
namespace {

template <typename IsWanted>
std::map<std::string_view, Settable> keys_used(const Story& story, const IsWanted& is_wanted) {
  std::map<std::string_view, Settable> keys;
  for (const StoryScript& script : story.places.scripts) {
    for (const ChunkRef chunk : script.model->text.chunks) {
      for (const NodeRef node : chunk.nodes()) {
        if (symbol_kind(node) == SymbolKind::key && is_wanted(node.value())) {
          Settable& key = keys[node.value()];
          key.name = node.value();
          key.is_condition = key.is_condition || node.is(Kind::guard);
          key.is_weight = key.is_weight || node.is(Kind::weight);
        }
      }
    }
  }
  return keys;
}

// Keys, other names for variables and commands, each spelled as a setting has it.
std::set<std::string> names_in(const Story& story) {
  std::set<std::string> names;
  for (Settable& each : settables_of(story)) {
    names.insert(std::move(each.name));
  }
  names.insert(story.game().written().listed_keys.begin(), story.game().written().listed_keys.end());
  for (const auto& [command, entry] : story.game().written().commands) {
    names.insert(command + "()");
  }
  return names;
}

bool reads(const Program& program, OpId op, Slot slot) {
  bool is_read = false;
  program.for_each_input(op, [&](Slot input, auto /*literal*/) { is_read = is_read || input == slot; });
  return is_read;
}

// The first change that sets the slot afresh, if no route reads the slot before meeting such a change.
std::optional<OpId> first_overwrite(const Program& program, Slot slot) {
  std::optional<OpId> first;
  std::vector<bool> is_seen(program.ops.size());
  for (std::vector<OpId> ahead{program.start.op}; !ahead.empty();) {
    const OpId id = ahead.back();
    ahead.pop_back();
    if (is_seen[id]) {
      continue;
    }
    is_seen[id] = true;
    const Op& op = program.ops[id];
    if (reads(program, id, slot)) {
      return std::nullopt;
    }
    if (op.kind == Op::Kind::change && program.change_of(id).variable == slot &&
        program.change_of(id).assignment == Assignment::set) {
      first = std::min(id, first.value_or(id));
    } else if (op.kind == Op::Kind::gate && !program.call_of(id).condition &&
               program.call_of(id).would_run(*program.game, program.start.state)) {
      // If it is spent by then, it has made the same changes before.
      ahead.push_back(op.next);
    } else {
      for_each_route(program, id, Skipping::unlikely, [&](OpId next) { ahead.push_back(next); });
    }
  }
  return first;
}

}  // namespace

std::vector<std::string> Settable::choices() const {
  if (variable != nullptr ? info(variable->type).sort == Sort::truth : is_condition) {
    return {"yes", "no"};
  }
  return variable != nullptr ? variable->choices : std::vector<std::string>();
}

std::vector<Settable> settables_of(const Story& story) {
  std::vector<Settable> all;
  for (const Variable& variable : story.game().variables) {
    if (variable.role == Variable::Role::written) {
      all.push_back({variable.name, &variable});
    }
  }
  for (auto& [name, key] : keys_used(story, [&](std::string_view used) { return !story.game().sort_of(used); })) {
    all.push_back(std::move(key));
  }
  return all;
}

std::optional<Settable> uses_of(const Story& story, std::string_view key) {
  const auto found = keys_used(story, [&](std::string_view used) { return used == key; });
  return found.empty() ? std::nullopt : std::optional(found.begin()->second);
}

std::vector<WhatIf::Setting> renamed_settings(const Story& before, const Story& after) {
  const std::set<std::string> old_names = names_in(before);
  const std::set<std::string> new_names = names_in(after);
  std::vector<std::string> gone;
  std::vector<std::string> come;
  std::ranges::set_difference(old_names, new_names, std::back_inserter(gone));
  std::ranges::set_difference(new_names, old_names, std::back_inserter(come));
  std::vector<WhatIf::Setting> settings = before.what_if.settings;
  for (auto& [key, value] : settings) {
    const std::optional<Slot> slot = before.slot_of(key);
    const Game& game = after.game();
    // A variable keeps its place in the file, even while some scripts still have its old name.
    if (slot && !after.slot_of(key) && game.has_rules_of(before.game()) &&
        game.variables[*slot].role == Variable::Role::written && !before.slot_of(game.variables[*slot].name)) {
      key = game.variables[*slot].name;
    } else if (gone.size() == 1 && come.size() == 1 && key == gone[0]) {
      key = come[0];
    }
  }
  return settings;
}

std::vector<Overwrite> overwrites_in(const Story& story) {
  std::vector<Overwrite> found;
  const Program& program = story.program;
  for (const auto& [key, value] : story.what_if.settings) {
    const std::optional<Slot> slot = story.slot_of(key);
    if (const std::optional<OpId> change = slot ? first_overwrite(program, *slot) : std::nullopt) {
      found.push_back({story.places.step_of(*change),
                       "The command " + excerpt(story.game().variables[program.call_of(*change).spent].name) +
                           " overwrites " + excerpt(key) + " before any condition or weight reads it, so " +
                           excerpt(key) + " = " + excerpt(value) + " changes no chance. Start at a later scene."});
    }
  }
  return found;
}

}  // namespace dlg
