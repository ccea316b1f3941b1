#include "core/ide/odds/annotations.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// A difference that the hint's own rounding would hide is none, and nor is one that an estimate cannot tell.
bool differs(std::optional<double> written, const Figure& odds) {
  if (written && odds.interval) {
    return *written < 100 * odds.interval->least || *written > 100 * odds.interval->most;
  }
  return !written || *written > 100 ||
         (std::abs(*written - 100 * odds.value) > negligible_weight &&
          format_percent(*written / 100) != format_percent(odds.value));
}

// " if Wet", for the case in which every condition is true.
std::string case_of(const Choice& choice) {
  constexpr std::size_t key_width = 20;
  std::set<std::string_view> keys;
  for (const OptionHead& head : choice.options) {
    if (head.guard) {
      keys.insert(head.guard->value());
    }
  }
  return keys.size() == 1 ? " if " + shorten(*keys.begin(), key_width) : " if all are true";
}

struct Hinted {
  Figure odds;
  std::string case_name;
};

std::vector<Hinted> hinted_without_story(const Choice& choice, std::vector<Stake> stakes) {
  const Draw all_true = resolve_draw(stakes);
  for (std::size_t i = 0; i < stakes.size(); ++i) {
    stakes[i].is_open = !choice.options[i].guard;
  }
  const Draw all_false = resolve_draw(stakes);
  const std::string case_name = case_of(choice);
  std::vector<Hinted> hinted;
  for (std::size_t i = 0; i < stakes.size(); ++i) {
    const bool varies = 100 * std::abs(all_true.probabilities[i] - all_false.probabilities[i]) > negligible_weight;
    hinted.push_back({{all_true.probabilities[i]}, varies ? case_name : ""});
  }
  return hinted;
}

std::vector<Hinted> hinted_in_story(const Choice& choice, const StoryView& story) {
  std::vector<Hinted> hinted;
  for (const Figure& odds : story.first_draw(choice)) {
    hinted.push_back({odds});
  }
  return hinted;
}

void add_hints(const Choice& choice, const std::vector<Hinted>& hinted, Range range, std::vector<InlayHint>& hints) {
  for (std::size_t i = 0; i < hinted.size(); ++i) {
    const OptionHead& head = choice.options[i];
    if (head.weight && range.touches(head.weight->range().end) && differs(head.stake().weight, hinted[i].odds)) {
      hints.push_back({head.weight->range().end, "→ " + hinted[i].odds.brief() + hinted[i].case_name});
    }
  }
}

std::vector<NodeRef> scene_headings(const Snapshot& snapshot) {
  std::vector<NodeRef> headings;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::heading) && node.has(Flag::scene)) {
        headings.push_back(node);
      }
    }
  }
  return headings;
}

std::string lens_title(const StoryView& view, StepRef heading) {
  const Story& story = view.figures->story();
  const SceneId scene = story.places.scene_of(heading);
  std::string title = "reached in " + view.figures->scene(scene).text() + " of runs";
  if (story.is_stray(view.script)) {
    title += " · nothing leads here";
  } else if (const std::optional<Ending> ending = view.figures->ending(scene)) {
    title += " · ends here " + ending->chance.text();
  }
  return title + (story.config.editor->start && !story.follows ? " · this script alone" : "") +
         (story.what_if.is_on() ? " · what-if" : "");
}

}  // namespace

std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, Range range, const WhatIf& what_if,
                                   const std::function<StoryView()>& solve) {
  std::optional<StoryView> story;
  std::vector<InlayHint> hints;
  const auto first = snapshot.chunks.at_offset(range.begin);
  for (auto cursor = first; !cursor.at_end() && (*cursor).offset <= range.end; ++cursor) {
    for (const NodeRef node : (*cursor).nodes()) {
      if (!node.is(Kind::list) || (node.has(Flag::continued) && cursor.index() != first.index())) {
        continue;
      }
      const Choice choice(options_of(snapshot, node));
      const StartingDraw start(choice, snapshot, what_if);
      if (!choice.is_random || !start.is_known) {
        continue;
      }
      if (start.needs_solving() && !story) {
        story = solve ? solve() : StoryView{};
      }
      add_hints(choice,
                start.needs_solving() ? hinted_in_story(choice, *story) : hinted_without_story(choice, start.stakes),
                range, hints);
    }
  }
  std::ranges::sort(hints, {}, &InlayHint::offset);
  return hints;
}

std::vector<SceneLens> scene_lenses(const Snapshot& snapshot, const StoryView& story) {
  std::vector<SceneLens> lenses;
  for (const NodeRef heading : scene_headings(snapshot)) {
    if (snapshot.config.standing == Standing::unreadable) {
      lenses.push_back({heading.range(), "no odds: " + std::string(unreadable_settings)});
    } else if (const std::optional<StepRef> step = story.step_at(heading)) {
      lenses.push_back({heading.range(), lens_title(story, *step)});
    }
  }
  return lenses;
}

std::vector<NodeRef> start_headings(const Snapshot& snapshot) {
  std::vector<NodeRef> headings;
  std::set<std::string_view> anchors{""};
  std::ranges::copy_if(scene_headings(snapshot), std::back_inserter(headings),
                       [&](NodeRef heading) { return anchors.insert(heading.value()).second; });
  return headings;
}

}  // namespace dlg
