#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog/rules.hpp"
#include "core/text/range.hpp"

namespace dlg {

// Another place that explains a diagnostic, such as the first of two equal headings.
struct Related {
  Range range;
  std::string note;
  // The range lies in the script's dialogue.toml, not in the script.
  bool in_compiler_settings = false;
  bool operator==(const Related&) const = default;
};

struct Diagnostic {
  Diagnostic(Rule broken, Range where, std::vector<std::string> specifics = {});

  Rule rule;
  Severity severity;
  Range range;
  // The names and numbers of this case, for the rule's message.
  std::vector<std::string> details;
  std::optional<Related> related;

  std::string_view code() const { return info(rule).code; }
  std::string message() const;
  bool operator==(const Diagnostic&) const = default;
};

// By place, and then by rule.
void sort_diagnostics(std::vector<Diagnostic>& diagnostics);

// Keeps at most `count`, the gravest first and the earlier of equals, and sorts them. Returns how many it removed.
std::size_t keep_gravest(std::vector<Diagnostic>& diagnostics, std::size_t count);
// What stands at the end of a list in place of those that a limit left out.
Diagnostic left_out_notice(std::size_t count);

// A writer's words as a detail: on one line, and cut if they are long.
std::string excerpt(std::string_view words);
// The same, between curly quotes.
std::string in_quotes(std::string_view words);

// Says so, and where, if bytes read from a file are not UTF-8.
std::optional<Diagnostic> encoding_fault(std::string_view bytes);
// The part of that which still shows in an editor's text.
std::optional<Diagnostic> nul_fault(std::string_view bytes);

}  // namespace dlg
