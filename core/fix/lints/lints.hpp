#pragma once

// The fixes for each of our own lints, by the name of its rule.

#include <string_view>

#include "core/fix/site.hpp"

namespace dlg {

// speakers.cpp
void fix_merged_speakers(FixSite& site);
void fix_unread_speaker(FixSite& site);
void fix_accidental_speaker(FixSite& site);
void fix_similar_speaker(FixSite& site);

// markup.cpp
void fix_link_without_arrow(FixSite& site);
void fix_foreign_jump(FixSite& site);
void fix_styled_jump(FixSite& site);
void fix_open_bracket(FixSite& site);
void fix_comment_hides_line(FixSite& site);
void fix_special_space(FixSite& site);
void fix_missing_backticks(FixSite& site);
void fix_duplicate_id(FixSite& site);
// For every lint that slips_in() finds.
void fix_slip(FixSite& site);

// lists.cpp
void fix_weight_without_backticks(FixSite& site);
void fix_weight_not_a_number(FixSite& site);
void fix_option_never_drawn(FixSite& site);
void fix_merged_lists(FixSite& site);
void fix_steps_as_menu(FixSite& site);
void fix_split_menu(FixSite& site);

// game.cpp; the first is for `unknown-key`, `unknown-command` and `wrong-type`
void fix_game_name(FixSite& site);
void fix_logic_in_key(FixSite& site);

// scenes.cpp
void fix_missing_script(FixSite& site);
void fix_missing_scene(FixSite& site);
void fix_falls_through(FixSite& site);

// Text that the game does not read yet may hold an error of its own, unless it has none of the marks that can make one.
inline bool is_plain_speech(std::string_view text) { return text.find_first_of("`@#[<") == std::string_view::npos; }

}  // namespace dlg
