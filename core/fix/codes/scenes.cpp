#include <algorithm>

#include "core/fix/block_tree.hpp"
#include "core/fix/codes/codes.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/new_scene.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/anchor.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// The lowest number that gives a free anchor between these words.
std::string free_number(const FixSite& site, const std::string& before, const std::string& after, int first) {
  for (int number = first;; ++number) {
    const std::string title = std::string(before).append(std::to_string(number)).append(after);
    if (is_free_anchor(site.context.index.scenes(), anchor_of(title))) {
      return std::to_string(number);
    }
  }
}

std::optional<Range> content_of(NodeRef heading) {
  std::optional<Range> content;
  for (const NodeRef part : heading.children()) {
    content = Range{content.value_or(part.range()).begin, part.range().end};
  }
  return content;
}

void offer_left_margin(FixSite& site, NodeRef heading) {
  const BlockTree script = block_tree(site.snapshot);
  const std::vector<const BlockTree*> path = script.path_to(heading);
  const BlockTree& parent = *path[path.size() - 2];
  const Range lines{line_around(site.snapshot, site.range.begin).begin, parent.range.end};
  // With more options or branches to come, the heading would cut their list or block in two.
  const bool is_last =
      path[1]->range.end == parent.range.end && std::ranges::none_of(parent.children, [&](const BlockTree& block) {
        return block.node.is(Kind::marker) && block.range.begin > lines.begin;
      });
  if (is_last && is_margin(site.snapshot, {lines.begin, site.range.begin})) {
    std::vector<TextEdit> edits{{lines, with_margin(site.snapshot.text(lines), margin_inside(parent.node), "")}};
    if (const std::optional<Range> above = line_above(site.snapshot, lines.begin);
        !above->empty() && is_margin(site.snapshot, *above)) {
      edits.push_back({*above, ""});
    }
    site.offer("Start the scene at the left margin", std::move(edits));
  }
}

void offer_as_line(FixSite& site, NodeRef heading, Range content) {
  // A heading needs no blank line around it, but a line of its own does.
  const std::string blank = std::string(line_ending(site.snapshot, site.range.begin)) +
                            blank_margin(margin_at(site.snapshot, site.range.begin));
  const NodeRef parent = site.path[std::ranges::find(site.path, heading) - site.path.begin() - 1];
  std::vector<TextEdit> edits{{site.range, site.snapshot.text(content)}};
  if (const std::optional<Range> above = line_above(site.snapshot, site.range.begin);
      above && !is_margin(site.snapshot, *above) &&
      (parent.has(Flag::continued) || parent.range().begin < above->end)) {
    edits.push_back(insertion(above->end, blank));
  }
  if (gap_after(site.snapshot, site.range.end).end > line_around(site.snapshot, site.range.end).end &&
      (parent.is(Kind::quote) || parent.range().end > site.range.end)) {
    edits.front().text += blank;
  }
  site.offer("Make it an ordinary line", std::move(edits));
}

}  // namespace

void fix_duplicate_scene(FixSite& site) {
  const NodeRef heading = site.node(Kind::heading);
  Offset end = content_of(heading)->end;
  for (const NodeRef part : heading.descendants()) {
    if (part.is(Kind::unknown_code) || (part.is(Kind::text) && !is_spacing(part))) {
      end = part.range().begin + length(trim_end(part.source()));
    }
  }
  const std::string words = heading_words(heading);
  const std::string name = std::string(trim_end(words)) + ' ';
  const std::string number = free_number(site, name, words.substr(name.size() - 1), 2);
  site.offer("Call this scene " + in_quotes(name + number), {insertion(end, ' ' + number)});
}

void fix_empty_anchor(FixSite& site) {
  const NodeRef heading = site.node(Kind::heading);
  const std::optional<Range> content = content_of(heading);
  const std::string name = "Scene " + free_number(site, "Scene ", content ? " " : "", 1);
  site.offer("Call this scene " + in_quotes(name),
             {content ? insertion(content->begin, name + ' ')
                      : insertion(site.range.begin + heading.variant<Offset>(), ' ' + name)});
  if (!content) {
    site.offer("Remove the heading", {block_removal(site.snapshot, site.range)});
  }
}

void fix_nested_heading(FixSite& site) {
  const NodeRef heading = site.node(Kind::heading);
  offer_left_margin(site, heading);
  const std::optional<Range> content = content_of(heading);
  if (!content) {
    site.offer("Remove the heading", {block_removal(site.snapshot, site.range)});
    return;
  }
  offer_as_line(site, heading, *content);
  site.offer("Make it a comment", {{site.range, "<!-- " + site.snapshot.text(*content) + " -->"}});
}

}  // namespace dlg
