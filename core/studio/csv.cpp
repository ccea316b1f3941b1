#include "core/studio/csv.hpp"

#include <algorithm>
#include <optional>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

bool starts_like_formula(std::string_view text) {
  constexpr std::u32string_view signs = U"=+-@＝＋－＠";
  if (!text.empty() && (text.front() == '\t' || is_line_ending(text.front()))) {
    return true;
  }
  // An import can be told to trim its cells.
  text = trim_start(text);
  return !text.empty() && signs.find(first_character(text).code) != std::u32string_view::npos;
}

// Some spreadsheets split at semicolons and tabs as well. Gnumeric takes a sign that starts a bare cell for the
// file's separator, if a quoted cell comes before it.
bool needs_quotes(std::string_view text) {
  if (text.empty()) {
    return false;
  }
  const char32_t first = first_character(text).code;
  return !(is_letter(first) || is_digit(first)) || text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
}

// What a spreadsheet would make of a cell that it does not keep as text.
std::optional<std::string> value_in(std::string_view cell) {
  std::string text = fold_case(cell);
  if (text == "true" || text == "false") {
    return text;
  }
  const bool is_percent = text.ends_with('%');
  text = trim(std::string_view(text).substr(0, text.size() - (is_percent ? 1 : 0)));
  std::ranges::replace(text, ',', '.');
  if (text.empty() || !is_ascii_digit(text[0]) || text.find_first_not_of(".0123456789") != npos ||
      std::ranges::count(text, '.') > 1) {
    return std::nullopt;
  }
  text += text.find('.') == npos ? "." : "";
  text.erase(text.find_last_not_of('0') + 1).erase(0, text.find_first_not_of('0'));
  return text + (is_percent ? "%" : "");
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = starts_like_formula(text) ? "'" : "";
  for (const char c : text) {
    cell.append(c == '"' ? 2 : 1, c);
  }
  return needs_quotes(text) ? '"' + cell + '"' : cell;
}

std::string_view unguarded(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') && starts_like_formula(cell.substr(1)) ? 1 : 0);
}

bool cell_holds(std::string_view cell, std::string_view text) {
  if (trim(cell) == trim(text) || trim(unguarded(cell)) == trim(text)) {
    return true;
  }
  const std::optional<std::string> value = value_in(cell);
  return value && value == value_in(text);
}

std::vector<std::string> take_csv_row(std::string_view& csv, char separator) {
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  std::size_t at = 0;
  for (; at < csv.size() && (is_quoted || !is_line_ending(csv[at])); ++at) {
    if (csv[at] == '"' && is_quoted && csv.substr(at + 1).starts_with('"')) {
      cells.back() += csv[at++];
    } else if (csv[at] == '"' && (is_quoted || cells.back().empty())) {
      is_quoted = !is_quoted;
    } else if (csv[at] == separator && !is_quoted) {
      cells.emplace_back();
    } else {
      cells.back() += csv[at];
    }
  }
  csv.remove_prefix(std::min(at + 1, csv.size()));
  return is_quoted ? std::vector<std::string>() : cells;
}

}  // namespace dlg
