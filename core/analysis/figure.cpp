#include "core/analysis/figure.hpp"

#include <algorithm>
#include <cmath>

#include "core/text/numbers.hpp"

namespace dlg {
namespace {

// Wilson's interval, which does not shrink to nothing at 0% and 100%.
Extent interval_of(double share, double trials) {
  constexpr double z = 1.959963984540054;
  const double scale = 1 + z * z / trials;
  const double middle = (share + z * z / (2 * trials)) / scale;
  const double half = z * std::sqrt(share * (1 - share) / trials + z * z / (4 * trials * trials)) / scale;
  return {share > 0 ? middle - half : 0, share < 1 ? middle + half : 1};
}

// Up to a whole percentage, or under one to a single digit.
double rounded_up(double probability) {
  const double unit = std::min(0.01, std::pow(10, std::floor(std::log10(probability))));
  return std::ceil(probability / unit) * unit;
}

bool is_at_an_end(const Figure& figure) { return figure.value <= 0 || figure.value >= 1; }

}  // namespace

std::string Figure::brief() const {
  const std::string mark = is_assumed ? "≈" : "";
  if (!interval || !is_at_an_end(*this)) {
    return (interval ? "about " : "") + mark + format_percent(value);
  }
  const double width = rounded_up(interval->most - interval->least);
  return value <= 0 ? "under " + mark + format_percent(width) : "over " + mark + format_percent(1 - width);
}

std::string Figure::text() const {
  return !interval || is_at_an_end(*this)
             ? brief()
             : brief() + " (" + format_percent(interval->least) + " to " + format_percent(interval->most) + ")";
}

double Figure::number() const {
  return interval && is_at_an_end(*this) ? (interval->least + interval->most) / 2 : value;
}

Figure figure_of(Chance chance, bool is_assumed) {
  return {chance.value, chance.trials > 0 ? std::optional(interval_of(chance.value, chance.trials)) : std::nullopt,
          is_assumed};
}

}  // namespace dlg
