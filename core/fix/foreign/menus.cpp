#include "core/fix/foreign/menus.hpp"

#include <algorithm>
#include <optional>

#include "core/fix/writing/spelling.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// A label is plain words, in which even a colon names no speaker.
std::string as_label(const std::string& label) {
  std::string words = as_paragraph_start(as_plain_text(label));
  const std::optional<PrefixSyntax> prefix = leading_prefix(words);
  return prefix ? words.insert(prefix->written.rfind(':'), "\\") : words;
}

// "BuyRope" for "Buy rope!"
std::string name_for(std::string_view label) {
  constexpr std::size_t enough_bytes = 24;
  std::string name;
  while (!label.empty() && name.size() < enough_bytes) {
    const std::string word(leading_identifier(label));
    label.remove_prefix(std::max<std::size_t>(word.size(), first_character(label).size));
    name += capitalized(word);
  }
  return is_identifier(name) && is_rule_word(name) ? name : "Action";
}

}  // namespace

std::string option_line(const ActionTag& tag, NewEntries& entries) {
  if (tag.rule.empty()) {
    return as_label(tag.label);
  }
  const std::string command = entries.free_name(name_for(tag.label));
  entries.add_variables_of(tag.syntax);
  std::string line;
  if (tag.syntax.condition || tag.syntax.repeat != Repeat::always) {
    entries.add_key("Can" + command, "available(" + command + ")");
    line = condition_span("Can" + command) + " ";
  }
  entries.add_command(command, tag.rule);
  return line + as_label(tag.label) + " " + code_span(command + "()");
}

bool can_press_again(std::span<const ActionTag* const> menu) {
  return menu.size() > 1 || (!menu[0]->is_reveal && menu[0]->syntax.repeat == Repeat::always);
}

std::string menu_title(const ActionTag& first) {
  std::string words;
  for (std::string_view rest = first.label; !rest.empty(); rest.remove_prefix(first_character(rest).size)) {
    if (const Character next = first_character(rest);
        is_letter(next.code) || is_digit(next.code) || is_mark(next.code) || next.code == ' ') {
      words += rest.substr(0, next.size);
    }
  }
  return trim(words).empty() ? "Choices" : collapse_spaces(words);
}

}  // namespace dlg
