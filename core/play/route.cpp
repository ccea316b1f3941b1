#include "core/play/route.hpp"

#include <algorithm>

#include "core/analysis/reasons.hpp"

namespace dlg {

std::unique_ptr<Player> play_trace(const World& world, const Entry& entry, const Trace& trace,
                                   const std::stop_token& stop) {
  Recording start{.seed = Trace::seed, .what_if = entry.what_if, .scope = entry.scope};
  for (const auto& [number, outcome] : trace.luck) {
    start.luck[number] = outcome;
  }
  auto player = std::make_unique<Player>(world, entry.path, start, stop);
  for (const std::uint32_t choice : trace.choices) {
    player->give({.option = choice + 1});
  }
  return player;
}

FoundRoute find_route(const Story& story, StepRef place, const std::stop_token& stop) {
  const OpId op = story.places.op_of(place);
  Reply reply = reply_to({.program = story.program, .queries = {{.op = op, .wants_reason = true}}}, stop);
  if (Route& route = reply.answers[0].route; route.verdict != Verdict::impossible) {
    return {route.verdict, std::move(route.trace),
            std::string(route.verdict == Verdict::unknown ? too_much_to_decide : "")};
  }
  const Doubts doubts(story);
  const Reasons reasons(story, doubts, reply);
  return {reasons.verdict_on(op), {}, reasons.reason_for(op)};
}

Tour find_tour(const Story& story, const std::stop_token& stop) {
  std::vector<StepRef> lines;
  Inquiry inquiry{story.program};
  for (ScriptId script = 0; script < story.places.scripts.size(); ++script) {
    for (const Line& line : story.places.scripts[script].model->lines.all()) {
      inquiry.marks_to_cover.push_back(story.places.op_of(lines.emplace_back(StepRef{script, line.step})));
    }
  }
  std::vector<OpId>& marks = inquiry.marks_to_cover;
  marks.erase(std::unique(marks.begin(), marks.end()), marks.end());
  Reply reply = reply_to(inquiry, stop);
  std::ranges::sort(reply.uncovered);
  const Doubts doubts(story);
  const Reasons reasons(story, doubts, reply);
  Tour tour{reply.runs};
  for (const StepRef line : lines) {
    const OpId op = story.places.op_of(line);
    if (reasons.verdict_on(op) == Verdict::impossible) {
      tour.impossible.push_back(line);
    } else if (reasons.verdict_on(op) == Verdict::unknown || std::ranges::binary_search(reply.uncovered, op)) {
      tour.unknown.push_back(line);
    }
  }
  return tour;
}

}  // namespace dlg
