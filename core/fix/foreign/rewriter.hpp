#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/fix/foreign/new_entries.hpp"

namespace dlg {

// Writes other tools' notations as plain DialogueDown. Whatever is malformed stays as it is.
class Rewriter {
 public:
  Rewriter(const FixContext& context, NewEntries& entries) : context_(context), entries_(entries) {}

  // A passage is one paragraph, or several whose tags are neighbours. They must come in document order.
  TextEdit rewrite(std::span<const ForeignParagraph> passage);

  // A menu could not return to itself, since no heading can stand where it is.
  bool plays_once() const { return plays_once_; }

 private:
  // Without their margin. Blocks are parted by an empty one.
  using Lines = std::vector<std::string>;

  void write_range(Range range, bool can_head, Lines& lines);
  void write_words(Range range, Lines& lines) const;
  void write_draw(const Randomize& draw, Lines& lines);
  void write_menu(std::span<const ActionTag* const> tags, bool can_head, Lines& lines);
  Lines option_for(const ActionTag& tag, const std::string& anchor);
  std::string write_heading(const ActionTag& tag, Lines& lines);
  void write_list(const std::vector<Lines>& options, Lines& lines);
  void note_neighbouring_lists(Range range);

  const FixContext& context_;
  NewEntries& entries_;
  bool plays_once_ = false;
  std::set<std::string> new_anchors_;

  // Of the passage in hand.
  std::vector<const SourceLine*> source_lines_;
  std::vector<const Randomize*> draws_;
  std::vector<const ActionTag*> tags_;
  // A list with one of these bullets would join the list before the passage, or the one after.
  std::string bullets_before_;
  std::string bullets_after_;
  // Where the last passage ended, and the bullet of its last list.
  Offset last_end_ = 0;
  char last_bullet_ = 0;
  int list_depth_ = 0;
};

// Whether nothing but white space and quote marks lies between two offsets.
bool is_gap(const Snapshot& snapshot, Range range);

}  // namespace dlg
