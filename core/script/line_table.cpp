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

std::vector<NodeRef> Line::passage(const Flow& flow) const {
  std::vector<NodeRef> parts = words(flow);
  const std::optional<NodeRef> jump = node.child(Kind::jump);
  const auto is_past = [&](NodeRef part) { return jump && (part == *jump || part.range().begin >= jump->range().end); };
  while (!parts.empty() && (is_past(parts.back()) || is_spacing(parts.back()))) {
    parts.pop_back();
  }
  parts.erase(parts.begin(), std::ranges::find_if_not(parts, is_spacing));
  return parts;
}

Range range_of_passage(const std::vector<NodeRef>& passage) {
  const std::string_view last = passage.back().source();
  return {passage.front().range().begin + skip_bytes(passage.front().source(), 0, " \t"),
          passage.back().range().begin + static_cast<Offset>(last.find_last_not_of(" \t") + 1)};
}

std::vector<NodeRef> nodes_in_passage(const std::vector<NodeRef>& passage) {
  std::vector<NodeRef> nodes;
  for (const NodeRef part : passage) {
    nodes.push_back(part);
    nodes.insert(nodes.end(), part.descendants().begin(), part.descendants().end());
  }
  return nodes;
}

std::optional<NodeRef> id_tag_in(const std::vector<NodeRef>& passage) {
  const std::vector<NodeRef> nodes = nodes_in_passage(passage);
  const auto tag = std::ranges::find_if(nodes, [](NodeRef node) { return node.has(Flag::line_id); });
  return tag != nodes.end() ? std::optional(*tag) : std::nullopt;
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
