#pragma once

#include <string>
#include <string_view>

namespace dlg {

// The anchor of a heading whose words these are.
std::string anchor_of(std::string_view words);

}  // namespace dlg
