#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/fix/fix.hpp"
#include "core/fix/rehearsal.hpp"

namespace dlg {

enum class Certainty { likely, certain };
constexpr Certainty certain_if(bool holds) { return holds ? Certainty::certain : Certainty::likely; }

// One finding, the nodes around it, and the fixes offered so far, the likeliest first.
class FixSite {
 public:
  FixSite(const FixContext& within, const Diagnostic& found);

  const FixContext& context;
  const Snapshot& snapshot;
  const Diagnostic& diagnostic;
  const Range range;
  // At the finding's start, outermost first.
  const std::vector<NodeRef> path;

  // The innermost node of that kind, at the finding's start or around another offset.
  std::optional<NodeRef> find(Kind kind) const;
  std::optional<NodeRef> find(Kind kind, Offset offset) const;
  // The node of that kind that the finding's rule says is there.
  NodeRef node(Kind kind) const { return find(kind).value(); }

  // Offers edits, in any order, if a rehearsal shows that they remove the finding and add no error.
  bool offer(std::string title, std::vector<TextEdit> edits, Certainty certainty = Certainty::likely);
  bool offer(Fix fix);
  // The same, for edits whose effect reaches beyond their own block.
  bool offer_across_script(std::string title, std::vector<TextEdit> edits);
  // For a fix that is sound by the way it was made, if there is one.
  void add(std::optional<Fix> fix);

  std::vector<Fix> take() { return std::move(fixes_); }

 private:
  bool rehearse(Fix fix, Reach reach);

  std::vector<Fix> fixes_;
};

}  // namespace dlg
