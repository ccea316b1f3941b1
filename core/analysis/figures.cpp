#include "core/analysis/figures.hpp"

#include <algorithm>
#include <set>

#include "core/syntax/code_span.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

std::string message_on(const Gap& gap) {
  return (gap.command ? "The command " + name_of(gap) + " counts as doing nothing, because " + gap.reason +
                            ". Described variables are read after it"
                      : std::string("This paragraph is past a limit, so what it does is not known")) +
         ", and the figures that it could change carry ≈.";
}

}  // namespace

std::string name_of(const Gap& gap) {
  return gap.command ? excerpt(without_backticks(gap.command->source())) : "a paragraph that is past a limit";
}

Figures::Figures(std::shared_ptr<const StudiedStory> story, std::shared_ptr<const Odds> odds)
    : story_(std::move(story)),
      odds_(std::move(odds)),
      has_gaps_(std::ranges::any_of(story_->doubts.gaps,
                                    [this](std::size_t gap) { return may_meet(story_->places.gaps[gap]); })) {}

bool Figures::is_assumed(OpId op) const {
  const Footing footing = story_->doubts.footings[op];
  return (footing.follows_guess && !odds_->assumed.empty()) || (footing.follows_gap && has_gaps_);
}

template <typename Find>
Figure Figures::figure_at(OpId op, const Find& find) const {
  const Footing footing = story_->doubts.footings[op];
  return figure_of(footing.is_cut_off ? Chance{0} : footing.is_sure ? Chance{1} : find(), is_assumed(op));
}

Figure Figures::scene(SceneId id) const {
  return figure_at(story_->program.scenes[id].start, [&] { return odds_->scenes[id].reached; });
}

std::optional<Ending> Figures::ending(SceneId id) const {
  const std::optional<OpId> op = story_->program.scenes[id].ending;
  if (!op) {
    return std::nullopt;
  }
  Ending found{id, figure_at(*op, [&] { return odds_->scenes[id].ends; })};
  if (odds_->has_sought_extremes && !(story_->doubts.footings[*op].follows_gap && has_gaps_)) {
    found.extremes = id < odds_->scenes.size() ? odds_->scenes[id].extremes : Extent{};
  }
  return found;
}

Figure Figures::never_ends() const { return figure_of(odds_->never_ends, !odds_->assumed.empty() || has_gaps_); }

Figure Figures::passed(OpId mark_or_fork) const {
  return figure_at(mark_or_fork, [&] { return odds_->details->passed[mark_or_fork]; });
}

Figure Figures::route(std::size_t number) const {
  const std::vector<OpId>& marks = story_->program.routes[number].marks;
  // The surest of them speaks for all, and else the most doubtful.
  const OpId telling = std::ranges::max(marks, {}, [&](OpId mark) {
    const Footing footing = story_->doubts.footings[mark];
    return std::tuple(bool{footing.is_sure}, !footing.is_cut_off, is_assumed(mark));
  });
  return figure_at(telling, [&] { return odds_->details->routes[number]; });
}

std::optional<Figure> Figures::taken(StepRef arm) const { return arm_figure(arm, &ArmOdds::taken); }
std::optional<Figure> Figures::open(StepRef arm) const { return arm_figure(arm, &ArmOdds::open); }

std::optional<Figure> Figures::arm_figure(StepRef arm, std::optional<Chance> ArmOdds::* which) const {
  const OpId mark = story_->places.op_of(arm);
  const OpId fork = story_->places.op_of({arm.script, story_->places.step(arm).fork});
  const std::span<const Arm> arms = story_->program.arms_of(fork);
  const auto found = std::ranges::lower_bound(arms, mark, {}, &Arm::target);
  if (fork >= story_->onward.ops || found == arms.end() || found->target != mark) {
    return std::nullopt;
  }
  const std::optional<Chance>& chance = odds_->details->arms[&*found - story_->program.arms.data()].*which;
  return chance ? std::optional(figure_of(*chance, is_assumed(mark))) : std::nullopt;
}

std::optional<double> Figures::mean_visits(OpId mark) const {
  const std::vector<double>& means = odds_->details->mean_visits;
  return means.empty() ? std::nullopt : std::optional(mark < means.size() ? means[mark] : 0);
}

template <typename IsWanted>
std::vector<std::string> Figures::keys_at(OpId first, OpId last, const IsWanted& is_wanted) const {
  const Program& program = story_->program;
  std::set<std::string_view> names;
  for (OpId id = first; id < last; ++id) {
    for (const Arm& arm : program.ops[id].is_fork() && is_wanted(id) ? program.arms_of(id) : std::span<const Arm>()) {
      for (const std::optional<KeyId> key : {arm.condition, arm.weight_key}) {
        if (key && std::ranges::binary_search(odds_->assumed, *key)) {
          names.insert(story_->places.keys[*key]);
        }
      }
    }
  }
  return {names.begin(), names.end()};
}

