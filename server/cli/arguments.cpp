// The only file that sees CLI11.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "server/cli/commands.hpp"
#include "server/cli/terminal.hpp"
#include "server/product.hpp"

namespace server {
namespace {

// `names` are in the order of the enum.
template <typename Enum>
void add_choice(CLI::App& app, const std::string& flag, Enum& choice, const std::vector<std::string>& names,
                const std::string& description) {
  const auto choose = [&choice, flag, names](const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw CLI::ValidationError(flag + " cannot be “" + name + "”. Choose from " + CLI::detail::join(names, ", ") +
                                 ".");
    }
    choice = static_cast<Enum>(found - names.begin());
  };
  const std::string& usual = names[static_cast<std::size_t>(choice)];
  app.add_option_function<std::string>(flag, choose, description + " (default: " + usual + ")")
      ->type_name(CLI::detail::join(names, "|"));
}

void add_serve_options(CLI::App& app, ServeOptions& options) {
  app.add_flag("--stdio")->description("Talk to the editor on standard input and output, which is the default");
  app.add_option("--clientProcessId", options.client_process_id, "Exit when this process has gone")->type_name("PID");
  add_choice(app, "--log-level", options.log_level, {"trace", "debug", "info", "warn", "error", "off"},
             "How much to log");
  app.add_option("--log-file", options.log_file, "Log to this file, and not to standard error")->type_name("FILE");
}

CLI::App* add_check(CLI::App& app, CheckOptions& options) {
  CLI::App* command = app.add_subcommand("check", "Report the mistakes in scripts and their settings");
  command->add_option("PATH", options.paths, "A file, a folder to search for *.dialogue.md, or - for standard input")
      ->type_name("")
      ->required();
  add_choice(*command, "--format", options.format, {"text", "json", "sarif"}, "How to print them");
  command->add_flag("--fix", options.fix, "Mend those that have one possible meaning, and report the rest");
  command->add_flag("--strict", options.strict, "Count warnings as errors in the exit status");
  command->footer(
      "Exit status: 0 without errors, 1 with errors, 2 for bad usage or a path that cannot be read or fixed.");
  return command;
}

void add_story_options(CLI::App& command, StoryOptions& options) {
  command.add_option("FILE", options.path, "A script, or - for standard input")->type_name("")->required();
  command.add_option("--from", options.from, "Start at this scene")->type_name("ANCHOR");
  // Each --set takes one argument as it is typed, so that FILE may follow it and a value may hold brackets.
  command.add_option("--set", options.settings, "Give a variable its starting value, or fix an undescribed key")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

CLI::App* add_odds(CLI::App& app, OddsOptions& options) {
  CLI::App* command = app.add_subcommand("odds", "Work out the chance of each scene and ending of a script");
  add_story_options(*command, options.story);
  add_choice(*command, "--format", options.format, {"text", "json"}, "How to print them");
  command->footer(
      "Exit status: 0 without errors, 1 with errors in the script or its settings, 2 for bad usage or a file that "
      "cannot be read.");
  return command;
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  CLI::App app("A language server for DialogueDown scripts. Without a subcommand, it serves an editor.", product_name);
  app.set_version_flag("--version", std::string(product_name) + " " + product_version(), "Print the version and exit");
  app.require_subcommand(0, 1);

  ServeOptions serve_options;
  add_serve_options(app, serve_options);
  CheckOptions check_options;
  const CLI::App* check_command = add_check(app, check_options);
  OddsOptions odds_options;
  const CLI::App* odds_command = add_odds(app, odds_options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    complain(error.what());
    complain("Run with --help to see the usage.");
    return exit_trouble;
  }
  if (odds_command->parsed()) {
    return odds(odds_options);
  }
  return check_command->parsed() ? check(check_options) : serve(serve_options);
}

}  // namespace server
