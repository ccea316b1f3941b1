#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/markdown/window.hpp"
#include "core/syntax/chunk_writer.hpp"

namespace dlg {

// An inline as dialogue sees it: comments and ignored Markdown are gone, and kept Markdown is text.
struct Run {
  markdown::Kind kind = markdown::Kind::text;
  Range range;
  std::string_view value;
  const markdown::Node* node = nullptr;

  bool is_text() const;
  // Whether tags and arrows can be written in it.
  bool is_written_text() const { return kind == markdown::Kind::text || kind == markdown::Kind::escaped_text; }
};

// What is still to be read of a paragraph, whose leading parts are taken off one by one.
using Runs = std::span<Run>;

std::vector<Run> runs_in(const markdown::Node& parent, const ChunkWriter& writer);
std::optional<Unmodeled> unmodeled_kind(markdown::Kind kind);

// The content of the first run, if that is a code span.
std::optional<std::string_view> leading_code(Runs runs);
// Takes bytes off the first run, which is text, and the run itself if nothing is left.
void drop_text(Runs& runs, std::size_t size);
// Takes off the first run, and the white space that the next run of text starts with.
void drop_with_spaces(Runs& runs);

}  // namespace dlg
