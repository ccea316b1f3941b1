#include "server/cli/check/rule_help.hpp"

#include "core/text/unicode.hpp"

namespace server {
namespace {

constexpr std::size_t none = std::string_view::npos;

constexpr std::string_view page =
#include "diagnostics_page.inc"
    ;

// They lead to other pages of the manual, which a report does not come with.
std::string without_links(std::string_view prose) {
  std::string text;
  bool is_code = false;
  for (std::size_t at = 0; at < prose.size(); ++at) {
    is_code = is_code != (prose[at] == '`');
    if (!is_code && prose.substr(at).starts_with("](")) {
      text.erase(text.rfind('['), 1);
      at = prose.find(')', at);
    } else {
      text += prose[at];
    }
  }
  return dlg::collapse_spaces(text);
}

}  // namespace

RuleHelp help_for(const dlg::RuleInfo& rule) {
  const std::string heading = "\n### " + std::string(rule.code) + "\n\n";
  const std::size_t start = page.find(heading);
  if (start == none) {
    const std::string description = std::string(rule.summary) + ". The message says what to do.";
    return {description, description};
  }
  std::string_view entry = page.substr(start + heading.size());
  entry = entry.substr(0, std::min(entry.find("\n\n### "), entry.find("\n\n## ")));
  // Its first sentence is the severity.
  entry.remove_prefix(entry.find(". ") + 2);
  const std::size_t examples = std::min(entry.find("\n\n"), entry.size());
  const std::string description = without_links(entry.substr(0, examples));
  return {description, description + std::string(entry.substr(examples))};
}

}  // namespace server
