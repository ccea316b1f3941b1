#pragma once

// Makes a run one decision at a time, and writes down what the player needs to make it again.

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "core/machine/machine.hpp"
#include "core/odds/generator.hpp"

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
};

// It takes its numbers in the order of play/runner.hpp.
class Walker {
 public:
  explicit Walker(const Program& program) : program_(&program), now_(program.start) {}

  const Situation& now() const { return now_; }
  const Trace& trace() const { return trace_; }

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
  Generator generator_{Trace::seed};
  std::uint64_t numbers_ = 0;
};

}  // namespace dlg
