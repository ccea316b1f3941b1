#pragma once

// Makes a run one decision at a time, and writes down what the player needs to make it again.

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "core/machine/machine.hpp"
#include "core/odds/generator.hpp"
#include "core/odds/graph.hpp"

namespace dlg {

struct Trace {
  static constexpr std::uint64_t seed = 1;

  // From 0, among all of a menu's options.
  std::vector<std::uint32_t> choices;
  // The draws that are fixed, with their outcomes, as a Recording has them.
  std::vector<std::array<std::uint64_t, 2>> luck;
};

// One way to leave a fork or a roll.
struct Turn {
  // As advance() takes it.
  Value decision = 0;
  std::uint64_t outcome = 0;
  // The one undescribed condition that is true.
  std::optional<KeyId> true_key;
  // Whether the seed would give it.
  bool is_natural = false;

  OpId way_from(const Program& program, OpId op) const {
    return program.ops[op].is_fork() && decision >= 0 ? program.arms_of(op)[decision].target : program.ops[op].next;
  }
};

// Where a run that goes at random is given up.
inline std::size_t most_random_steps(const Program& program) { return 2000 + 2 * program.ops.size(); }

// For each operation, the fewest routes to any of `ops` that keep clear of `shunned`, or `nowhere`.
std::vector<std::uint32_t> distances_to(const Graph& sources, std::vector<OpId> ops,
                                        std::span<const OpId> shunned = {});

// It takes its numbers in the order of play/runner.hpp.
class Walker {
 public:
  explicit Walker(const Program& program) : program_(&program), now_(program.start) {}

  const Situation& now() const { return now_; }
  const Trace& trace() const { return trace_; }
  // The operations that it has left.
  const std::vector<OpId>& passed() const { return passed_; }

  // None at an ending or a halt, and one at a mark.
  std::vector<Turn> turns() const;
  // A turn that is not natural is always fixed.
  void take(const Turn& turn, bool is_fixed);

 private:
  ForkReading reading_for(std::optional<KeyId> true_key) const;
  void use_number(std::uint64_t outcome, bool is_fixed);

  const Program* program_;
  Situation now_;
  Trace trace_;
  std::vector<OpId> passed_;
  Generator generator_{Trace::seed};
  std::uint64_t numbers_ = 0;
};

}  // namespace dlg
