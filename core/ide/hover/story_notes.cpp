#include "core/ide/hover/story_notes.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/project/paths.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_named = 6;

std::string listed(const std::vector<std::string>& names, const Markup& markup) {
  const auto as_code = [&](const std::string& name) { return markup.code(brief(name)); };
  return list_in_words(names, as_code, " and ", most_named);
}

void note_what_if(const WhatIf& what_if, Markup& markup) {
  std::vector<std::string> parts;
  if (!what_if.from.empty()) {
    parts.push_back("from #" + what_if.from);
  }
  for (const auto& [key, value] : what_if.settings) {
    parts.push_back(std::string(key).append(" = ").append(value));
  }
  if (!parts.empty()) {
    markup.paragraph("A what-if is on: " + listed(parts, markup) + ".");
  }
}

// Which undescribed keys a hover blames. Finding those that come before its place walks the whole flow.
enum class Blame { keys_before, all_keys };

// Words the figures of one hover, and then explains those that are in doubt.
class Figures {
 public:
  explicit Figures(const SolvedStory& solved, Blame blame = Blame::keys_before) : solved_(solved), blame_(blame) {}

  std::string of_step(double probability, StepId step) {
    return solved_.figure(probability, noted(solved_.odds->footing(step), step));
  }
  std::string of_script(double probability) {
    is_of_script_ = true;
    return solved_.figure(probability, solved_.odds->footing());
  }
  std::string of_fork(double probability, StepId fork) {
    return solved_.detail(probability, noted(solved_.odds->footing(fork), fork));
  }
  std::string of_arm(double probability, const IndexedStory::ArmPlace& place) {
    return solved_.detail(probability, noted(solved_.footing(place), solved_.flow().arms[place.arm].target));
  }

  void explain(Markup& markup) const {
    if (const std::vector<std::string> keys = assumptions(); !keys.empty()) {
      markup.paragraph("≈ because " + markup.code(editor_settings_name) + " does not describe " + listed(keys, markup) +
                       ". Such a condition is taken as true half the time, and such a weight as an auto.");
    }
    if (!solved_.odds->exact && (is_in_doubt_ || is_of_script_)) {
      markup.paragraph("There are too many states to solve exactly, so this is an estimate from " +
                       count_of(solved_.odds->runs, "run") + ".");
    }
    note_what_if(solved_.index->what_if, markup);
  }

 private:
  Footing noted(Footing footing, StepId step) {
    is_in_doubt_ = is_in_doubt_ || footing != Footing::certain;
    if (footing == Footing::assumed) {
      assumed_steps_.push_back(step);
    }
    return footing;
  }

  std::vector<std::string> assumptions() const {
    if (is_of_script_) {
      return solved_.odds->assumptions;
    }
    if (assumed_steps_.empty()) {
      return {};
    }
    if (blame_ == Blame::all_keys) {
      return solved_.odds->assumptions;
    }
    // A footing errs towards doubt, and a mark is never left without a reason.
    const std::vector<std::string> keys = solved_.assumptions_before(assumed_steps_);
    return keys.empty() ? solved_.odds->assumptions : keys;
  }

  const SolvedStory& solved_;
  Blame blame_;
  std::vector<StepId> assumed_steps_;
  bool is_in_doubt_ = false;
  bool is_of_script_ = false;
};

template <typename IsHere>
void note_surprises(const SolvedStory& solved, const IsHere& is_here, Markup& markup) {
  std::set<std::string> said;
  for (const Surprise& surprise : solved.odds->surprises) {
    if (said.size() < most_named && is_here(surprise.step)) {
      if (const auto [message, is_new] = said.insert(surprise.message(solved.flow())); is_new) {
        markup.paragraph("⚠ " + markup.words(*message));
      }
    }
  }
}

void describe_ending(const std::string& figure, const EndingOdds& ending, Markup& markup) {
  std::string text = markup.bold(figure) + " of runs end here";
  if (ending.min && ending.max && format_percent(*ending.min) != format_percent(*ending.max)) {
    text += ", if the player picks evenly at each menu. At worst it is " + format_percent(*ending.min) +
            ", and at best " + format_percent(*ending.max);
  } else if (ending.min) {
    text += ", whatever the player picks";
  }
  markup.paragraph(text + ".");
}

bool is_later_branch(const Flow& flow, const IndexedStory::ArmPlace& place) {
  const Step& step = flow.steps[place.fork];
  return step.kind == StepKind::branch && place.arm > step.first_arm;
}

std::string in_scope(const Flow& flow) { return flow.is_joined() ? "In the whole story, " : "In this script, "; }

std::optional<std::string> script_that_leads_here(const Viewpoint& from) {
  for (const auto& [path, script] : *from.project.indexed) {
    for (const Digest::Link& link : script.digest->links) {
      if (path != from.path && link.anchor != end_anchor && resolve_path(path, link.file) == from.path) {
        return relative_path(from.path, path);
      }
    }
  }
  return std::nullopt;
}

