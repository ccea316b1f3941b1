#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "core/project/link_graph.hpp"
#include "server/cli/check/fix.hpp"
#include "server/cli/check/report.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/inputs.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/disk_project.hpp"
#include "server/files/file_names.hpp"
#include "server/files/settings_cache.hpp"

namespace server {
namespace {

class Checker {
 public:
  Checker(const CheckOptions& options, Report& report) : options_(options), report_(report) {}

  int run(const Inputs& inputs) {
    for (const UnreadablePath& unreadable : inputs.unreadable) {
      refuse(unreadable);
    }
    if (options_.fix) {
      for_each_script(inputs, "fix", [this](const Input& input) { fix_script(input, config_for(input)); });
    }
    index(inputs);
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
      complain("cannot " + verb + " " + input.path.string() + ": " + fault.what());
      status_ = exit_trouble;
    }
  }

  // Leaves out what can be read only once, such as a pipe.
  void for_each_script(const Inputs& inputs, const std::string& verb, const Step& step) {
    for (const Input& input : inputs.files) {
      if (input.path != "-" && !is_settings_name(input.uri.name()) && is_regular_file(input.uri)) {
        attempt(verb, input, step);
      }
    }
  }

  dlg::Config config_for(const Input& input) { return settings_.settings_for(input.uri).config; }

  void index(const Inputs& inputs) {
    if (inputs.files.size() < 2) {
      return;
    }
    const auto scripts = std::make_shared<dlg::Project::Index>();
    for_each_script(inputs, "index", [&](const Input& input) {
      const std::string path = input.uri.key();
      if (const std::optional<std::string> text = project_.read(path)) {
        const dlg::Config config = config_for(input);
        const auto digest = std::make_shared<dlg::Digest>(dlg::digest_of(*text, config, project_.encoding));
        links_.update(path, nullptr, digest.get());
        scripts->emplace(path, dlg::IndexedScript{config, digest});
      }
    });
    project_.indexed = scripts;
  }

  std::vector<dlg::Diagnostic> diagnostics_of(const std::string& path, const dlg::Script& script) {
    if (!project_.indexed->contains(path)) {
      const dlg::Digest digest = dlg::digest_of(script.snapshot(), project_.encoding);
      links_.update(path, nullptr, &digest);
    }
    return dlg::all_diagnostics(project_, path, script, links_.entrances(path));
  }

  void check_input(const Input& input) {
    if (is_settings_name(input.uri.name())) {
      check_settings(input.path, *settings_.file(input.uri));
    } else {
      check_script(input);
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
    if (file.refusal) {
      report({input.path.string(), file.text, {&*file.refusal, 1}});
      return;
    }
    const dlg::Script script(file.text, settings.config);
    const std::vector<dlg::Diagnostic> diagnostics = diagnostics_of(input.uri.key(), script);
    report({input.path.string(), file.text, diagnostics, &script.snapshot()});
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
    const dlg::Severity failing = options_.strict ? dlg::Severity::warning : dlg::Severity::error;
    if (std::ranges::any_of(file.diagnostics,
                            [&](const dlg::Diagnostic& found) { return found.severity <= failing; })) {
      status_ = std::max(status_, exit_errors_found);
    }
  }

  void refuse(const UnreadablePath& unreadable) {
    complain_of(unreadable);
    status_ = exit_trouble;
  }

  const CheckOptions& options_;
  Report& report_;
  dlg::Project project_ = disk_project(dlg::Encoding::utf16);
  dlg::LinkGraph links_;
  SettingsCache settings_;
  std::set<std::filesystem::path> checked_settings_;
  int status_ = exit_success;
};

}  // namespace

int check_into(Report& report, const CheckOptions& options) {
  return Checker(options, report).run(find_inputs(options.paths));
}

int check(const CheckOptions& options) {
  if (options.fix && std::ranges::count(options.paths, "-") > 0) {
    complain("--fix rewrites files, so it cannot take standard input.");
    return exit_trouble;
  }
  // In the order of ReportFormat.
  constexpr std::array reports{text_report, json_report, sarif_report};
  const std::unique_ptr<Report> report = reports.at(static_cast<std::size_t>(options.format))();
  const int status = check_into(*report, options);
  Terminal::flush();
  return status;
}

}  // namespace server
