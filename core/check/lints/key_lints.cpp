#include "core/check/lints/key_lints.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>

#include "core/check/lints/game_lints.hpp"
#include "core/check/lints/words.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// Quotes say that the writer means a key of just that name.
bool is_quoted(NodeRef node) { return node.source().find('"') != npos && node.value().find('"') == npos; }

// Digits and signs, and no letters but those that pass for a digit or an exponent. Keys such as 2d6 and O2 are not.
bool is_meant_as_number(std::string_view key) {
  const auto is_figure = [](char32_t c) { return is_digit(c) || (c >= U'¼' && c <= U'¾') || (c >= U'⅐' && c <= U'⅞'); };
  const std::u32string characters = characters_of(key);
  if (characters.empty() || (is_letter(characters[0]) && characters[0] != 'l') || characters[0] == '_') {
    return false;
  }
  return std::ranges::any_of(characters, is_figure) && std::ranges::all_of(characters, [](char32_t c) {
           return !is_letter(c) || std::u32string_view(U"OoОоlIeE").find(c) != npos;
         });
}

std::string_view first_of(std::string_view key, std::span<const std::string_view> signs) {
  const auto found = std::ranges::find_if(signs, [&](std::string_view sign) { return key.find(sign) != npos; });
  return found == signs.end() ? "" : trim(*found);
}

// Keys may hold spaces, so a word counts as logic only where it stands as an operator would.
std::string_view logic_word_in(std::string_view key) {
  const std::vector<std::string_view> words = words_of(key);
  if (words.size() < 2) {
    return {};
  }
  if (is_among(words[0], " if If IF elseif unless ") || (words.size() == 2 && is_among(words[0], " not NOT "))) {
    return words[0];
  }
  std::string_view joint;
  bool wants_operand = true;
  for (const std::string_view word : words) {
    if (wants_operand && is_among(word, " not NOT ")) {
      continue;
    }
    const bool is_plain_word = std::ranges::all_of(characters_of(word), is_lower);
    if (wants_operand ? is_plain_word : !is_among(word, " and or AND OR ")) {
      return {};
    }
    joint = wants_operand ? joint : word;
    wants_operand = !wants_operand;
  }
  return wants_operand ? "" : joint;
}

std::string_view logic_in_condition(std::string_view key) {
  constexpr auto signs =
      std::to_array<std::string_view>({"&&", "||", "==", "!=", ">=", "<=", "≥", "≤", "≠", "=", "<", ">", " & ", " | "});
  if (key.starts_with('!')) {
    return "!";
  }
  const std::string_view sign = key.find("->") == npos ? first_of(key, signs) : "";
  return sign.empty() ? logic_word_in(key) : sign;
}

std::string_view logic_in(NodeRef node) {
  constexpr auto arithmetic = std::to_array<std::string_view>({"*", "+", " - ", " / "});
  const std::string_view key = node.value();
  // Most keys are one plain word.
  if (std::ranges::all_of(key, [](char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '.'; })) {
    return {};
  }
  return node.is(Kind::guard) ? logic_in_condition(key) : first_of(key, arithmetic);
}

std::string advice_for_logic(std::string_view logic) {
  if (is_among(logic, " ! not NOT unless ")) {
    return "Put the line in the `else` branch of an if block, or ask for a key that means the opposite.";
  }
  if (is_among(logic, " if If IF elseif ")) {
    return "Write the key alone; in an if block, the keyword has backticks of its own.";
  }
  return "Have the game work it out, and ask for the result under a plain name.";
}

// For a key that was not meant as a name at all.
std::optional<Diagnostic> misreading_of(NodeRef node) {
  const std::string_view key = node.value();
  if (node.is(Kind::weight) && is_meant_as_number(key)) {
    return Diagnostic(Rule::weight_not_a_number, node.range(), {excerpt(key)});
  }
  if (const std::string_view logic = logic_in(node); !logic.empty()) {
    return Diagnostic(Rule::logic_in_key, node.range(), {excerpt(key), std::string(logic), advice_for_logic(logic)});
  }
  return std::nullopt;
}

}  // namespace

void lint_key(NodeRef node, const Config& config, ChunkReport& report) {
  const Game& game = *config.editor->game;
  const bool is_meant = game.written().has_key(node.value()) || is_quoted(node);
  std::optional<Diagnostic> misreading = is_meant ? std::nullopt : misreading_of(node);
  // One mistake gets one finding, the one that names its cause.
  if (misreading && config.severity(misreading->rule)) {
    report.add(misreading->rule, misreading->range, std::move(misreading->details));
  } else {
    lint_key_meaning(node, game, report);
  }
}

}  // namespace dlg
