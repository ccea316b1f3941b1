#include "core/analysis/routes/walker.hpp"

#include "core/analysis/net/net.hpp"
#include "core/analysis/solver/budget.hpp"

namespace dlg {
namespace {

constexpr std::uint64_t most_faces = 1'000'000;

}  // namespace

std::vector<std::uint32_t> distances_to(const Graph& sources, std::vector<OpId> ops, std::span<const OpId> shunned) {
  std::vector<std::uint32_t> distances(sources.size(), nowhere);
  std::ranges::for_each(ops, [&](OpId op) { distances[op] = 0; });
  for (std::size_t next = 0; next < ops.size(); ++next) {
    for (const OpId source : sources[ops[next]]) {
      if (distances[source] == nowhere && std::ranges::count(shunned, source) == 0) {
        distances[source] = distances[ops[next]] + 1;
        ops.push_back(source);
      }
    }
  }
  return distances;
}

ForkReading Walker::reading_for(std::optional<KeyId> true_key) const {
  return read_fork(*program_, now_, [&](KeyId key) { return key == true_key; });
}

std::vector<Turn> Walker::turns() const {
  const Op& op = program_->ops[now_.op];
  const double number = Generator(generator_).fraction();
  std::vector<Turn> turns(op.kind == Op::Kind::mark ? 1 : 0);
  if (op.kind == Op::Kind::change) {
    const VariableChange& roll = program_->change_of(now_.op);
    if (outcome_count(roll) > most_faces) {
      throw OverBudget();
    }
    const std::uint64_t natural = drawn_outcome(*program_->game, roll, now_.state, number);
    for (std::uint64_t index = 0; index < outcome_count(roll); ++index) {
      if (const auto [value, chance] = outcome(*program_->game, roll, now_.state, index); chance > 0) {
        turns.push_back({value, index, std::nullopt, index == natural});
      }
    }
  }
  if (!op.is_fork()) {
    return turns;
  }
  // An arm has its best chance when no undescribed condition but its own is true.
  const ForkReading none_true = reading_for(std::nullopt);
  const Draw plain_draw = resolve_draw(none_true.stakes);
  for (std::uint32_t arm = 0; arm < op.part; ++arm) {
    std::optional<KeyId> key = program_->arms[op.index + arm].condition;
    key = key && !program_->keys[*key].test ? key : std::nullopt;
    const ForkReading own = key ? reading_for(key) : ForkReading{};
    const ForkReading& reading = key ? own : none_true;
    if (reading.stakes[arm].is_open &&
        (op.kind != Op::Kind::draw || can_win(reading, key ? resolve_draw(own.stakes) : plain_draw, arm))) {
      turns.push_back(
          {arm, arm, key, op.kind == Op::Kind::draw && none_true.guessed.empty() && plain_draw.pick(number) == arm});
    }
  }
  if (!plain_draw.can_draw()) {
    turns.push_back({without_winner(plain_draw)});
  }
  return turns;
}

void Walker::use_number(std::uint64_t outcome, bool is_fixed) {
  if (is_fixed) {
    trace_.luck.push_back({numbers_, outcome});
  }
  ++numbers_;
  generator_.next();
}

void Walker::take(const Turn& turn, bool is_fixed) {
  const Op& op = program_->ops[now_.op];
  for (const KeyId key : op.is_fork() ? reading_for(turn.true_key).guessed : std::vector<KeyId>()) {
    use_number(key == turn.true_key ? 0 : 1, true);
  }
  if (op.kind == Op::Kind::change || (op.kind == Op::Kind::draw && turn.decision >= 0)) {
    use_number(turn.outcome, is_fixed || !turn.is_natural);
  } else if (op.kind == Op::Kind::menu && turn.decision >= 0) {
    trace_.choices.push_back(turn.decision);
  }
  passed_.push_back(now_.op);
  advance(*program_, now_, turn.decision);
}

}  // namespace dlg
