#include <algorithm>
#include <set>

#include "core/fix/block_tree.hpp"
#include "core/fix/codes/codes.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// What follows a marker in its own paragraph, less white space.
std::vector<NodeRef> parts_after(const FixSite& site, NodeRef marker) {
  std::vector<NodeRef> parts;
  for (const NodeRef block : site.node(Kind::quote).children()) {
    if (block.range().begin < marker.range().end) {
      continue;
    }
    if (!block.is(Kind::line) || !block.has(Flag::attached)) {
      break;
    }
    std::ranges::remove_copy_if(block.children(), std::back_inserter(parts), is_spacing);
  }
  return parts;
}

bool is_condition(NodeRef part) { return part.is(Kind::guard) || part.is(Kind::stray_condition); }

bool starts_source_line(const Snapshot& snapshot, NodeRef part) {
  return is_margin(snapshot, {line_around(snapshot, part.range().begin).begin, part.range().begin});
}

// Gives a paragraph of its own to each marker that starts a line among these parts, which follow `previous_end`.
std::vector<TextEdit> part_markers(const Snapshot& snapshot, const std::vector<NodeRef>& parts, std::set<Offset> splits,
                                   Offset previous_end) {
  for (std::size_t i = 0; i < parts.size(); previous_end = parts[i++].range().end) {
    if (!parts[i].is(Kind::unknown_code) || !read_keyword(parts[i].value()) ||
        !starts_source_line(snapshot, parts[i])) {
      continue;
    }
    splits.insert(previous_end);
    i += i + 1 < parts.size() && is_condition(parts[i + 1]) && !starts_source_line(snapshot, parts[i + 1]) ? 1 : 0;
    if (i + 1 < parts.size()) {
      splits.insert(parts[i].range().end);
    }
  }
  std::vector<TextEdit> edits;
  std::ranges::transform(splits, std::back_inserter(edits), [&](Offset at) { return paragraph_split(snapshot, at); });
  return edits;
}

// A sound marker must stand alone, so whatever shares its paragraph moves to the next.
void offer_as_marker(FixSite& site, const std::string& title, const TextEdit& edit) {
  if (!site.offer(title, {edit})) {
    site.offer(title, {edit, paragraph_split(site.snapshot, edit.range.end)});
  }
}

void offer_keyword(FixSite& site, Branch branch) {
  const std::string keyword = code_span(keyword_of(branch));
  offer_as_marker(site, "Write " + keyword, {site.node(Kind::marker).child(Kind::keyword)->range(), keyword});
}

void offer_new_block(FixSite& site, NodeRef marker) {
  const std::string inside = margin_inside(site.node(Kind::quote));
  const std::string outside = blank_margin(std::string_view(inside).substr(0, inside.rfind('>')));
  const std::optional<Range> above = line_above(site.snapshot, site.range.begin);
  if (above && is_margin(site.snapshot, *above) && marker.child(Kind::guard)) {
    std::vector<TextEdit> edits{{*above, outside}};
    if (marker.variant<Branch>() != Branch::if_) {
      edits.push_back({site.range, "`if`"});
    }
    site.offer("Start a new if block here", std::move(edits));
  }
}

void offer_swap_with_else(FixSite& site, NodeRef marker) {
  const BlockTree script = block_tree(site.snapshot);
  const std::vector<const BlockTree*> path = script.path_to(marker);
  std::vector<BlockTree> branches;
  for (const BlockTree& block : path[path.size() - 2]->children) {
    if (block.node.is(Kind::marker)) {
      branches.push_back(block);
    } else if (!branches.empty()) {
      branches.back().range.end = std::max(branches.back().range.end, block.range.end);
    }
  }
  const auto own = std::ranges::find(branches, marker, &BlockTree::node);
  if (const auto before = std::prev(own); before->node.variant<Branch>() == Branch::else_) {
    site.offer("Move this branch above the `else`",
               {{before->range, site.snapshot.text(own->range)}, {own->range, site.snapshot.text(before->range)}});
  }
}

}  // namespace

void fix_branch_without_if(FixSite& site) {
  const std::string margin = blank_margin(margin_inside(site.node(Kind::quote)));
  std::vector<TextEdit> joins;
  for (auto above = line_above(site.snapshot, site.range.begin); above && is_margin(site.snapshot, *above);
       above = line_above(site.snapshot, above->begin)) {
    joins.push_back({*above, margin});
  }
  site.offer("Join it to the if block above", std::move(joins), Certainty::certain);
  offer_keyword(site, Branch::if_);
}

void fix_branch_out_of_order(FixSite& site) {
  const NodeRef marker = site.node(Kind::marker);
  if (marker.variant<Branch>() == Branch::if_) {
    offer_keyword(site, Branch::elseif);
  } else if (marker.variant<Branch>() == Branch::else_) {
    site.offer("Remove this `else`, and keep its lines in the one above",
               {block_removal(site.snapshot, marker.range())});
  } else {
    offer_swap_with_else(site, marker);
  }
  offer_new_block(site, marker);
}

void fix_text_after_marker(FixSite& site) {
  std::optional<NodeRef> marker;
  for (const NodeRef block : site.node(Kind::quote).children()) {
    marker = block.is(Kind::marker) && block.range().end <= site.range.begin ? block : marker;
  }
  const Offset end = marker->range().end;
  const std::string beside(trim(site.snapshot.text({end, line_around(site.snapshot, end).end})));
  const std::vector<NodeRef> parts = parts_after(site, *marker);
  const bool is_filler = beside == ":" || beside == "then";
  if (is_filler) {
    offer_as_marker(site, "Remove " + in_quotes(beside), {{end, line_around(site.snapshot, end).end}, ""});
  } else if (marker->variant<Branch>() == Branch::else_ && beside.starts_with("`if`")) {
    site.offer("Write `elseif`", {{{marker->range().begin, parts.front().range().end}, "`elseif`"}});
  }
  // A second condition beside the first was meant to be a part of it.
  const bool is_speech = !is_filler && beside.find("?`") == std::string::npos;
  site.offer("Part the marker from its text", part_markers(site.snapshot, parts, {end}, end), certain_if(is_speech));
}

void fix_missing_condition(FixSite& site) {
  const NodeRef marker = site.node(Kind::marker);
  if (const std::vector<NodeRef> parts = parts_after(site, marker); !parts.empty()) {
    const NodeRef next = parts.front();
    const bool is_span = is_condition(next) || next.is(Kind::query) || next.is(Kind::unknown_code);
    std::string_view key = trim(next.value());
    key = key.substr(0, key.find_last_not_of("?:") + 1);
    if (!key.empty() &&
        (is_span || (next.is(Kind::text) && is_identifier(key) && !starts_source_line(site.snapshot, next)))) {
      const std::string condition = is_condition(next) ? std::string(next.source()) : condition_span(key);
      const bool has_mark_outside = parts.size() > 1 && parts[1].source() == "?";
      const Offset end = parts[has_mark_outside ? 1 : 0].range().end;
      offer_as_marker(site, "Ask " + excerpt(condition), {{site.range.end, end}, " " + condition});
    }
  }
  if (marker.variant<Branch>() == Branch::elseif) {
    offer_keyword(site, Branch::else_);
  }
}

void fix_else_with_condition(FixSite& site) {
  offer_keyword(site, Branch::elseif);
  site.offer("Remove the condition",
             {{{site.node(Kind::marker).child(Kind::keyword)->range().end, site.range.end}, ""}});
}

}  // namespace dlg
