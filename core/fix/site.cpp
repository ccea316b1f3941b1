#include "core/fix/site.hpp"

#include <algorithm>

namespace dlg {

FixSite::FixSite(const FixContext& within, const Diagnostic& found)
    : context(within),
      snapshot(within.snapshot),
      diagnostic(found),
      range(found.range),
      path(snapshot.path_at(range.begin)) {}

std::optional<NodeRef> FixSite::find(Kind kind) const {
  const auto found = std::find_if(path.rbegin(), path.rend(), [&](NodeRef node) { return node.is(kind); });
  return found == path.rend() ? std::nullopt : std::optional(*found);
}

std::optional<NodeRef> FixSite::find(Kind kind, Offset offset) const {
  std::optional<NodeRef> found;
  for (const NodeRef node : snapshot.path_at(offset)) {
    found = node.is(kind) && node.range().contains(offset) ? node : found;
  }
  return found;
}

bool FixSite::offer(std::string title, std::vector<TextEdit> edits, Certainty certainty) {
  return offer({.title = std::move(title), .edits = std::move(edits), .is_certain = certainty == Certainty::certain});
}

bool FixSite::offer(Fix fix) {
  // `check --fix` asks for the certain fix of every finding, so those must not cost the length of a list each.
  const Reach reach = fix.is_certain ? Reach::chunks : Reach::block;
  return rehearse(std::move(fix), reach);
}

bool FixSite::offer_across_script(std::string title, std::vector<TextEdit> edits) {
  return rehearse({std::move(title), std::move(edits)}, Reach::script);
}

void FixSite::add(std::optional<Fix> fix) {
  if (fix && (fix->is_certain || !context.wants_only_certain) && !(fix->edits.empty() && fix->other_files.empty())) {
    fixes_.push_back(std::move(*fix));
  }
}

bool FixSite::rehearse(Fix fix, Reach reach) {
  std::ranges::stable_sort(fix.edits, {}, &TextEdit::range);
  const auto overlap = [](const TextEdit& a, const TextEdit& b) { return a.range.end > b.range.begin; };
  if (fix.edits.empty() || (context.wants_only_certain && !fix.is_certain) ||
      std::ranges::adjacent_find(fix.edits, overlap) != fix.edits.end() ||
      std::ranges::find(fixes_, fix.edits, &Fix::edits) != fixes_.end()) {
    return false;
  }
  const Rehearsal rehearsal(snapshot, fix.edits, range, reach);
  const ScriptIndex* whole = reach == Reach::script ? nullptr : &context.index;
  // A heading's twin lies outside what was read, and any new anchor that adds no error parts it from that twin.
  const bool is_removed = diagnostic.rule == Rule::duplicate_scene || rehearsal.lessens(diagnostic.rule, whole);
  if (!is_removed || rehearsal.adds_errors(whole)) {
    return false;
  }
  fixes_.push_back(std::move(fix));
  return true;
}

}  // namespace dlg
