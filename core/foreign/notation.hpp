#pragma once

// Other story tools' ways of writing chance and state. To DialogueDown they are only speech.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/rule_syntax.hpp"
#include "core/syntax/node_ref.hpp"

namespace dlg {

// A line as the file has it, without its margin.
struct SourceLine {
  Range range;
  // The line of dialogue that it is, or is part of.
  NodeRef line;
};

struct RandomGroup {
  enum class Kind : std::uint8_t { keep, lose, after };

  Kind kind = Kind::keep;
  double weight = 0;
  std::size_t line_count = 1;
  // Empty in a line that is malformed.
  std::vector<Range> lines;
};

// Hypstory's :RANDOMIZE: line.
struct Randomize {
  Range range;
  // With the lines that it governs.
  Range whole;
  std::vector<RandomGroup> groups;
  std::optional<std::string> fault;

  // Whether every group that can be drawn can be lost.
  bool can_run_out() const;
  const RandomGroup* after() const;
};

// CHYOA's {action ...} or {reveal ...}.
struct ActionTag {
  Range range;
  // With a reveal's hidden text and its {endreveal}.
  Range whole;
  bool is_reveal = false;
  std::string label;
  // What follows the label, which is a command as dialogue-lsp.toml writes it.
  std::string rule;
  CommandSyntax syntax;
  Range hidden;
  std::optional<std::string> fault;
};

struct ForeignParagraph {
  Range range;
  std::vector<SourceLine> lines;
  std::vector<Randomize> draws;
  std::vector<ActionTag> tags;
};

// The paragraphs of a chunk that hold any such notation. Quick where there is none.
std::vector<ForeignParagraph> foreign_paragraphs(ChunkRef chunk);
// The source of a range in the paragraph's chunk.
std::string_view source_of(const ForeignParagraph& paragraph, Range range);

}  // namespace dlg
