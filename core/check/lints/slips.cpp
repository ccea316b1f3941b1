#include "core/check/lints/slips.hpp"

#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

void find_in_line(NodeRef line, std::optional<NodeRef> parent, Slips& slips) {
  const std::size_t before = slips.size();
  find_row_slips(line, parent, slips);
  // A line that was meant as something else has no speech to find fault with.
  if (slips.size() == before) {
    if (const std::optional<NodeRef> prefix = line.child(Kind::prefix)) {
      find_cut_prefix(*prefix, slips);
    }
    find_inline_slips(speech_of(line), slips);
    find_empty_speech(line, parent, slips);
  }
}

void find_in_blocks(NodeRange blocks, std::optional<NodeRef> parent, Slips& slips) {
  std::optional<NodeRef> above;
  for (const NodeRef block : blocks) {
    switch (block.kind()) {
      case Kind::line:
        find_in_line(block, parent, slips);
        if (block.has(Flag::attached) && above && above->is(Kind::line)) {
          find_lost_speaker(*above, block, slips);
        }
        break;
      case Kind::heading:
        find_accidental_scene(block, slips);
        find_inline_slips(block.children(), slips);
        break;
      case Kind::comment:
        find_open_comment(block, slips);
        break;
      case Kind::list:
        find_accidental_menu(block, slips);
        [[fallthrough]];
      case Kind::quote:
      case Kind::option:
        find_in_blocks(block.children(), block, slips);
        break;
      default:
        break;
    }
    above = block;
  }
}

}  // namespace

Slips slips_in(ChunkRef chunk) {
  Slips slips;
  find_in_blocks(chunk.blocks(), std::nullopt, slips);
  return slips;
}

std::string_view rest_of_row(Offset offset, NodeRef near) {
  const std::string_view rest = near.owner().chunk->text().substr(offset - near.owner().offset);
  return before_id(rest.substr(0, line_end(rest, 0)));
}

Remedy keeping_as_text(Offset offset) { return {"Keep it as text, with a backslash", {{{offset, offset}, "\\"}}}; }

}  // namespace dlg
