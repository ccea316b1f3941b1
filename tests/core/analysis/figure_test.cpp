#include "core/analysis/figure.hpp"

#include <doctest/doctest.h>

using namespace dlg;

TEST_CASE("an exact figure has no interval, and is marked only if it is assumed") {
  CHECK_EQ(figure_of({1.0 / 3}, false).text(), "33.3%");
  CHECK_EQ(figure_of({1.0 / 3}, true).text(), "≈33.3%");
  CHECK_FALSE(figure_of({0}, false).may_happen());
  CHECK_EQ(figure_of({0}, false).number(), 0);
}

TEST_CASE("an estimate has Wilson's interval") {
  const Figure figure = figure_of({0.1, 100}, false);
  CHECK_EQ(figure.interval->least, doctest::Approx(0.055229));
  CHECK_EQ(figure.interval->most, doctest::Approx(0.174366));
  CHECK_EQ(figure.brief(), "about 10%");
  CHECK_EQ(figure.text(), "about 10% (5.5% to 17.4%)");
  CHECK_EQ(figure.number(), 0.1);
  CHECK_EQ(figure_of({0.1, 100}, true).brief(), "about ≈10%");
  CHECK_EQ(figure_of({0.0014, 100'000}, false).text(), "about 0.14% (0.12% to 0.17%)");
}

TEST_CASE("what an estimate never saw, or always saw, is neither 0 nor 1") {
  const Figure never = figure_of({0, 100'000}, false);
  CHECK_EQ(never.text(), "under 0.004%");
  CHECK_EQ(never.interval->least, 0);
  CHECK(never.may_happen());
  CHECK_GT(never.number(), 0);
  const Figure always = figure_of({1, 100'000}, false);
  CHECK_EQ(always.text(), "over 99.996%");
  CHECK_EQ(always.interval->most, 1);
  CHECK_LT(always.number(), 1);
  CHECK_EQ(figure_of({0, 30}, true).text(), "under ≈12%");
}
