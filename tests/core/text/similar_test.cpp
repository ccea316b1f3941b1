#include "core/text/similar.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace dlg {
namespace {

std::string meant(std::string_view word, const std::vector<std::string_view>& candidates) {
  return std::string(nearest(word, candidates).value_or("(nothing)"));
}

TEST_CASE("one slip is one character added, dropped, changed or swapped") {
  for (const std::string_view slip : {"Miraa", "ira", "Mora", "Mria", "Miar", "mira", "Mir🎲"}) {
    CHECK(one_slip_apart("Mira", slip));
    CHECK(one_slip_apart(slip, "Mira"));
  }
  for (const std::string_view other : {"Mira", "Mi", "Mari", "iMar", ""}) {
    CHECK_FALSE(one_slip_apart("Mira", other));
  }
  CHECK(one_slip_apart("美咲", "咲美"));
}

TEST_CASE("the nearest word has the fewest slips, in any letter case") {
  CHECK(meant("harbuor", {"arbor", "harbor", "harbour", "harbours"}) == "harbor");
  CHECK(meant("the-old-mil", {"the-odd-mill", "the-old-mill"}) == "the-old-mill");
  CHECK(meant("ГАВАНЬ", {"гаван", "гавань"}) == "гавань");
  CHECK(meant("ID", {"id"}) == "id");
}

TEST_CASE("no word is nearest when none is close") {
  CHECK(meant("colour", {"name", "id"}) == "(nothing)");
  CHECK(meant("a", {"b"}) == "(nothing)");
  CHECK(meant("", {"a"}) == "(nothing)");
  CHECK(meant("name", {}) == "(nothing)");
}

TEST_CASE("long words are compared without a table of all pairs") {
  const std::string word(200'000, 'a');
  const std::string far = "bb" + word.substr(4) + "bb";
  const std::string close = word + "b";
  CHECK(meant(word, {far, close}) == close);
}

}  // namespace
}  // namespace dlg
