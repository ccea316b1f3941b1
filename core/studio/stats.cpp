#include "core/studio/stats.hpp"

#include <algorithm>
#include <array>

#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// A script that puts no spaces between its words, and how many of its letters count as one.
struct UnspacedScript {
  char32_t first;
  char32_t last;
  std::size_t letters;
};

constexpr std::array<UnspacedScript, 10> unspaced_scripts{{
    {0x0E00, 0x0EFF, 4},    // Thai and Lao
    {0x1000, 0x109F, 4},    // Myanmar
    {0x1780, 0x17FF, 4},    // Khmer
    {0x3005, 0x312F, 1},    // repeat marks, kana and bopomofo
    {0x31A0, 0x31FF, 1},    // more of those
    {0x3400, 0x9FFF, 1},    // Han
    {0xA000, 0xA48F, 1},    // Yi
    {0xF900, 0xFAFF, 1},    // Han
    {0xFF66, 0xFF9D, 1},    // half-width kana
    {0x20000, 0x3FFFF, 1},  // Han
}};

// Nothing for a script that has spaces.
std::optional<std::size_t> letters_in_a_word(char32_t letter) {
  const auto script = std::ranges::lower_bound(unspaced_scripts, letter, {}, &UnspacedScript::last);
  return script != unspaced_scripts.end() && script->first <= letter ? std::optional(script->letters) : std::nullopt;
}

bool starts_with_word_break(std::string_view text) {
  // With the zero-width space, and the dots that Tibetan and Ethiopic have for spaces.
  constexpr std::u32string_view breaks = U"–—―…、。・，！？：；\u200B\u0F0B\u1361";
  const char32_t code = first_character(text).code;
  return is_space(code) || breaks.find(code) != std::u32string_view::npos || text.starts_with("--") ||
         text.starts_with("...");
}

// A query is one word, whatever its key.
std::string countable_text(const std::vector<NodeRef>& words) {
  return played_text(words, [](NodeRef call) { return call.is(Kind::query) ? "x" : ""; }).words;
}

// The tag of HTML, of Unity's rich text or of BBCode that a text starts with, and its name. An [aside] is none.
std::pair<std::string_view, std::string> leading_markup(std::string_view text) {
  constexpr std::size_t longest_tag = 1000;
  text = text.substr(0, longest_tag);
  const bool is_square = text[0] == '[';
  const std::size_t start = text.substr(1).starts_with('/') ? 2 : 1;
  const std::size_t end = text.find_first_of(is_square ? "[]" : "<>", start);
  const std::string_view name = text.substr(start, text.find_first_of(" =/>]", start) - start);
  const auto is_name_byte = [](char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '-' || c == '_'; };
  if (end == std::string_view::npos || text[end] == text[0] || name.empty() || !is_ascii_letter(name[0]) ||
      !std::ranges::all_of(name, is_name_byte)) {
    return {};
  }
  const std::string_view tag = text.substr(0, end + 1);
  const bool is_aside = is_square && start == 1 && name != "br" && tag.find('=') == std::string_view::npos &&
                        text.find(std::string("[/").append(name) + "]") == std::string_view::npos;
  return {is_aside ? "" : tag, fold_case(name)};
}

std::string without_markup(std::string_view text) {
  constexpr auto breaks = std::to_array<std::string_view>({"br", "p", "div", "hr", "li", "tr", "td", "th"});
  std::string words;
  for (std::size_t at = text.find_first_of("<["); at != std::string_view::npos; at = text.find_first_of("<[")) {
    const auto [tag, name] = leading_markup(text.substr(at));
    words.append(text.substr(0, tag.empty() ? at + 1 : at));
    words.append(!tag.empty() && std::ranges::count(breaks, name) > 0 ? " " : "");
    text.remove_prefix(at + std::max<std::size_t>(tag.size(), 1));
  }
  return words.append(text);
}

}  // namespace

std::size_t count_words(std::string_view text) {
  std::size_t words = 0;
  // Of the word in hand.
  std::size_t letters = 0;
  std::optional<std::size_t> most_letters;
  while (!text.empty()) {
    const Character next = first_character(text);
    if (is_letter(next.code) || is_digit(next.code)) {
      const std::optional<std::size_t> most = letters_in_a_word(next.code);
      letters = most != most_letters || letters == most ? 1 : letters + 1;
      most_letters = most;
      words += letters == 1 ? 1 : 0;
    } else if (starts_with_word_break(text)) {
      letters = 0;
    }
    text.remove_prefix(next.size);
  }
  return words;
}

ScriptStats stats_of(const Figures& figures, ScriptId script) {
  const StoryScript& source = figures.story().places.scripts[script];
  const Flow& flow = source.flow();
  ScriptStats stats{.scenes = std::vector<Tally>(flow.scenes.size())};
  if (figures.mean_visits(source.ops[0])) {
    stats.average = AverageRun{};
  }
  for (const Line& line : source.model->lines.all()) {
    const std::string text = countable_text(line.words(flow));
    if (text.empty()) {
      continue;
    }
    const Tally tally{1, count_words(without_markup(text))};
    stats.total.add(tally);
    stats.speakers[source.model->lines.speaker_of(line)].add(tally);
    stats.scenes[flow.steps[line.step].scene].add(tally);
    if (const std::optional<double> visits = figures.mean_visits(source.ops[line.step])) {
      stats.average->lines += *visits;
      stats.average->words += *visits * static_cast<double>(tally.words);
    }
  }
  return stats;
}

std::optional<AverageRun> average_run(const Figures& figures) {
  AverageRun sum;
  for (ScriptId script = 0; script < figures.story().onward.scripts; ++script) {
    const std::optional<AverageRun> part = stats_of(figures, script).average;
    if (!part) {
      return std::nullopt;
    }
    sum = {sum.lines + part->lines, sum.words + part->words};
  }
  return sum;
}

}  // namespace dlg
