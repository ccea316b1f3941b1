#include "core/analysis/witnesses.hpp"

#include "core/analysis/loosening.hpp"
#include "core/analysis/methods.hpp"
#include "core/analysis/routes/climber.hpp"

namespace dlg {
namespace {

constexpr int most_tightenings = 3;

}  // namespace

Witnesses::Witnesses(const Program& program, const SolverLimits& limits, Budget& budget)
    : program_(program), limits_(limits), budget_(budget), work_left_(limits.work), is_passed_(program.ops.size()) {}

template <typename Job>
void Witnesses::attempt(std::uint64_t thousandths, const Job& job) {
  const std::uint64_t before = budget_.spent();
  budget_.attempt(std::min(work_left_, limits_.work / 1000 * thousandths), job);
  work_left_ -= std::min(work_left_, budget_.spent() - before);
}

bool Witnesses::climbs_to(OpId mark) {
  std::optional<Walker> found;
  attempt(30, [&] { climb_to(program_, {mark}, Climb::any_run, budget_, found); });
  for (const OpId op : found ? std::span(found->passed()) : std::span<const OpId>()) {
    is_passed_[op] = true;
  }
  return found.has_value();
}

bool Witnesses::is_ruled_out(OpId mark) {
  std::optional<double> chance;
  attempt(100, [&] {
    budget_.spend(200 * program_.ops.size());
    Loosening loosening(program_, mark);
    // Its first variables alone would let every once-only option repeat.
    loosening.tighten();
    for (int round = 1;; ++round) {
      const Program looser = loosening.loosened();
      Methods methods(looser, limits_, budget_);
      methods.prune_diagrams();
      chance = methods.by_diagrams({{mark}, any_play});
      if (chance == 0.0 || round == most_tightenings || !loosening.tighten()) {
        return;
      }
    }
  });
  return chance == 0.0;
}

std::optional<bool> Witnesses::is_met(OpId mark) {
  if (is_passed_[mark] || (work_left_ > 0 && climbs_to(mark))) {
    return true;
  }
  return is_ruled_out(mark) ? std::optional(false) : std::nullopt;
}

}  // namespace dlg
