#include "core/ide/hover/weight_hover.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/ide/hover/draw_table.hpp"
#include "core/ide/hover/story_notes.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// Each further condition doubles the columns.
constexpr std::size_t most_conditions_in_full = 2;
constexpr std::size_t most_named_keys = 4;
constexpr std::size_t key_width = 24;

// Each key once, in the order of their first use, and at most one more than we would name.
std::vector<std::string_view> keys_of(const Choice& choice, Kind kind) {
  std::vector<std::string_view> keys;
  for (const OptionHead& head : choice.options) {
    const std::optional<NodeRef> use = kind == Kind::guard ? head.guard
                                       : head.is_dynamic() ? head.weight
                                                           : std::nullopt;
    if (use && keys.size() <= most_named_keys && std::ranges::find(keys, use->value()) == keys.end()) {
      keys.push_back(use->value());
    }
  }
  return keys;
}

class WeightHover {
 public:
  WeightHover(const Choice& choice, std::size_t focus, const StartingDraw& start, const StoryView& story,
              Markup& markup)
      : choice_(choice),
        head_(choice.options[focus]),
        focus_(focus),
        start_(start),
        story_(story),
        conditions_(keys_of(choice, Kind::guard)),
        table_(choice, focus),
        markup_(markup) {}

  // Returns the option's probability, if it can be known.
  std::optional<double> write() {
    if (!start_.is_known) {
      write_dynamic();
      return std::nullopt;
    }
    const Draw draw = resolve_draw(stakes_);
    if (start_.can_change) {
      write_changing(draw);
      return std::nullopt;
    }
    markup_.paragraph(chance(draw.probabilities[focus_]) + when_all_true());
    if (conditions_.empty()) {
      table_.add_odds("Odds", stakes_);
      table_.add_bars(draw);
    } else if (conditions_.size() <= most_conditions_in_full) {
      add_every_case();
    } else {
      add_extreme_cases(draw);
    }
    table_.write(markup_);
    if (choice_.has_dynamic_weight) {
      markup_.paragraph("No command changes " + starting_values() + ".");
    }
    explain_total(draw);
    explain_auto(draw);
    return draw.probabilities[focus_];
  }

 private:
  std::string key(std::string_view name) const { return markup_.code(shorten(name, key_width)); }

