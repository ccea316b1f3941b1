#include <utility>

#include "core/text/lines.hpp"
#include "protocol/codec.hpp"
#include "server/cli/check/report.hpp"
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

struct RuleDescriptor {
  std::string_view id;
  Text short_description;
  Configuration default_configuration;
  LSP_FIELDS(id, short_description, default_configuration)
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

struct Result {
  std::string_view rule_id;
  dlg::Rule rule_index;
  std::string_view level;
  Text message;
  std::vector<Location> locations;
  LSP_FIELDS(rule_id, rule_index, level, message, locations)
};

std::string_view level_of(dlg::Severity severity) {
  return severity <= dlg::Severity::warning ? dlg::severity_name(severity) : "note";
}

Driver driver() {
  Driver described{product_name, product_version()};
  for (const dlg::RuleInfo& rule : dlg::all_rules()) {
    described.rules.push_back({rule.code, {std::string(rule.summary)}, {level_of(rule.severity)}});
  }
  return described;
}

// In a message, SARIF reads `[label](target)` as a link and `{0}` as a placeholder.
Text message_of(const dlg::Diagnostic& diagnostic) {
  const std::string message = diagnostic.message();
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

// A relative path stays relative, which is how code hosts find the file.
std::string uri_of(const std::filesystem::path& path) {
  if (path.is_absolute()) {
    return file_uri(path).text();
  }
  const std::string relative = lsp::percent_encoded(path.lexically_normal().generic_string());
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
    const ArtifactLocation artifact{uri_of(file.path)};
    for (const dlg::Diagnostic& diagnostic : file.diagnostics) {
      const auto [begin, end] = lines.positions(diagnostic.range);
      const Region region{begin.line + 1, begin.column + 1, end.line + 1, end.column + 1};
      Terminal::print(std::exchange(is_empty_, false) ? "\n  " : ",\n  ");
      Terminal::print(lsp::to_json(Result{diagnostic.code(),
                                          diagnostic.rule,
                                          level_of(diagnostic.severity),
                                          message_of(diagnostic),
                                          {Location{{artifact, region}}}}));
    }
  }

  void finish() override { Terminal::print("\n]}]}\n"); }

 private:
  bool is_empty_ = true;
};

}  // namespace

std::unique_ptr<Report> sarif_report() { return std::make_unique<SarifReport>(); }

}  // namespace server
