#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace dlg {

// Whether two speakers' names differ by letter case or by one slip of the hand, and not in a way that writers use to
// tell characters apart, as in Guard1 and Guard2.
bool is_slip_for(std::string_view name, std::string_view other);

// Hashes of the name, whole and with one character left out. Names for which is_slip_for holds share one.
std::vector<std::uint64_t> slip_keys(std::string_view name);

}  // namespace dlg
