#include "core/ide/hover/story_notes.hpp"

#include <set>

#include "core/syntax/grammar.hpp"
#include "core/text/wording.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_named = 6;

std::string listed(const std::vector<std::string>& names, const Markup& markup) {
  const auto as_code = [&](const std::string& name) { return markup.code(brief(name)); };
  return list_in_words(names, as_code, " and ", most_named);
}

void note_what_if(const StoryView& story, Markup& markup) {
  const WhatIf& what_if = story.figures ? story.figures->story().what_if : story.what_if;
  if (!what_if.is_on()) {
    return;
  }
  markup.paragraph("A what-if is on: " + listed(what_if.in_words(), markup) + ".");
  for (const Overwrite& each : story.figures ? story.figures->story().overwrites : std::vector<Overwrite>()) {
    markup.paragraph("⚠ " + markup.words(each.message));
  }
}

// What a hover blames for a `≈`. Finding what comes before its place walks the whole story.
enum class Blame : std::uint8_t { what_comes_before, everything };

// Words the figures of one hover, and then explains those that are in doubt.
class Wording {
 public:
  Wording(const StoryView& story, Blame blame) : story_(story), blame_(blame) {}

  std::string of(const Figure& figure, OpId op) {
    is_estimate_ = is_estimate_ || figure.interval;
    if (figure.is_assumed) {
      assumed_.push_back(op);
    }
    return figure.text();
  }

  std::string of_story(const Figure& figure) {
    blame_ = Blame::everything;
    return of(figure, Program::halt);
  }

  void explain(Markup& markup) const {
    const Figures& figures = *story_.figures;
    if (!assumed_.empty()) {
      const bool has_keys = !figures.odds().assumed.empty();
      markup.paragraph(
          "≈ because " + markup.code(editor_settings_name) + " does not describe " +
          listed(blame_ == Blame::everything ? figures.undescribed() : figures.undescribed_before(assumed_), markup) +
          "." + (has_keys ? " Such a condition is taken as true half the time, and such a weight as an auto." : "") +
          (figures.has_gaps() ? " Such a command is taken as doing nothing." : ""));
    }
    if (is_estimate_) {
      const std::vector<std::string> blamed = figures.too_large_for();
      markup.paragraph((figures.odds().details->is_final || !blamed.empty()
                            ? "There are too many states to solve exactly, so this is an estimate from "
                            : "Until it has been worked out, this is an estimate from ") +
                       count_of(figures.odds().runs, "run") + ", with 95% confidence." +
                       (blamed.empty() ? "" : " The states come from " + listed(blamed, markup) + "."));
    }
    note_what_if(story_, markup);
  }

 private:
  const StoryView& story_;
  Blame blame_;
  std::vector<OpId> assumed_;
  bool is_estimate_ = false;
};

// It reads all of the story's warnings, which is no work for between keystrokes.
template <typename IsHere>
void note_warnings(const Figures& figures, const IsHere& is_here, Markup& markup) {
  std::set<std::string> said;
  for (const OddsWarning& warning : figures.warnings()) {
    if (warning.step && warning.kind != "overwritten" && is_here(*warning.step) && said.size() < most_named &&
        said.insert(warning.message).second) {
      markup.paragraph("⚠ " + markup.words(warning.message));
    }
  }
}

void describe_ending(const std::string& figure, const std::optional<Extent>& extremes, bool is_even, Markup& markup) {
  std::string text = markup.bold(figure) + " of runs end here";
  if (extremes && format_percent(extremes->least) != format_percent(extremes->most)) {
    text += ", if the player picks " + std::string(is_even ? "evenly at each menu" : "as the what-if's does") +
            ". At worst it is " + format_percent(extremes->least) + ", and at best " + format_percent(extremes->most);
  } else if (extremes) {
    text += ", whatever the player picks";
  }
  markup.paragraph(text + ".");
}

std::string in_scope(const Story& story) { return story.follows ? "In the whole story, " : "In this script, "; }

std::optional<std::string> script_that_leads_here(const Viewpoint& from) {
  for (const auto& [path, script] : *from.world.indexed) {
    for (const Digest::Link& link : script.digest->links) {
      if (path != from.path && link.anchor != end_anchor && resolve_path(path, link.file) == from.path) {
        return relative_path(from.path, path);
      }
    }
  }
  return std::nullopt;
}

