#include "core/text/looks.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/text/wording.hpp"

namespace dlg {
namespace {

enum Trait : unsigned { accents = 1, invisibles = 2, spaces = 4, capitals = 8, alphabets = 16 };

bool may_compose(char32_t code) { return code >= 0x300 && (is_mark(code) || (code >= 0x1100 && code <= 0x11FF)); }
bool is_gap(char32_t code) { return code == '-' || is_space(code) || (code >= U'‐' && code <= U'―'); }

char32_t as_latin(char32_t code) {
  constexpr std::u32string_view others = U"авекмнорстухіјѕёїАВЕКМНОРСТУХІЈЅЁЇαβεικορτχΑΒΕΙΚΟΡΤΧ’‘";
  constexpr std::u32string_view latins = U"abekmhopctyxijsëïABEKMHOPCTYXIJSËÏabeikoptxABEIKOPTX''";
  static_assert(others.size() == latins.size());
  if (code >= U'！' && code <= U'～') {
    return code - U'！' + '!';
  }
  const std::size_t at = code < 0x80 ? std::u32string_view::npos : others.find(code);
  return at == std::u32string_view::npos ? code : latins[at];
}

// `told` are the traits that still tell names apart.
void read(std::string_view name, unsigned told, std::u32string& look, bool is_composed = false) {
  look.clear();
  for (std::string_view rest = name; !rest.empty();) {
    const Character next = first_character(rest);
    rest.remove_prefix(next.size);
    if ((told & accents) == 0 && !is_composed && may_compose(next.code)) {
      return read(composed(name), told, look, true);
    }
    if ((told & spaces) == 0 && is_gap(next.code)) {
      look.append(look.empty() || look.back() == ' ' ? 0 : 1, ' ');
    } else if ((told & invisibles) != 0 || !is_invisible(next.code)) {
      const char32_t code = (told & capitals) == 0 ? to_lower(next.code) : next.code;
      look += (told & alphabets) == 0 ? as_latin(code) : code;
    }
  }
  if ((told & spaces) == 0 && look.ends_with(' ')) {
    look.pop_back();
  }
}

bool differ_in(unsigned told, std::string_view a, std::string_view b) {
  std::u32string first;
  std::u32string second;
  read(a, told, first);
  read(b, told, second);
  return first != second;
}

// Such as " (U+00A0)", for the first character of that sort that only one of the two has.
std::string sample(std::string_view a, std::string_view b, bool (*is_of_sort)(char32_t)) {
  const std::u32string first = characters_of(a);
  const std::u32string second = characters_of(b);
  for (const char32_t code : first + second) {
    if (is_of_sort(code) && (first.find(code) == std::u32string::npos || second.find(code) == std::u32string::npos)) {
      std::string digits;
      for (char32_t rest = code; rest > 0 || digits.size() < 4; rest /= 16) {
        digits.insert(0, 1, "0123456789ABCDEF"[rest % 16]);
      }
      return " (U+" + digits + ")";
    }
  }
  return "";
}

}  // namespace

bool is_invisible(char32_t code) {
  return (is_special_space(code) && !is_space(code)) || (code >= 0xFE00 && code <= 0xFE0F);
}

void read_look(std::string_view name, std::u32string& look) { read(name, 0, look); }

std::string look_of(std::string_view name, Case letter_case) {
  std::u32string characters;
  read(name, letter_case == Case::counts ? capitals : 0U, characters);
  std::string look;
  for (const char32_t code : characters) {
    append_character(look, code);
  }
  return look;
}

std::string how_they_differ(std::string_view a, std::string_view b) {
  constexpr std::size_t longest_name = 1000;
  if (a.size() + b.size() > 2 * longest_name || differ_in(0, a, b)) {
    return "";
  }
  std::vector<std::string> ways;
  if (differ_in(accents, a, b)) {
    ways.emplace_back("an accent, which one has as a separate, combining character");
  }
  if (differ_in(invisibles, a, b)) {
    ways.push_back("an invisible character" + sample(a, b, is_invisible));
  }
  if (differ_in(spaces, a, b)) {
    const std::string special = sample(a, b, [](char32_t code) { return code > 0x7F && is_space(code); });
    ways.push_back(special.empty() ? "spaces or hyphens" : "a no-break or other special space" + special);
  }
  if (differ_in(capitals, a, b)) {
    ways.emplace_back("letter case");
  }
  if (differ_in(alphabets, a, b)) {
    ways.push_back("a character from another alphabet or keyboard" +
                   sample(a, b, [](char32_t code) { return as_latin(code) != code; }));
  }
  return ways.empty() ? "" : " The two differ only in " + list_in_words(ways, ", and in ") + ".";
}

std::string did_you_mean(std::string_view written, std::string_view meant, std::string_view mark) {
  std::string question = "Did you mean ";
  return question.append(mark).append(shorten(collapse_spaces(brief(meant)), 60)) + "?" +
         how_they_differ(written, meant);
}

}  // namespace dlg
