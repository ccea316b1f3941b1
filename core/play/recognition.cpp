#include "core/play/recognition.hpp"

#include <algorithm>
#include <set>

#include "core/syntax/reading.hpp"
#include "core/text/hash.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

constexpr std::size_t sampled_texts = 4;
constexpr std::uint32_t text_mask = (1U << 21) - 1;
constexpr int label_bits = 14;
constexpr int place_bits = 7;
constexpr int full_likeness = 4;

// Queries count as written, so that a text is known again whatever they showed.
template <typename Visit>
void for_each_text_hash(const Story& story, std::size_t scripts, const Visit& visit) {
  const auto take = [&](const std::string& text) {
    if (!text.empty()) {
      visit(hash_of(text));
    }
  };
  for (const StoryScript& script : std::span(story.places.scripts).first(scripts)) {
    for (const Scene& scene : script.flow().scenes) {
      take(scene.title());
    }
    for (const Line& line : script.model->lines.all()) {
      take(plain_text(line.words(script.flow())));
    }
  }
}

std::uint32_t name_mark(const Story& story) { return hash_bits(file_name(story.places.scripts[0].name), label_bits); }

}  // namespace

// The texts with the least hashes are as good as a random few, and most edits leave them the same few.
StoryMarks marks_of(const Story& story) {
  std::set<std::uint32_t> least;
  for_each_text_hash(story, story.onward.scripts, [&](std::uint32_t hash) {
    if (least.size() < sampled_texts || hash < *least.rbegin()) {
      least.insert(hash);
    }
    if (least.size() > sampled_texts) {
      least.erase(*least.rbegin());
    }
  });
  StoryMarks marks{name_mark(story)};
  for (const std::uint32_t hash : least) {
    marks.texts.push_back(hash & text_mask);
  }
  return marks;
}

// Under its old name, a story may have been all but rewritten. Under another, most of it must be there.
bool is_same_story(const Story& story, const StoryMarks& marks) {
  std::set<std::uint32_t> missing(marks.texts.begin(), marks.texts.end());
  const std::size_t sought = missing.size();
  for_each_text_hash(story, story.places.scripts.size(), [&](std::uint32_t hash) { missing.erase(hash & text_mask); });
  const std::size_t found = sought - missing.size();
  return sought == 0 || 2 * found > sought || (marks.name == name_mark(story) && (found > 0 || sought == 1));
}

const MenuFinder::Menu& MenuFinder::read(OpId menu) {
  const auto [entry, is_new] = menus_.try_emplace(menu);
  if (is_new) {
    const StepRef at = story_.places.step_of(menu);
    const ScriptModel& script = *story_.places.scripts[at.script].model;
    Menu& found = entry->second;
    for (const StepId arm : script.flow.arms_of(at.step)) {
      found.labels.push_back(hash_bits(plain_text(label_of(script.flow.steps[arm].node)), label_bits));
      found.sum += found.labels.back();
    }
    const std::size_t above = script.lines.all().size() - script.lines.from(at.step).size();
    found.cue = above > 0 ? hash_bits(plain_text(script.lines.all()[above - 1].words(script.flow)), place_bits) : 0;
    found.scene = hash_bits(script.flow.scenes[script.flow.steps[at.step].scene].anchor(), place_bits);
  }
  return entry->second;
}

ChoiceMarks MenuFinder::marks_of(OpId menu, std::size_t option) {
  const Menu& found = read(menu);
  return {static_cast<std::uint32_t>(found.labels.size()), found.labels[option],
          (found.sum - found.labels[option]) % (1U << label_bits), found.cue, found.scene};
}

std::optional<std::size_t> MenuFinder::option_meant(OpId menu, const PlayInput& choice, bool is_dd1) {
  const std::vector<std::uint32_t>& labels = read(menu).labels;
  const ChoiceMarks& marks = *choice.marks;
  const std::size_t recorded = choice.option - std::size_t{1};
  if (recorded < labels.size() && labels[recorded] == marks.label) {
    return recorded;
  }
  if (const auto moved = std::ranges::find(labels, marks.label); moved != labels.end()) {
    return moved - labels.begin();
  }
  const bool is_reworded = marks.options == labels.size() && recorded < labels.size() &&
                           (is_dd1 || marks_of(menu, recorded).others == marks.others);
  return is_reworded ? std::optional(recorded) : std::nullopt;
}

int MenuFinder::likeness(OpId menu, const PlayInput& choice) {
  const std::optional<std::size_t> option = option_meant(menu, choice, false);
  if (!option) {
    return 0;
  }
  const ChoiceMarks now = marks_of(menu, *option);
  const ChoiceMarks& then = *choice.marks;
  return static_cast<int>(std::ranges::count(
      std::array{now.label == then.label, now.others == then.others, now.cue == then.cue, now.scene == then.scene},
      true));
}

bool MenuFinder::is_own_menu(OpId menu, const PlayInput& choice) {
  const int own = likeness(menu, choice);
  for (OpId other = 0; own < full_likeness && other < story_.program.ops.size(); ++other) {
    if (story_.program.ops[other].kind == Op::Kind::menu && likeness(other, choice) > own) {
      return false;
    }
  }
  return own > 1;
}

}  // namespace dlg
