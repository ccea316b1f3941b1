#include "core/odds/draw.hpp"

#include <doctest/doctest.h>

using namespace dlg;

namespace {

const Stake automatic{};

void check_odds(const std::vector<Stake>& stakes, const std::vector<double>& expected) {
  const Draw draw = resolve_draw(stakes);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    CHECK_EQ(draw.probabilities.at(i), doctest::Approx(expected[i]));
    CHECK_EQ(draw.probabilities[i] > 0, expected[i] > 0);
  }
}

}  // namespace

TEST_CASE("weights are scaled, and autos share what is left") {
  check_odds({{50}, {30}}, {0.625, 0.375});
  check_odds({{40}, {10}, automatic}, {0.4, 0.1, 0.5});
  check_odds({{40, false}, {10}, automatic, automatic}, {0, 0.1, 0.45, 0.45});
  check_odds({{150}, {50}, automatic}, {0.75, 0.25, 0});
  check_odds({{33.3}, {33.3}, {33.4}, automatic}, {0.333, 0.333, 0.334, 0});
  check_odds({{1.5e308}, {1.5e308}}, {0.5, 0.5});
}

TEST_CASE("a zero total or a negative weight draws nothing") {
  for (const std::vector<Stake>& stakes : {std::vector<Stake>{{0}, {0}}, {{-1}, automatic}, {{50, false}}}) {
    CHECK_FALSE(resolve_draw(stakes).can_draw());
    CHECK_FALSE(resolve_draw(stakes).pick(0.5));
  }
}

TEST_CASE("a number picks the first option whose running sum exceeds it") {
  const Draw draw = resolve_draw(std::vector<Stake>{{0}, {25}, {75}, {0}});
  CHECK(draw.pick(0) == 1);
  CHECK(draw.pick(0.25) == 2);
  CHECK(draw.pick(1) == 2);
}
