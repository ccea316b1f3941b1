#include "core/check/lints/game_lints.hpp"

#include <algorithm>

#include "core/game/call.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/looks.hpp"
#include "core/text/similar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// Past this many names, a search for each of a script's unknown ones would take seconds.
constexpr std::size_t most_names = 2000;

// A query takes any.
bool suits(NodeRef use, Family family) {
  return use.is(Kind::query) || family == (use.is(Kind::guard) ? Family::truth : Family::whole);
}

bool can_replace(NodeRef use, const std::string& name, const Game& game) {
  if (name == use.value() || name.empty() || name.find_first_of("\"`\r\n") != std::string::npos || trim(name) != name) {
    return false;
  }
  if (use.is(Kind::command)) {
    return game.command_names.contains(name) && (use.has(Flag::unnamed) || is_identifier(name));
  }
  const std::optional<Family> family = game.family_of(name);
  return family && suits(use, *family) && !(use.is(Kind::weight) && read_number(name));
}

std::string advice(NodeRef use, const Game& game, const char* otherwise) {
  const std::optional<std::string_view> meant = nearest_described(use, game);
  return meant ? did_you_mean(use.value(), *meant) : otherwise;
}

// Calls back with each parameter that a test compares with a variable.
template <typename Visit>
void for_each_comparison(const Test& test, const Visit& visit) {
  for (const Operand& variable : test.operands) {
    if (variable.kind == Operand::Kind::variable) {
      visit(static_cast<Slot>(variable.value), test.operands);
    }
  }
  for (const Test& part : test.parts) {
    for_each_comparison(part, visit);
  }
}

}  // namespace

std::vector<StrayChoice> stray_choices(NodeRef command, const Game& game) {
  const Command* described = game.find_command(command.value());
  const std::vector<NodeRef> arguments(command.children().begin(), command.children().end());
  std::vector<StrayChoice> strays;
  if (described == nullptr || described->parameters.size() != arguments.size()) {
    return strays;
  }
  const auto check = [&](Slot slot, const std::vector<Operand>& operands) {
    const Variable& dropdown = game.variables[slot];
    for (const Operand& operand : operands) {
      if (dropdown.type != VariableType::dropdown || operand.kind != Operand::Kind::parameter) {
        continue;
      }
      const NodeRef argument = arguments[operand.value];
      const std::vector<std::string_view> choices(dropdown.choices.begin(), dropdown.choices.end());
      if (std::ranges::count(choices, argument.value()) == 0 &&
          std::ranges::count(strays, argument, &StrayChoice::argument) == 0) {
        strays.push_back({argument, &dropdown, nearest(argument.value(), choices)});
      }
    }
  };
  for (const VariableChange& change : described->changes) {
    check(change.variable, change.operands);
  }
  if (described->condition) {
    for_each_comparison(*described->condition, check);
  }
  return strays;
}

std::optional<std::string_view> nearest_described(NodeRef use, const Game& game) {
  const auto& written = use.is(Kind::command) ? game.written_commands : game.written_keys;
  if (written.size() > most_names) {
    return std::nullopt;
  }
  // Few names are near, so it is cheaper to ask of those whether they fit.
  std::vector<std::string_view> names(written.begin(), written.end());
  std::optional<std::string_view> meant = nearest(use.value(), names);
  if (meant && !can_replace(use, std::string(*meant), game)) {
    std::erase_if(names, [&](std::string_view name) { return !can_replace(use, std::string(name), game); });
    meant = nearest(use.value(), names);
  }
  return meant;
}

void lint_key_meaning(NodeRef use, const Game& game, ChunkReport& report) {
  if (game.written_keys.empty()) {
    return;
  }
  if (!game.written_keys.contains(use.value())) {
    report.add(Rule::unknown_key, use.range(),
               {in_quotes(use.value()), advice(use, game, "Add it under [variables] or [keys].")});
  } else if (const std::optional<Family> family = game.family_of(use.value()); family && !suits(use, *family)) {
    const bool is_condition = use.is(Kind::guard);
    report.add(Rule::wrong_type, use.range(),
               {in_quotes(use.value()) + " is " + family_name(*family) +
                    (is_condition ? ", but a condition needs a yes/no." : ", but a weight needs a number."),
                advice(use, game,
                       is_condition ? "Add a test of it under [keys] in dialogue-lsp.toml, and ask for that key."
                                    : "Use a variable that is a number, a percent or an age.")});
  }
}

void lint_command_meaning(NodeRef command, const Game& game, ChunkReport& report) {
  if (game.written_commands.empty()) {
    return;
  }
  if (!game.written_commands.contains(command.value())) {
    report.add(Rule::unknown_command, command.range(),
               {in_quotes(command.value()), advice(command, game, "Add it under [commands].")});
  } else if (const Command* described = game.find_command(command.value())) {
    Texts texts;
    const std::variant<Call, std::string> call = bind_call(game, *described, arguments_of(command), texts);
    if (const auto* fault = std::get_if<std::string>(&call)) {
      report.add(Rule::wrong_type, command.range(),
                 {"This call does not fit " + in_quotes(command.value()) + " in dialogue-lsp.toml:", *fault + "."});
    }
    for (const StrayChoice& stray : stray_choices(command, game)) {
      const std::string_view value = stray.argument.value();
      report.add(Rule::wrong_type, stray.argument.range(),
                 {in_quotes(value) + " is not among the choices of " + excerpt(stray.dropdown->name) +
                      ", so no test for one of them will hold.",
                  stray.meant ? did_you_mean(value, *stray.meant) : "Correct it, or add it in dialogue-lsp.toml."});
    }
  }
}

}  // namespace dlg
