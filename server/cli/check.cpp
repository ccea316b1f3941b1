#include <algorithm>
#include <set>

#include "core/check/script.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/inputs.hpp"
#include "server/cli/report.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/file_names.hpp"
#include "server/files/settings_cache.hpp"

namespace server {
namespace {

class Checker {
 public:
  explicit Checker(Report& report) : report_(report) {}

  int run(const Inputs& inputs) {
    for (const UnreadablePath& unreadable : inputs.unreadable) {
      refuse(unreadable);
    }
    for (const Input& input : inputs.files) {
      check_input(input);
    }
    report_.finish();
    return status_;
  }

 private:
  void check_input(const Input& input) {
    try {
      if (is_settings_name(input.uri.name())) {
        check_settings(input.path, *settings_.file(input.uri));
      } else {
        check_script(input);
      }
    } catch (const std::exception& fault) {
      complain("cannot check " + input.path.string() + ": " + fault.what());
      status_ = exit_trouble;
    }
  }

  void check_script(const Input& input) {
    const FileText file = input.read();
    if (file.error) {
      refuse({input.path, file.error});
      return;
    }
    const ScriptSettings settings = settings_.settings_for(input.uri);
    for (const auto& place : settings.places) {
      if (place->content) {
        check_settings(input.path_of(place->uri), *place);
      }
    }
    const std::vector<dlg::Diagnostic> diagnostics =
        file.refusal ? std::vector{*file.refusal} : dlg::Script(file.text, settings.config).diagnostics();
    report({input.path.string(), file.text, diagnostics});
  }

  void check_settings(const std::filesystem::path& path, const SettingsFile& file) {
    if (!checked_settings_.insert(real_path(path)).second) {
      return;
    }
    if (!file.content) {
      refuse({path, std::make_error_code(std::errc::no_such_file_or_directory)});
    } else if (file.content->error) {
      refuse({path, file.content->error});
    } else {
      report({path.string(), file.content->text, file.diagnostics});
    }
  }

  void report(const CheckedFile& file) {
    report_.add(file);
    if (std::ranges::count(file.diagnostics, dlg::Severity::error, &dlg::Diagnostic::severity) > 0) {
      status_ = std::max(status_, exit_errors_found);
    }
  }

  void refuse(const UnreadablePath& unreadable) {
    complain_of(unreadable);
    status_ = exit_trouble;
  }

  Report& report_;
  SettingsCache settings_;
  std::set<std::filesystem::path> checked_settings_;
  int status_ = exit_success;
};

}  // namespace

int check(const CheckOptions& options) {
  const std::unique_ptr<Report> report = options.format == ReportFormat::json ? json_report() : text_report();
  const int status = Checker(*report).run(find_inputs(options.paths));
  Terminal::flush();
  return status;
}

}  // namespace server
