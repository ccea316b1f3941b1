#include <doctest/doctest.h>

#include "core/text/lines.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

using namespace dlg;

TEST_CASE("positions count each line ending and each encoding's units") {
  const std::string_view text = "a\r\nb\r😭é!\n";
  CHECK(LineMap(text, Encoding::utf16).position(11) == Position{2, 3});
  CHECK(LineMap(text, Encoding::utf8).position(11) == Position{2, 6});
  CHECK(LineMap(text, Encoding::utf32).position(11) == Position{2, 2});
  const LineMap lines(text, Encoding::utf16);
  CHECK_EQ(lines.offset({0, 99}), 1);
  CHECK_EQ(lines.offset({2, 1}), 5);
  CHECK_EQ(lines.offset({99, 0}), text.size());
}

TEST_CASE("the possible never reads 0%, nor the uncertain 100%") {
  CHECK_EQ(format_percent(0.625), "62.5%");
  CHECK_EQ(format_percent(1.0 / 3), "33.3%");
  CHECK_EQ(format_percent(0.5), "50%");
  CHECK_EQ(format_percent(0.0004), "0.04%");
  CHECK_EQ(format_percent(0.9996), "99.96%");
  CHECK_EQ(format_percent(1e-30), "<0.0000001%");
  CHECK_EQ(format_ratio(0.625), "5 in 8");
  CHECK_EQ(format_ratio(0.0004), "1 in 2,500");
  CHECK_EQ(format_ratio(0.0037), "about 1 in 270");
  CHECK_EQ(format_ratio(0.37), "");
}

TEST_CASE("text is cut by its width on screen") {
  CHECK_EQ(shorten("short", 5), "short");
  CHECK_EQ(shorten("longer", 5), "long…");
  CHECK_EQ(shorten("行こう行こう", 6), "行こ…");
}
