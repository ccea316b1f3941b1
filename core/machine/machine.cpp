#include "core/machine/machine.hpp"

#include <array>
#include <map>

#include "core/text/numbers.hpp"

namespace dlg {
namespace {

OpId pass_gate(const Program& program, Situation& now) {
  const Call& call = program.call_of(now.op);
  if (!call.would_run(*program.game, now.state)) {
    return program.after_call(now.op);
  }
  now.state[call.spent] = call.repeat == Repeat::always ? 0 : 1;
  return program.ops[now.op].next;
}

OpId perform(const Program& program, Situation& now, Value decision) {
  const Op& op = program.ops[now.op];
  if (op.kind == Op::Kind::gate) {
    return pass_gate(program, now);
  }
  if (op.kind == Op::Kind::change) {
    const VariableChange& change = program.change_of(now.op);
    const Value value =
        change.source == Source::fixed ? evaluate(*program.game, change.operands[0], now.state) : decision;
    apply_change(*program.game, change, value, now.state);
  } else if (op.is_fork() && decision != no_arm) {
    return decision == spoiled_draw ? Program::halt : program.arms_of(now.op)[decision].target;
  }
  return op.next;
}

bool needs_no_decision(const Program& program, OpId op) {
  const Op::Kind kind = program.ops[op].kind;
  return kind == Op::Kind::gate || (kind == Op::Kind::change && !program.is_roll(op));
}

}  // namespace

void advance(const Program& program, Situation& now, Value decision) {
  do {
    now.op = perform(program, now, decision);
  } while (needs_no_decision(program, now.op));
}

ForkReading read_fork(const Program& program, const Situation& now, const std::function<bool(KeyId)>& guess) {
  const std::span<const Arm> arms = program.arms_of(now.op);
  ForkReading reading{std::vector(arms.size(), Stake{.is_open = false})};
  std::map<KeyId, bool> guesses;
  const auto is_true = [&](KeyId key) {
    if (const std::optional<bool> known = program.truth(key, now.state)) {
      return *known;
    }
    const auto [entry, is_new] = guesses.try_emplace(key);
    if (is_new) {
      entry->second = guess(key);
      reading.guessed.push_back(key);
    }
    return entry->second;
  };
  auto stake = reading.stakes.begin();
  for (const Arm& arm : arms) {
    *stake = {arm.weight_key ? program.weight(*arm.weight_key, now.state) : arm.weight,
              !arm.condition || is_true(*arm.condition)};
    if (stake->is_open && program.ops[now.op].kind == Op::Kind::branch) {
      break;
    }
    if (stake->is_open && arm.weight_key && !stake->weight) {
      reading.unweighted.push_back(*arm.weight_key);
    }
    reading.has_game_weight = reading.has_game_weight || (stake->is_open && arm.weight_key && stake->weight);
    ++stake;
  }
  return reading;
}

Draw pick_in_menu(std::span<const Arm> arms, const std::vector<Stake>& stakes) {
  std::vector<Stake> liked = stakes;
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    liked[arm].weight = arms[arm].share;
  }
  Draw draw = resolve_draw(liked);
  return draw.can_draw() ? draw : resolve_draw(stakes);
}

std::string_view Surprise::name() const {
  constexpr std::array<std::string_view, 3> names{"zero-total", "negative-weight", "scaled-total"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string Surprise::message() const {
  switch (kind) {
    case Kind::zero_total:
      return "The open options of this draw can total 0. Then nothing is drawn, and play goes on below the list.";
    case Kind::negative_weight:
      return "A weight of this draw can be negative. The game then stops here, and the run never ends.";
    default:
      return "The weights of this draw can total " + format_number(total) + ", not 100. They are then scaled.";
  }
}

std::optional<Surprise> surprise_in(OpId fork, const ForkReading& reading, const Draw& draw) {
  if (!draw.can_draw()) {
    return Surprise{fork, draw.is_spoiled ? Surprise::Kind::negative_weight : Surprise::Kind::zero_total};
  }
  return reading.has_game_weight && draw.is_scaled()
             ? std::optional(Surprise{fork, Surprise::Kind::scaled_total, draw.total})
             : std::nullopt;
}

std::optional<Draw> own_odds(const Program& program, OpId draw) {
  std::vector<Stake> stakes;
  for (const Arm& arm : program.arms_of(draw)) {
    stakes.push_back({arm.weight_key ? program.weight(*arm.weight_key, program.start.state) : arm.weight});
    const std::optional<Expression>& weight = arm.weight_key ? program.keys[*arm.weight_key].weight : std::nullopt;
    if ((arm.weight_key && !stakes.back().weight) || (weight && can_change(*program.game, *weight))) {
      return std::nullopt;
    }
  }
  return resolve_draw(stakes);
}

}  // namespace dlg
