#pragma once

// The fixes for each of DialogueDown's codes, by the name of its rule.

#include <optional>
#include <string>
#include <string_view>

#include "core/check/codes/code_advice.hpp"
#include "core/fix/site.hpp"

namespace dlg {

// code_spans.cpp
void fix_unknown_code(FixSite& site);
void fix_command_in_label(FixSite& site);
void fix_stray_condition(FixSite& site);
void fix_key_in_two_roles(FixSite& site);
// Of the finding's line, if it is in one.
std::optional<SpanPlace> span_place(const FixSite& site);

// speech.cpp
void fix_doubled_spaces(FixSite& site);
void fix_unknown_reserved_tag(FixSite& site);
void fix_ignored_markdown(FixSite& site);

// speakers.cpp
void fix_tags_without_speaker(FixSite& site);
void fix_styled_speaker(FixSite& site);
void fix_speaker_conflict(FixSite& site);
void fix_second_default(FixSite& site);
void fix_nameless_id(FixSite& site);

// branches.cpp
void fix_branch_without_if(FixSite& site);
void fix_branch_out_of_order(FixSite& site);
void fix_text_after_marker(FixSite& site);
void fix_missing_condition(FixSite& site);
void fix_else_with_condition(FixSite& site);

// mistyped_markers.cpp
// For a code span that may have been meant as a part of an if block. Whether it plainly was.
bool offer_marker(FixSite& site, NodeRef span);

// unquoted_block.cpp
bool offer_quoted_block(FixSite& site, NodeRef line);

// options.cpp
// For an option that starts with a weight whose backticks are missing or misplaced.
bool offer_mended_weight(FixSite& site, NodeRef option);
void fix_missing_weight(FixSite& site);
void fix_invalid_weight(FixSite& site);
void fix_zero_total(FixSite& site);
void fix_total_not_100(FixSite& site);
void fix_lone_option(FixSite& site);
void fix_empty_label(FixSite& site);
void fix_deep_choices(FixSite& site);

// jumps.cpp
void fix_text_after_jump(FixSite& site);
void fix_stray_arrow(FixSite& site);
void fix_unknown_scene(FixSite& site);
void fix_jump_to_file(FixSite& site);
// The words of the scene that a jump to this anchor reaches, as a label.
std::string scene_label(const FixContext& context, std::string_view anchor);

// scenes.cpp
void fix_duplicate_scene(FixSite& site);
void fix_empty_anchor(FixSite& site);
void fix_nested_heading(FixSite& site);

}  // namespace dlg
