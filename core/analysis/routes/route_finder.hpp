#pragma once

// Finds runs that come to places. It needs no chances, and so reaches further than the odds do.

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/large_story.hpp"
#include "core/analysis/routes/walker.hpp"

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
  struct Wandering {
    Walker walker;
    std::vector<OpId> passed;
  };

  using IsThere = std::function<bool(const Situation&)>;

  std::vector<std::uint32_t> distances_to(std::vector<OpId> ops) const;
  Verdict search(OpId op, const std::optional<Expression>& failing, std::optional<Wandering>& found);
  std::optional<Wandering> follow_diagrams(const std::vector<std::uint32_t>& distances, const IsThere& is_there);
  // Goes on at random, with a liking for what is near and for what is new, until it is there or the run is over.
  void wander(Wandering& run, const std::vector<std::uint32_t>* distances, std::vector<bool> is_new,
              const IsThere& is_there);

  const Program& program_;
  LargeStory& story_;
  Budget& budget_;
  Graph sources_;
  Generator generator_{Trace::seed};
};

}  // namespace dlg
