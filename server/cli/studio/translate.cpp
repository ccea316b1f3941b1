#include <algorithm>
#include <stdexcept>

#include "core/studio/translation_folder.hpp"
#include "core/text/wording.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/studio/sent_file.hpp"
#include "server/cli/studio/solved_scripts.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

// A translation that has just begun would bury all else under them.
constexpr std::size_t most_missing_listed = 20;

dlg::Bundle files_present_in(const Input& folder, const dlg::TranslatedStory& story) {
  if (folder.path.empty() || folder.path == "-" || (is_there(folder.uri) && !folder.is_folder())) {
    throw std::invalid_argument("--out takes a folder, which “" + folder.path + "” is not.");
  }
  std::vector<std::string> places = list_project_files(folder.uri).files;
  places.emplace_back(dlg::translation_list_name);
  for (const auto& [place, text] : story.files) {
    places.push_back(place);
  }
  dlg::Bundle present;
  for (const std::string& place : places) {
    if (const Input file = folder.inside(place); is_there(file.uri) && !present.contains(place)) {
      // What is no file, such as a pipe, is not ours either.
      present[place] = file.can_be_read_again() ? file.text() : "?";
    }
  }
  return present;
}

void list_untranslated(const dlg::TranslatedStory& story, const Input& given) {
  std::size_t missing = 0;
  for (const dlg::Untranslated& line : story.untranslated) {
    const bool is_missing =
        line.cause == dlg::Untranslated::Cause::missing || line.cause == dlg::Untranslated::Cause::no_id;
    if (!is_missing || ++missing <= most_missing_listed) {
      complain(given.path_of(lsp::Uri::of_key(story.originals.at(line.place))) + ":" + std::to_string(line.line) +
               ": " + line.message);
    }
  }
  if (missing > most_missing_listed) {
    complain("Also without a translation: " + dlg::count_of(missing - most_missing_listed, "more line") + ".");
  }
}

}  // namespace

int translate(const TranslateOptions& options) {
  const Input given = Input::typed(options.path);
  if (!given.is_folder() && is_there(given.uri) != given.can_be_read_again()) {
    throw std::invalid_argument("translate copies a story's files, so it takes a script or a folder.");
  }
  const dlg::Catalog catalog = read_sent_file(options.catalog, "a gettext file", dlg::read_catalog);
  CommandWorld files(dlg::Severity::error);
  std::vector<std::string> scripts;
  std::vector<dlg::ModelPtr> kept;
  const int status = for_each_script(files, find_inputs({options.path}), [&](const CheckedFile& file) {
    scripts.push_back(*file.script);
    kept.push_back(file.model);
  });
  if (status == exit_trouble || scripts.empty()) {
    return exit_trouble;
  }
  dlg::Layout layout;
  layout.include(given.is_folder() ? given.uri.child(dlg::editor_settings_name).key() : given.uri.key());
  const dlg::TranslatedStory story = dlg::translate(files.world(), std::move(scripts), catalog, layout);

  const Input folder = Input::typed(options.folder);
  const dlg::FolderPlan plan =
      dlg::plan_folder(story, files.world().files, {folder.uri.key(), folder.path}, files_present_in(folder, story));
  for (const auto& [place, text] : plan.writes) {
    write_output(folder.inside(place), text);
  }
  list_untranslated(story, given);
  std::ranges::for_each(plan.notes, complain);
  Terminal::print(story.summary() + "\n");
  Terminal::flush();
  return story.has_faults() ? exit_errors_found : status;
}

}  // namespace server