  std::string listed(const std::vector<std::string_view>& keys) const {
    std::string text;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      text += i == 0 ? "" : i + 1 < keys.size() ? ", " : " and ";
      text += i < most_named_keys ? key(keys[i]) : "more";
    }
    return text;
  }

  std::string chance(double probability) const {
    const std::string ratio = format_ratio(probability);
    return markup_.bold(format_percent(probability)) + " chance" + (ratio.empty() ? "" : " (" + ratio + ")");
  }

  // As in "`Luck = 40` or `Wit = 3`".
  std::string starting_values(std::string_view joint = " or ") const {
    std::string text;
    for (const std::string_view name : keys_of(choice_, Kind::weight)) {
      const auto use = std::ranges::find_if(
          choice_.options, [&](const OptionHead& head) { return head.is_dynamic() && head.weight->value() == name; });
      const double value = *stakes_[use - choice_.options.begin()].weight;
      text.append(text.empty() ? "" : joint)
          .append(markup_.code(shorten(name, key_width) + " = " + format_number(value)));
    }
    return text;
  }

  // The odds in play have closed options left out, so they lead only where there are no conditions.
  void write_changing(const Draw& at_start) {
    const std::vector<double> in_play = story_.first_draw(choice_);
    markup_.paragraph(!in_play.empty() && conditions_.empty()
                          ? markup_.bold(story_.solved->detail(in_play[focus_])) + " chance when a run first comes here"
                          : chance(at_start.probabilities[focus_]) + " with the starting values" + when_all_true());
    if (!in_play.empty()) {
      OddsColumn column{"First arrival"};
      for (std::size_t i = table_.first(); i < table_.last(); ++i) {
        column.cells.push_back(story_.solved->detail(in_play[i]));
      }
      table_.add(std::move(column));
    }
    table_.add_odds("Starting values", stakes_);
    table_.write(markup_);
    markup_.paragraph("The game starts with " + starting_values(" and ") + ", which commands can change.");
  }

  std::string when_all_true() const {
    if (conditions_.size() > most_conditions_in_full) {
      return ", when every condition is true";
    }
    return conditions_.empty() ? ""
                               : ", when " + listed(conditions_) + (conditions_.size() == 1 ? " is true" : " are true");
  }

  template <typename IsTrue>
  std::vector<Stake> stakes_where(const IsTrue& is_true) const {
    std::vector<Stake> stakes = stakes_;
    for (std::size_t i = 0; i < stakes.size(); ++i) {
      stakes[i].is_open = !choice_.options[i].guard || is_true(choice_.options[i].guard->value());
    }
    return stakes;
  }

  void add_case(const std::string& title, const std::vector<Stake>& stakes) {
    table_.add_odds(title, stakes);
    if (!resolve_draw(stakes).can_draw()) {
      barren_cases_.push_back(title);
    }
  }

  void add_every_case() {
    for (unsigned falsities = 0; falsities < 1U << conditions_.size(); ++falsities) {
      std::set<std::string_view> true_keys;
      std::string title;
      for (std::size_t i = 0; i < conditions_.size(); ++i) {
        const bool is_true = (falsities >> (conditions_.size() - 1 - i) & 1U) == 0;
        title.append(i > 0 ? ", " : "If ").append(is_true ? "" : "not ").append(shorten(conditions_[i], key_width));
        if (is_true) {
          true_keys.insert(conditions_[i]);
        }
      }
      add_case(title, stakes_where([&](std::string_view name) { return true_keys.contains(name); }));
    }
  }

  // Opening another option never raises this one's odds, so the extremes need no search.
  void add_extreme_cases(const Draw& all_true) {
    add_case("All true", stakes_);
    add_case("All false", stakes_where([](std::string_view /*name*/) { return false; }));
    OddsColumn range{"Range"};
    for (std::size_t i = table_.first(); i < table_.last(); ++i) {
      const std::optional<NodeRef>& guard = choice_.options[i].guard;
      const Draw alone =
          resolve_draw(stakes_where([&](std::string_view name) { return guard && guard->value() == name; }));
      range.cells.push_back(format_percent(guard ? 0 : all_true.probabilities[i]) + " to " +
                            format_percent(alone.probabilities[i]));
    }
    table_.add(std::move(range));
  }

  void explain_total(const Draw& draw) {
    if (!draw.can_draw()) {
      markup_.paragraph(std::string(draw.is_spoiled ? "A weight is negative" : "The weights total 0") +
                        ", so nothing can be drawn, and play goes on below the list.");
      return;
    }
    if (std::abs(draw.total - 100) > negligible_weight) {
      markup_.paragraph("The weights total " + format_number(draw.total) + when_all_true() +
                        ", so they are scaled to 100.");
    }
    if (!conditions_.empty()) {
      markup_.paragraph("An option whose condition is false drops out, and the rest are weighed without it.");
    }
    for (const std::string& title : barren_cases_) {
      markup_.paragraph(markup_.words(title) + ": nothing can be drawn, and play goes on below the list.");
    }
  }

  void explain_auto(const Draw& draw) {
    if (head_.kind() != WeightKind::automatic) {
      return;
    }
    const bool is_invalid = head_.weight->variant<WeightKind>() == WeightKind::invalid;
    std::string text =
        is_invalid ? "This weight is not valid, so it counts as an auto and comes to " : "This auto weight comes to ";
    text += format_number(draw.auto_share, 2) + ": ";
    if (draw.auto_share == 0) {
      text += "the written weights already total " + format_number(draw.written_total) + ", which leaves nothing";
    } else {
      text += draw.autos == 1 ? "it takes" : format_count(draw.autos) + " autos share";
      text += draw.written_total == 0
                  ? " the whole 100"
                  : " the " + format_number(100 - draw.written_total) + " that the written weights leave of 100";
    }
    markup_.paragraph(text + when_all_true() + ".");
  }

  // The sum of the weights that are not autos, as in "Luck + 50".
  std::string written_sum(const Draw& written) const {
    std::string sum;
    std::size_t terms = 0;
    for (const OptionHead& head : choice_.options) {
      if (head.is_dynamic() && terms++ <= most_named_keys) {
        sum.append(sum.empty() ? "" : " + ")
            .append(terms > most_named_keys ? "…" : shorten(head.weight->value(), key_width));
      }
    }
    return written.written_total > 0 ? sum + " + " + format_number(written.written_total) : sum;
  }

  std::string formula() const {
    const std::string sum = written_sum(resolve_draw(stakes_));
    const std::string grouped = sum.find(" + ") == std::string::npos ? sum : "(" + sum + ")";
    const auto autos = std::ranges::count(choice_.options, WeightKind::automatic, &OptionHead::kind);
    if (head_.kind() == WeightKind::automatic) {
      return "max(0, 100 − " + grouped + ") ÷ " + std::to_string(100 * autos);
    }
    return shorten(head_.weight->value(), key_width) + " ÷ " + (autos > 0 ? "max(100, " + sum + ")" : grouped);
  }

  void write_dynamic() {
    constexpr std::array samples{10, 50, 100};
    constexpr int other_keys = 50;
    const std::vector<std::string_view> keys = keys_of(choice_, Kind::weight);
    const std::string_view varied = head_.is_dynamic() ? head_.weight->value() : keys.front();
    markup_.paragraph("The chance depends on " + listed(keys) + ", which the game supplies. It is " +
                      markup_.code(formula()) + when_all_true() + ".");
    for (const int sample : samples) {
      std::vector<Stake> stakes = stakes_;
      for (std::size_t i = 0; i < stakes.size(); ++i) {
        if (choice_.options[i].is_dynamic()) {
          stakes[i].weight = choice_.options[i].weight->value() == varied ? sample : other_keys;
        }
      }
      table_.add_odds(shorten(varied, key_width) + " = " + std::to_string(sample), stakes);
    }
    table_.write(markup_);
    if (head_.kind() == WeightKind::automatic) {
      markup_.paragraph("An auto weight takes an equal part of what the other weights leave of 100.");
    }
    markup_.paragraph(std::string("These values are only examples") +
                      (keys.size() > 1 ? ", with every other key at 50" : "") +
                      ". If a weight is negative, or all total 0, nothing can be drawn.");
  }

  const Choice& choice_;
  const OptionHead& head_;
  std::size_t focus_;
  const StartingDraw& start_;
  const StoryView& story_;
  const std::vector<Stake>& stakes_ = start_.stakes;
  std::vector<std::string_view> conditions_;
  std::vector<std::string> barren_cases_;
  DrawTable table_;
  Markup& markup_;
};

// `outer` is the path down to, but without, the hovered weight's list.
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

void describe_weight(const Snapshot& snapshot, const std::vector<NodeRef>& path, const StoryView& story,
                     Markup& markup) {
  const std::size_t list = path.size() - 3;
  const Choice choice(options_of(snapshot, path[list]));
  const StartingDraw start(choice, snapshot, story.what_if);
  const std::optional<double> own = WeightHover(choice, choice.index_of(path[list + 1]), start, story, markup).write();
  describe_nesting(snapshot, std::span(path).first(list), own, story.what_if, markup);
  describe_option_odds(story, path[list + 1], markup);
}

}  // namespace dlg
