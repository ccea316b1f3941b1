#pragma once

#include <memory>
#include <stop_token>

#include "core/analysis/odds.hpp"
#include "core/analysis/solver/budget.hpp"

namespace dlg {

class ExactSolver;

// Answers questions about one program, exactly where its limits allow, and keeps what it has learnt for the next. The
// answers only grow. It belongs to one thread, and throws Stopped once it is asked to stop.
class Analysis {
 public:
  // The program must outlive it.
  explicit Analysis(const Program& program, const SolverLimits& limits = {}, std::stop_token stop = {});
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;
  ~Analysis();

  const Odds& scenes_and_endings();
  const Odds& with_extremes();
  const Odds& with_details();

 private:
  template <typename Work>
  bool attempt(const Work& work);

  const Program& program_;
  SolverLimits limits_;
  std::stop_token stop_;
  Budget budget_;
  // Null in an estimate.
  std::unique_ptr<ExactSolver> exact_;
  std::optional<Odds> odds_;
};

// By mark or fork: whether any run comes to it. Nothing if that is past the limits.
using PossibleOps = std::optional<std::vector<bool>>;

// Throws Stopped.
PossibleOps possible_ops(const Program& program, const SolverLimits& limits, const std::stop_token& stop);

}  // namespace dlg
