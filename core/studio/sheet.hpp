#pragma once

// A script's lines, as a sheet for those who record or translate them.

#include <functional>
#include <string>
#include <string_view>

#include "core/analysis/figures.hpp"

namespace dlg {

struct SheetRow {
  // From 1.
  std::uint32_t line = 0;
  std::string scene;
  // Empty where nobody is named and there is no default speaker.
  std::string speaker;
  std::string text;
  // As they are written on the line.
  std::string tags;
  // All that guards the line, outermost first, such as "Rich AND NOT Wet".
  std::string condition;
  // That a run plays it at least once.
  double chance = 0;
};

// In document order. The figures must have their details.
void for_each_row(const Figures& figures, ScriptId script, const std::function<void(const SheetRow&)>& take);

// Lines of CSV, without their endings.
constexpr std::string_view csv_header = "file,line,scene,speaker,text,tags,condition,chance";
std::string csv_row(std::string_view file, const SheetRow& row);

// A cell that a spreadsheet will not take for a formula.
std::string csv_cell(std::string_view text);

}  // namespace dlg
