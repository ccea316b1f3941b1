#include "server/cli/check/fix.hpp"

#include "core/fix/certain_fixes.hpp"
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
  const dlg::FixedText fixed =
      dlg::apply_certain_fixes(world, input.uri.key(), file.text, world.files.config(input.uri.key()));
  if (fixed.fixes == 0) {
    return;
  }
  if (!is_script_name(input.uri.name()) || is_tool_litter(input.uri.name())) {
    complain("left " + input.path + " as it is: --fix rewrites only *" + std::string(script_suffix) + " files.");
    return;
  }
  files.rewrite(input, file, fixed.text);
  complain("applied " + std::to_string(fixed.fixes) + (fixed.fixes == 1 ? " fix to " : " fixes to ") + input.path);
}

}  // namespace server
