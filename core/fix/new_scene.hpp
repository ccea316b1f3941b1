#pragma once

#include <optional>
#include <string_view>

#include "core/syntax/snapshot.hpp"

namespace dlg {

constexpr std::string_view end_jump = "=> [End](#END)";

// Adds a scene at the end of a script. If play could run off the old end, a jump to END keeps it out of the new scene.
// The body has no final line ending. Nothing if the script ends inside a code block or a comment.
std::optional<TextEdit> append_scene(const Snapshot& snapshot, std::string_view title, std::string_view body = {});

// Whether play can pass the end of these blocks without jumping. Nothing if they end inside a code block or a comment.
std::optional<bool> runs_off_end(std::string_view blocks, const Config& config);

}  // namespace dlg
