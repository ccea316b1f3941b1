#include "core/odds/fork.hpp"

#include <array>
#include <map>

#include "core/catalog/diagnostic.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/numbers.hpp"

namespace dlg {

ForkReading read_fork(const Story& story, const Step& step, const State& state,
                      const std::function<bool(KeyId)>& guess) {
  ForkReading reading{std::vector(step.arm_count, Stake{.is_open = false})};
  std::map<KeyId, bool> guesses;
  const auto is_true = [&](KeyId key) {
    if (const std::optional<bool> known = story.truth(key, state)) {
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
  for (const Arm& arm : story.flow.arms_of(step)) {
    *stake = {arm.weight_key ? story.weight(*arm.weight_key, state) : arm.weight,
              !arm.condition || is_true(*arm.condition)};
    if (stake->is_open && step.kind == StepKind::branch) {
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

std::string_view Surprise::name() const {
  constexpr std::array<std::string_view, 4> names{"zero-total", "negative-weight", "scaled-total", "other-script"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string Surprise::message(const Flow& flow) const {
  switch (kind) {
    case Kind::zero_total:
      return "The open options of this draw can total 0. Then nothing is drawn, and play goes on below the list.";
    case Kind::negative_weight:
      return "A weight of this draw can be negative. Then nothing is drawn, and play goes on below the list.";
    case Kind::scaled_total:
      return "The weights of this draw can total " + format_number(total) + ", not 100. They are then scaled.";
    default:
      return "The jump to “" + excerpt(flow.steps[step].node.value()) +
             (flow.is_joined() ? "” finds no such script or scene in this game, so it is passed over."
                               : "” leaves this script, so it is passed over, as the compiler does.");
  }
}

std::optional<Surprise> surprise_in_draw(StepId step, const ForkReading& reading, const Draw& draw) {
  if (!draw.can_draw()) {
    return Surprise{step, draw.is_spoiled ? Surprise::Kind::negative_weight : Surprise::Kind::zero_total};
  }
  return reading.has_game_weight && draw.is_scaled()
             ? std::optional(Surprise{step, Surprise::Kind::scaled_total, draw.total})
             : std::nullopt;
}

std::optional<Surprise> surprise_in_detour(const Flow& flow, StepId step) {
  const bool leaves =
      flow.steps[step].kind == StepKind::detour && !split_target(flow.steps[step].node.value()).file.empty();
  return leaves ? std::optional(Surprise{step, Surprise::Kind::other_script}) : std::nullopt;
}

std::optional<Draw> own_odds(const Story& story, const Step& draw) {
  std::vector<Stake> stakes;
  for (const Arm& arm : story.flow.arms_of(draw)) {
    stakes.push_back({arm.weight_key ? story.weight(*arm.weight_key, story.start_state) : arm.weight});
    const std::optional<Slot> variable =
        arm.weight_key ? story.meanings[*arm.weight_key].weight_variable : std::nullopt;
    if ((arm.weight_key && !stakes.back().weight) || (variable && is_ever_changed(story.game(), *variable))) {
      return std::nullopt;
    }
  }
  return resolve_draw(stakes);
}

}  // namespace dlg
