#include <algorithm>
#include <stdexcept>

#include "core/fix/line_ids.hpp"
#include "core/text/wording.hpp"
#include "server/cli/command_world.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/file_names.hpp"

namespace server {
namespace {

struct ScriptToMark {
  const Input& input;
  FileText file;
  dlg::ModelPtr model;
};

class IdGiver {
 public:
  explicit IdGiver(bool only_checks) : only_checks_(only_checks) {}

  int run(const Inputs& inputs) {
    for (const UnreadablePath& unreadable : inputs.unreadable) {
      complain(unreadable.complaint());
      status_ = exit_trouble;
    }
    for (const Input& input : inputs.files) {
      attempt(input, [&] { read(input); });
    }
    for (const ScriptToMark& script : scripts_) {
      files_.digest_of(script.input.uri.key());
      files_.index_game_of(script.input.uri.key());
    }
    for (const ScriptToMark& script : scripts_) {
      attempt(script.input, [&] { mark(script); });
    }
    Terminal::print(lines_ == 0 && status_ == exit_success ? "No line needs an id.\n" : "");
    Terminal::flush();
    return status_;
  }

 private:
  void attempt(const Input& input, const std::function<void()>& step) {
    try {
      step();
    } catch (const std::exception& fault) {
      complain("cannot give ids in " + input.path + ": " + reason_for(fault));
      status_ = exit_trouble;
    }
  }

  void read(const Input& input) {
    if (is_settings_name(input.uri.name())) {
      return;
    }
    if (!input.can_be_read_again() || !is_script_name(input.uri.name()) || is_tool_litter(input.uri.name())) {
      throw std::invalid_argument("only *" + std::string(script_suffix) + " files are given ids");
    }
    FileText file = input.read();
    if (file.error || file.refusal) {
      throw std::runtime_error(file.refusal ? file.refusal->message() : *file.error);
    }
    dlg::ModelPtr model = files_.model_of(input, file.text);
    scripts_.push_back({input, std::move(file), std::move(model)});
  }

  void mark(const ScriptToMark& script) {
    const dlg::IdChange ids = makers_.give_ids(script.input.uri.key(), *script.model);
    for (const std::uint32_t line : ids.unfit) {
      complain(script.input.path + ":" + std::to_string(line) + ": " + std::string(dlg::unfit_for_id));
    }
    if (ids.change.edits.empty()) {
      return;
    }
    lines_ += ids.added + ids.renewed;
    const std::string lines =
        dlg::count_of(ids.added + ids.renewed, "line") +
        (ids.renewed > 0 ? " (" + dlg::format_count(ids.renewed) + " with a copy of another's)" : "");
    if (only_checks_) {
      const dlg::Position first =
          dlg::PositionMap(script.model->text, dlg::Encoding::utf8).position(ids.change.edits[0].range.begin);
      Terminal::print(printable(script.input.path) + ":" + std::to_string(first.line + 1) + ": would give ids to " +
                      lines + "\n");
      status_ = std::max(status_, exit_errors_found);
    } else {
      files_.rewrite(script.input, script.file, dlg::apply_edits(script.file.text, ids.change.edits));
      Terminal::print(printable(script.input.path) + ": gave ids to " + lines + "\n");
    }
  }

  bool only_checks_;
  CommandWorld files_{dlg::Severity::error};
  dlg::IdMakers makers_{files_.world()};
  std::vector<ScriptToMark> scripts_;
  std::size_t lines_ = 0;
  int status_ = exit_success;
};

}  // namespace

int give_ids(const IdsOptions& options) { return IdGiver(options.check).run(find_inputs(options.paths)); }

}  // namespace server
