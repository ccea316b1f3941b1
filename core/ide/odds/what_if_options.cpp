#include "core/ide/odds/what_if_options.hpp"

#include <set>

#include "core/game/state.hpp"

namespace dlg {

std::vector<NodeRef> start_headings(const Snapshot& snapshot) {
  std::vector<NodeRef> headings;
  std::set<std::string_view> anchors{""};
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.blocks()) {
      if (node.is(Kind::heading) && node.has(Flag::scene) && anchors.insert(node.value()).second) {
        headings.push_back(node);
      }
    }
  }
  return headings;
}

std::vector<SettableKey> settable_keys(const Flow& flow) {
  const Game& game = *flow.snapshot.config.editor->game;
  const std::vector<std::string> answers{"yes", "no"};
  std::vector<SettableKey> keys;
  for (const Variable& variable : game.variables) {
    const TypeInfo& type = info(variable.type);
    keys.push_back({.name = variable.name,
                    .type = std::string(type.name),
                    .start = format_value(type.family, variable.start, game.texts),
                    .doc = variable.doc,
                    .choices = type.family == Family::truth ? answers : variable.choices});
  }
  std::vector<bool> is_condition(flow.keys.size());
  for (const Arm& arm : flow.arms) {
    if (arm.condition) {
      is_condition[*arm.condition] = true;
    }
  }
  for (KeyId key = 0; key < flow.keys.size(); ++key) {
    if (!game.family_of(flow.keys[key])) {
      keys.push_back({.name = std::string(flow.keys[key]),
                      .type = is_condition[key] ? "condition" : "weight",
                      .choices = is_condition[key] ? answers : std::vector<std::string>()});
    }
  }
  return keys;
}

}  // namespace dlg
