#pragma once

// What one node of a net is worth in each state, given what its ways are worth.

#include <span>
#include <vector>

#include "core/analysis/diagrams/diagrams.hpp"
#include "core/analysis/net/net.hpp"

namespace dlg {

enum class Blend : std::uint8_t { mean, least, most };

// How the ways of a fork are blended: those that a player or something undescribed decides, and those left to chance.
struct Play {
  Blend choice = Blend::mean;
  Blend chance = Blend::mean;
  // Any open option may be chosen, whatever the player likes, and so may any of a draw with an undescribed weight.
  bool is_free = false;

  auto operator<=>(const Play&) const = default;
};

constexpr Play even_play{};
constexpr Play worst_play{Blend::least, Blend::mean, true};
constexpr Play best_play{Blend::most, Blend::mean, true};
constexpr Play any_play{Blend::most, Blend::most, true};

// The worth of a way that is never taken.
constexpr Diagram closed_way = std::numeric_limits<Diagram>::max();

// Outside a node's box, what these give means nothing.
class Steps {
 public:
  // What it is given must outlive it.
  Steps(const Net& net, Diagrams& store, Budget& budget);
  // For another net of the same program, with the same diagrams and order.
  Steps(const Net& net, const Steps& other);

  Diagram worth_at(NetNode node, std::span<const Diagram> ways, Play play);
  // That the condition of a fork's arm holds. An undescribed one does half the time.
  Diagram openness(NetNode fork, std::size_t arm);
  // Where the game's weights make a draw total other than 100: that total, times `total_scale`.
  Diagram scaled_total(NetNode draw);
  static constexpr double total_scale = 0x1p-200;

  // Where a gate's call would run, and where a test holds.
  Diagram would_run(NetNode gate);
  Diagram truth_of(const Expression& test, NetNode node);

  // Gives a number once the range of an expression is narrow enough to have one.
  using Reading = std::function<std::optional<double>(Interval)>;
  Diagram table_of(const Expression& expression, NetNode node, const Reading& read);

  // With their first values for the variables that nothing in that part of the net, or before it, changes.
  Diagram settled(Diagram diagram, std::uint32_t part);
  // Without what lies outside the node's range of that variable. By default, of the top one, which costs least.
  Diagram clipped(Diagram diagram, NetNode node, std::optional<Slot> slot = std::nullopt);
  double at_start(Diagram diagram) const;
  double value_in(Diagram diagram, const State& state) const;
  std::vector<Slot> slots_in(Diagram diagram);
  Level level_of(Slot slot) const { return levels_[slot]; }

  Diagrams& diagrams;
  // By way of the net: its condition, once that is known. They are roots of `diagrams`.
  std::vector<Diagram> conditions;

 private:
  struct Stakes {
    std::vector<Diagram> opens;
    std::vector<Diagram> weights;
    Diagram written_total = Diagrams::zero;
    Diagram auto_share = Diagrams::zero;
    Diagram is_spoiled = Diagrams::zero;
    Diagram has_game_weight = Diagrams::zero;
    Diagram has_unweighted = Diagrams::zero;
  };

  void order_variables();
  Diagram condition_of(NetNode node, std::size_t way, const std::function<Diagram()>& make);
  Diagram blend(Blend how, std::span<const Diagrams::Share> shares, Diagram otherwise);

  // Blends what `worth` makes of the arms' conditions, for each way that the undescribed ones can fall.
  Diagram over_guesses(NetNode fork, Blend how, const std::function<Diagram(const std::vector<Diagram>&)>& worth);
  Diagram branch_worth(NetNode node, std::span<const Diagram> ways, Play play);
  Stakes stakes_of(NetNode draw, const std::vector<Diagram>& opens);
  Diagram draw_worth(const Stakes& stakes, std::span<const Diagram> ways, Play play);

  Diagram change_worth(NetNode node, Diagram after, Play play);
  Diagram with_literal(NetNode node, Diagram after, Value value);
  Diagram with_operand(NetNode node, Diagram after, const Expression& operand);
  std::vector<Value> cuts_of(Diagram diagram, Slot slot);

  const Net& net_;
  const Game& game_;
  Budget& budget_;
  std::vector<Level> levels_;
  // By level: the variable, and the earliest part of the net that changes it.
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> first_parts_;
  // The levels before this one are for dice and the like.
  Level first_lasting_ = 0;
  std::vector<bool> has_condition_;
};

}  // namespace dlg
