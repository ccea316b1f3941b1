#include "core/ide/navigation/formed_names.hpp"

#include <algorithm>

#include "core/game/name_pattern.hpp"

namespace dlg::navigation {

std::vector<FormedName> names_formed_by(NodeRef node, const Game& game) {
  const GameEntry* command = node.is(Kind::command) ? game.written().find_command(node.value()) : nullptr;
  std::vector<FormedName> formed;
  if (command == nullptr || command->parameters.size() != node.node().descendants) {
    return formed;
  }
  auto parameter = command->parameters.begin();
  for (const NodeRef argument : node.children()) {
    for (const Parameter::Form& form : parameter++->forms) {
      std::string name = fill_holes(form.pattern, argument.value());
      const auto is_same = [&](const FormedName& other) { return other.argument == argument && other.name == name; };
      if (argument.value_range() && game.written().has_key(name) && std::ranges::none_of(formed, is_same)) {
        formed.push_back({argument, std::move(name), form.pattern});
      }
    }
  }
  return formed;
}

bool may_form(const Digest& digest, std::string_view name, const Game& game) {
  const auto has_form = [&](const Parameter& parameter) {
    return std::ranges::any_of(parameter.forms, [&](const Parameter::Form& form) {
      return NameForm(form.pattern).filler_in(name).has_value();
    });
  };
  return std::ranges::any_of(digest.names, [&](const Digest::Name& used) {
    const GameEntry* command =
        used.symbol.kind == SymbolKind::command ? game.written().find_command(used.symbol.name) : nullptr;
    return command != nullptr && std::ranges::any_of(command->parameters, has_form);
  });
}

}  // namespace dlg::navigation
