#include <optional>
#include <span>

#include "core/ide/hover/hovered_draw.hpp"
#include "core/ide/hover/rule_wording.hpp"
#include "core/ide/hover/story_notes.hpp"
#include "core/ide/hover/subjects.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

void describe_weight_key(const Game& game, std::string_view key, Markup& markup) {
  if (game.written().has_key(key)) {
    markup.paragraph(markup.code(brief(key)) + " is a dynamic weight: the game gives this key's value at the draw.");
    describe_key_meaning(game, key, markup);
  }
}

// `own` is the option's probability within its draw, if that is fixed.
void describe_nesting(const Snapshot& snapshot, std::span<const NodeRef> outer, std::optional<double> own,
                      const WhatIf& what_if, Markup& markup) {
  double reach = 1;
  bool is_nested = false;
  bool is_known = true;
  bool has_other_gates = false;
  for (std::size_t i = 0; i < outer.size(); ++i) {
    if (outer[i].is(Kind::quote)) {
      has_other_gates = has_other_gates || (is_nested && outer[i].child(Kind::marker));
    } else if (outer[i].is(Kind::list)) {
      const Choice choice(options_of(snapshot, outer[i]));
      is_nested = is_nested || choice.is_random;
      const StartingDraw start(choice, snapshot, what_if);
      is_known = is_known && start.is_known && !start.can_change;
      has_other_gates = has_other_gates || (is_nested && (choice.has_condition || !choice.is_random));
      reach *= choice.is_random ? resolve_draw(start.stakes).probabilities[choice.index_of(outer[i + 1])] : 1;
    }
  }
  if (!is_nested) {
    return;
  }
  if (!is_known) {
    markup.paragraph("This draw is inside another, whose odds depend on the game.");
    return;
  }
  markup.paragraph("From the outermost draw, this one is reached " + format_percent(reach) + " of the time" +
                   (own ? ", and this option " + markup.bold(format_percent(reach * *own)) : "") +
                   (has_other_gates ? ", if every menu and condition on the way leads here." : "."));
}

}  // namespace

void describe_weight(const Snapshot& snapshot, const HoveredWeight& hovered, const StoryView& story, Markup& markup) {
  const HoveredDraw draw(snapshot, hovered.list, hovered.option, story);
  std::optional<double> own;
  if (!draw.start.is_known) {
    describe_unknown_draw(draw, markup);
  } else if (draw.start.can_change) {
    describe_changing_draw(draw, markup);
  } else {
    describe_fixed_draw(draw, markup);
    if (draw.when_it_matters(markup).empty()) {
      own = resolve_draw(draw.start.stakes).probabilities[draw.focus];
    }
  }
  if (draw.head().is_dynamic()) {
    describe_weight_key(snapshot.config.game(), hovered.weight.value(), markup);
  }
  describe_nesting(snapshot, hovered.outer, own, story.what_if, markup);
  describe_option_odds(story, hovered.option, markup);
}

}  // namespace dlg
