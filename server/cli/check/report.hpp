#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/catalog/diagnostic.hpp"
#include "core/script/script_model.hpp"
#include "server/cli/commands.hpp"

namespace server {

class CommandWorld;
struct Inputs;

struct CheckedFile {
  std::string path;
  std::string_view text;
  std::span<const dlg::Diagnostic> diagnostics;
  // Its path in the world. Nothing for a settings file, or a script that was refused.
  std::optional<std::string> script;
  dlg::ModelPtr model;
};

// Takes what a check finds, a file at a time.
class Report {
 public:
  virtual ~Report() = default;
  virtual void add(const CheckedFile& file) = 0;
  // It has been said on standard error already.
  virtual void note_failure(const std::string& /*message*/) {}
  virtual void finish() = 0;
};

// Returns the exit status.
int check_into(Report& report, CommandWorld& files, const Inputs& inputs, const CheckOptions& options);

// On standard error, for a command whose output is something else. Whether there were any.
bool complain_of_errors(const CheckedFile& file);

// These print diagnostics on standard output.
std::unique_ptr<Report> text_report();
std::unique_ptr<Report> json_report();
std::unique_ptr<Report> sarif_report();

}  // namespace server
