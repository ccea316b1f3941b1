#include <algorithm>

#include "core/check/codes/marker_slips.hpp"
#include "core/fix/block_tree.hpp"
#include "core/fix/codes/codes.hpp"
#include "core/fix/codes/marker_edits.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/grammar.hpp"

namespace dlg {
namespace {

// A writer mistypes a block's markers alike, and one such as a bare “else” has no finding of its own.
bool offer_respelling(FixSite& site, NodeRef line, const MarkerSlip& own) {
  const BlockTree script = block_tree(site.snapshot);
  const std::vector<const BlockTree*> path = script.path_to(line);
  MarkerEdits all(site.snapshot);
  for (const BlockTree& block : path[path.size() - 2]->children) {
    for (const MarkerSlip& slip : block.node.is(Kind::line) ? marker_slips(block.node) : std::vector<MarkerSlip>()) {
      const bool is_sound = slip.is_well_spelled && slip.range == block.range;
      const bool is_whole = slip.is_alone && slip.key.empty() == (slip.branch == Branch::else_);
      if (slip.range == own.range || (is_whole && !is_sound)) {
        all.add(block.node, slip);
      }
    }
  }
  MarkerEdits one(site.snapshot);
  one.add(line, own);
  const bool needs_only_room = own.is_well_spelled && own.range != line.range();
  const std::string title =
      needs_only_room ? "Give the marker a paragraph of its own" : "Write " + excerpt(own.spelled());
  return (all.markers() > 1 && site.offer(title + ", and mend the block's other markers", all.edits())) ||
         site.offer(title, one.edits());
}

// Whatever follows the closing word in its quote was meant to play after the block.
void offer_without_closing(FixSite& site, const SpanPlace& place) {
  const Snapshot& snapshot = site.snapshot;
  const std::string title = "Remove " + excerpt(snapshot.text(site.range));
  const Range own = line_around(snapshot, site.range.begin);
  if (!is_margin(snapshot, {own.begin, site.range.begin}) || !is_margin(snapshot, {site.range.end, own.end})) {
    site.offer(title, {removal(snapshot, site.range)});
    return;
  }
  std::optional<Range> above = line_above(snapshot, own.begin);
  while (above && is_margin(snapshot, *above)) {
    above = line_above(snapshot, above->begin);
  }
  if (!place.is_in(Kind::quote) || !above) {
    site.offer(title, {block_removal(snapshot, site.range)});
    return;
  }
  const BlockTree script = block_tree(snapshot);
  const std::vector<const BlockTree*> path = script.path_to(place.line);
  const Offset end = std::max(line_around(snapshot, path[path.size() - 2]->children.back().range.end).end, own.end);
  Offset rest = start_of_next_line(snapshot, own.end);
  while (rest < end && is_margin(snapshot, line_around(snapshot, rest))) {
    rest = start_of_next_line(snapshot, rest);
  }
  if (rest >= end) {
    site.offer(title, {{{above->end, own.end}, ""}});
    return;
  }
  const std::string inside = margin_inside(*place.parent);
  const std::string outside = inside.substr(0, inside.rfind('>'));
  const std::string ending(line_ending(snapshot, own.begin));
  const std::string moved = with_margin(snapshot.text({rest, end}), inside, outside);
  site.offer("End the if block here", {{{above->end, end}, ending + blank_margin(outside) + ending + moved}});
}

}  // namespace

bool offer_marker(FixSite& site, NodeRef span) {
  const std::optional<SpanPlace> place = span_place(site);
  if (!place || site.context.wants_only_certain) {
    return false;
  }
  if (!place->is_in(Kind::quote) && offer_quoted_block(site, place->line)) {
    return true;
  }
  if (span.is(Kind::unknown_code) && is_closing_word(span.value())) {
    offer_without_closing(site, *place);
    return true;
  }
  const std::vector<MarkerSlip> slips = marker_slips(place->line);
  const MarkerSlip* slip = slip_around(slips, span.range());
  if (slip == nullptr) {
    return false;
  }
  if (place->is_in(Kind::quote) && offer_respelling(site, place->line, *slip)) {
    return true;
  }
  return slip->branch == Branch::if_ && !slip->key.empty() && slip->range != place->line.range() &&
         site.offer("Remove `if`: a condition guards its line by itself", {{slip->range, condition_span(slip->key)}});
}

}  // namespace dlg
