#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/fix/foreign/new_entries.hpp"
#include "core/fix/writing/new_scene.hpp"

namespace dlg {

// Lays out a passage as plain DialogueDown: its words as paragraphs, and its draws and menus as lists among them.
// Whatever is malformed stays as it is.
class Rewriter {
 public:
  Rewriter(const FixContext& context, NewEntries& entries)
      : context_(context), entries_(entries), titles_(context.index.scenes()) {}

  // A passage is one paragraph, or several whose tags are neighbours. They must come in document order.
  TextEdit rewrite(std::span<const ForeignParagraph> passage);

  // A menu could not return to itself, since no heading can stand where it is.
  bool plays_once() const { return plays_once_; }

 private:
  // Without their margin. Blocks are parted by an empty one.
  using Lines = std::vector<std::string>;

  void collect(std::span<const ForeignParagraph> passage);
  void note_neighbouring_lists(Range range);

  void write_range(Range range, bool can_head, Lines& lines);
  void write_words(Range range, Lines& lines) const;
  void write_if_block(NodeRef guard, Range range, Lines& lines);
  void write_draw(const Randomize& draw, Lines& lines);
  void write_menu(std::span<const ActionTag* const> tags, bool can_head, Lines& lines);
  void write_list(const std::vector<Lines>& options, Lines& lines);

  const FixContext& context_;
  NewEntries& entries_;
  NewTitles titles_;
  bool plays_once_ = false;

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
  // How many new lists and quotes are around what is being written.
  int depth_ = 0;
};

// Whether a tag stands in a line with a condition, which must then cover the menu too.
bool has_guarded_tag(const ForeignParagraph& paragraph);
// Whether nothing but white space and quote marks lies between two offsets.
bool is_gap(const Snapshot& snapshot, Range range);

}  // namespace dlg
