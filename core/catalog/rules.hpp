#pragma once

// Everything that we can report, each declared once.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace dlg {

enum class Severity : std::uint8_t { error = 1, warning, information, hint };

// Who vouches for a rule: DialogueDown's compiler (a DLG code), our own advice, or the tool speaking of its input.
enum class Origin : std::uint8_t { compiler, lint, tool };

enum class Rule : std::uint8_t {
#define RULE(name, code, origin, severity, summary, message) name,
#include "core/catalog/rules.def"
#undef RULE
};

struct RuleInfo {
  Rule rule;
  std::string_view code;
  Origin origin;
  Severity severity;
  std::string_view summary;
  // `{0}`, `{1}` and so on stand for a finding's details.
  std::string_view message;
};

std::span<const RuleInfo> all_rules();
const RuleInfo& info(Rule rule);
// In any letter case.
std::optional<Rule> find_rule(std::string_view code);
std::string_view severity_name(Severity severity);

}  // namespace dlg
