#include "core/odds/draw.hpp"

#include <cmath>

namespace dlg {

bool Draw::is_scaled() const { return can_draw() && std::abs(total - 100) > 0.5; }

std::optional<std::size_t> Draw::pick(double number) const {
  std::optional<std::size_t> last_possible;
  double running = 0;
  for (std::size_t i = 0; i < probabilities.size(); ++i) {
    if (probabilities[i] > 0) {
      last_possible = i;
      running += probabilities[i];
      if (running > number) {
        break;
      }
    }
  }
  return last_possible;
}

double auto_share_of(double written_total, double autos) {
  const double left = 100 - written_total;
  return autos > 0 && left > negligible_weight ? left / autos : 0;
}

Draw resolve_draw(std::span<const Stake> stakes) {
  Draw draw{.probabilities = std::vector<double>(stakes.size())};
  for (const auto& [weight, is_open] : stakes) {
    if (is_open && weight) {
      draw.written_total += *weight;
      draw.is_spoiled = draw.is_spoiled || *weight < 0 || !std::isfinite(*weight);
    }
    draw.autos += is_open && !weight ? 1 : 0;
  }
  draw.auto_share = auto_share_of(draw.written_total, static_cast<double>(draw.autos));
  draw.total = draw.auto_share > 0 ? 100 : draw.written_total;
  if (!draw.can_draw()) {
    return draw;
  }
  // Finite weights can still overflow when they are added up.
  const double scale = std::isfinite(draw.total) ? 1 : 0x1p-64;
  double total = 0;
  for (std::size_t i = 0; i < stakes.size(); ++i) {
    draw.probabilities[i] = stakes[i].is_open ? scale * stakes[i].weight.value_or(draw.auto_share) : 0;
    total += draw.probabilities[i];
  }
  for (double& probability : draw.probabilities) {
    probability /= total;
  }
  return draw;
}

}  // namespace dlg
