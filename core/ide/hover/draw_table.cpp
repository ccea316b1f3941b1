#include "core/ide/hover/draw_table.hpp"

#include <algorithm>

#include "core/config/cast.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_rows = 11;
constexpr std::size_t title_width = 32;
constexpr std::size_t key_width = 20;

std::string weight_cell(const OptionHead& head) {
  std::string cell = head.kind() == WeightKind::automatic ? "auto" : shorten(head.weight->value(), key_width);
  return head.guard ? cell + " if " + shorten(head.guard->value(), key_width) : cell;
}

// A few words that tell an option from the others.
std::string option_title(NodeRef option) {
  const std::optional<NodeRef> line = first_line(option);
  if (!line) {
    return option.child(Kind::list) ? "(another choice)" : option.child(Kind::quote) ? "(an if block)" : "(nothing)";
  }
  const std::string words = plain_text(speech_of(*line));
  if (const std::optional<NodeRef> jump = line->child(Kind::jump); jump && words.empty()) {
    const std::string label = plain_text(jump->child(Kind::link)->children());
    return "=> " + (label.empty() ? std::string(jump->value()) : label);
  }
  if (const std::optional<NodeRef> command = line->child(Kind::command); command && words.empty()) {
    return std::string(command->value()) + (command->has(Flag::unnamed) ? "" : "()");
  }
  const std::optional<NodeRef> prefix = line->child(Kind::prefix);
  return prefix && names_speaker(*prefix) ? identity_in(*prefix).display() + ": " + words : words;
}

}  // namespace

DrawTable::DrawTable(const Choice& choice, std::size_t focus)
    : choice_(choice),
      focus_(focus),
      first_(std::min(focus - std::min(focus, most_rows / 2),
                      choice.options.size() - std::min(choice.options.size(), most_rows))),
      last_(std::min(first_ + most_rows, choice.options.size())) {}

void DrawTable::add_odds(std::string title, const std::vector<Stake>& stakes) {
  const Draw draw = resolve_draw(stakes);
  add(std::move(title),
      [&](std::size_t option) { return stakes[option].is_open ? format_percent(draw.probabilities[option]) : "–"; });
}

void DrawTable::add_first_arrival(const std::vector<Figure>& odds) {
  if (!odds.empty()) {
    add("First arrival", [&](std::size_t option) { return odds[option].brief(); });
  }
}

void DrawTable::add_bars(const Draw& draw) {
  add("", [&](std::size_t option) { return format_bar(draw.probabilities[option]); }, Markup::Align::left);
}

void DrawTable::add(std::string title, const std::function<std::string(std::size_t)>& cell, Markup::Align align) {
  OddsColumn& column = columns_.emplace_back(OddsColumn{std::move(title), align});
  for (std::size_t i = first_; i < last_; ++i) {
    column.cells.push_back(cell(i));
  }
}

void DrawTable::write(Markup& markup) const {
  std::vector<Markup::Column> columns{{""}, {"Option"}, {"Weight", Markup::Align::right}};
  for (const OddsColumn& column : columns_) {
    columns.push_back({markup.words(column.title), column.align});
  }
  std::vector<Markup::Row> rows;
  const auto add_gap = [&](std::size_t count) {
    if (count > 0) {
      rows.emplace_back(columns.size())[1] = "… " + format_count(count) + " more";
    }
  };
  add_gap(first_);
  for (std::size_t i = first_; i < last_; ++i) {
    const OptionHead& head = choice_.options[i];
    rows.push_back({i == focus_ ? "▶" : "", markup.words(shorten(option_title(head.option), title_width)),
                    markup.words(weight_cell(head))});
    for (const OddsColumn& column : columns_) {
      rows.back().push_back(markup.words(column.cells[i - first_]));
    }
  }
  add_gap(choice_.options.size() - last_);
  markup.table(columns, rows);
}

}  // namespace dlg
