#include <algorithm>

#include "tests/core/support/marked.hpp"

TEST_CASE("each limit says so, and the rest of the script is still checked") {
  const std::string rest = "\n\n⟦`x`⟧\n";
  check_codes(repeat(">", 100) + "⟦>>a⟧" + rest, {"limit-nesting", "DLG1102"});
  check_codes(repeat("a|", 64) + "a⟦|a⟧" + rest, {"limit-pipes", "DLG1102"});
  check_codes("⟦" + repeat("`y` word ", 4000) + "end⟧" + rest, {"limit-paragraph", "DLG1102"});
  check_codes("⟦`y`" + repeat("[", 513) + "⟧" + rest, {"limit-marks", "DLG1102"});
  check_codes("a\n-|-\n-|-|-\n-|-\n-|-|-\n⟦-|-⟧" + rest, {"limit-table", "DLG1102"});
  check_codes("⟦[r]: " + repeat("u", 1024) + "⟧" + rest, {"limit-definition", "DLG1102"});
}

TEST_CASE("what writers really bring is under every limit") {
  check_codes(repeat("> ", 20) + "a\n", {});
  check_codes("⟦" + repeat("-", 300) + "⟧\n", {"DLG1114"});
  check_codes("⟦" + repeat("|a", 30) + "|\n" + repeat("|-", 30) + "|" + repeat("\nx", 500) + "⟧\n", {"DLG1114"});
}

TEST_CASE("past the limit on diagnostics, errors come first and the rest are counted") {
  const dlg::Script script(repeat("=>\n\n", 10) + repeat("`x`\n\n=> [a](#nope)\n\n", 3));
  const auto diagnostics = script.diagnostics(8);
  REQUIRE_EQ(diagnostics.size(), 8);
  CHECK_EQ(std::ranges::count(diagnostics, dlg::Severity::error, &dlg::Diagnostic::severity), 6);
  CHECK_EQ(diagnostics.front().range.begin, 0);
  CHECK(diagnostics.back().message().starts_with("9 more"));
  CHECK_EQ(script.diagnostics(16).back().code(), "DLG2009");
}
