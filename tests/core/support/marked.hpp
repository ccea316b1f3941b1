#pragma once

// Tests are small scripts with ⟦ranges⟧ and a cursor ‸ marked in them.

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/check/script.hpp"

struct Marked {
  explicit Marked(std::string_view markup);

  std::string text;
  // In the order of their starts.
  std::vector<dlg::Range> ranges;
  dlg::Offset cursor = 0;
};

// The text with these ranges marked.
std::string mark(std::string_view text, const std::vector<dlg::Range>& ranges);

dlg::Config compiler_config(std::string toml);

// Asserts that the script's DLG codes are these, in order and at the marked ranges.
void check_codes(std::string_view markup, const std::vector<std::string>& codes, const dlg::Config& config = {});
// The message of the script's first diagnostic with that code.
std::string message_of(std::string_view text, std::string_view code);

std::string repeat(std::string_view fragment, std::size_t times);
