// A script's lines, as rows for those who record or translate them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/analysis/figures.hpp"
#include "core/script/line_kind.hpp"

namespace dlg {

struct SheetRow {
  const Line* origin = nullptr;
  // From 1.
  std::uint32_t line = 0;
  std::string scene;
  // Empty where nobody is named and there is no default speaker.
  std::string speaker;
  std::string text;
  // As they are written on the line, less its id.
  std::string tags;
  // All that guards the line, outermost first, such as "Rich AND NOT Wet".
  std::string condition;
  // That a run plays it at least once.
  std::optional<double> chance;
  std::string id;
  LineKind kind = LineKind::speech;
  std::string source;
  // The line before it in its scene, with its speaker.
  std::string previous;
  std::string context;
};

// For a script's lines, by their steps. Empty where nothing was solved.
using Chances = std::function<double(StepId)>;

// The figures must have their details.
Chances chances_in(const Figures& figures, ScriptId script);

// In document order.
void for_each_row(const ScriptModel& script, const Chances& chances, const std::function<void(const SheetRow&)>& take);

}  // namespace dlg
