#pragma once

// Decides for each figure of a story that has too many states to list. Every figure starts as an estimate from a few
// runs. Diagrams are tried first, then enumeration of its slice, and only what is left is sampled in full.

#include <map>
#include <optional>
#include <vector>

#include "core/analysis/methods.hpp"
#include "core/analysis/solver/simulation.hpp"

namespace dlg {

enum class Effort : std::uint8_t { quick, full };

// All of it throws Stopped. The stages may come in any order after the first.
class LargeStory {
 public:
  // What it is given must outlive it.
  LargeStory(const Program& program, const SolverLimits& limits, Budget& budget);

  Odds odds() const;

  // Which operations runs can come to, and the scenes and endings that cost next to nothing.
  void find_what_is_met();
  void solve_easy_scenes();
  // Exact figures that are known already, if there are any.
  void take_scenes(const std::vector<SceneOdds>& scenes, Chance never_ends);

  void solve_scenes();
  void solve_extremes();
  void solve_details();
  void solve_means();
  std::vector<Chance> chances_of(std::span<const OpId> ops);

  // These take more pains than `find_what_is_met`, and need no stage before them. Nothing if it is too much.
  std::optional<double> prove(const Question& question, Effort effort = Effort::full);
  std::vector<bool> prove_what_is_met();
  bool has_methods() const { return methods_.has_value(); }
  const Methods& methods() const { return *methods_; }

 private:
  static constexpr std::uint32_t first_runs = 5'000;

  // A chance is that of passing any of some places. With none, it is that of never ending.
  using Places = std::vector<OpId>;

  Places places_for(std::vector<OpId> ops) const;
  std::vector<Places> scene_figures() const;
  std::vector<Places> unsolved(std::vector<Places> figures) const;
  std::optional<double> exact(const Places& places) const;
  Allowance allowance(Method method, std::uint64_t each, std::uint64_t in_all);
  std::optional<double> ask(const Question& question, Allowance& allowance);

  void find_met(const std::function<bool(OpId)>& may_be_met);
  void rule_out_unseen();
  void find_surprises(Allowance& allowance);
  void try_diagrams(const std::vector<Places>& figures, Allowance allowance);
  void try_sweeps(const std::vector<Places>& figures);
  void prove_certain(const std::vector<Places>& figures);
  // Runs the job on a solver of the slice, if that has few enough states.
  template <typename Job>
  void enumerate(std::vector<OpId> ops, std::span<const Play> plays, const Job& job);
  void solve_chances(const std::vector<Places>& figures);
  // Gives the operations of those that are left to be sampled.
  std::vector<OpId> finish(const std::vector<Places>& figures);
  void solve_arms(OpId fork, Allowance& allowance);
  void sample_in_full();
  void prune_diagrams();

  const Program& program_;
  const SolverLimits& limits_;
  Budget& budget_;
  std::vector<OpId> places_;
  std::vector<OpId> endings_;
  Simulation simulation_;
  Odds sample_;
  // Nothing if even the graph is too much.
  std::optional<Methods> methods_;
  bool has_pruned_ = false;
  bool has_full_sample_ = false;
  std::map<Effort, Allowance> proofs_;

  std::vector<bool> is_met_;
  std::set<Surprise> surprises_;
  std::map<Places, double> chances_;
  std::map<OpId, Extent> extremes_;
  std::map<OpId, std::vector<ArmOdds>> arms_;
  std::map<OpId, double> means_;
  std::vector<Slot> blamed_;
  bool has_scenes_ = false;
  bool has_extremes_ = false;
  bool has_details_ = false;
};

}  // namespace dlg
