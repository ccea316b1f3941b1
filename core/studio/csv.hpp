// CSV as spreadsheets read it, and as they save it again.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dlg {

// A cell that a spreadsheet will not take for a formula.
std::string csv_cell(std::string_view text);

// Without the mark that csv_cell() puts before a formula.
std::string_view unguarded(std::string_view cell);
// Whether that text, written as a cell, may have come back as this one: `007` as `7`, or `true` as `TRUE`.
bool cell_holds(std::string_view cell, std::string_view text);

// Takes off the first row. It has no cells if a quote is never closed.
std::vector<std::string> take_csv_row(std::string_view& csv, char separator);

}  // namespace dlg
