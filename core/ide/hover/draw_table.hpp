#pragma once

// The table of a draw's options, with a column of odds for each case that is worth showing.

#include <functional>
#include <string>
#include <vector>

#include "core/analysis/figure.hpp"
#include "core/ide/hover/markup.hpp"
#include "core/odds/choice.hpp"

namespace dlg {

class DrawTable {
 public:
  // A long list is cut around the option in focus.
  DrawTable(const Choice& choice, std::size_t focus);

  void add_odds(std::string title, const std::vector<Stake>& stakes);
  // Nothing for an empty list.
  void add_first_arrival(const std::vector<Figure>& odds);
  void add_bars(const Draw& draw);
  // `cell` is asked only about the options that are shown.
  void add(std::string title, const std::function<std::string(std::size_t option)>& cell,
           Markup::Align align = Markup::Align::right);
  void write(Markup& markup) const;

 private:
  struct OddsColumn {
    std::string title;
    Markup::Align align = Markup::Align::right;
    std::vector<std::string> cells;
  };

  const Choice& choice_;
  std::size_t focus_;
  std::size_t first_;
  std::size_t last_;
  std::vector<OddsColumn> columns_;
};

}  // namespace dlg
