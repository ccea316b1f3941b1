#include "core/check/lints/game_lints.hpp"

#include <algorithm>

#include "core/game/game_builder.hpp"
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
bool suits(NodeRef use, std::string_view key, const Game& game) {
  return use.is(Kind::query) ? game.sort_of(key).has_value()
                             : game.serves_as(key, use.is(Kind::guard) ? Sort::truth : Sort::whole);
}

bool can_replace(NodeRef use, const std::string& name, const Game& game) {
  if (name == use.value() || name.empty() || name.find_first_of("\"`\r\n") != std::string::npos || trim(name) != name) {
    return false;
  }
  if (use.is(Kind::command)) {
    return game.command_names.contains(name) && (use.has(Flag::unnamed) || is_identifier(name));
  }
  return suits(use, name, game) && !(use.is(Kind::weight) && read_number(name));
}

std::string advice(NodeRef use, const Game& game, const char* otherwise) {
  const std::optional<std::string_view> meant = nearest_described(use, game);
  return meant ? did_you_mean(use.value(), *meant) : otherwise;
}

}  // namespace

Binding binding_of(NodeRef command, const Game& game) {
  const GameEntry* entry = game.written().find_command(command.value());
  if (entry == nullptr || (entry->parameters.empty() && command.node().descendants == 0)) {
    return {};
  }
  Texts texts;
  return GameBuilder(game, texts).bind(*entry, arguments_of(command));
}

std::optional<std::string_view> nearest_described(NodeRef use, const Game& game) {
  const Description& written = game.written();
  if ((use.is(Kind::command) ? written.commands.size() : written.listed_keys.size()) > most_names) {
    return std::nullopt;
  }
  std::vector<std::string_view> names;
  if (use.is(Kind::command)) {
    std::ranges::transform(written.commands, std::back_inserter(names),
                           [](const auto& entry) { return std::string_view(entry.first); });
  } else {
    names.assign(written.listed_keys.begin(), written.listed_keys.end());
  }
  // Few names are near, so it is cheaper to ask of those whether they fit.
  std::optional<std::string_view> meant = nearest(use.value(), names);
  if (meant && !can_replace(use, std::string(*meant), game)) {
    std::erase_if(names, [&](std::string_view name) { return !can_replace(use, std::string(name), game); });
    meant = nearest(use.value(), names);
  }
  return meant;
}

void lint_key_meaning(NodeRef use, const Game& game, ChunkReport& report) {
  if (game.written().keys.empty() || suits(use, use.value(), game)) {
    return;
  }
  Texts texts;
  if (!game.written().has_key(use.value())) {
    report.add(Rule::unknown_key, use.range(),
               {in_quotes(use.value()), advice(use, game, "Add it under [variables] or [keys].")});
  } else if (const std::optional<Misfit> misfit = GameBuilder(game, texts).add_key(use.value())) {
    report.add(Rule::unknown_key, use.range(), {in_quotes(use.value()), misfit->reason + "."});
  } else if (const std::optional<Sort> sort = game.sort_of(use.value())) {
    const bool is_condition = use.is(Kind::guard);
    report.add(Rule::wrong_type, use.range(),
               {in_quotes(use.value()) + " is " + sort_name(*sort) +
                    (is_condition ? ", but a condition needs a yes/no." : ", but a weight needs a number."),
                advice(use, game,
                       is_condition ? "Add a test of it under [keys] in dialogue-lsp.toml, and ask for that key."
                                    : "Use a variable that is a number, a percent or an age.")});
  }
}

void lint_command_meaning(NodeRef command, const Game& game, ChunkReport& report) {
  if (!game.written().commands.empty() && !game.written().commands.contains(command.value())) {
    report.add(Rule::unknown_command, command.range(),
               {in_quotes(command.value()), advice(command, game, "Add it under [commands].")});
  }
  const auto [call, misfits] = binding_of(command, game);
  for (const auto& [reason, argument, meant] : misfits) {
    const NodeRef place = argument ? *std::next(command.children().begin(), *argument) : command;
    const std::string guess = meant ? did_you_mean(place.value(), *meant) : "";
    if (call) {
      report.add(Rule::wrong_type, place.range(),
                 {reason + ", so no test for one of them will hold.",
                  meant ? guess : "Correct it, or add it in dialogue-lsp.toml."});
    } else {
      report.add(Rule::wrong_type, place.range(),
                 {"This call does not fit " + in_quotes(command.value()) + " in dialogue-lsp.toml:",
                  std::string(reason).append(meant ? ". " : ".").append(guess)});
    }
  }
}

}  // namespace dlg
