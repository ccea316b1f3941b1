#include <map>
#include <utility>

#include "core/text/hash.hpp"
#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"
#include "protocol/codec.hpp"
#include "server/cli/check/report.hpp"
#include "server/cli/check/rule_help.hpp"
#include "server/cli/inputs.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/disk.hpp"
#include "server/product.hpp"

namespace server {
namespace {

struct Text {
  std::string text;
  LSP_FIELDS(text)
};

struct Configuration {
  std::string_view level;
  LSP_FIELDS(level)
};

struct Help {
  std::string text;
  std::string markdown;
  LSP_FIELDS(text, markdown)
};

struct RuleDescriptor {
  std::string_view id;
  Text short_description;
  Text full_description;
  Help help;
  Configuration default_configuration;
  LSP_FIELDS(id, short_description, full_description, help, default_configuration)
};

struct Driver {
  std::string_view name;
  std::string version;
  std::vector<RuleDescriptor> rules;
  LSP_FIELDS(name, version, rules)
};

struct ArtifactLocation {
  std::string uri;
  LSP_FIELDS(uri)
};

struct Region {
  std::uint32_t start_line;
  std::uint32_t start_column;
  std::uint32_t end_line;
  std::uint32_t end_column;
  LSP_FIELDS(start_line, start_column, end_line, end_column)
};

struct PhysicalLocation {
  ArtifactLocation artifact_location;
  Region region;
  LSP_FIELDS(artifact_location, region)
};

struct Location {
  PhysicalLocation physical_location;
  LSP_FIELDS(physical_location)
};

struct Fingerprints {
  std::string primary_location_line_hash;
  LSP_FIELDS(primary_location_line_hash)
};

struct Notification {
  Text message;
  std::string_view level = "error";
  LSP_FIELDS(message, level)
};

struct Invocation {
  bool execution_successful = true;
  std::vector<Notification> tool_execution_notifications;
  LSP_FIELDS(execution_successful, tool_execution_notifications)
};

struct Result {
  std::string_view rule_id;
  dlg::Rule rule_index;
  std::string_view level;
  Text message;
  std::vector<Location> locations;
  Fingerprints partial_fingerprints;
  LSP_FIELDS(rule_id, rule_index, level, message, locations, partial_fingerprints)
};

std::string_view level_of(dlg::Severity severity) {
  return severity <= dlg::Severity::warning ? dlg::severity_name(severity) : "note";
}

// In a message, SARIF reads `[label](target)` as a link and `{0}` as a placeholder.
Text message_of(const std::string& message) {
  const bool has_link = message.find("](") != std::string::npos;
  Text escaped;
  for (const char c : message) {
    if (has_link && (c == '[' || c == ']' || c == '\\')) {
      escaped.text += '\\';
    }
    escaped.text.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return escaped;
}

Driver driver() {
  Driver described{product_name, product_version()};
  for (const dlg::RuleInfo& rule : dlg::all_rules()) {
    const RuleHelp help = help_for(rule);
    const Text description = message_of(help.description);
    described.rules.push_back({rule.code,
                               {std::string(rule.summary)},
                               description,
                               {description.text, help.markdown},
                               {level_of(rule.severity)}});
  }
  return described;
}

// A relative path stays relative, which is how code hosts find the file.
std::string uri_of(const std::string& path) {
  const Input input = Input::typed(path);
  if (input.is_absolute()) {
    return input.uri.text();
  }
  const std::string relative = lsp::percent_encoded(input.path_of(input.uri));
  return relative.find(':') == std::string::npos ? relative : "./" + relative;
}

// SARIF 2.1.0: one run, with a line for each result.
class SarifReport : public Report {
 public:
  SarifReport() {
    Terminal::print(R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{)"
                    R"("columnKind":"utf16CodeUnits","newlineSequences":["\r\n","\n","\r"],"tool":{"driver":)" +
                    lsp::to_json(driver()) + R"(},"results":[)");
  }

  void add(const CheckedFile& file) override {
    dlg::LineMap lines(file.text, dlg::Encoding::utf16);
    std::map<std::uint32_t, std::size_t> seen;
    const ArtifactLocation artifact{uri_of(file.path)};
    for (const dlg::Diagnostic& diagnostic : file.diagnostics) {
      const auto [begin, end] = lines.positions(diagnostic.range);
      const Region region{begin.line + 1, begin.column + 1, end.line + 1, end.column + 1};
      // It outlasts edits to other lines, and a change of indent or of line endings.
      const std::string_view line = dlg::slice(file.text, lines.line(begin.line)).substr(0, most_hashed_bytes);
      const std::uint32_t hash = dlg::hash_of(std::string(diagnostic.code()) + dlg::collapse_spaces(line));
      Terminal::print(std::exchange(is_empty_, false) ? "\n  " : ",\n  ");
      Terminal::print(lsp::to_json(Result{diagnostic.code(),
                                          diagnostic.rule,
                                          level_of(diagnostic.severity),
                                          message_of(diagnostic.message()),
                                          {Location{{artifact, region}}},
                                          {std::to_string(hash) + ":" + std::to_string(++seen[hash])}}));
    }
  }

  void note_failure(const std::string& message) override {
    invocation_.execution_successful = false;
    invocation_.tool_execution_notifications.push_back({message_of(message)});
  }

  void finish() override { Terminal::print("\n],\"invocations\":[" + lsp::to_json(invocation_) + "]}]}\n"); }

 private:
  static constexpr std::size_t most_hashed_bytes = 1000;

  bool is_empty_ = true;
  Invocation invocation_;
};

}  // namespace

std::unique_ptr<Report> sarif_report() { return std::make_unique<SarifReport>(); }

}  // namespace server
