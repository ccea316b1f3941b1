#pragma once

// The odds of one random choice. Diagnostics, hovers and everything else that speaks of odds come here.

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace dlg {

// An option as the game finds it at the moment of the draw.
struct Stake {
  // Nothing for an auto weight.
  std::optional<double> weight;
  // False when its condition is.
  bool is_open = true;
};

struct Draw {
  // One for each option. All are 0 when nothing can be drawn.
  std::vector<double> probabilities;
  // The open options' weights, and then with the autos' shares.
  double written_total = 0;
  double total = 0;
  std::size_t autos = 0;
  double auto_share = 0;
  // A weight is negative or not finite.
  bool is_spoiled = false;

  bool can_draw() const { return !is_spoiled && total > 0; }
  // Whether the total is so far from 100 that the writer should hear of it.
  bool is_scaled() const;
  // The option that a number in [0, 1] picks.
  std::optional<std::size_t> pick(double number) const;
};

// What rounding can leave of a total that is meant to be 0.
constexpr double negligible_weight = 1e-9;

double auto_share_of(double written_total, double autos);
Draw resolve_draw(std::span<const Stake> stakes);

}  // namespace dlg
