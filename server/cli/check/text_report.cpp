#include <algorithm>

#include "core/text/lines.hpp"
#include "core/text/unicode.hpp"
#include "server/cli/check/report.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

using Style = Terminal::Style;

// How much of a long line is shown before a diagnostic, and from its start on.
constexpr dlg::Offset bytes_before = 60;
constexpr dlg::Offset bytes_after = 100;

Style style_of(dlg::Severity severity) {
  if (severity == dlg::Severity::error) {
    return Style::red;
  }
  return severity == dlg::Severity::warning ? Style::yellow : Style::blue;
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string place_of(const std::string& path, dlg::Position start) {
  return printable(path) + ":" + std::to_string(start.line + 1) + ":" + std::to_string(start.column + 1) + ":";
}

std::string kind_of(const dlg::Diagnostic& diagnostic) {
  return std::string(dlg::severity_name(diagnostic.severity)) + " " + std::string(diagnostic.code()) + ":";
}

// A line for each diagnostic. A terminal also gets the source under each, and a total.
class TextReport : public Report {
 public:
  void add(const CheckedFile& file) override {
    ++files_;
    dlg::LineMap lines(file.text, dlg::Encoding::utf32);
    for (const dlg::Diagnostic& diagnostic : file.diagnostics) {
      const dlg::Position start = lines.position(diagnostic.range.begin);
      print_heading(file.path, start, diagnostic);
      if (terminal_.is_interactive()) {
        print_source(file.text, lines.line(start.line), start.line, diagnostic);
      }
      errors_ += diagnostic.severity == dlg::Severity::error ? 1 : 0;
      warnings_ += diagnostic.severity == dlg::Severity::warning ? 1 : 0;
    }
  }

  void finish() override {
    if (terminal_.is_interactive() && files_ > 0) {
      Terminal::print(counted(errors_, "error") + " and " + counted(warnings_, "warning") + " in " +
                      counted(files_, "file") + ".\n");
    }
  }

 private:
  void print_heading(const std::string& path, dlg::Position start, const dlg::Diagnostic& diagnostic) const {
    Terminal::print(terminal_.styled(Style::bold, place_of(path, start)) + " " +
                    terminal_.styled(style_of(diagnostic.severity), kind_of(diagnostic)) + " " +
                    printable(diagnostic.message()) + "\n");
  }

  void print_source(std::string_view text, dlg::Range line, std::uint32_t number,
                    const dlg::Diagnostic& diagnostic) const {
    const dlg::Offset begin = std::clamp(diagnostic.range.begin, line.begin, line.end);
    const dlg::Offset first =
        begin - line.begin > bytes_before ? dlg::character_start(text, begin - bytes_before) : line.begin;
    const dlg::Offset last =
        line.end - begin > bytes_after ? dlg::character_start(text, begin + bytes_after) : line.end;
    const dlg::Offset end = std::clamp(diagnostic.range.end, begin, last);

    const std::string before = (first > line.begin ? "…" : "") + printable(dlg::slice(text, {first, begin}));
    const std::string marked = printable(dlg::slice(text, {begin, end}));
    const std::string after = printable(dlg::slice(text, {end, last})) + (last < line.end ? "…" : "");
    const std::string label = "  " + std::to_string(number + 1);
    const std::string underline(std::max<std::size_t>(dlg::display_width(marked), 1), '^');

    Terminal::print(terminal_.styled(Style::faint, label + " | ") + before + marked + after + "\n");
    Terminal::print(terminal_.styled(Style::faint, std::string(label.size(), ' ') + " | ") +
                    std::string(dlg::display_width(before), ' ') +
                    terminal_.styled(style_of(diagnostic.severity), underline) + "\n\n");
  }

  Terminal terminal_;
  std::size_t files_ = 0;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
};

}  // namespace

bool complain_of_errors(const CheckedFile& file) {
  dlg::LineMap lines(file.text, dlg::Encoding::utf32);
  bool has_errors = false;
  for (const dlg::Diagnostic& diagnostic : file.diagnostics) {
    if (diagnostic.severity == dlg::Severity::error) {
      complain(place_of(file.path, lines.position(diagnostic.range.begin)) + " " + kind_of(diagnostic) + " " +
               diagnostic.message());
      has_errors = true;
    }
  }
  return has_errors;
}

std::unique_ptr<Report> text_report() { return std::make_unique<TextReport>(); }

}  // namespace server
