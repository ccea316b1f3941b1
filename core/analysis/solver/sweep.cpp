#include "core/analysis/solver/sweep.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <set>

#include "core/analysis/solver/chain.hpp"
#include "core/analysis/solver/moves.hpp"
#include "core/analysis/solver/packed_state.hpp"
#include "core/machine/machine.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_slots_in_region = 22;
constexpr std::size_t most_regions_in_row = 2;
constexpr int bits_worth_waiting = 16;
// A large table is mostly out of the cache, so its entries are fetched some at a time.
constexpr std::size_t sent_together = 24;

class Sweeper {
 public:
  Sweeper(const Net& net, const Slice& slice, const SolverLimits& limits, Budget& budget)
      : net_(net), limits_(limits), budget_(budget), packing_(net, slice), kept_(slice.kept()) {
    Graph graph;
    for (const NetNode node : kept_) {
      Stop& stop = stops_.emplace_back();
      const std::vector<NetNode> ways = slice.ways_of(node);
      for (const NetNode to : ways) {
        stop.ways.push_back(to == nowhere ? nowhere : place_of(to));
        if (stop.ways.back() < kept_.size()) {
          graph.add(stop.ways.back());
        }
      }
      graph.end_row();
      if (!ways.empty()) {
        for_each_input(net, node, ways, [&](Slot slot) { stop.read(slot, packing_); });
        stop.written = net.written_at(node);
      }
      if (stop.written && net.op_at(node).kind == Op::Kind::change &&
          net.program.change_of(net.ops[node]).assignment != Assignment::set) {
        stop.read(*stop.written, packing_);
      }
    }
    parts_ = components_of(graph);
    find_live_bits(graph);
    find_regions(reversed(graph), slice);
    if (const Place first = place_of(slice.onward(Net::start)); first < kept_.size()) {
      Packed state = 0;
      for (Slot slot = 0; slot < now_.state.size(); ++slot) {
        state = packing_.with(state, slot, now_.state[slot]);
      }
      stops_[first].waiting[state & stops_[first].live] = 1;
    }
  }

  Swept run() && {
    for (std::size_t part = parts_.members.size(); part-- > 0;) {
      for (const Place place : parts_.members[part]) {
        const PackedTable table = std::exchange(stops_[place].waiting, {});
        refuse_hopeless(net_.ops[kept_[place]], table.size());
        for (const PackedTable::Entry& entry : table.entries()) {
          if (entry.number != 0) {
            pass_on(place, entry.state(), entry.number);
          }
        }
        deliver();
        swept_.arrivals[kept_[place]] = stops_[place].arrived;
        waiting_ -= std::min(waiting_, table.size());
      }
    }
    return std::move(swept_);
  }

 private:
  // A kept node's number, or one more than the last for a way out of the slice.
  using Place = std::uint32_t;

  struct Move {
    Packed state = 0;
    Place to = 0;
    double chance = 0;
  };

  // Parts that are crossed in one move, which is worked out once for each way that a run finds their variables.
  struct Region {
    std::set<Slot> slots;
    Packed touched = 0;
    // How many regions in a row lead to it alone. States need not wait at one of those.
    std::size_t depth = 0;
  };

  struct Stop {
    void read(Slot slot, const Packing& packing) {
      if ((packing.mask_of(slot) & ~reads) != 0) {
        inputs.push_back(slot);
        reads |= packing.mask_of(slot);
      }
    }

    std::vector<Place> ways;
    std::vector<Slot> inputs;
    std::optional<Slot> written;
    Packed reads = 0;
    // What may yet be read.
    Packed live = 0;
    int live_bits = 0;
    std::size_t region = 0;
    PackedTable waiting;
    double arrived = 0;
    // For a way into its region: one more than a row of `moves`.
    PackedTable known;
    Rows<Move> moves;
  };

  Place place_of(NetNode node) const {
    const auto found = std::ranges::lower_bound(kept_, node, std::greater());
    return (found != kept_.end() && *found == node ? found : kept_.end()) - kept_.begin();
  }

