#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace dlg {

// Narration is a line that names no speaker.
enum class LineKind : std::uint8_t { speech, narration, option };

constexpr std::array<std::string_view, 3> line_kind_names{"speech", "narration", "option"};
constexpr std::string_view name_of(LineKind kind) { return line_kind_names.at(static_cast<std::size_t>(kind)); }

}  // namespace dlg
