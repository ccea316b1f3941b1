#include <algorithm>

#include "core/studio/caveats.hpp"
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
  // Where all the scripts are of one story.
  std::optional<AverageEntry> average;
  LSP_FIELDS(lines, words, speakers, files, average)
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
  return script.figures.story().places.scripts[script.id].flow().scenes[place];
}

bool is_estimate(const dlg::Figures& figures) { return !figures.odds().details->are_means_exact; }

AverageEntry average_entry(const dlg::Figures& figures, const std::optional<dlg::AverageRun>& average,
                           std::vector<std::string> assumptions) {
  AverageEntry entry{{}, {}, !is_estimate(figures), std::move(assumptions)};
  if (average) {
    entry.lines = {average->lines};
    entry.words = {average->words};
  }
  return entry;
}

FileEntry file_entry(const SolvedScript& script, const dlg::ScriptStats& stats) {
  FileEntry entry{script.path,
                  stats.total.lines,
                  stats.total.words,
                  speaker_entries(stats.speakers),
                  {},
                  average_entry(script.figures, stats.average, script.figures.assumptions_in(script.id))};
  for (std::size_t id = first_scene(stats); id < stats.scenes.size(); ++id) {
    const dlg::Scene& scene = scene_at(script, id);
    entry.scenes.push_back(
        {std::string(scene.anchor()), scene.title(), stats.scenes[id].lines, stats.scenes[id].words});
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

std::string average_text(const std::string& lead, const dlg::Figures& figures,
                         const std::optional<dlg::AverageRun>& average) {
  if (!average) {
    return "There is no average run, because some runs never end.\n";
  }
  const bool is_assumed = !figures.odds().assumed.empty() || figures.has_gaps();
  const std::string marks = std::string(is_estimate(figures) ? "about " : "") + (is_assumed ? "≈" : "");
  const auto figure = [&](double mean, const std::string& unit) {
    const std::string number = dlg::format_number(mean, 1);
    return marks + number + " " + unit + (number == "1" ? "" : "s");
  };
  return lead + " reads " + figure(average->words, "word") + " in " + figure(average->lines, "line") + ".\n";
}

void print_caveats(const dlg::Figures& figures) {
  // That of an estimate comes first, and explains no mark.
  bool is_marked = figures.odds().details->are_chances_exact();
  for (const std::string& caveat : dlg::caveats_of(figures)) {
    Terminal::print((std::exchange(is_marked, true) ? "  ≈ " : "  ") + printable(caveat) + "\n");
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
  const bool is_part = script.figures.story().follows;
  Terminal::print("\n  " + average_text(is_part ? "Of this script, an average run of the story" : "An average run",
                                        script.figures, stats.average));
  if (!is_part) {
    print_caveats(script.figures);
  }
}

}  // namespace

int stats(const StatsOptions& options) {
  const bool is_json = options.format == StatsFormat::json;
  dlg::Tally total;
  Speakers speakers;
  std::size_t scripts = 0;
  std::size_t stories = 0;
  std::vector<FileEntry> entries;
  std::optional<AverageEntry> average;
  // With the path of the first script that was given of each.
  std::vector<std::pair<std::string, dlg::Figures>> whole_stories;
  CommandWorld files(dlg::Severity::error);
  const int status = for_each_solved_script(files, options.paths, options.player, &dlg::Analysis::with_means,
                                            [&](const SolvedScript& script) {
                                              const dlg::ScriptStats counted = dlg::stats_of(script.figures, script.id);
                                              total.add(counted.total);
                                              for (const auto& [name, tally] : counted.speakers) {
                                                speakers[name].add(tally);
                                              }
                                              if (is_json) {
                                                entries.push_back(file_entry(script, counted));
                                              } else {
                                                Terminal::print(scripts > 0 ? "\n" : "");
                                                print_script(script, counted);
                                              }
                                              ++scripts;
                                              stories += script.opens_story ? 1 : 0;
                                              if (script.opens_story && script.figures.story().follows) {
                                                whole_stories.emplace_back(script.path, script.figures);
                                              }
                                            });
  if (is_json) {
    if (stories == 1) {
      const dlg::Figures* whole = whole_stories.empty() ? nullptr : &whole_stories[0].second;
      average =
          whole != nullptr ? average_entry(*whole, dlg::average_run(*whole), whole->assumptions()) : entries[0].average;
    }
    Terminal::print(
        lsp::to_json(ProjectEntry{total.lines, total.words, speaker_entries(speakers), std::move(entries), average}) +
        "\n");
  } else {
    if (scripts > 1) {
      Terminal::print("\n");
      print_table("All " + dlg::format_count(scripts) + " scripts", speaker_rows(speakers, total));
    }
    for (const auto& [path, figures] : whole_stories) {
      const std::string lead =
          "An average run of the whole story" + (stories > 1 ? " that holds " + printable(path) : "");
      Terminal::print("\n" + average_text(lead, figures, dlg::average_run(figures)));
      print_caveats(figures);
    }
  }
  Terminal::flush();
  return status;
}

}  // namespace server