  void find_live_bits(const Graph& graph) {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      budget_.spend(10 * graph.item_count());
      for (Place place = 0; place < kept_.size(); ++place) {
        Stop& stop = stops_[place];
        Packed live = 0;
        for (const Place to : graph[place]) {
          live |= stops_[to].live;
        }
        live = (stop.written ? live & ~packing_.mask_of(*stop.written) : live) | stop.reads;
        stop.live_bits =
            std::popcount(static_cast<std::uint64_t>(live)) + std::popcount(static_cast<std::uint64_t>(live >> 64));
        has_changed = std::exchange(stop.live, live) != live || has_changed;
      }
    }
  }

  void find_regions(const Graph& sources, const Slice& slice) {
    for (std::size_t part = parts_.members.size(); part-- > 0;) {
      std::set<std::size_t> before;
      Region own;
      bool stands_apart = false;
      for (const Place place : parts_.members[part]) {
        const Stop& stop = stops_[place];
        own.slots.insert(stop.inputs.begin(), stop.inputs.end());
        own.slots.insert(stop.written.value_or(nowhere));
        own.touched |= stop.reads | (stop.written ? packing_.mask_of(*stop.written) : 0);
        stands_apart = stands_apart || slice.is_asked(kept_[place]);
        for (const Place source : sources[place]) {
          if (parts_.of_vertex[source] != part) {
            before.insert(stops_[source].region);
            // Each option of a menu has variables of its own.
            stands_apart = stands_apart || net_.op_at(kept_[source]).kind == Op::Kind::menu;
          }
        }
      }
      std::size_t number = regions_.size();
      if (before.size() == 1) {
        Region both = regions_[*before.begin()];
        own.depth = both.depth < most_regions_in_row ? both.depth + 1 : 0;
        both.slots.insert(own.slots.begin(), own.slots.end());
        both.touched |= own.touched;
        if (!stands_apart && both.slots.size() <= most_slots_in_region) {
          number = *before.begin();
          own = std::move(both);
        }
      }
      regions_.resize(std::max(regions_.size(), number + 1));
      regions_[number] = std::move(own);
      std::ranges::for_each(parts_.members[part], [&](Place place) { stops_[place].region = number; });
    }
  }

  // States that multiply from one copy of a loop to the next, with copies still to come, are not worth following.
  void refuse_hopeless(OpId op, std::uint64_t states) {
    auto& [before, seen] = growth_[op];
    const std::size_t to_come = net_.copies[op].size() - std::min(net_.copies[op].size(), ++seen + 1);
    if (before > 0 &&
        states / before * states * std::min<std::uint64_t>(to_come, 3) > 2 * std::uint64_t{limits_.waiting_states}) {
      throw OverBudget();
    }
    before = states;
  }

  void pass_on(Place place, Packed state, double chance) {
    Stop& stop = stops_[place];
    const Packed touched = regions_[stop.region].touched;
    stop.arrived += chance;
    ++swept_.states;
    double& row = stop.known[state & touched];
    if (row == 0) {
      add_ways_out(place, state & touched, stop.moves);
      row = static_cast<double>(stop.moves.size());
    }
    const std::span<const Move> ways_out = stop.moves[static_cast<std::size_t>(row) - 1];
    budget_.spend(20 + 20 * ways_out.size());
    for (const Move& move : ways_out) {
      Stop& next = stops_[move.to];
      const Packed after = ((state & ~touched) | move.state) & next.live;
      // Where many states become one, it is worth waiting for the others.
      if (regions_[next.region].depth > 0 && next.live_bits + bits_worth_waiting > stop.live_bits) {
        pass_on(move.to, after, chance * move.chance);
        continue;
      }
      next.waiting.expect(after);
      sent_.push_back({after, move.to, std::max(chance * move.chance, DBL_MIN)});
    }
    if (sent_.size() >= sent_together) {
      deliver();
    }
  }

  void deliver() {
    for (const Move& move : sent_) {
      double& sum = stops_[move.to].waiting[move.state];
      if (sum == 0 && ++waiting_ > limits_.waiting_states) {
        throw OverBudget();
      }
      sum += move.chance;
    }
    sent_.clear();
  }

  // From the place and state until a run has left its region.
  void add_ways_out(Place first, Packed state, Rows<Move>& moves) {
    std::vector<Move> found{{state, first}};
    std::map<Place, PackedTable> numbers;
    numbers[first][state] = 1;
    Rows<Transition> rows;
    const auto is_inside = [&](Place place) {
      return place < kept_.size() && stops_[place].region == stops_[first].region;
    };
    for (std::size_t next = 0; next < found.size(); ++next) {
      for (const Move& move :
           is_inside(found[next].to) ? moves_from(found[next].to, found[next].state) : std::span<const Move>()) {
        const Packed live = move.to < kept_.size() ? move.state & stops_[move.to].live : 0;
        double& number = numbers[move.to][live];
        if (number == 0) {
          found.push_back({live, move.to});
          number = static_cast<double>(found.size());
        }
        rows.add({static_cast<std::uint32_t>(number) - 1, move.chance});
      }
      rows.end_row();
      if (found.size() > limits_.states || move_count_ + rows.item_count() > limits_.transitions) {
        throw OverBudget();
      }
    }
    Chain chain(std::move(rows), budget_);
    std::vector<double> starts(found.size());
    starts[0] = 1;
    chain.run(std::move(starts));
    for (std::uint32_t i = 0; i < found.size(); ++i) {
      if (found[i].to < kept_.size() && !is_inside(found[i].to)) {
        ++move_count_;
        moves.add({found[i].state, found[i].to, chain.visits(i)});
      }
    }
    moves.end_row();
  }

  std::span<const Move> moves_from(Place place, Packed state) {
    const Stop& stop = stops_[place];
    const Program& program = net_.program;
    const Op& op = net_.op_at(kept_[place]);
    budget_.spend(150 + 50 * stop.ways.size());
    now_.op = net_.ops[kept_[place]];
    for (const Slot slot : stop.inputs) {
      packing_.unpack(state, slot, now_.state);
    }
    next_.clear();
    if (stop.ways.empty()) {
      return next_;
    }
    if (op.is_fork()) {
      add_fork_moves(stop, state);
    } else if (op.kind == Op::Kind::gate) {
      const bool runs = program.call_of(now_.op).would_run(*program.game, now_.state);
      next_.push_back(
          {runs && stop.written ? packing_.with(state, *stop.written, 1) : state, stop.ways[runs ? 0 : 1], 1});
    } else if (op.kind == Op::Kind::change) {
      const VariableChange& change = program.change_of(now_.op);
      budget_.spend(100 * std::min<std::uint64_t>(outcome_count(change), 1 << 30));
      for (std::uint64_t index = 0; index < outcome_count(change); ++index) {
        if (const auto [value, chance] = outcome(*program.game, change, now_.state, index); chance > 0) {
          const Value after = changed(*program.game, change, now_.state[change.variable], value);
          next_.push_back({packing_.with(state, change.variable, after), stop.ways[0], chance});
        }
      }
    } else {
      next_.push_back({state, stop.ways[0], 1});
    }
    return next_;
  }

  void add_fork_moves(const Stop& stop, Packed state) {
    const Program& program = net_.program;
    const std::span<const Arm> arms = program.arms_of(now_.op);
    if (program.ops[now_.op].kind == Op::Kind::menu && !has_guess(program, now_.op)) {
      std::vector<Stake> stakes(arms.size());
      for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        stakes[arm].is_open =
            stop.ways[arm] != nowhere && (!arms[arm].condition || *program.truth(*arms[arm].condition, now_.state));
      }
      const Draw pick = pick_in_menu(arms, stakes);
      for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        next_.insert(next_.end(), pick.probabilities[arm] > 0 ? 1 : 0,
                     {state, stop.ways[arm], pick.probabilities[arm]});
      }
      next_.resize(std::max<std::size_t>(next_.size(), 1), {state, stop.ways[arms.size()], 1});
      return;
    }
    const Moves moves = moves_at(program, now_, budget_);
    for (std::size_t move = 0; move < moves.weights.size(); ++move) {
      for (const auto [decision, chance] : moves.weights[move] > 0 ? moves.arms[move] : std::span<const Outcome>()) {
        next_.push_back({state, stop.ways[way_of(decision, arms.size())], chance * moves.weights[move]});
      }
    }
  }

  const Net& net_;
  const SolverLimits& limits_;
  Budget& budget_;
  Packing packing_;
  const std::vector<NetNode>& kept_;
  std::vector<Stop> stops_;
  Components parts_;
  std::vector<Region> regions_;
  std::size_t move_count_ = 0;
  // By operation: the states at its latest copy, and how many copies have been passed.
  std::map<OpId, std::pair<std::uint64_t, std::size_t>> growth_;
  Situation now_ = net_.program.start;
  std::vector<Move> next_;
  std::vector<Move> sent_;
  std::size_t waiting_ = 0;
  Swept swept_;
};

}  // namespace

Swept sweep(const Net& net, const Slice& slice, const SolverLimits& limits, Budget& budget) {
  return Sweeper(net, slice, limits, budget).run();
}

}  // namespace dlg
