#include <stdexcept>
#include <utility>

#include "core/studio/sheet.hpp"
#include "core/text/unicode.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/neighbours.hpp"
#include "server/cli/studio/solved_scripts.hpp"
#include "server/cli/terminal.hpp"

namespace server {

int export_sheet(const ExportOptions& options) {
  if (options.follow && options.paths.size() > 1) {
    throw std::invalid_argument("--follow takes one script: the one at which the story starts.");
  }
  const bool is_on_screen = Terminal().is_interactive();
  // It waits for the first script, so that a refusal prints nothing. Without the mark, Excel reads the file in the
  // computer's own code page.
  std::string header = std::string(dlg::byte_order_mark).append(dlg::csv_header).append("\r\n");
  Neighbours neighbours(options.paths);
  const auto print = [&](const SolvedScript& script) {
    Terminal::print(std::exchange(header, ""));
    dlg::for_each_row(script.flow, script.id, script.details, [&](const dlg::SheetRow& row) {
      const std::string csv = dlg::csv_row(script.path, row);
      Terminal::print((is_on_screen ? printable(csv) : csv) + "\r\n");
    });
    if (!script.opens_story) {
      return;
    }
    for (const std::string& caveat : script.caveats()) {
      note_on_chances(script.path, caveat);
    }
    neighbours.note_what_is_left_out(script.path, script.flow, script.odds);
  };
  const int status =
      options.follow ? for_whole_story(options.paths[0], print) : for_each_solved_script(options.paths, print);
  Terminal::print(header);
  Terminal::flush();
  return status;
}

}  // namespace server
