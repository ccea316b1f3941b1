#pragma once

#include <cstddef>
#include <string>

#include "core/fix/fix.hpp"

namespace dlg {

struct FixedText {
  std::string text;
  std::size_t fixes = 0;
};

// Applies the fixes that have one possible meaning, and those that they uncover, until none is left.
FixedText apply_certain_fixes(const World& world, const std::string& path, std::string text, const Config& config);

}  // namespace dlg
