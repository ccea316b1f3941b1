#pragma once

// Each command returns the exit status. arguments.cpp fills in the options.

#include <optional>
#include <string>
#include <vector>

#include "core/script/line_kind.hpp"
#include "server/system/log.hpp"

namespace server {

constexpr int exit_success = 0;
constexpr int exit_errors_found = 1;
// Bad usage, or a path that cannot be read or fixed.
constexpr int exit_trouble = 2;

struct ServeOptions {
  LogLevel log_level = LogLevel::info;
  std::string log_file;
  int client_process_id = 0;
};

int serve(const ServeOptions& options);

enum class ReportFormat { text, json, sarif };

struct CheckOptions {
  std::vector<std::string> paths;
  ReportFormat format = ReportFormat::text;
  bool fix = false;
  bool strict = false;
};

int check(const CheckOptions& options);

// Which story a command is about, and how a run of it starts.
struct StoryOptions {
  std::string path;
  std::string from;
  // Each is KEY=VALUE.
  std::vector<std::string> settings;
  // The story starts at this script, and jumps to others are taken.
  bool follow = false;
  std::string player;
};

enum class OddsFormat { text, json, dot, mermaid };

struct OddsOptions {
  StoryOptions story;
  OddsFormat format = OddsFormat::text;
  // KEY=FIRST..LAST
  std::string sweep;
};

int odds(const OddsOptions& options);

// Each is as it was typed.
struct PlayOptions {
  StoryOptions story;
  std::optional<std::string> seed;
  std::optional<std::string> choices;
  std::optional<std::string> code;
};

int play(const PlayOptions& options);

enum class RouteFormat { text, json };

struct RouteOptions {
  StoryOptions story;
  std::string place;
  bool all = false;
  RouteFormat format = RouteFormat::text;
};

int route(RouteOptions options);

enum class StatsFormat { text, json };

struct StatsOptions {
  std::vector<std::string> paths;
  StatsFormat format = StatsFormat::text;
  std::string player;
};

int stats(const StatsOptions& options);

enum class ExportFormat { csv, pot };

struct ExportOptions {
  std::vector<std::string> paths;
  ExportFormat format = ExportFormat::csv;
  bool follow = false;
  std::string player;
  std::vector<std::string> speakers;
  std::optional<dlg::LineKind> kind;
  bool no_chance = false;
  std::optional<std::string> since;
};

int export_lines(const ExportOptions& options);

struct IdsOptions {
  std::vector<std::string> paths;
  bool check = false;
};

int give_ids(const IdsOptions& options);

struct TranslateOptions {
  std::string path = ".";
  std::string catalog;
  std::string folder;
};

int translate(const TranslateOptions& options);

struct PublishOptions {
  StoryOptions story{.path = "."};
  std::string file;
  std::string title;
  bool debug = false;
};

int publish(const PublishOptions& options);

// Without the name of the program.
int run_command_line(std::vector<std::string> arguments);

}  // namespace server
