#include "core/script/line_table.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/syntax/reading.hpp"

namespace dlg {

std::vector<NodeRef> Line::words(const Flow& flow) const {
  if (option) {
    return label_of(flow.steps[*option].node);
  }
  const NodeRange speech = speech_of(node);
  return {speech.begin(), speech.end()};
}

LineTable::LineTable(const Flow& flow, const SpeakerTable& speakers) {
  std::unordered_map<std::string, std::uint32_t> numbers;
  StepId option = 0;
  std::optional<NodeRef> label;
  for (StepId id = 0; id < flow.steps.size(); ++id) {
    const Step& step = flow.steps[id];
    if (step.kind == StepKind::arm && flow.steps[step.fork].kind == StepKind::menu) {
      option = id;
      label = first_line(step.node);
    }
    if (step.kind != StepKind::line || (step.node.has(Flag::control) && step.node != label)) {
      continue;
    }
    Line& line = lines_.emplace_back(Line{step.node, id});
    line.option = step.node == label ? std::optional(option) : std::nullopt;
    if (const std::optional<Identity> speaker = speakers.speaker_of_line(step.node)) {
      const auto [entry, is_new] = numbers.try_emplace(speaker->display(), speakers_.size());
      if (is_new) {
        speakers_.push_back(entry->first);
      }
      line.speaker = entry->second;
    }
  }
}

std::span<const Line> LineTable::from(StepId step) const {
  return {std::ranges::lower_bound(lines_, step, {}, &Line::step), lines_.end()};
}

}  // namespace dlg
