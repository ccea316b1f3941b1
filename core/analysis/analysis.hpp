#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "core/analysis/odds.hpp"
#include "core/analysis/solver/budget.hpp"

namespace dlg {

class ExactSolver;
class LargeStory;

// Answers questions about one program, exactly where its limits allow, and keeps what it has learnt for the next. The
// answers only grow sharper. It belongs to one thread, and throws Stopped once it is asked to stop.
class Analysis {
 public:
  // The program must outlive it.
  explicit Analysis(const Program& program, const SolverLimits& limits = {}, std::stop_token stop = {});
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;
  ~Analysis();

  // The scenes and endings at once, of which some may be rough.
  const Odds& first_look();
  const Odds& scenes_and_endings();
  const Odds& with_extremes();
  const Odds& with_details();
  const Odds& with_means();
  // Of passing each of some marks, without the work of the rest.
  std::vector<Chance> chances_of(std::span<const OpId> marks);

 private:
  // A story of few states is listed whole, which gives every figure from one solve. Any other goes figure by figure.
  template <typename Whole, typename Large>
  const Odds& answer(const Whole& whole, const Large& large);

  const Program& program_;
  SolverLimits limits_;
  SolverLimits few_states_;
  Budget budget_;
  std::unique_ptr<ExactSolver> whole_;
  std::unique_ptr<LargeStory> large_;
  Odds odds_;
};

// Those for a first try at listing every state, which takes next to no time.
SolverLimits for_few_states(SolverLimits limits, const Program& program);

}  // namespace dlg
