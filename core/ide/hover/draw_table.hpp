#pragma once

// The table of a draw's options, with a column of odds for each case that is worth showing.

#include <string>
#include <vector>

#include "core/ide/hover/markup.hpp"
#include "core/odds/choice.hpp"

namespace dlg {

struct OddsColumn {
  std::string title;
  // One for each option that is shown.
  std::vector<std::string> cells;
  Markup::Align align = Markup::Align::right;
};

class DrawTable {
 public:
  // A long list is cut around the option in focus.
  DrawTable(const Choice& choice, std::size_t focus);

  std::size_t first() const { return first_; }
  std::size_t last() const { return last_; }

  void add_odds(std::string title, const std::vector<Stake>& stakes);
  void add_bars(const Draw& draw);
  void add(OddsColumn column) { columns_.push_back(std::move(column)); }
  void write(Markup& markup) const;

 private:
  const Choice& choice_;
  std::size_t focus_;
  std::size_t first_;
  std::size_t last_;
  std::vector<OddsColumn> columns_;
};

// A few words that tell an option from the others.
std::string option_title(NodeRef option);

}  // namespace dlg
