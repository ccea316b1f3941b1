#include "core/text/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string_view>

namespace dlg {

std::string format_number(double number, int decimals) {
  std::array<char, 64> digits{};
  constexpr double largest_in_full = 1e15;
  const bool in_full = std::abs(number) < largest_in_full;
  const auto format = in_full ? std::chars_format::fixed : std::chars_format::general;
  std::string text(digits.data(),
                   std::to_chars(digits.data(), digits.data() + digits.size(), number, format, decimals).ptr);
  if (in_full && decimals > 0) {
    text.erase(text.find_last_not_of('0') + 1);
  }
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text;
}

std::string format_count(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t at = text.size(); at > 3; at -= 3) {
    text.insert(at - 3, ",");
  }
  return text;
}

std::string format_percent(double probability) {
  constexpr int most_decimals = 7;
  if (probability <= 0 || probability >= 1) {
    return probability <= 0 ? "0%" : "100%";
  }
  const double margin = 100 * std::min(probability, 1 - probability);
  for (int decimals = 1; decimals <= most_decimals; ++decimals) {
    if (margin * std::pow(10, decimals) >= 1 - 1e-6) {
      // Under one percent, a lone digit would be a tenth out.
      return format_number(100 * probability, margin < 1 ? decimals + 1 : decimals) + "%";
    }
  }
  return probability < 0.5 ? "<0.0000001%" : ">99.9999999%";
}

std::string format_ratio(double probability) {
  constexpr double smallest = 1e-12;
  constexpr int largest_denominator = 50;
  constexpr double tolerance = 1e-9;
  if (probability < smallest || probability > 1 - tolerance) {
    return "";
  }
  for (int whole = 2; whole <= largest_denominator; ++whole) {
    const double part = probability * whole;
    if (part > 0.5 && std::abs(part - std::round(part)) < tolerance) {
      return std::to_string(std::lround(part)) + " in " + std::to_string(whole);
    }
  }
  if (probability > 0.1) {
    return "";
  }
  const double whole = 1 / probability;
  const bool is_exact = std::abs(whole - std::round(whole)) < tolerance * whole;
  return (is_exact ? "1 in " : "about 1 in ") + format_count(std::llround(whole));
}

std::string format_bar(double fraction, int width) {
  constexpr std::array<std::string_view, 8> partial{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long eighths = std::max(fraction > 0 ? 1L : 0L, std::lround(std::clamp(fraction, 0.0, 1.0) * width * 8));
  std::string bar;
  for (long cell = 0; cell < eighths / 8; ++cell) {
    bar += "█";
  }
  return bar += partial.at(eighths % 8);
}

}  // namespace dlg
