#include "core/catalog/rules.hpp"

#include <array>

#include "core/text/unicode.hpp"

namespace dlg {
namespace {

constexpr auto rules = std::to_array<RuleInfo>({
#define RULE(name, code, origin, severity, summary, message) \
  {Rule::name, code, Origin::origin, Severity::severity, summary, message},
#include "core/catalog/rules.def"
#undef RULE
});

}  // namespace

std::span<const RuleInfo> all_rules() { return rules; }

const RuleInfo& info(Rule rule) { return rules[static_cast<std::size_t>(rule)]; }

std::optional<Rule> find_rule(std::string_view code) {
  const std::string wanted = fold_case(code);
  for (const RuleInfo& candidate : rules) {
    if (candidate.code.size() == wanted.size() && fold_case(candidate.code) == wanted) {
      return candidate.rule;
    }
  }
  return std::nullopt;
}

std::string_view severity_name(Severity severity) {
  constexpr std::array<std::string_view, 4> names{"error", "warning", "info", "hint"};
  return names.at(static_cast<std::size_t>(severity) - 1);
}

}  // namespace dlg
