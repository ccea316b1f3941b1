#include "core/studio/sheet.hpp"
#include "core/text/unicode.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/studio/solved_scripts.hpp"
#include "server/cli/terminal.hpp"

namespace server {

int export_sheet(const ExportOptions& options) {
  const bool is_on_screen = Terminal().is_interactive();
  // Without the mark, Excel reads the file in the computer's own code page.
  Terminal::print(std::string(dlg::byte_order_mark).append(dlg::csv_header).append("\r\n"));
  const int status = for_each_solved_script(options.paths, [&](const SolvedScript& script) {
    dlg::for_each_row(script.flow, script.details, [&](const dlg::SheetRow& row) {
      const std::string csv = dlg::csv_row(script.path, row);
      Terminal::print((is_on_screen ? printable(csv) : csv) + "\r\n");
    });
    for (const std::string& caveat : script.caveats()) {
      complain(script.path + ": note on the chances: " + caveat);
    }
  });
  Terminal::flush();
  return status;
}

}  // namespace server
