#include "core/fix/lint_fixes.hpp"

#include "core/fix/foreign/conversion.hpp"
#include "core/fix/lints/fixers.hpp"

namespace dlg {

std::optional<NodeRef> node_around(const Snapshot& snapshot, Offset offset, Kind kind) {
  std::optional<NodeRef> found;
  for (const NodeRef node : (*snapshot.chunks.at_offset(offset)).nodes()) {
    found = node.is(kind) && node.range().contains(offset) ? node : found;
  }
  return found;
}

bool is_plain_speech(std::string_view text) { return text.find_first_of("`@#[<") == std::string_view::npos; }

std::vector<Fix> lint_fixes(const FixContext& context, const Diagnostic& diagnostic) {
  switch (diagnostic.rule) {
    case Rule::merged_speakers:
      return fix_merged_speakers(context, diagnostic.range);
    case Rule::unread_speaker:
      return fix_unread_speaker(context, diagnostic.range);
    case Rule::similar_speaker:
      return fix_similar_speaker(context, diagnostic.range);
    case Rule::link_without_arrow:
      return fix_link_without_arrow(context, diagnostic.range);
    case Rule::styled_jump:
      return fix_styled_jump(context, diagnostic.range);
    case Rule::open_bracket:
      return fix_open_bracket(context, diagnostic.range);
    case Rule::comment_hides_line:
      return fix_comment_hides_line(context, diagnostic.range);
    case Rule::weight_without_backticks:
      return fix_weight_without_backticks(context, diagnostic.range);
    case Rule::weight_not_a_number:
      return fix_weight_not_a_number(context, diagnostic.range);
    case Rule::option_never_drawn:
      return fix_option_never_drawn(context, diagnostic.range);
    case Rule::merged_lists:
      return fix_merged_lists(context, diagnostic.range);
    case Rule::steps_as_menu:
      return fix_steps_as_menu(context, diagnostic.range);
    case Rule::unknown_key:
    case Rule::unknown_command:
    case Rule::wrong_type:
      return fix_game_name(context, diagnostic);
    case Rule::foreign_notation:
      return foreign_fixes(context, diagnostic.range);
    default:
      return {};
  }
}

}  // namespace dlg
