#include <algorithm>
#include <utility>

#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"
#include "server/cli/odds/odds_report.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

using Style = Terminal::Style;

constexpr int bar_width = 20;

struct Row {
  std::string title;
  std::string figure;
  bool is_marked = false;
  std::string bar;
  std::string note;
  // Empty unless jumps are followed.
  std::string_view script;
};

std::string extremes_of(const dlg::EndingOdds& ending) {
  return ending.min && ending.max
             ? "worst " + dlg::format_percent(*ending.min) + ", best " + dlg::format_percent(*ending.max)
             : "";
}

class OddsText {
 public:
  OddsText(const dlg::Story& story, const dlg::StoryOdds& odds) : story_(story), odds_(odds) {}

  void print() const {
    const std::vector<Row> endings = ending_rows();
    const std::vector<Row> scenes = scene_rows();
    print_table("Endings", endings);
    if (!scenes.empty()) {
      Terminal::print("\n");
      print_table("Scenes reached", scenes);
    }
    Terminal::print("\n" + method() + "\n");
    print_assumptions(std::ranges::any_of(endings, &Row::is_marked) || std::ranges::any_of(scenes, &Row::is_marked));
    for (const dlg::OddsWarning& warning : dlg::warnings_of(story_.flow, odds_)) {
      const std::string place = (warning.line ? " on line " + std::to_string(*warning.line) : "") +
                                (warning.script.empty() ? "" : " of " + printable(warning.script));
      Terminal::print(terminal_.styled(Style::yellow, "Warning" + place + ":") + " " + printable(warning.message) +
                      "\n");
    }
  }

 private:
  Row row_of(const std::string& title, double probability, dlg::Footing footing) const {
    const bool is_in_doubt = footing == dlg::Footing::assumed || (!odds_.exact && footing != dlg::Footing::certain);
    return {table_name(title), (is_in_doubt ? "≈" : "") + dlg::format_percent(probability), is_in_doubt};
  }

  std::vector<Row> ending_rows() const {
    std::vector<Row> rows;
    for (const dlg::EndingOdds& ending : odds_.endings) {
      const dlg::Scene& scene = story_.flow.scenes[ending.scene];
      rows.push_back(row_of(scene.caption(), ending.probability, odds_.footing(*scene.ending)));
      rows.back().bar = dlg::format_bar(ending.probability, bar_width);
      rows.back().note = extremes_of(ending);
      rows.back().script = story_.flow.script_name(ending.scene);
    }
    if (odds_.never_ends > 0) {
      rows.push_back(row_of("(never ends)", odds_.never_ends, odds_.footing()));
      rows.back().bar = dlg::format_bar(odds_.never_ends, bar_width);
    }
    return rows;
  }

  std::vector<Row> scene_rows() const {
    std::vector<Row> rows;
    for (dlg::SceneId id = 1; id < story_.flow.scenes.size(); ++id) {
      if (const dlg::Scene& scene = story_.flow.scenes[id]; scene.heading) {
        rows.push_back(row_of(scene.caption(), odds_.scenes[id], odds_.footing(scene.start)));
        rows.back().script = story_.flow.script_name(id);
      }
    }
    return rows;
  }

  void print_table(std::string_view heading, const std::vector<Row>& rows) const {
    std::size_t title_width = 0;
    std::size_t figure_width = 0;
    for (const Row& row : rows) {
      title_width = std::max(title_width, dlg::display_width(row.title));
      figure_width = std::max(figure_width, dlg::display_width(row.figure));
    }
    Terminal::print(terminal_.styled(Style::bold, heading) + "\n");
    std::string_view script;
    for (const Row& row : rows) {
      if (std::exchange(script, row.script) != row.script && !script.empty()) {
        Terminal::print("  " + terminal_.styled(Style::faint, printable(script)) + "\n");
      }
      std::string line = (script.empty() ? "  " : "    ") + row.title + padding(row.title, title_width) + "  " +
                         padding(row.figure, figure_width) + row.figure;
      if (!row.bar.empty() || !row.note.empty()) {
        line += "  " + terminal_.styled(Style::blue, row.bar);
      }
      if (!row.note.empty()) {
        line += padding(row.bar, bar_width) + "  " + terminal_.styled(Style::faint, row.note);
      }
      Terminal::print(line + "\n");
    }
  }

  std::string method() const {
    if (odds_.exact) {
      return "Solved exactly, for a player who picks evenly among the open options.";
    }
    return "An estimate: the story is too large to solve exactly. It comes from " + dlg::format_count(odds_.runs) +
           " simulated runs of a player\nwho picks evenly among the open options. Each figure is within ±" +
           dlg::format_number(100 * odds_.margin, 2) + " points, with 95% confidence.";
  }

  void print_assumptions(bool has_marks) const {
    if (odds_.assumptions.empty()) {
      return;
    }
    Terminal::print(has_marks ? "≈ " : "");
    Terminal::print("Not described in dialogue-lsp.toml: " + printable_list(odds_.assumptions) +
                    "\n  Such a condition counts as true half the time, and such a weight as an auto.\n");
  }

  const dlg::Story& story_;
  const dlg::StoryOdds& odds_;
  Terminal terminal_;
};

}  // namespace

void print_odds_text(const dlg::Story& story, const dlg::StoryOdds& odds) { OddsText(story, odds).print(); }

}  // namespace server
