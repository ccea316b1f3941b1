#include "server/cli/loaded_story.hpp"

#include <stdexcept>

#include "core/project/background_lints.hpp"
#include "server/cli/check/report.hpp"
#include "server/cli/inputs.hpp"
#include "server/files/disk_project.hpp"
#include "server/files/settings_cache.hpp"

namespace server {
namespace {

[[noreturn]] void fail_to_read(const std::filesystem::path& path, const std::string& reason) {
  throw std::runtime_error("cannot read " + path.string() + ": " + reason);
}

dlg::WhatIf what_if_of(const StoryOptions& options) {
  dlg::WhatIf what_if{options.from};
  for (const std::string& setting : options.settings) {
    const std::size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw dlg::WhatIfMistake("--set takes KEY=VALUE, such as coins=5, not “" + setting + "”.");
    }
    what_if.settings.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return what_if;
}

}  // namespace

LoadedStory load_story(const StoryOptions& options) {
  const dlg::WhatIf what_if = what_if_of(options);
  const Input input{options.path, file_uri(options.path)};
  const FileText file = input.read();
  if (file.error || file.refusal) {
    fail_to_read(input.path, file.refusal ? file.refusal->message() : file.error.message());
  }

  SettingsCache cache;
  const ScriptSettings settings = cache.settings_for(input.uri);
  bool has_errors = false;
  for (const auto& place : settings.places) {
    if (const std::optional<FileText>& content = place->content) {
      if (content->error) {
        fail_to_read(input.path_of(place->uri), content->error.message());
      }
      has_errors |= complain_of_errors({input.path_of(place->uri).string(), content->text, place->diagnostics});
    }
  }

  const dlg::Script script(file.text, settings.config);
  const std::vector<dlg::Diagnostic> diagnostics =
      dlg::all_diagnostics(disk_project(dlg::Encoding::utf16), input.uri.key(), script, {});
  has_errors |= complain_of_errors({input.path.string(), file.text, diagnostics});
  return {dlg::Story(dlg::flow_of(script.snapshot()), what_if), what_if, has_errors ? exit_errors_found : exit_success};
}

}  // namespace server