template <typename IsWanted>
std::vector<std::string> Figures::with_gaps(std::vector<std::string> names, const IsWanted& is_wanted) const {
  std::set<std::string> seen;
  for (const std::size_t number : story_->doubts.gaps) {
    if (const Gap& gap = story_->places.gaps[number];
        may_meet(gap) && is_wanted(gap) && seen.insert(name_of(gap)).second) {
      names.push_back(name_of(gap));
    }
  }
  return names;
}

std::vector<std::string> Figures::assumptions() const {
  std::vector<std::string> names;
  for (const KeyId key : odds_->assumed) {
    names.emplace_back(story_->places.keys[key]);
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> Figures::assumptions_in(ScriptId script) const {
  const std::vector<OpId>& ops = story_->places.scripts[script].ops;
  return keys_at(ops.front(), ops.back(), [this](OpId fork) { return is_met(fork); });
}

std::vector<std::string> Figures::undescribed() const {
  return with_gaps(assumptions(), [](const Gap& /*gap*/) { return true; });
}

std::vector<std::string> Figures::undescribed_before(std::vector<OpId> marks) const {
  const Graph& routes = story_->doubts.routes;
  const std::vector<bool> leads_there = reachable_from(reversed(routes), std::move(marks));
  const auto is_before = [&](OpId fork) {
    return !story_->doubts.footings[fork].is_cut_off &&
           std::ranges::any_of(routes[fork], [&](OpId next) { return leads_there[next]; });
  };
  const std::vector<std::string> names = with_gaps(keys_at(0, static_cast<OpId>(routes.size()), is_before),
                                                   [&](const Gap& gap) { return leads_there[gap.mark]; });
  // A footing errs towards doubt, and a mark is never left without a reason.
  return names.empty() ? undescribed() : names;
}

std::vector<std::string> Figures::too_large_for() const {
  std::vector<std::string> names;
  for (const Slot slot : odds_->blamed) {
    const Variable& variable = story_->game().variables[slot];
    names.push_back(variable.name + (variable.role == Variable::Role::spent ? "()" : ""));
  }
  return names;
}

std::vector<OddsWarning> Figures::warnings() const {
  const SourceMap& places = story_->places;
  std::vector<OddsWarning> found;
  for (const Surprise& surprise : odds_->surprises) {
    found.push_back({surprise.name(), surprise.message(), places.step_of(surprise.draw)});
  }
  for (const StepRef jump : places.detours) {
    if (const auto message = is_met(places.op_of(jump)) ? story_->word_on_detour(jump) : std::nullopt) {
      found.push_back({"other-script", *message, jump});
    }
  }
  for (const std::size_t number : story_->doubts.gaps) {
    if (const Gap& gap = places.gaps[number]; may_meet(gap)) {
      found.push_back({"undescribed-command", message_on(gap), gap.step});
    }
  }
  for (const auto& [step, message] : story_->overwrites) {
    found.push_back({"overwritten", message, step});
  }
  std::ranges::stable_sort(found, {}, &OddsWarning::step);

  if (story_->config.standing == Standing::unreadable) {
    found.push_back({"unreadable-settings"});
    found.back().message.append(unreadable_settings);
    found.back().message.append(", so these are the odds of one script with nothing described.");
  }
  if (story_->is_stray(story_->at_hand)) {
    found.push_back({"unreached-script", "Nothing leads to " + places.scripts[story_->at_hand].name + " from " +
                                             places.scripts[0].name + ", so all its chances are 0."});
  }
  if (odds_->stopped_runs > 0 && !odds_->is_exact()) {
    found.push_back({"stopped-runs", "Of " + format_count(odds_->runs) + " simulated runs, " +
                                         format_count(odds_->stopped_runs) +
                                         " went on for too long and had to be stopped. They count as never ending, "
                                         "though they might have ended later."});
  }
  const auto lacks_extremes = [&](const SceneOdds& scene) {
    return story_->program.scenes[&scene - odds_->scenes.data()].ending && !scene.extremes;
  };
  if (odds_->has_sought_extremes && std::ranges::any_of(odds_->scenes, lacks_extremes)) {
    found.push_back({"no-extremes",
                     "For some endings, the worst and the best that a player could do would take too long to work out, "
                     "and are left out."});
  }
  return found;
}

}  // namespace dlg
