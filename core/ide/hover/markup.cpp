#include "core/ide/hover/markup.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == 0x7F; }, ' ');
  return line;
}

bool is_word_byte(char c) { return is_ascii_letter(c) || is_ascii_digit(c); }

// Every backslash shows in editors that do not draw Markdown, so a mark gets one only where it could act.
bool needs_escape(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  const std::string_view after = text.substr(at + 1);
  switch (text[at]) {
    case '\\':
    case '`':
    case '*':
    case '[':
    case ']':
    case '<':
    case '~':
    case '|':
    case '$':
      return true;
    case '_':
      return before.empty() || after.empty() || !is_word_byte(before.back()) || !is_word_byte(after.front());
    case '&':
      return !after.starts_with(' ');
    case '#':
    case '>':
    case '-':
    case '+':
    case '=':
      return trim(before).empty();
    case ':':
      return after.starts_with("//");
    case '@':
      return !before.empty() && is_word_byte(before.back());
    case '.':
    case ')':
      return before.ends_with("www") || (after.starts_with(' ') && std::ranges::all_of(before, is_ascii_digit));
    default:
      return false;
  }
}

}  // namespace

std::string Markup::words(std::string_view text) const {
  std::string line = on_one_line(text);
  if (kind_ == MarkupKind::plain) {
    return line;
  }
  std::string escaped;
  for (std::size_t at = 0; at < line.size(); ++at) {
    escaped += needs_escape(line, at) ? "\\" : "";
    escaped += line[at];
  }
  return escaped;
}

std::string Markup::bold(std::string_view text) const {
  return kind_ == MarkupKind::plain ? words(text) : "**" + words(trim(text)) + "**";
}

std::string Markup::code(std::string_view text) const {
  const std::string line = on_one_line(text);
  std::string fence = "`";
  while (line.find(fence) != std::string::npos) {
    fence += '`';
  }
  const char* padding = fence.size() > 1 ? " " : "";
  return fence + padding + line + padding + fence;
}

void Markup::paragraph(std::string_view text) {
  text_ += text_.empty() ? "" : "\n\n";
  text_ += text;
}

void Markup::table(const std::vector<Column>& columns, const std::vector<Row>& rows) {
  // VS Code draws cells with almost no padding, and trims every kind of space. A blank Braille cell is none.
  const std::string gap = kind_ == MarkupKind::drawn ? "\u2800 " : " ";
  Row titles;
  Row rule;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::size_t width = std::max<std::size_t>(2, display_width(columns[i].title));
    for (const Row& row : rows) {
      width = std::max(width, display_width(row[i]));
    }
    titles.push_back(columns[i].title);
    std::string& dashes = rule.emplace_back(width, '-');
    if (kind_ != MarkupKind::plain) {
      (columns[i].align == Align::right ? dashes.back() : dashes.front()) = ':';
    }
  }
  std::string table;
  const auto add = [&](const Row& row) {
    const std::string lead = &row == &rule ? std::string(display_width(gap), ' ') : gap;
    table += table.empty() ? "|" : "\n|";
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::string padding(rule[i].size() - display_width(row[i]), ' ');
      const bool is_right = columns[i].align == Align::right;
      table.append(is_right ? padding : "").append(lead).append(row[i]).append(is_right ? "" : padding).append(" |");
    }
  };
  add(titles);
  add(rule);
  std::ranges::for_each(rows, add);
  paragraph(table);
}

}  // namespace dlg
