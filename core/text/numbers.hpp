#pragma once

// Numbers as writers read them, the same in every locale.

#include <cstdint>
#include <string>

namespace dlg {

// With at most that many decimals, and no zeros at their end.
std::string format_number(double number, int decimals = 6);
// "2,500"
std::string format_count(std::uint64_t count);
// "62.5%". It takes more decimals sooner than call the possible 0% or the uncertain 100%.
std::string format_percent(double probability);
// "5 in 8" or "about 1 in 270"; empty where no such phrase helps.
std::string format_ratio(double probability);
// A bar of up to `width` cells.
std::string format_bar(double fraction, int width = 10);

}  // namespace dlg
