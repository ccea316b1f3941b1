#include "core/ide/hover/story_notes.hpp"

#include <algorithm>
#include <set>

#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_named = 6;
constexpr std::size_t test_width = 300;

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

void note_grounds(const SolvedStory& solved, Markup& markup) {
  const StoryOdds& odds = *solved.odds;
  if (!odds.assumptions.empty()) {
    markup.paragraph("≈ because " + markup.code(editor_settings_name) + " does not describe " +
                     listed(odds.assumptions, markup) +
                     ". Such a condition is taken as true half the time, and such a weight as an auto.");
  }
  if (!odds.exact) {
    markup.paragraph("The story has too many states to solve exactly, so this is an estimate from " +
                     count_of(odds.runs, "run") + ".");
  }
  note_what_if(solved.index->what_if, markup);
}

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

void describe_ending(const SolvedStory& solved, const EndingOdds& ending, Markup& markup) {
  std::string text = markup.bold(solved.figure(ending.probability)) + " of runs end here";
  if (ending.min && ending.max && format_percent(*ending.min) != format_percent(*ending.max)) {
    text += ", if the player picks evenly at each menu. At worst it is " + format_percent(*ending.min) +
            ", and at best " + format_percent(*ending.max);
  } else if (ending.min) {
    text += ", whatever the player picks";
  }
  markup.paragraph(text + ".");
}

void describe_test(const Game& game, std::string_view key, Markup& markup) {
  if (const auto entry = game.key_names.find(key); entry != game.key_names.end()) {
    markup.paragraph("Its test is " + markup.code(shorten(game.keys[entry->second].written, test_width)) + ".");
  }
}

}  // namespace

void describe_scene_odds(const StoryView& story, NodeRef heading, Markup& markup) {
  const std::optional<SceneId> scene = story.solved ? story.solved->index->scene_at(heading) : std::nullopt;
  if (!scene) {
    return;
  }
  const SolvedStory& solved = *story.solved;
  markup.paragraph("This scene is reached in " + markup.bold(solved.figure(solved.odds->scenes[*scene])) + " of runs.");
  if (const EndingOdds* ending = solved.ending_in(*scene)) {
    describe_ending(solved, *ending, markup);
  }
  if (solved.odds->never_ends > 0) {
    markup.paragraph("In the whole story, " + solved.figure(solved.odds->never_ends) + " of runs never end.");
  }
  note_surprises(solved, [&](StepId step) { return solved.flow().steps[step].scene == *scene; }, markup);
  note_grounds(solved, markup);
}

void describe_condition_odds(const Snapshot& snapshot, const StoryView& story, NodeRef guard, Markup& markup) {
  const auto place = story.details() != nullptr ? story.solved->index->arm_at(guard) : std::nullopt;
  if (place) {
    const std::optional<double> open = story.details()->arms[place->arm].open;
    const std::string key = markup.code(brief(guard.value()));
    markup.paragraph(open ? markup.bold(story.solved->detail(*open)) + " chance that " + key +
                                " is true when a run first asks here."
                     : story.details()->exact ? "No run asks " + key + " on first coming here, or none comes."
                                              : "None of the runs that were tried asked " + key + " here.");
  }
  if (const Game& game = *snapshot.config.editor->game; game.test_of(guard.value())) {
    describe_test(game, guard.value(), markup);
  }
  if (place) {
    note_grounds(*story.solved, markup);
  }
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
    markup.paragraph("In the whole story, this draw is reached in " + solved.detail(details->passed[place->fork]) +
                     " of runs, and this option in " + markup.bold(solved.detail(details->arms[place->arm].passed)) +
                     ".");
    note_grounds(solved, markup);
  }
}

void describe_jump_odds(const StoryView& story, NodeRef jump, Markup& markup) {
  if (story.solved) {
    const auto is_here = [&](StepId step) { return story.solved->flow().steps[step].node.place() == jump.place(); };
    note_surprises(*story.solved, is_here, markup);
  }
}

}  // namespace dlg
