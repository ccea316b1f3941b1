#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "server/cli/check/fix.hpp"
#include "server/cli/check/report.hpp"
#include "server/cli/command_world.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/file_names.hpp"

namespace server {
namespace {

class Checker {
 public:
  Checker(const CheckOptions& options, Report& report, CommandWorld& files)
      : options_(options), report_(report), files_(files) {}

  int run(const Inputs& inputs) {
    for (const UnreadablePath& unreadable : inputs.unreadable) {
      refuse(unreadable);
    }
    if (options_.fix) {
      for_each_script(inputs, "fix", [this](const Input& input) { fix_script(input, files_); });
    }
    if (inputs.files.size() > 1) {
      for_each_script(inputs, "index", [this](const Input& input) { files_.note_jumps(input.uri.key()); });
    }
    for (const Input& input : inputs.files) {
      attempt("check", input, [this](const Input& file) { check_input(file); });
    }
    report_.finish();
    return status_;
  }

 private:
  using Step = std::function<void(const Input&)>;

  void attempt(const std::string& verb, const Input& input, const Step& step) {
    try {
      step(input);
    } catch (const std::exception& fault) {
      fail("cannot " + verb + " " + input.path + ": " + reason_for(fault));
    }
  }

  void for_each_script(const Inputs& inputs, const std::string& verb, const Step& step) {
    for (const Input& input : inputs.files) {
      if (!is_settings_name(input.uri.name()) && input.can_be_read_again()) {
        attempt(verb, input, step);
      }
    }
  }

  void check_input(const Input& input) {
    if (is_settings_name(input.uri.name())) {
      check_settings(input.path, *files_.settings().file(input.uri));
    } else {
      check_script(input);
    }
  }

  void check_script(const Input& input) {
    const FileText file = input.read();
    if (file.error) {
      refuse({input.path, *file.error});
      return;
    }
    const ScriptSettings settings = files_.settings().settings_for(input.uri);
    for (const auto& place : settings.places) {
      if (place->content) {
        check_settings(input.path_of(place->uri), *place);
      }
    }
    if (file.refusal) {
      report({input.path, file.text, {&*file.refusal, 1}});
      return;
    }
    const dlg::ModelPtr script = files_.model_of(input, file.text);
    const std::vector<dlg::Diagnostic> diagnostics = files_.diagnostics_of(input.uri.key(), *script);
    report({input.path, file.text, diagnostics, input.uri.key(), script});
  }

  void check_settings(const std::string& path, const SettingsFile& file) {
    if (!checked_settings_.insert(platform::real_place(file.uri)).second) {
      return;
    }
    if (!file.content) {
      refuse({path, no_such_file});
    } else if (file.content->error) {
      refuse({path, *file.content->error});
    } else {
      report({path, file.content->text, files_.examine(file).with(file)});
    }
  }

  void report(const CheckedFile& file) {
    report_.add(file);
    const dlg::Severity failing = options_.strict ? dlg::Severity::warning : dlg::Severity::error;
    if (std::ranges::any_of(file.diagnostics,
                            [&](const dlg::Diagnostic& found) { return found.severity <= failing; })) {
      status_ = std::max(status_, exit_errors_found);
    }
  }

  void refuse(const UnreadablePath& unreadable) { fail(unreadable.complaint()); }

  void fail(const std::string& message) {
    complain(message);
    report_.note_failure(message);
    status_ = exit_trouble;
  }

  const CheckOptions& options_;
  Report& report_;
  CommandWorld& files_;
  std::set<lsp::Uri> checked_settings_;
  int status_ = exit_success;
};

}  // namespace

int check_into(Report& report, CommandWorld& files, const Inputs& inputs, const CheckOptions& options) {
  return Checker(options, report, files).run(inputs);
}

int check(const CheckOptions& options) {
  if (options.fix && std::ranges::count(options.paths, "-") > 0) {
    complain("--fix rewrites files, so it cannot take standard input.");
    return exit_trouble;
  }
  // In the order of ReportFormat.
  constexpr std::array reports{text_report, json_report, sarif_report};
  const std::unique_ptr<Report> report = reports.at(static_cast<std::size_t>(options.format))();
  CommandWorld files(dlg::Severity::hint);
  const int status = check_into(*report, files, find_inputs(options.paths), options);
  Terminal::flush();
  return status;
}

}  // namespace server
