#pragma once

// Finds runs that come to places. It needs no chances, and so reaches further than the odds do.

#include <optional>
#include <set>
#include <vector>

#include "core/analysis/large_story.hpp"
#include "core/analysis/routes/climber.hpp"

namespace dlg {

enum class Verdict : std::uint8_t { possible, impossible, unknown };

struct Route {
  Verdict verdict = Verdict::unknown;
  Trace trace;
};

// All of it throws Stopped.
class RouteFinder {
 public:
  // What it is given must outlive it.
  RouteFinder(const Program& program, LargeStory& story, Budget& budget);

  // A short run to a mark or an ending, at which the test fails if there is one.
  Route route_to(OpId op, const std::optional<Expression>& failing = std::nullopt);

  // A few whole runs that between them pass all the marks that can be passed. It takes those off the list.
  std::vector<Trace> cover(std::vector<OpId>& marks);

 private:
  Verdict search(const Goal& goal, std::optional<Walker>& found);
  std::optional<Walker> follow_diagrams(const Goal& goal);
  // Goes on at random to the end, with a liking for what is near and for what is new. Gives the new that it passed.
  std::set<OpId> wander(Walker& run, const std::vector<std::uint32_t>* distances, std::vector<bool> is_new);

  const Program& program_;
  LargeStory& story_;
  Budget& budget_;
  Graph sources_;
  // It shrinks when one fails, so that many hard places cost little more than one.
  std::uint64_t work_of_climb_ = 3'000'000'000;
  Generator generator_{Trace::seed};
};

}  // namespace dlg
