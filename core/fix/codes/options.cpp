#include <algorithm>
#include <cmath>

#include "core/check/lints/list_lints.hpp"
#include "core/fix/codes/codes.hpp"
#include "core/fix/refactor/extract_scene.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/fix/writing/weights.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

Choice choice_at(const FixSite& site) { return Choice(options_of(site.snapshot, site.node(Kind::list))); }

std::string_view bullet_of(NodeRef option) {
  return option.source().substr(0, option.source().find_first_not_of("0123456789") + 1);
}

TextEdit auto_option_after(const Snapshot& snapshot, NodeRef last) {
  std::string bullet(bullet_of(last));
  if (bullet.size() > 1) {
    bullet = std::to_string(std::stol(bullet) + 1) + bullet.back();
  }
  const Offset end = line_around(snapshot, last.range().end).end;
  return insertion(end, std::string(line_ending(snapshot, end)) + margin_before(last) + bullet + " `%`");
}

void offer_as_plain_lines(FixSite& site, const OptionHead& head) {
  const Snapshot& snapshot = site.snapshot;
  const Range option = head.option.range();
  const auto blocks = std::ranges::distance(head.option.children()) - (head.guard ? 2 : 1);
  // The option's condition can pass to one line, and no further.
  if (blocks == 0 || (head.guard && (blocks > 1 || !head.option.child(Kind::line)))) {
    return;
  }
  const Offset kept = remove_weight(snapshot, head).range.end;
  const Offset first_end = line_around(snapshot, kept).end;
  const std::string margin = margin_at(snapshot, option.begin);
  const std::optional<Range> above = line_above(snapshot, option.begin);
  const Range indent{line_around(snapshot, option.begin).begin, option.begin};
  std::vector<TextEdit> edits{{{option.begin, kept}, head.guard ? std::string(head.guard->source()) + " " : ""}};
  if (above && !is_margin(snapshot, *above) && is_margin(snapshot, indent)) {
    edits.push_back(insertion(above->end, std::string(line_ending(snapshot, above->end)) + blank_margin(margin)));
  }
  if (first_end < option.end) {
    const Range rest{start_of_next_line(snapshot, first_end), option.end};
    edits.push_back({rest, with_margin(snapshot.text(rest), margin_inside(head.option), margin)});
  }
  site.offer("Make it an ordinary line", std::move(edits));
}

}  // namespace

// One weight among options that have none is an error, so the others are mended with it.
bool offer_mended_weight(FixSite& site, NodeRef option) {
  const std::optional<MistypedWeight> written = mistyped_weight_of(option);
  if (!written || site.context.wants_only_certain) {
    return false;
  }
  std::vector<TextEdit> own = mended_weights(site.snapshot, {&option, 1});
  const std::vector<NodeRef> options = options_of(site.snapshot, site.node(Kind::list));
  std::vector<TextEdit> all = mended_weights(site.snapshot, options);
  const std::string title = "Write " + excerpt(own[0].text);
  const auto is_mistyped = [](NodeRef other) { return mistyped_weight_of(other).has_value(); };
  return (std::ranges::count_if(options, is_mistyped) == 1 && site.offer(title, std::move(own))) ||
         site.offer(title + ", and mend the list's other weights", std::move(all));
}

void fix_missing_weight(FixSite& site) {
  const OptionHead head(site.node(Kind::option));
  const Choice choice = choice_at(site);
  const Draw draw = resolve_draw(choice.stakes());
  const bool is_fixed = !choice.has_condition && !choice.has_dynamic_weight;
  // A plain “30%” may be the option's own first words.
  if (offer_mended_weight(site, head.option) && mistyped_weight_of(head.option)->is_quoted) {
    return;
  }
  if (is_fixed && draw.auto_share == 0) {
    site.offer("Give every option even odds", even_weights(site.snapshot, choice));
  }
  site.offer("Add `%`, a share of what is left", {set_weight(site.snapshot, head, "")});
  if (const std::string share = format_number(draw.auto_share, 2); is_fixed && share != "0") {
    site.offer("Add `" + share + "%`", {set_weight(site.snapshot, head, share)});
  }
  std::vector<TextEdit> edits;
  for (const OptionHead& other : choice.options) {
    if (!other.weight) {
      edits.push_back(set_weight(site.snapshot, other, ""));
    }
  }
  site.offer("Add `%` to every option that has no weight", std::move(edits));
}

void fix_invalid_weight(FixSite& site) {
  const std::string_view written = site.node(Kind::weight).value();
  if (written.starts_with('-') && std::isfinite(read_number(written).value_or(HUGE_VAL))) {
    const std::string weight = weight_span(written.substr(1));
    site.offer("Write " + excerpt(weight), {{site.range, weight}});
  }
  site.offer("Write `%`, a share of what is left", {{site.range, "`%`"}});
}

void fix_zero_total(FixSite& site) {
  site.offer("Give every option even odds", even_weights(site.snapshot, choice_at(site)));
}

void fix_total_not_100(FixSite& site) {
  const Choice choice = choice_at(site);
  const Draw draw = resolve_draw(choice.stakes());
  site.offer("Scale the weights to 100, keeping the odds", weights_scaled_to_100(site.snapshot, choice));
  const OptionHead& last = choice.options.back();
  if (draw.total < 100) {
    site.offer("Add an option that takes the other " + format_number(100 - draw.total) + "%",
               {auto_option_after(site.snapshot, last.option)});
  }
  if (const double left = 100 - draw.total + last.stake().weight.value_or(0); left > 0) {
    site.offer("Give the last option what is left, " + format_number(left) + "%",
               {set_weight(site.snapshot, last, format_number(left))});
  }
}

void fix_lone_option(FixSite& site) {
  const OptionHead head(site.node(Kind::option));
  if (head.stake().weight.value_or(0) < 100) {
    site.offer("Add an option in which nothing happens", {auto_option_after(site.snapshot, head.option)});
  }
  offer_as_plain_lines(site, head);
}

void fix_empty_label(FixSite& site) {
  const NodeRef option = site.node(Kind::option);
  const std::optional<NodeRef> line = first_line(option);
  if (const std::optional<NodeRef> jump = line ? line->child(Kind::jump) : std::nullopt) {
    const std::string label = scene_label(site.context, split_target(jump->value()).anchor);
    site.offer("Label the jump " + in_quotes(label), {insertion(jump->child(Kind::link)->range().begin + 1, label)});
  } else if (const std::optional<NodeRef> prefix = line ? line->child(Kind::prefix) : std::nullopt) {
    site.offer("Label it “Continue”",
               {insertion(prefix->range().end, prefix->source().ends_with(':') ? " Continue" : "Continue")});
  } else {
    if (option.children().empty()) {
      const std::optional<Range> above = line_above(site.snapshot, site.range.begin);
      const Range own = line_around(site.snapshot, site.range.begin);
      if (above && is_margin(site.snapshot, {own.begin, site.range.begin})) {
        site.offer("Remove the empty option", {{{above->end, own.end}, ""}});
      }
    }
    site.offer("Label it “Continue”", {option_lead(site.snapshot, option, "Continue")});
  }
}

void fix_deep_choices(FixSite& site) {
  // The option that holds the list comes first, then those around it, whose bodies may be easier to leave.
  for (auto node = site.path.rbegin(); node != site.path.rend(); ++node) {
    if (node->is(Kind::option) && node->range().begin < site.range.begin) {
      if (const std::optional<Fix> fix = extract_scene(site.snapshot, *node);
          fix && site.offer_across_script(fix->title, fix->edits)) {
        return;
      }
    }
  }
}

}  // namespace dlg
