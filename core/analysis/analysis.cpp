#include "core/analysis/analysis.hpp"

#include "core/analysis/solver/exact.hpp"
#include "core/analysis/solver/simulation.hpp"

namespace dlg {

Analysis::Analysis(const Program& program, const SolverLimits& limits, std::stop_token stop)
    : program_(program), limits_(limits), stop_(std::move(stop)), budget_(0, stop_) {}

Analysis::~Analysis() = default;

// Whether the work fitted a budget of its own.
template <typename Work>
bool Analysis::attempt(const Work& work) {
  try {
    budget_.renew(limits_.work);
    work();
    return true;
  } catch (const OverBudget&) {
    return false;
  }
}

const Odds& Analysis::scenes_and_endings() {
  const auto solve_exactly = [this] {
    exact_ = std::make_unique<ExactSolver>(program_, limits_, budget_);
    odds_ = exact_->scenes_and_endings();
  };
  if (!odds_ && !attempt(solve_exactly)) {
    exact_.reset();
    odds_ = simulate(program_, limits_.runs, stop_);
  }
  return *odds_;
}

const Odds& Analysis::with_extremes() {
  scenes_and_endings();
  if (!std::exchange(odds_->has_sought_extremes, true) && exact_) {
    attempt([this] { odds_->scenes = exact_->with_extremes(odds_->scenes); });
  }
  return *odds_;
}

const Odds& Analysis::with_details() {
  if (!scenes_and_endings().details && !attempt([this] { odds_->details = exact_->details(); })) {
    odds_->details = simulate(program_, limits_.runs, stop_).details;
  }
  return *odds_;
}

PossibleOps possible_ops(const Program& program, const SolverLimits& limits, const std::stop_token& stop) {
  try {
    Budget budget(limits.work, stop);
    return StateSpace(program, limits, budget).met_ops();
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

}  // namespace dlg
