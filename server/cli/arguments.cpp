// The only file that sees CLI11.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <functional>
#include <memory>

#include "server/cli/commands.hpp"
#include "server/cli/terminal.hpp"
#include "server/product.hpp"

namespace server {
namespace {

constexpr const char* story_statuses =
    "Exit status: 0 without errors, 1 with errors in a script or its settings, 2 for bad usage or a file that cannot "
    "be read.";

// `names` are in the order of the enum.
template <typename Enum, typename Choice>
void add_named(CLI::App& app, const std::string& flag, Choice& choice, const std::vector<std::string>& names,
               const std::string& description) {
  const auto choose = [&choice, flag, names](const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw CLI::ValidationError(flag + " cannot be “" + name + "”. Choose from " + CLI::detail::join(names, ", ") +
                                 ".");
    }
    choice = static_cast<Enum>(found - names.begin());
  };
  app.add_option_function<std::string>(flag, choose, description)->type_name(CLI::detail::join(names, "|"));
}

template <typename Enum>
void add_choice(CLI::App& app, const std::string& flag, Enum& choice, const std::vector<std::string>& names,
                const std::string& description) {
  add_named<Enum>(app, flag, choice, names,
                  description + " (default: " + names[static_cast<std::size_t>(choice)] + ")");
}

void add_serve_options(CLI::App& app, ServeOptions& options) {
  app.add_flag("--stdio")->description("Talk to the editor on standard input and output, which is the default");
  app.add_option("--clientProcessId", options.client_process_id, "Exit when this process has gone")->type_name("PID");
  add_choice(app, "--log-level", options.log_level, {"trace", "debug", "info", "warn", "error", "off"},
             "How much to log");
  app.add_option("--log-file", options.log_file, "Log to this file, and not to standard error")->type_name("FILE");
}

CLI::Option* add_paths(CLI::App& command, std::vector<std::string>& paths) {
  paths = {"."};
  return command
      .add_option("PATH", paths, "A file, a folder to search for *.dialogue.md, or - for standard input (default: .)")
      ->type_name("");
}

CLI::App* add_check(CLI::App& app, CheckOptions& options) {
  CLI::App* command = app.add_subcommand("check", "Report the mistakes in scripts and their settings");
  CLI::Option* paths = add_paths(*command, options.paths);
  add_choice(*command, "--format", options.format, {"text", "json", "sarif"}, "How to print them");
  // Files are rewritten only where the user has said which.
  command->add_flag("--fix", options.fix, "Mend those that have one possible meaning, and report the rest")
      ->needs(paths);
  command->add_flag("--strict", options.strict, "Count warnings as errors in the exit status");
  command->footer(
      "Exit status: 0 without errors, 1 with errors, 2 for bad usage or a path that cannot be read or fixed.");
  return command;
}

void add_player(CLI::App& command, std::string& player) {
  command.add_option("--player", player, "Pick options as this entry of [players] does, and not evenly")
      ->type_name("NAME");
}

void add_story_options(CLI::App& command, StoryOptions& options) {
  command.add_option("FILE", options.path, "A script, a story's folder, or - for standard input")
      ->type_name("")
      ->required();
  command.add_option("--from", options.from, "Start at this scene, in any script of the story")
      ->type_name("[FILE#]ANCHOR");
  command.add_flag("--follow", options.follow, "Start at this script, and take its jumps to others");
  // Each --set takes one argument as it is typed, so that FILE may follow it and a value may hold brackets.
  command.add_option("--set", options.settings, "Give a variable its starting value, or fix an undescribed key")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

CLI::App* add_odds(CLI::App& app, OddsOptions& options) {
  CLI::App* command = app.add_subcommand("odds", "Work out the chance of each scene and ending of a story");
  add_story_options(*command, options.story);
  add_choice(*command, "--format", options.format, {"text", "json", "dot", "mermaid"},
             "How to print them; dot and mermaid draw a map");
  add_player(*command, options.story.player);
  command->add_option("--sweep", options.sweep, "Give the endings for each starting value of a variable")
      ->type_name("KEY=FIRST..LAST");
  command->footer(story_statuses);
  return command;
}

// Tells an empty argument from none.
CLI::Option* add_text(CLI::App& command, const std::string& flag, std::optional<std::string>& text,
                      const std::string& description) {
  return command.add_option_function<std::string>(
      flag, [&text](const std::string& typed) { text = typed; }, description);
}

CLI::App* add_play(CLI::App& app, PlayOptions& options) {
  CLI::App* command = app.add_subcommand("play", "Play a story in the terminal");
  add_story_options(*command, options.story);
  add_text(*command, "--seed", options.seed, "The same seed and answers give the same run (default: a new one)")
      ->type_name("N");
  add_text(*command, "--choose", options.choices, "Give these answers, and ask nothing")->type_name("1,2,back,1");
  add_text(*command, "--replay", options.code, "Play the run that a replay code holds, and ask nothing")
      ->type_name("CODE")
      ->excludes("--seed", "--from", "--set");
  command->footer(std::string(story_statuses) +
                  "\nA code or a --choose list that does not fit the story gives 2 as well.");
  return command;
}

CLI::App* add_route(CLI::App& app, RouteOptions& options) {
  CLI::App* command = app.add_subcommand("route", "Find a run to a line or a scene, or prove that there is none");
  add_story_options(*command, options.story);
  command->get_option("FILE")->required(false);
  command->add_option("--to", options.place, "The line or the scene")->type_name("FILE:LINE|FILE#ANCHOR");
  command->add_flag("--all", options.all, "Find a few runs that between them hear every line");
  add_choice(*command, "--format", options.format, {"text", "json"}, "How to print it");
  command->footer(
      "Exit status: 0 if it is possible, 1 if it is impossible or unknown, 2 for bad usage or a file that cannot be "
      "read.");
  return command;
}

CLI::App* add_stats(CLI::App& app, StatsOptions& options) {
  CLI::App* command = app.add_subcommand("stats", "Count lines and words by speaker and scene, and in an average run");
  add_paths(*command, options.paths);
  add_choice(*command, "--format", options.format, {"text", "json"}, "How to print them");
  add_player(*command, options.player);
  command->footer(story_statuses);
  return command;
}

CLI::App* add_ids(CLI::App& app, IdsOptions& options) {
  CLI::App* command = app.add_subcommand("ids", "Give every line and label an id, for recordings and translations");
  add_paths(*command, options.paths)->description("A script, or a folder to search for *.dialogue.md (default: .)");
  command->add_flag("--check", options.check, "Write nothing, and only say where ids are lacking");
  command->footer(
      "Exit status: 0, or 1 if --check finds a line that needs an id, 2 for bad usage or a file that cannot be read or "
      "written.");
  return command;
}

CLI::App* add_export(CLI::App& app, ExportOptions& options) {
  CLI::App* command = app.add_subcommand("export", "Print every line and label, as a sheet or for translators");
  add_paths(*command, options.paths);
  add_choice(*command, "--format", options.format, {"csv", "pot"}, "A sheet, or a gettext template");
  command->add_option("--speaker", options.speakers, "Only the rows of this speaker; it can be given again")
      ->type_name("NAME")
      ->allow_extra_args(false);
  add_named<dlg::LineKind>(*command, "--kind", options.kind, {dlg::line_kind_names.begin(), dlg::line_kind_names.end()},
                           "Only the rows of this kind");
  add_text(*command, "--since", options.since, "Only the rows whose words or speaker differ from this sheet's")
      ->type_name("OLD.csv");
  command->add_flag("--no-chance", options.no_chance, "Leave the chances out, and solve nothing");
  command->add_flag("--follow", options.follow, "Start at the one script that is given, and take the jumps to others");
  add_player(*command, options.player);
  command->footer(story_statuses);
  return command;
}

void add_story_path(CLI::App& command, std::string& path) {
  command.add_option("PATH", path, "A story's folder, or one of its scripts (default: .)")->type_name("");
}

CLI::App* add_translate(CLI::App& app, TranslateOptions& options) {
  CLI::App* command = app.add_subcommand("translate", "Write a copy of a story in another language");
  add_story_path(*command, options.path);
  command->add_option("--with", options.catalog, "The translations, as a gettext file")
      ->type_name("FILE.po")
      ->required();
  command->add_option("--out", options.folder, "The folder for the copy")->type_name("FOLDER")->required();
  command->footer(
      "Exit status: 0, or 1 with errors in a script or a translation that loses or adds a query or a command, 2 for "
      "bad usage or a file that cannot be read or written.");
  return command;
}

CLI::App* add_publish(CLI::App& app, PublishOptions& options) {
  CLI::App* command = app.add_subcommand("publish", "Write one web page that plays a story");
  add_story_path(*command, options.story.path);
  command->add_option("--out", options.file, "The page")->type_name("FILE.html")->required();
  command->add_option("--title", options.title, "Its title (default: the first heading)")->type_name("TEXT");
  command->add_flag("--debug", options.debug, "Show odds, commands and variables too");
  command->add_flag("--follow", options.story.follow, "Start at this script, and take its jumps to others");
  command->footer(story_statuses);
  return command;
}

// CLI11 takes `[a,b]` for a list, with no way to turn that off for paths. A NUL, which no argument can hold, hides the
// closing bracket from it.
void parse_literally(CLI::App& app, std::vector<std::string> arguments) {
  for (std::string& argument : arguments) {
    argument.append(argument.starts_with('[') && argument.ends_with(']') ? 1 : 0, '\0');
  }
  std::vector<CLI::App*> commands = app.get_subcommands({});
  commands.push_back(&app);
  for (CLI::App* command : commands) {
    for (CLI::Option* option : command->get_options()) {
      option->transform([](const std::string& typed) { return typed.substr(0, typed.find('\0')); });
    }
  }
  std::ranges::reverse(arguments);
  app.parse(arguments);
}

int run_command(std::vector<std::string> arguments) {
  CLI::App app("A language server for DialogueDown scripts. Without a subcommand, it serves an editor.", product_name);
  app.set_version_flag("--version", std::string(product_name) + " " + product_version(), "Print the version and exit");
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);

  ServeOptions serve_options;
  add_serve_options(app, serve_options);
  std::function<int()> run = [&] { return serve(serve_options); };
  const auto add = [&]<typename Options>(CLI::App* (*describe)(CLI::App&, Options&), auto command) {
    const auto options = std::make_shared<Options>();
    describe(app, *options)->callback([&run, options, command] { run = [=] { return command(*options); }; });
  };
  add(add_check, check);
  add(add_odds, odds);
  add(add_play, play);
  add(add_route, route);
  add(add_stats, stats);
  add(add_ids, give_ids);
  add(add_export, export_lines);
  add(add_translate, translate);
  add(add_publish, publish);

  try {
    parse_literally(app, std::move(arguments));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    complain(error.what());
    complain("Run with --help to see the usage.");
    return exit_trouble;
  }
  return run();
}

}  // namespace

int run_command_line(std::vector<std::string> arguments) {
  try {
    return run_command(std::move(arguments));
  } catch (const std::exception& fault) {
    complain(reason_for(fault));
    return exit_trouble;
  }
}

}  // namespace server
