#include <stdexcept>
#include <utility>

#include "core/studio/sheet.hpp"
#include "core/text/unicode.hpp"
#include "server/cli/neighbours.hpp"
#include "server/cli/solved_story.hpp"
#include "server/cli/story_loader.hpp"
#include "server/cli/studio/solved_scripts.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

class Sheet {
 public:
  Sheet(CommandWorld& files, const std::vector<std::string>& paths) : neighbours_(files, paths) {}

  void add(const SolvedScript& script) {
    Terminal::print(std::exchange(header_, ""));
    dlg::for_each_row(script.figures, script.id, [&](const dlg::SheetRow& row) {
      const std::string csv = dlg::csv_row(script.path, row);
      Terminal::print((is_on_screen_ ? printable(csv) : csv) + "\r\n");
    });
    if (!script.opens_story) {
      return;
    }
    for (const std::string& caveat : caveats_of(script.figures)) {
      note_on_chances(script.path, caveat);
    }
    if (!script.figures.odds().details->are_chances_exact()) {
      note_on_chances(script.path, "A line that no such run played, or all did, has the middle of its 95% interval.");
    }
    neighbours_.note_what_is_left_out(script.path, script.figures);
  }

  void finish() {
    Terminal::print(header_);
    Terminal::flush();
  }

 private:
  bool is_on_screen_ = Terminal().is_interactive();
  // It waits for the first script, so that a refusal prints nothing. Without the mark, Excel reads the file in the
  // computer's own code page.
  std::string header_ = std::string(dlg::byte_order_mark).append(dlg::csv_header).append("\r\n");
  Neighbours neighbours_;
};

int export_following(const std::vector<std::string>& paths, const std::string& player) {
  if (paths.size() > 1) {
    throw std::invalid_argument("--follow takes one script: the one at which the story starts.");
  }
  StoryLoader loader({.path = paths[0], .follow = true, .player = player});
  const dlg::Figures figures = solved(loader.load(), &dlg::Analysis::with_details);
  Sheet sheet(loader.files(), paths);
  for (const dlg::ScriptId id : scripts_to_show(figures.story())) {
    sheet.add({loader.name_of(figures.story().places.scripts[id]), figures, id, id == 0});
  }
  sheet.finish();
  return loader.status();
}

}  // namespace

int export_sheet(const ExportOptions& options) {
  if (options.follow) {
    return export_following(options.paths, options.player);
  }
  CommandWorld files(dlg::Severity::error);
  Sheet sheet(files, options.paths);
  const int status = for_each_solved_script(files, options.paths, options.player, &dlg::Analysis::with_details,
                                            [&](const SolvedScript& script) { sheet.add(script); });
  sheet.finish();
  return status;
}

}  // namespace server
