#include <doctest/doctest.h>

#include <algorithm>

#include "core/ide/completion/settings_offers.hpp"
#include "tests/core/support/marked.hpp"

namespace dlg::completion {
namespace {

std::string accepted(const std::string& markup, const std::string& label) {
  Marked marked(markup);
  const auto [range, offer] = complete_settings(marked.text, marked.cursor, compiler_settings_name);
  const auto item = std::ranges::find(offer.items, label, &Item::label);
  return item == offer.items.end() ? "not offered" : marked.text.replace(range.begin, range.size(), item->text);
}

TEST_CASE("dialogue.toml completes its tables and keys") {
  CHECK_EQ(accepted("sp‸", "speakers"), "[[speakers]]");
  CHECK_EQ(accepted("[[‸]]", "speakers"), "[[speakers]]");
  CHECK_EQ(accepted("‸", "mode"), "mode = ");
  CHECK_EQ(accepted("[[speakers]]\nna‸", "name"), "[[speakers]]\nname = ");
  CHECK_EQ(accepted("[markdown.unmodeled]\n‸", "table"), "[markdown.unmodeled]\ntable = ");
  CHECK_EQ(accepted("‸", "variables"), "not offered");
  CHECK_EQ(accepted("[[speakers]]\nname = \"‸\"", "name"), "not offered");
}

TEST_CASE("dialogue.toml completes the values that it takes") {
  CHECK_EQ(accepted("mode = ‸", "best-effort"), "mode = \"best-effort\"");
  CHECK_EQ(accepted("[markdown.unmodeled]\ntable = 'k‸'", "keep"), "[markdown.unmodeled]\ntable = 'keep'");
  CHECK_EQ(accepted("[diagnostics]\ndisable = [\"DLG1116\", ‸]", "DLG2016"),
           "[diagnostics]\ndisable = [\"DLG1116\", \"DLG2016\"]");
  CHECK_EQ(accepted("[diagnostics]\ndisable = [‸]", "DLG2009"), "not offered");
  CHECK_EQ(accepted("[diagnostics]\ndisable = [‸]", "unreachable"), "not offered");
}

}  // namespace
}  // namespace dlg::completion
