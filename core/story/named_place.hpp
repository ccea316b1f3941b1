#pragma once

// The place that a writer asks about.

#include "core/story/story.hpp"

namespace dlg {

// Both throw WhatIfMistake. The line counts from 0.
StepRef step_on_line(const Story& story, ScriptId script, std::uint32_t line);
// `within` is `#anchor`, `:LINE`, or nothing for the script's top.
StepRef step_named(const Story& story, ScriptId script, std::string_view within);

}  // namespace dlg
