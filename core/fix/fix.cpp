#include "core/fix/fix.hpp"

#include <algorithm>
#include <array>

#include "core/fix/codes/codes.hpp"
#include "core/fix/lint_fixes.hpp"
#include "core/fix/project_fixes.hpp"

namespace dlg {
namespace {

struct Fixer {
  Rule rule;
  void (*offer)(FixSite&);
};

// DLG2018 has none, since only the writer knows which use should get which new key.
constexpr std::array fixers{
    Fixer{Rule::text_after_jump, fix_text_after_jump},
    Fixer{Rule::tags_without_speaker, fix_tags_without_speaker},
    Fixer{Rule::unknown_code, fix_unknown_code},
    Fixer{Rule::command_in_label, fix_command_in_label},
    Fixer{Rule::missing_weight, fix_missing_weight},
    Fixer{Rule::invalid_weight, fix_invalid_weight},
    Fixer{Rule::stray_condition, fix_stray_condition},
    Fixer{Rule::styled_speaker, fix_styled_speaker},
    Fixer{Rule::branch_without_if, fix_branch_without_if},
    Fixer{Rule::branch_out_of_order, fix_branch_out_of_order},
    Fixer{Rule::text_after_marker, fix_text_after_marker},
    Fixer{Rule::missing_condition, fix_missing_condition},
    Fixer{Rule::else_with_condition, fix_else_with_condition},
    Fixer{Rule::stray_arrow, fix_stray_arrow},
    Fixer{Rule::ignored_markdown, fix_ignored_markdown},
    Fixer{Rule::doubled_spaces, fix_doubled_spaces},
    Fixer{Rule::duplicate_scene, fix_duplicate_scene},
    Fixer{Rule::empty_anchor, fix_empty_anchor},
    Fixer{Rule::ambiguous_speaker, fix_speaker_conflict},
    Fixer{Rule::id_taken, fix_speaker_conflict},
    Fixer{Rule::second_id, fix_speaker_conflict},
    Fixer{Rule::second_default, fix_second_default},
    Fixer{Rule::nameless_id, fix_nameless_id},
    Fixer{Rule::unknown_reserved_tag, fix_unknown_reserved_tag},
    Fixer{Rule::unknown_scene, fix_unknown_scene},
    Fixer{Rule::zero_total, fix_zero_total},
    Fixer{Rule::nested_heading, fix_nested_heading},
    Fixer{Rule::jump_to_file, fix_jump_to_file},
    Fixer{Rule::empty_label, fix_empty_label},
    Fixer{Rule::deep_choices, fix_deep_choices},
    Fixer{Rule::total_not_100, fix_total_not_100},
    Fixer{Rule::lone_option, fix_lone_option},
    Fixer{Rule::falls_through, fix_falls_through},
};

}  // namespace

std::vector<Fix> fixes_for(const FixContext& context, const Diagnostic& diagnostic) {
  if (const auto* const fixer = std::ranges::find(fixers, diagnostic.rule, &Fixer::rule); fixer != fixers.end()) {
    FixSite site(context, diagnostic);
    fixer->offer(site);
    return site.take();
  }
  if (diagnostic.rule == Rule::missing_script || diagnostic.rule == Rule::missing_scene) {
    return project_fixes(context, diagnostic);
  }
  return info(diagnostic.rule).origin == Origin::lint ? lint_fixes(context, diagnostic) : std::vector<Fix>();
}

}  // namespace dlg
