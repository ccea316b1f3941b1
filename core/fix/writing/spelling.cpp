#include "core/fix/writing/spelling.hpp"

#include <algorithm>

#include "core/catalog/diagnostic.hpp"
#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {

std::optional<std::string> written_name(std::string_view name) {
  if (is_identifier(name)) {
    return std::string(name);
  }
  if (name.empty() || name.find_first_of("\"\r\n") != std::string_view::npos) {
    return std::nullopt;
  }
  return std::string("\"").append(name) + '"';
}

std::string as_plain_text(std::string_view words) {
  std::string text;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool is_mark = std::string_view("\\`*_~[]<&#|").find(words[at]) != std::string_view::npos;
    text.append(is_mark || words.substr(at).starts_with(arrow_mark) ? "\\" : "") += words[at];
  }
  return text;
}

std::string as_paragraph_start(std::string words) {
  const std::size_t mark = std::min(words.find_first_not_of("0123456789"), words.size() - 1);
  const bool ends_marker = mark + 1 == words.size() || is_blank(words[mark + 1]);
  const std::string_view markers = mark > 0 ? ".)" : "-+*#";
  const bool starts_block = (ends_marker && markers.find(words[mark]) != std::string_view::npos) ||
                            words.starts_with('>') || words.starts_with("~~~");
  return starts_block ? words.insert(mark, "\\") : words;
}

std::string spell_target(std::string_view target, bool in_angle_brackets) {
  const bool adds_brackets = !in_angle_brackets && std::ranges::any_of(target, is_blank);
  const std::string_view special = in_angle_brackets || adds_brackets ? "\\<>" : "\\<>()";
  const bool may_hold_entity = target.find(';') != std::string_view::npos;
  std::string written;
  for (const char c : target) {
    written += special.find(c) != std::string_view::npos ? "\\" : "";
    written += c;
    written += c == '&' && may_hold_entity ? "amp;" : "";
  }
  return adds_brackets ? "<" + written + ">" : written;
}

std::string capitalized(std::string word) {
  if (!word.empty() && word[0] >= 'a' && word[0] <= 'z') {
    word[0] += 'A' - 'a';
  }
  return word;
}

std::optional<std::string> title_for_anchor(std::string_view anchor) {
  if (anchor.empty() || anchor_of(anchor) != anchor || trim(anchor) != anchor ||
      std::ranges::any_of(anchor, is_line_ending)) {
    return std::nullopt;
  }
  std::string title(anchor);
  for (std::size_t at = 1; at + 1 < title.size(); ++at) {
    title[at] = anchor[at] == '-' && anchor[at - 1] != '-' && anchor[at + 1] != '-' ? ' ' : title[at];
  }
  return as_plain_text(capitalized(title));
}

std::string weight_span(std::string_view number) { return code_span(std::string(number) + '%'); }

std::string condition_span(std::string_view key) { return code_span(std::string(key) + '?'); }

std::string jump_text(std::string_view label, std::string_view anchor) {
  return std::string("=> [").append(label).append("](#").append(anchor).append(")");
}

}  // namespace dlg
