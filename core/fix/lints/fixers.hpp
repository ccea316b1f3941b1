#pragma once

// One function for each lint. `range` is the finding's.

#include "core/fix/fix.hpp"

namespace dlg {

// The innermost node of that kind around an offset.
std::optional<NodeRef> node_around(const Snapshot& snapshot, Offset offset, Kind kind);
// Text that the game does not read yet may hold an error of its own, unless it has none of the marks that can make one.
bool is_plain_speech(std::string_view text);

std::vector<Fix> fix_merged_speakers(const FixContext& context, Range range);
std::vector<Fix> fix_unread_speaker(const FixContext& context, Range range);
std::vector<Fix> fix_similar_speaker(const FixContext& context, Range range);

std::vector<Fix> fix_link_without_arrow(const FixContext& context, Range range);
std::vector<Fix> fix_styled_jump(const FixContext& context, Range range);
std::vector<Fix> fix_open_bracket(const FixContext& context, Range range);
std::vector<Fix> fix_comment_hides_line(const FixContext& context, Range range);

std::vector<Fix> fix_weight_without_backticks(const FixContext& context, Range range);
std::vector<Fix> fix_weight_not_a_number(const FixContext& context, Range range);
std::vector<Fix> fix_option_never_drawn(const FixContext& context, Range range);
std::vector<Fix> fix_merged_lists(const FixContext& context, Range range);
std::vector<Fix> fix_steps_as_menu(const FixContext& context, Range range);

// For `unknown-key`, `unknown-command` and `wrong-type`.
std::vector<Fix> fix_game_name(const FixContext& context, const Diagnostic& diagnostic);

}  // namespace dlg
