#include <algorithm>

#include "core/studio/stats.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"
#include "protocol/codec.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/studio/solved_scripts.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

using Style = Terminal::Style;
using Speakers = decltype(dlg::ScriptStats::speakers);

struct SpeakerEntry {
  lsp::Nullable<std::string> name;
  std::size_t lines;
  std::size_t words;
  LSP_FIELDS(name, lines, words)
};

struct SceneEntry {
  std::string anchor;
  std::string title;
  std::size_t lines;
  std::size_t words;
  LSP_FIELDS(anchor, title, lines, words)
};

struct AverageEntry {
  lsp::Nullable<double> lines;
  lsp::Nullable<double> words;
  bool exact;
  std::vector<std::string> assumptions;
  LSP_FIELDS(lines, words, exact, assumptions)
};

struct FileEntry {
  std::string path;
  std::size_t lines;
  std::size_t words;
  std::vector<SpeakerEntry> speakers;
  std::vector<SceneEntry> scenes;
  AverageEntry average;
  LSP_FIELDS(path, lines, words, speakers, scenes, average)
};

struct ProjectEntry {
  std::size_t lines;
  std::size_t words;
  std::vector<SpeakerEntry> speakers;
  std::vector<FileEntry> files;
  LSP_FIELDS(lines, words, speakers, files)
};

// The most talkative first.
std::vector<SpeakerEntry> speaker_entries(const Speakers& speakers) {
  std::vector<SpeakerEntry> entries;
  for (const auto& [name, tally] : speakers) {
    entries.push_back({{name}, tally.lines, tally.words});
  }
  std::ranges::stable_sort(entries, std::greater(), &SpeakerEntry::words);
  return entries;
}

// What stands above every heading is listed only if something is said there.
std::size_t first_scene(const dlg::ScriptStats& stats) { return stats.scenes[0].lines > 0 ? 0 : 1; }

const dlg::Scene& scene_at(const SolvedScript& script, std::size_t place) {
  return script.flow.scenes[script.flow.scenes_of(script.id).front() + place];
}

FileEntry file_entry(const SolvedScript& script, const dlg::ScriptStats& stats) {
  FileEntry entry{script.path,
                  stats.total.lines,
                  stats.total.words,
                  speaker_entries(stats.speakers),
                  {},
                  {{}, {}, script.details.exact, script.odds.assumptions}};
  for (std::size_t id = first_scene(stats); id < stats.scenes.size(); ++id) {
    const dlg::Scene& scene = scene_at(script, id);
    entry.scenes.push_back(
        {std::string(scene.anchor()), scene.title(), stats.scenes[id].lines, stats.scenes[id].words});
  }
  if (stats.average) {
    entry.average.lines = {stats.average->lines};
    entry.average.words = {stats.average->words};
  }
  return entry;
}

struct Row {
  std::string name;
  std::string lines;
  std::string words;
  bool is_heading = false;
};

Row heading_row(std::string name) { return {std::move(name), "Lines", "Words", true}; }
Row tally_row(std::string name, const dlg::Tally& tally) {
  return {std::move(name), dlg::format_count(tally.lines), dlg::format_count(tally.words)};
}

std::vector<Row> speaker_rows(const Speakers& speakers, const dlg::Tally& total) {
  std::vector<Row> rows{heading_row("Speaker")};
  for (const auto& [name, lines, words] : speaker_entries(speakers)) {
    rows.push_back(tally_row(name.value ? table_name(*name.value) : "(no speaker)", {lines, words}));
  }
  rows.push_back(tally_row("(total)", total));
  return rows;
}

void print_table(std::string_view title, const std::vector<Row>& rows) {
  const Terminal terminal;
  std::size_t name_width = 0;
  std::size_t figure_width = 0;
  for (const Row& row : rows) {
    name_width = std::max(name_width, dlg::display_width(row.name));
    figure_width = std::max({figure_width, row.lines.size(), row.words.size()});
  }
  Terminal::print(terminal.styled(Style::bold, printable(title)) + "\n");
  for (const Row& row : rows) {
    const std::string line = "  " + row.name + padding(row.name, name_width) + padding(row.lines, figure_width + 2) +
                             row.lines + padding(row.words, figure_width + 2) + row.words;
    Terminal::print((row.is_heading ? "\n" + terminal.styled(Style::faint, line) : line) + "\n");
  }
}

void print_average(const SolvedScript& script, const std::optional<dlg::AverageRun>& average) {
  const std::vector<std::string> caveats = script.caveats();
  const auto figure = [&](double mean, const std::string& unit) {
    const std::string number = dlg::format_number(mean, 1);
    return (caveats.empty() ? "" : "≈") + number + " " + unit + (number == "1" ? "" : "s");
  };
  const std::string lead = script.flow.is_joined() ? "Of this script, an average run of the story" : "An average run";
  Terminal::print(average ? "\n  " + lead + " reads " + figure(average->words, "word") + " in " +
                                figure(average->lines, "line") + ".\n"
                          : "\n  There is no average run, because some runs never end.\n");
  for (const std::string& caveat : caveats) {
    Terminal::print("  ≈ " + caveat + "\n");
  }
}

void print_script(const SolvedScript& script, const dlg::ScriptStats& stats) {
  std::vector<Row> rows = speaker_rows(stats.speakers, stats.total);
  if (stats.scenes.size() > 1) {
    rows.push_back(heading_row("Scene"));
    for (std::size_t id = first_scene(stats); id < stats.scenes.size(); ++id) {
      rows.push_back(tally_row(table_name(scene_at(script, id).caption()), stats.scenes[id]));
    }
  }
  print_table(script.path, rows);
  print_average(script, stats.average);
}

}  // namespace

int stats(const StatsOptions& options) {
  dlg::Tally total;
  Speakers speakers;
  std::size_t scripts = 0;
  std::vector<FileEntry> files;
  const int status = for_each_solved_script(options.paths, [&](const SolvedScript& script) {
    const dlg::ScriptStats counted = dlg::stats_of(script.flow, script.id, script.details);
    total.add(counted.total);
    for (const auto& [name, tally] : counted.speakers) {
      speakers[name].add(tally);
    }
    if (options.format == StatsFormat::json) {
      files.push_back(file_entry(script, counted));
    } else {
      Terminal::print(scripts > 0 ? "\n" : "");
      print_script(script, counted);
    }
    ++scripts;
  });
  if (options.format == StatsFormat::json) {
    Terminal::print(lsp::to_json(ProjectEntry{total.lines, total.words, speaker_entries(speakers), std::move(files)}));
    Terminal::print("\n");
  } else if (scripts > 1) {
    Terminal::print("\n");
    print_table("All " + dlg::format_count(scripts) + " scripts", speaker_rows(speakers, total));
  }
  Terminal::flush();
  return status;
}

}  // namespace server
