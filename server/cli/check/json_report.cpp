#include <utility>

#include "protocol/codec.hpp"
#include "server/cli/check/report.hpp"
#include "server/cli/terminal.hpp"
#include "server/convert/places.hpp"

namespace server {
namespace {

struct Entry {
  std::string_view path;
  std::string_view code;
  dlg::Severity severity;
  std::string message;
  lsp::Range range;
  LSP_FIELDS(path, code, severity, message, range)
};

// One array, with a line for each diagnostic.
class JsonReport : public Report {
 public:
  void add(const CheckedFile& file) override {
    dlg::LineMap lines(file.text, dlg::Encoding::utf16);
    for (const dlg::Diagnostic& diagnostic : file.diagnostics) {
      Terminal::print(std::exchange(is_empty_, false) ? "[\n  " : ",\n  ");
      Terminal::print(lsp::to_json(Entry{file.path, diagnostic.code(), diagnostic.severity, diagnostic.message(),
                                         to_lsp(lines.positions(diagnostic.range))}));
    }
  }

  void finish() override { Terminal::print(is_empty_ ? "[]\n" : "\n]\n"); }

 private:
  bool is_empty_ = true;
};

}  // namespace

std::unique_ptr<Report> json_report() { return std::make_unique<JsonReport>(); }

}  // namespace server