// So that nobody takes the odds of one script for those of its story.
void note_where_runs_start(const Viewpoint& from, const SolvedStory& solved, Markup& markup) {
  const std::optional<StoryStart>& start = from.snapshot().config.editor->start;
  if (solved.index->script > 0) {
    markup.paragraph("Runs start in " + markup.code(brief(solved.flow().scripts[0].name)) + ".");
  } else if (start && !solved.flow().is_joined()) {
    markup.paragraph("No jumps lead here from " + markup.code(brief(start->file)) +
                     ", so these are the odds of this script alone.");
  } else if (const std::optional<std::string> source = start ? std::nullopt : script_that_leads_here(from)) {
    markup.paragraph("These odds leave out the runs that come from " + markup.code(brief(*source)) +
                     ". To count them, name the story's first script as " + markup.code("start") + " under " +
                     markup.code("[story]") + " in " + markup.code(editor_settings_name) + ".");
  }
}

}  // namespace

void describe_scene_odds(const Viewpoint& from, const StoryView& story, NodeRef heading, Markup& markup) {
  const std::optional<SceneId> scene = story.solved ? story.solved->index->scene_at(heading) : std::nullopt;
  if (!scene) {
    return;
  }
  const SolvedStory& solved = *story.solved;
  const Scene& steps = solved.flow().scenes[*scene];
  Figures figures(solved);
  markup.paragraph("This scene is reached in " +
                   markup.bold(figures.of_step(solved.odds->scenes[*scene], steps.start)) + " of runs.");
  if (const EndingOdds* ending = solved.ending_in(*scene)) {
    describe_ending(figures.of_step(ending->probability, *steps.ending), *ending, markup);
  }
  if (solved.odds->never_ends > 0) {
    markup.paragraph(in_scope(solved.flow()) + figures.of_script(solved.odds->never_ends) + " of runs never end.");
  }
  note_surprises(solved, [&](StepId step) { return solved.flow().steps[step].scene == *scene; }, markup);
  note_where_runs_start(from, solved, markup);
  figures.explain(markup);
}

void describe_condition_odds(const StoryView& story, NodeRef guard, Markup& markup) {
  const auto place = story.details() != nullptr ? story.solved->index->arm_at(guard) : std::nullopt;
  if (!place) {
    return;
  }
  const SolvedStory& solved = *story.solved;
  const Story& played = solved.index->story;
  const ArmOdds& arm = story.details()->arms[place->arm];
  const std::optional<KeyId> condition = solved.flow().arms[place->arm].condition;
  const std::string key = markup.code(brief(guard.value()));
  Figures figures(solved);
  if (!arm.open) {
    markup.paragraph(story.details()->exact ? "No run asks " + key + " on first coming here, or none comes."
                                            : "None of the runs that were tried asked " + key + " here.");
  } else if (condition && !played.truth(*condition, played.start_state)) {
    markup.paragraph(markup.bold(solved.detail(*arm.open, Footing::assumed)) + " chance that " + key +
                     " is true. That is a guess, since " + markup.code(editor_settings_name) +
                     " does not describe it.");
  } else {
    std::string text =
        markup.bold(figures.of_arm(*arm.open, *place)) + " chance that " + key + " is true when a run first asks here.";
    if (arm.taken && is_later_branch(solved.flow(), *place)) {
      text += " Only runs that took no branch above ask. Of all that come to the block, " +
              markup.bold(figures.of_arm(*arm.taken, *place)) + " take this one.";
    }
    markup.paragraph(text);
  }
  figures.explain(markup);
}

void describe_option_odds(const StoryView& story, NodeRef option, Markup& markup) {
  const auto place = story.solved ? story.solved->index->arm_at(option) : std::nullopt;
  if (!place) {
    note_what_if(story.what_if, markup);
    return;
  }
  const SolvedStory& solved = *story.solved;
  note_surprises(solved, [&](StepId step) { return step == place->fork; }, markup);
  if (const StoryDetails* details = story.details()) {
    // A weight's hover is answered between keystrokes.
    Figures figures(solved, Blame::all_keys);
    markup.paragraph(in_scope(solved.flow()) + "this draw is reached in " +
                     figures.of_fork(details->passed[place->fork], place->fork) + " of runs, and this option in " +
                     markup.bold(figures.of_arm(details->arms[place->arm].passed, *place)) + ".");
    figures.explain(markup);
  }
}

void describe_jump_odds(const StoryView& story, NodeRef jump, Markup& markup) {
  if (story.solved) {
    const Flow& flow = story.solved->flow();
    const auto is_here = [&](StepId id) {
      const Step& step = flow.steps[id];
      return flow.scenes[step.scene].script == story.solved->index->script && step.node.place() == jump.place();
    };
    note_surprises(*story.solved, is_here, markup);
  }
}

}  // namespace dlg
