#pragma once

#include <vector>

#include "core/analysis/odds.hpp"

namespace dlg {

// Adds up what runs find when they first arrive at each fork.
class ArmTally {
 public:
  explicit ArmTally(const Program& program)
      : program_(program), arrived_(program.ops.size()), taken_(program.arms.size()), open_(taken_) {}

  void arrive(const Situation& now, double share);
  void take(OpId fork, Value decision, double share);

  // Where the shares were sampled, each was one run.
  std::vector<ArmOdds> report(bool is_sampled) const;

 private:
  const Program& program_;
  std::vector<double> arrived_;
  std::vector<double> taken_;
  std::vector<double> open_;
};

}  // namespace dlg
