#pragma once

// Why no run comes to a place, in a writer's words.

#include <string>

#include "core/analysis/doubts.hpp"
#include "core/analysis/inquiry.hpp"

namespace dlg {

class Reasons {
 public:
  // All must outlive it. The reply says what is met.
  Reasons(const Story& story, const Doubts& doubts, const Reply& reply);

  // `possible` here means only that nothing else is proved.
  Verdict verdict_on(OpId op) const;
  // The nearest on the way there. Null where no route leads there at all.
  const Obstacle* obstacle_before(OpId op) const { return nearest_[op]; }
  // Whole sentences, for a place that is impossible or unknown.
  std::string reason_for(OpId op) const;

 private:
  std::string cause_of(const Obstacle& obstacle) const;
  std::string values_of(const Obstacle& obstacle) const;

  const Story& story_;
  const Doubts& doubts_;
  const Reply& reply_;
  std::vector<const Obstacle*> nearest_;
};

// A sentence that names an undescribed command on the way to the operation, if there is one.
std::optional<std::string> gap_before(const Story& story, const Doubts& doubts, OpId op);

constexpr std::string_view too_much_to_decide = "The story has too many states to find out.";

}  // namespace dlg
