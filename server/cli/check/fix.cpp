#include "server/cli/check/fix.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/fix/certain_fixes.hpp"
#include "core/text/unicode.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/file_names.hpp"

namespace server {

void fix_script(const Input& input, CommandWorld& files) {
  const dlg::World& world = files.world();
  const FileText file = input.read();
  // The check that follows says why.
  if (file.error || file.refusal) {
    return;
  }
  dlg::FixedText fixed =
      dlg::apply_certain_fixes(world, input.uri.key(), file.text, world.files.config(input.uri.key()));
  if (fixed.fixes == 0) {
    return;
  }
  if (!is_script_name(input.uri.name()) || is_tool_litter(input.uri.name())) {
    complain("left " + input.path + " as it is: --fix rewrites only *" + std::string(script_suffix) + " files.");
    return;
  }
  for (const auto& place : files.settings().settings_for(input.uri).places) {
    if (std::ranges::count(place->diagnostics, dlg::Severity::error, &dlg::Diagnostic::severity) > 0) {
      throw std::runtime_error(input.path_of(place->uri) + " has an error, so what it asks for is not known");
    }
  }
  if (input.read() != file) {
    throw std::runtime_error("it changed meanwhile");
  }
  fixed.text.insert(0, file.had_byte_order_mark ? dlg::byte_order_mark : "");
  platform::replace_file(platform::real_place(input.uri), fixed.text);
  complain("applied " + std::to_string(fixed.fixes) + (fixed.fixes == 1 ? " fix to " : " fixes to ") + input.path);
}

}  // namespace server
