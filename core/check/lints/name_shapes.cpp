#include "core/check/lints/name_shapes.hpp"

#include <algorithm>

#include "core/check/lints/words.hpp"
#include "core/syntax/chunk.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_words = 5;
constexpr std::size_t most_ideographs = 4;
constexpr std::size_t longest_caseless_name = 10;

constexpr std::string_view captions =
    " Objective Note Notes Warning Caution Tip Hint Reward Result Example Remember Important TODO FIXME PS P.S. P.P.S. "
    "N.B. 注意 提示 警告 备注 備考 例 例如 比如 注 说明 説明 任务 目标 目的 时间 時間 地点 場所 结果 結果 规则 ルール "
    "ヒント メモ 주의 참고 ";
// Other words that open a title or a sentence, and never a name of several words.
constexpr std::string_view openers =
    " Act Chapter Scene Part Book Episode Day Night Week Year Level Round Step Rule Lesson Plan Option Page Room Phase "
    "Stage Quest Item Entry Dear Ask Tell Say Answer To From For In At On By With And But Or So Then Now Next "
    "If When Yes No Oh Well It That There Here What Who Let I You We He She They "
    "Kapitel Tag Chapitre Jour Capítulo Día Dia Capitolo Глава День Часть Шаг Правило ";
// Words that close a caption, as in “New Quest”.
constexpr std::string_view closers = " Quest Objective Item Note Tip Log Entry Rule Rules Unlocked Complete Acquired ";
constexpr std::string_view particles =
    " of the in at de del della der den des di da do dos du la le el al van von zu bin ibn ben y ";
constexpr std::string_view titles =
    " Dr Mr Mrs Ms Mx St Sr Sra Srta Dra Jr Fr Hr Mme Mlle Prof Capt Cpt Cmdr Col Cpl Gen Lt Maj Pvt Sgt Adm Det Insp "
    "Rev Hon Gov Sen Проф Св ";
// Speakers are often called “Old man” or “Second guard”.
constexpr std::string_view roles =
    " man woman boy girl lady child guard soldier voice stranger merchant keeper knight priest sailor villager ";

// Letters and digits, perhaps joined by hyphens and apostrophes, as in Jean-Luc and O'Brien.
bool is_name_word(std::string_view word) {
  const auto is_part = [](char32_t c) { return is_letter(c) || is_digit(c) || is_mark(c) || c == '_'; };
  const std::u32string characters = characters_of(word);
  return !word.empty() && is_part(characters.front()) && is_part(characters.back()) &&
         std::ranges::all_of(characters, [&](char32_t c) { return is_part(c) || c == '-' || c == '\'' || c == U'’'; });
}

// An initial, a title, or a title as a screenplay writes it, as in “MR.”.
bool is_abbreviation(std::string_view piece) {
  const std::u32string characters = characters_of(piece);
  return (characters.size() <= 4 && std::ranges::all_of(characters, is_upper)) || is_among(piece, titles);
}

// A name, “Dr.”, “J.” or “J.R.”, or one of those with the name right behind.
bool is_name_word_or_title(std::string_view word) {
  for (std::size_t dot = word.find('.'); dot != std::string_view::npos; dot = word.find('.')) {
    const std::string_view piece = word.substr(0, dot);
    if (!is_capitalized(piece) || !is_abbreviation(piece)) {
      return false;
    }
    word.remove_prefix(dot + 1);
  }
  return word.empty() || (is_capitalized(word) && is_name_word(word));
}

std::string_view before_apostrophe(std::string_view word) {
  return word.substr(0, std::min(word.find('\''), word.find("’")));
}

bool is_contraction(std::string_view word) {
  const std::string_view rest = word.substr(before_apostrophe(word).size());
  return !rest.empty() && is_among(rest.substr(first_character(rest).size), " s t d m ll re ve ");
}

// By its first or last word, or in a script without spaces by a closing “said” or a particle.
bool is_prose(const std::vector<std::string_view>& words) {
  const std::u32string_view clause_ends = U"说說道问問曰是答喊着著了下はがをにたるすだ다는은";
  const std::string_view first = before_apostrophe(words.front());
  return is_contraction(words.back()) || is_among(first, openers) || is_caption(first) || first.starts_with("第") ||
         (words.size() > 1 && is_among(words.back(), closers)) ||
         clause_ends.find(last_character(words.back()).code) != std::u32string_view::npos;
}

// In a script without capitals only shortness speaks for a name.
bool looks_like_caseless_name(std::string_view word) {
  const std::u32string characters = characters_of(word);
  const auto is_part = [](char32_t c) {
    return (is_letter(c) && !is_lower(c)) || is_mark(c) || is_digit(c) || c == U'・' || c == U'·';
  };
  return characters.size() <= longest_caseless_name && is_letter(characters.front()) &&
         std::ranges::all_of(characters, is_part) &&
         static_cast<std::size_t>(std::ranges::count_if(characters, is_ideograph)) <= most_ideographs;
}

bool fits_in_name(std::string_view word, std::size_t index, std::size_t words) {
  if (is_capitalized(word)) {
    return is_name_word_or_title(word);
  }
  if (index + 1 < words) {
    return is_among(word, particles);
  }
  return std::ranges::all_of(word, is_ascii_digit) || (index == 1 && is_among(word, roles));
}

}  // namespace

bool is_caption(std::string_view word) { return is_among(word, captions); }

bool could_be_said(std::string_view after_colon) {
  return !after_colon.empty() && !is_ascii_digit(after_colon[0]) && after_colon[0] != '+' && after_colon[0] != '$';
}

std::uint32_t weight_as_name(std::string_view label, std::string_view after_colon) {
  constexpr std::size_t widest_label = 24;
  const std::vector<std::string_view> all = words_of(label);
  if (all.empty() || all.size() > 4 || display_width(label) > widest_label || is_prose(all) ||
      !could_be_said(after_colon)) {
    return 0;
  }
  const bool is_quoted =
      std::u32string_view(U"\"“„«「『—").find(first_character(after_colon).code) != std::u32string_view::npos;
  return Suspect::telling_weight / (is_quoted || starts_small(after_colon) ? 3 : 2);
}

bool looks_like_name(std::string_view words) {
  const std::vector<std::string_view> all = words_of(words);
  if (all.empty() || all.size() > most_words || is_prose(all)) {
    return false;
  }
  if (!is_capitalized(all.front())) {
    return all.size() == 1 && looks_like_caseless_name(all.front());
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!fits_in_name(all[i], i, all.size())) {
      return false;
    }
  }
  return true;
}

}  // namespace dlg
