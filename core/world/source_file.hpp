#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// A script or a settings file, with the very text that some ranges refer to.
struct SourceFile {
  std::string path;
  std::variant<Snapshot, std::string> content;

  std::string text() const;
  std::vector<PositionRange> positions(std::span<const Range> ranges, Encoding encoding) const;
};

struct FileRanges {
  SourceFile file;
  std::vector<Range> ranges;
};

struct FileChange {
  SourceFile file;
  // In order, and all at once on the file's text.
  std::vector<TextEdit> edits;
  // The file is new and its text empty. One that has come to exist meanwhile must stay as it is.
  bool creates = false;
  // Where the file goes once it is edited, if that is not empty.
  std::string moves_to;
};

std::string apply_edits(std::string_view text, std::span<const TextEdit> edits);

}  // namespace dlg
