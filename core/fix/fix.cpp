#include "core/fix/fix.hpp"

#include <algorithm>
#include <array>

#include "core/fix/codes/codes.hpp"
#include "core/fix/foreign/conversion.hpp"
#include "core/fix/lints/lints.hpp"
#include "core/fix/site.hpp"

namespace dlg {
namespace {

struct Fixer {
  Rule rule;
  void (*offer)(FixSite&);
  // `check --fix` asks only those that can be certain.
  Certainty at_best = Certainty::likely;
};

constexpr std::array fixers{
    Fixer{Rule::text_after_jump, fix_text_after_jump},
    Fixer{Rule::tags_without_speaker, fix_tags_without_speaker},
    Fixer{Rule::unknown_code, fix_unknown_code, Certainty::certain},
    Fixer{Rule::command_in_label, fix_command_in_label},
    Fixer{Rule::missing_weight, fix_missing_weight},
    Fixer{Rule::invalid_weight, fix_invalid_weight},
    Fixer{Rule::stray_condition, fix_stray_condition},
    Fixer{Rule::styled_speaker, fix_styled_speaker, Certainty::certain},
    Fixer{Rule::branch_without_if, fix_branch_without_if, Certainty::certain},
    Fixer{Rule::branch_out_of_order, fix_branch_out_of_order},
    Fixer{Rule::text_after_marker, fix_text_after_marker, Certainty::certain},
    Fixer{Rule::missing_condition, fix_missing_condition},
    Fixer{Rule::else_with_condition, fix_else_with_condition},
    Fixer{Rule::stray_arrow, fix_stray_arrow},
    Fixer{Rule::ignored_markdown, fix_ignored_markdown},
    Fixer{Rule::doubled_spaces, fix_doubled_spaces, Certainty::certain},
    Fixer{Rule::duplicate_scene, fix_duplicate_scene},
    Fixer{Rule::empty_anchor, fix_empty_anchor},
    Fixer{Rule::ambiguous_speaker, fix_speaker_conflict},
    Fixer{Rule::id_taken, fix_speaker_conflict},
    Fixer{Rule::second_id, fix_speaker_conflict},
    Fixer{Rule::second_default, fix_second_default},
    Fixer{Rule::nameless_id, fix_nameless_id},
    Fixer{Rule::unknown_reserved_tag, fix_unknown_reserved_tag},
    Fixer{Rule::unknown_scene, fix_unknown_scene, Certainty::certain},
    Fixer{Rule::zero_total, fix_zero_total},
    Fixer{Rule::nested_heading, fix_nested_heading},
    Fixer{Rule::jump_to_file, fix_jump_to_file, Certainty::certain},
    Fixer{Rule::empty_label, fix_empty_label},
    Fixer{Rule::key_in_two_roles, fix_key_in_two_roles},
    Fixer{Rule::deep_choices, fix_deep_choices},
    Fixer{Rule::total_not_100, fix_total_not_100},
    Fixer{Rule::lone_option, fix_lone_option},
    Fixer{Rule::falls_through, fix_falls_through},
    Fixer{Rule::merged_speakers, fix_merged_speakers, Certainty::certain},
    Fixer{Rule::unread_speaker, fix_unread_speaker, Certainty::certain},
    Fixer{Rule::similar_speaker, fix_similar_speaker, Certainty::certain},
    Fixer{Rule::link_without_arrow, fix_link_without_arrow, Certainty::certain},
    Fixer{Rule::special_space, fix_special_space},
    Fixer{Rule::missing_space, fix_slip},
    Fixer{Rule::foreign_mark, fix_slip},
    Fixer{Rule::broken_comment, fix_slip},
    Fixer{Rule::accidental_scene, fix_slip},
    Fixer{Rule::accidental_menu, fix_slip},
    Fixer{Rule::lost_speaker, fix_slip},
    Fixer{Rule::tag_in_text, fix_slip},
    Fixer{Rule::unread_emphasis, fix_slip},
    Fixer{Rule::empty_speech, fix_slip},
    Fixer{Rule::accidental_speaker, fix_accidental_speaker},
    Fixer{Rule::foreign_jump, fix_foreign_jump},
    Fixer{Rule::styled_jump, fix_styled_jump, Certainty::certain},
    Fixer{Rule::open_bracket, fix_open_bracket, Certainty::certain},
    Fixer{Rule::comment_hides_line, fix_comment_hides_line, Certainty::certain},
    Fixer{Rule::weight_without_backticks, fix_weight_without_backticks},
    Fixer{Rule::weight_not_a_number, fix_weight_not_a_number, Certainty::certain},
    Fixer{Rule::option_never_drawn, fix_option_never_drawn},
    Fixer{Rule::merged_lists, fix_merged_lists},
    Fixer{Rule::steps_as_menu, fix_steps_as_menu},
    Fixer{Rule::split_menu, fix_split_menu},
    Fixer{Rule::duplicate_id, fix_duplicate_id},
    Fixer{Rule::missing_backticks, fix_missing_backticks},
    Fixer{Rule::logic_in_key, fix_logic_in_key},
    Fixer{Rule::unknown_key, fix_game_name},
    Fixer{Rule::unknown_command, fix_game_name},
    Fixer{Rule::wrong_type, fix_game_name},
    Fixer{Rule::missing_script, fix_missing_script},
    Fixer{Rule::missing_scene, fix_missing_scene},
    Fixer{Rule::foreign_notation, fix_foreign_notation},
};

}  // namespace

std::vector<Fix> fixes_for(const FixContext& context, const Diagnostic& diagnostic) {
  const auto fixer = std::ranges::find(fixers, diagnostic.rule, &Fixer::rule);
  if (fixer == fixers.end() || (context.wants_only_certain && fixer->at_best != Certainty::certain)) {
    return {};
  }
  FixSite site(context, diagnostic);
  fixer->offer(site);
  return site.take();
}

}  // namespace dlg
