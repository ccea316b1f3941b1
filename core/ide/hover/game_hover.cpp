#include <set>
#include <variant>

#include "core/game/call.hpp"
#include "core/game/game_builder.hpp"
#include "core/ide/hover/roll_chart.hpp"
#include "core/ide/hover/rule_wording.hpp"
#include "core/ide/hover/subjects.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::size_t calls_shown = 5;

struct Usage {
  std::size_t here = 0;
  std::size_t elsewhere = 0;
  std::size_t other_scripts = 0;
  std::size_t conditions = 0;
};

Usage usage_of(const Viewpoint& from, NodeRef node) {
  const Symbol symbol{*symbol_kind(node), std::string(node.value())};
  Usage usage;
  from.world.for_each([&](const std::string& path, const Config& /*config*/, const Digest& digest) {
    if (const Digest::Name* name = digest.find(symbol)) {
      (path == from.path ? usage.here : usage.elsewhere) += name->uses;
      usage.other_scripts += path == from.path ? 0 : 1;
      usage.conditions += name->conditions;
    }
  });
  return usage;
}

std::string times(std::size_t count) { return count == 1 ? "once" : count_of(count, "time"); }

std::string usage_sentence(const Usage& usage) {
  const std::string elsewhere =
      ", and " + times(usage.elsewhere) + " in " + count_of(usage.other_scripts, "other script");
  return "Used " + times(usage.here) + " in this script" + (usage.elsewhere > 0 ? elsewhere : "") + ".";
}

std::string call_text(NodeRef command) {
  std::string arguments;
  for (const NodeRef argument : command.children()) {
    arguments.append(arguments.empty() ? "\"" : ", \"").append(argument.value()).append("\"");
  }
  return brief(std::string(command.value()) + "(" + arguments + ")");
}

void show_other_calls(const Snapshot& snapshot, NodeRef command, Markup& markup) {
  std::set<std::string> seen{call_text(command)};
  std::string list;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (symbol_kind(node) == SymbolKind::command && node.value() == command.value() &&
          seen.insert(call_text(node)).second && seen.size() <= calls_shown + 1) {
        list += (list.empty() ? "" : ", ") + markup.code(call_text(node));
      }
    }
  }
  if (const std::size_t others = seen.size() - 1; others > 0) {
    markup.paragraph("Also called here as " + list +
                     (others > calls_shown ? " and in " + count_of(others - calls_shown, "more way") : "") + ".");
  }
}

void show_effect(const Game& game, NodeRef use, Markup& markup) {
  const std::vector<std::string_view> arguments = arguments_of(use);
  describe_command_meaning(game, use.value(), arguments, markup);
  const GameEntry* command = game.written().find_command(use.value());
  if (command == nullptr) {
    return;
  }
  Texts texts;
  GameBuilder builder(game, texts);
  if (const auto [call, misfits] = builder.bind(*command, arguments); call) {
    chart_rolls(builder.game(), *call, texts, markup);
  } else {
    markup.paragraph("This call counts as undescribed: " + markup.words(misfits.front().reason) + ".");
  }
}

}  // namespace

void describe_key(const Viewpoint& from, NodeRef use, Markup& markup) {
  // Odds that lead the hover have said what a condition is.
  if (markup.text().empty()) {
    markup.paragraph(markup.code(brief(use.value())) +
                     (use.is(Kind::query) ? " is a query: the game puts this key's value into the line."
                                          : " is a condition: the game says whether this key is true."));
  }
  describe_key_meaning(from.snapshot().config.game(), use.value(), markup);
  const Usage usage = usage_of(from, use);
  markup.paragraph(usage_sentence(usage));
  if (const std::size_t values = usage.here + usage.elsewhere - usage.conditions; values > 0 && usage.conditions > 0) {
    markup.paragraph("It is read " + times(usage.conditions) + " as a condition, and " + times(values) +
                     " as a value.");
  }
}

void describe_command(const Viewpoint& from, NodeRef command, Markup& markup) {
  const bool is_default = command.has(Flag::unnamed);
  markup.paragraph(is_default
                       ? markup.code("(\"" + brief(command.value()) + "\")") +
                             " is a default command: the game gets this text when play reaches it."
                       : markup.code(call_text(command)) + " is a command: the game runs it when play reaches it.");
  show_effect(from.snapshot().config.game(), command, markup);
  markup.paragraph(usage_sentence(usage_of(from, command)));
  if (!is_default) {
    show_other_calls(from.snapshot(), command, markup);
  }
}

}  // namespace dlg
