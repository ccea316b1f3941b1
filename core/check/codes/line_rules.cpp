#include "core/check/codes/line_rules.hpp"

#include <algorithm>

#include "core/check/codes/broken_jump.hpp"
#include "core/check/codes/code_advice.hpp"
#include "core/check/codes/key_roles.hpp"
#include "core/check/codes/spacing_rule.hpp"
#include "core/check/codes/styled_speaker_rule.hpp"
#include "core/syntax/code_span.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {
namespace {

// `label` names the link or image around the parts, if there is one.
void check_parts(NodeRange parts, const char* label, SpanAdvice& advice, ChunkReport& report) {
  for (const NodeRef part : parts) {
    switch (part.kind()) {
      case Kind::tag:
        if (part.has(Flag::reserved) && part.value() != default_tag) {
          report.add(Rule::unknown_reserved_tag, part.range(), {excerpt(part.value())});
        }
        break;
      case Kind::command:
        if (label != nullptr) {
          report.add(Rule::command_in_label, part.range(), {excerpt(without_backticks(part.source())), label});
        }
        break;
      case Kind::unknown_code:
        report.add(Rule::unknown_code, part.range(), {excerpt(part.value()), advice.for_code(part)});
        break;
      case Kind::stray_condition:
        report.add(Rule::stray_condition, part.range(), {excerpt(part.value()), advice.for_condition(part)});
        break;
      case Kind::arrow:
        report.add(Rule::stray_arrow, part.range(), {advice_for_arrow(part)});
        break;
      case Kind::jump:
        if (const std::string_view file = split_target(part.value()).file; !file.empty()) {
          report.add(Rule::jump_to_file, part.range(), {excerpt(file)});
        }
        check_parts(part.child(Kind::link)->children(), "a jump's label", advice, report);
        break;
      case Kind::link:
      case Kind::image:
        check_parts(part.children(), part.is(Kind::link) ? "a link's label" : "an image's alt text", advice, report);
        break;
      case Kind::prefix:
        if (!names_speaker(part)) {
          report.add(Rule::tags_without_speaker, part.range(), {excerpt(part.source())});
          break;
        }
        [[fallthrough]];
      case Kind::styled:
        check_parts(part.children(), label, advice, report);
        break;
      default:
        break;
    }
  }
}

void check_after_jump(NodeRef line, ChunkReport& report) {
  bool has_jumped = false;
  bool has_tag = false;
  std::optional<Range> after;
  for (const NodeRef part : line.children()) {
    if (has_jumped && !(part.is(Kind::text) && is_spacing(part))) {
      after = Range{after.value_or(part.range()).begin, part.range().end};
      has_tag = has_tag || part.is(Kind::tag);
    }
    has_jumped = has_jumped || part.is(Kind::jump);
  }
  if (after) {
    // With no words before it, a tag there would be all that the line or the option says.
    const bool needs_label = has_tag && std::ranges::none_of(speech_of(line), [&](NodeRef part) {
                               return part.range().begin < after->begin && shows_something(part);
                             });
    report.add(Rule::text_after_jump, *after,
               {excerpt(slice(line.source(), *after - line.range().begin)),
                needs_label ? "Move a tag into the label, as in => [Go #loud](#gate)."
                            : "Move it before the =>, or into a paragraph of its own."});
  }
}

void check_keys(NodeRef line, NodeRef guard, ChunkReport& report) {
  KeyRoles roles;
  roles.add(guard);
  roles.add_queries(line);
  std::vector<Finding> findings;
  roles.check("line", findings);
  report.add(findings);
}

}  // namespace

void check_line(NodeRef line, std::optional<NodeRef> parent, ChunkReport& report) {
  SpanAdvice advice({line, parent});
  check_parts(line.children(), nullptr, advice, report);
  check_after_jump(line, report);
  check_spacing(line, report);
  if (!line.child(Kind::prefix)) {
    check_styled_speaker(line, report);
  }
  if (const std::optional<NodeRef> guard = line.child(Kind::guard)) {
    check_keys(line, *guard, report);
  }
}

void check_heading_speech(NodeRef heading, ChunkReport& report) {
  SpanAdvice advice({heading, std::nullopt});
  check_parts(heading.children(), nullptr, advice, report);
}

}  // namespace dlg
