#pragma once

#include <span>
#include <string>

#include "core/check/script.hpp"

namespace dlg {

// How much of a script a rehearsal reads at least: the edited chunks, the whole of the outermost list or quote, or
// everything. It reads on from there until the script reads as it did before the edits.
enum class Reach { chunks, block, script };

// Edits tried on a copy. Markdown can read a small change in a surprising way, and only the parser knows when.
class Rehearsal {
 public:
  // The edits are in order. `also` is read though it may not be edited.
  Rehearsal(const Snapshot& snapshot, std::span<const TextEdit> edits, Range also, Reach reach);

  // With the script's index, it also knows the scenes and speakers outside the part that it has read. Edits whose
  // effect runs on too far to follow count as adding errors.
  bool adds_errors(const ScriptIndex* whole = nullptr) const;
  bool lessens(Rule rule, const ScriptIndex* whole = nullptr) const;
  // Every list, option, quote and line is still there, and there is no other.
  bool keeps_blocks() const;

 private:
  struct Excerpt;
  Rehearsal(const Excerpt& excerpt, const Config& config);
  static Rehearsal widened(const Snapshot& snapshot, std::span<const TextEdit> edits, Range also, Reach reach);

  bool changes_closing() const;

  Script before_;
  Script after_;
  // In the whole script, at or before the edits.
  Place start_;
  // Whether the edits leave the chunks before and after the excerpt reading as they did.
  bool holds_at_start_ = false;
  bool holds_at_end_ = false;
};

// A text that is equal for two ranges whose blocks play alike, leaving aside headings and what is in each line.
std::string block_shape(const Snapshot& snapshot, Range range);

}  // namespace dlg
