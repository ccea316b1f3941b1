#pragma once

// Every text that a player can read in a script. It needs no story and no solve.

#include <optional>
#include <string>
#include <vector>

#include "core/check/tables/speaker_table.hpp"
#include "core/script/flow.hpp"

namespace dlg {

struct Line {
  NodeRef node;
  StepId step = 0;
  // A place in the table's speakers.
  std::optional<std::uint32_t> speaker;
  // The option of a menu that shows it as its label.
  std::optional<StepId> option;

  // False for a label that is only a jump's. A line can be spoken and yet have no words.
  bool is_spoken() const { return !node.has(Flag::control); }
  // With their styling, queries and commands.
  std::vector<NodeRef> words(const Flow& flow) const;
  // Those that no jump comes before, less the spacing at each end: what is recorded, translated and given an id.
  std::vector<NodeRef> passage(const Flow& flow) const;
};

// Where a passage, which is not empty, is written, without the blanks at its ends.
Range range_of_passage(const std::vector<NodeRef>& passage);
// The nodes of a passage at every depth, in order.
std::vector<NodeRef> nodes_in_passage(const std::vector<NodeRef>& passage);
// The first tag that is an id.
std::optional<NodeRef> id_tag_in(const std::vector<NodeRef>& passage);

class LineTable {
 public:
  LineTable(const Flow& flow, const SpeakerTable& speakers);

  // In document order.
  const std::vector<Line>& all() const { return lines_; }
  // The lines from that step on.
  std::span<const Line> from(StepId step) const;
  std::optional<std::string> speaker_of(const Line& line) const {
    return line.speaker ? std::optional(speakers_[*line.speaker]) : std::nullopt;
  }

 private:
  std::vector<Line> lines_;
  std::vector<std::string> speakers_;
};

}  // namespace dlg