// So that nobody takes the odds of one script for those of its story.
void note_where_runs_start(const Viewpoint& from, const StoryView& view, Markup& markup) {
  const Story& story = view.figures->story();
  const std::string first = markup.code(brief(story.places.scripts[0].name));
  if (story.is_stray(view.script)) {
    markup.paragraph("Nothing leads to this script from " + first + ". For its odds, start a what-if at a scene here.");
  } else if (view.script > 0) {
    markup.paragraph("Runs start in " + first + ".");
  } else if (const auto source = story.follows ? std::nullopt : script_that_leads_here(from)) {
    markup.paragraph("These odds leave out the runs that come from " + markup.code(brief(*source)) +
                     ". To count them, name the story's first script as " + markup.code("start") + " under " +
                     markup.code("[story]") + " in " + markup.code(editor_settings_name) + ".");
  }
}

}  // namespace

void describe_scene_odds(const Viewpoint& from, const StoryView& story, NodeRef heading, Markup& markup) {
  if (from.snapshot().config.standing == Standing::unreadable) {
    markup.paragraph("There are no odds while " + std::string(unreadable_settings) + ".");
  }
  const std::optional<StepRef> step = story.step_at(heading);
  if (!step) {
    return;
  }
  const Figures& figures = *story.figures;
  const SourceMap& places = figures.story().places;
  const SceneId scene = places.scene_of(*step);
  Wording words(story, Blame::what_comes_before);
  markup.paragraph("This scene is reached in " + markup.bold(words.of(figures.scene(scene), places.op_of(*step))) +
                   " of runs.");
  if (const std::optional<Ending> ending = figures.ending(scene)) {
    describe_ending(words.of(ending->chance, *figures.story().program.scenes[scene].ending), ending->extremes,
                    figures.story().what_if.player.empty(), markup);
  }
  if (const Figure never = figures.never_ends(); never.value > 0) {
    markup.paragraph(in_scope(figures.story()) + words.of_story(never) + " of runs never end.");
  }
  note_warnings(figures, [&](StepRef at) { return places.scene_of(at) == scene; }, markup);
  note_where_runs_start(from, story, markup);
  words.explain(markup);
}

void describe_condition_odds(const StoryView& story, NodeRef guard, Markup& markup) {
  const std::optional<StepRef> arm = story.has_details() ? story.step_at(guard) : std::nullopt;
  if (!arm) {
    return;
  }
  const Figures& figures = *story.figures;
  const Story& played = figures.story();
  const OpId mark = played.places.op_of(*arm);
  const Step& step = played.places.step(*arm);
  const std::string key = markup.code(brief(guard.value()));
  std::optional<Figure> open = figures.open(*arm);
  Wording words(story, Blame::what_comes_before);
  if (!open) {
    markup.paragraph(!figures.passed(mark).interval ? "No run asks " + key + " on first coming here, or none comes."
                                                    : "None of the runs that were tried asked " + key + " here.");
  } else if (!played.game().serves_as(guard.value(), Sort::truth) && !played.fixed.contains(guard.value())) {
    open->is_assumed = true;
    markup.paragraph(markup.bold(open->text()) + " chance that " + key + " is true. That is a guess, since " +
                     markup.code(editor_settings_name) + " does not describe it.");
  } else {
    std::string text =
        markup.bold(words.of(*open, mark)) + " chance that " + key + " is true when a run first asks here.";
    if (step.node.is(Kind::marker) && arm->step > step.fork + 1) {
      text += " Only runs that took no branch above ask. Of all that come to the block, " +
              markup.bold(words.of(*figures.taken(*arm), mark)) + " take this one.";
    }
    markup.paragraph(text);
  }
  words.explain(markup);
}

void describe_option_odds(const StoryView& story, NodeRef option, Markup& markup) {
  const std::optional<StepRef> arm = story.step_at(option);
  if (!arm) {
    note_what_if(story, markup);
    return;
  }
  const Figures& figures = *story.figures;
  const SourceMap& places = figures.story().places;
  const OpId draw = places.op_of({arm->script, places.step(*arm).fork});
  for (const Surprise& surprise : std::ranges::equal_range(figures.odds().surprises, draw, {}, &Surprise::draw)) {
    markup.paragraph("⚠ " + markup.words(surprise.message()));
  }
  if (figures.has_details()) {
    // A weight's hover is answered between keystrokes.
    Wording words(story, Blame::everything);
    const OpId mark = places.op_of(*arm);
    markup.paragraph(in_scope(figures.story()) + "this draw is reached in " + words.of(figures.passed(draw), draw) +
                     " of runs, and this option in " + markup.bold(words.of(figures.passed(mark), mark)) + ".");
    words.explain(markup);
  }
}

void describe_jump_odds(const StoryView& story, NodeRef jump, Markup& markup) {
  if (const std::optional<StepRef> step = story.step_at(jump)) {
    note_warnings(*story.figures, [&](StepRef at) { return at == *step; }, markup);
  }
}

}  // namespace dlg
