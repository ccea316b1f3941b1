#include "core/check/lints/chunk_lints.hpp"

#include "core/check/lints/backticks.hpp"
#include "core/check/lints/comments.hpp"
#include "core/check/lints/game_lints.hpp"
#include "core/check/lints/key_lints.hpp"
#include "core/check/lints/list_lints.hpp"
#include "core/check/lints/markup_lints.hpp"
#include "core/check/lints/slips.hpp"
#include "core/check/lints/speaker_lints.hpp"
#include "core/check/lints/special_spaces.hpp"
#include "core/foreign/notation.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {
namespace {

void lint_option(NodeRef option, ChunkReport& report) {
  bool follows_line = false;
  for (const NodeRef block : option.children()) {
    if (block.is(Kind::list) && follows_line) {
      lint_steps(block, report);
    }
    follows_line = follows_line || block.is(Kind::line);
  }
}

// Gives the stretches that are meant to have a speech on each line of the file.
std::vector<Range> lint_foreign_notations(ChunkRef chunk, ChunkReport& report) {
  std::vector<Range> draws;
  const auto add = [&](const auto& notations, const char* name) {
    for (const auto& notation : notations) {
      report.add(
          Rule::foreign_notation, notation.range,
          {name, notation.fault ? "It is malformed: " + *notation.fault + "." : "Convert it with the quick fix."});
    }
  };
  for (const ForeignParagraph& paragraph : foreign_paragraphs(chunk)) {
    add(paragraph.draws, "Hypstory's randomize line");
    add(paragraph.tags, "a tag from CHYOA");
    if (!paragraph.draws.empty()) {
      draws.push_back({paragraph.draws.front().range.begin, paragraph.range.end});
    }
  }
  return draws;
}

}  // namespace

void lint_chunk(ChunkRef chunk, const Config& config, ChunkReport& report) {
  const std::vector<Range> draws = lint_foreign_notations(chunk, report);
  for (Slip& slip : slips_in(chunk)) {
    report.add(std::move(slip.finding));
  }
  const bool has_bracket = chunk.chunk->text().find('[') != std::string_view::npos;
  const Node* paragraph_end = chunk.chunk->nodes.data();
  for (const NodeRef node : chunk.nodes()) {
    switch (node.kind()) {
      case Kind::line:
        lint_opening(node, *config.compiler, report);
        if (std::ranges::none_of(draws, [&](Range draw) { return draw.touches(node.range()); })) {
          lint_wrapped_speakers(node, report);
        }
        lint_special_spaces(node, report);
        lint_bare_condition(node, *config.editor->game, report);
        if (has_bracket) {
          lint_links(node, report);
        }
        if (has_bracket && &node.node() >= paragraph_end) {
          const NodeRange paragraph = paragraph_from(node);
          lint_brackets(paragraph, report);
          for (const NodeRef line : paragraph) {
            paragraph_end = &line.node() + 1;
          }
        }
        break;
      case Kind::text:
        lint_bare_code(node, *config.editor->game, report);
        break;
      case Kind::weight:
        if (node.variant<WeightKind>() == WeightKind::dynamic) {
          lint_key(node, config, report);
        }
        break;
      case Kind::guard:
        lint_key(node, config, report);
        break;
      case Kind::query:
        lint_key_meaning(node, *config.editor->game, report);
        break;
      case Kind::command:
        lint_command_meaning(node, *config.editor->game, report);
        break;
      case Kind::option:
        lint_option(node, report);
        break;
      case Kind::comment:
        lint_comment(node, report);
        break;
      default:
        break;
    }
  }
}

}  // namespace dlg
