#include <algorithm>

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
  std::string bar;
  std::string note;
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
    print_table("Endings", ending_rows());
    if (story_.flow.scenes.size() > 1) {
      Terminal::print("\n");
      print_table("Scenes reached", scene_rows());
    }
    Terminal::print("\n" + method() + "\n");
    print_assumptions();
    for (const OddsWarning& warning : warnings_of(story_, odds_)) {
      const std::string place = warning.line ? " on line " + std::to_string(*warning.line) : "";
      Terminal::print(terminal_.styled(Style::yellow, "Warning" + place + ":") + " " + printable(warning.message) +
                      "\n");
    }
  }

 private:
  std::string figure(double probability) const {
    return (odds_.exact && odds_.assumptions.empty() ? "" : "≈") + dlg::format_percent(probability);
  }

  std::vector<Row> ending_rows() const {
    std::vector<Row> rows;
    rows.reserve(odds_.endings.size());
    for (const dlg::EndingOdds& ending : odds_.endings) {
      rows.push_back({title_of(story_.flow.scenes[ending.scene]), figure(ending.probability),
                      dlg::format_bar(ending.probability, bar_width), extremes_of(ending)});
    }
    if (odds_.never_ends > 0) {
      rows.push_back({"(never ends)", figure(odds_.never_ends), dlg::format_bar(odds_.never_ends, bar_width)});
    }
    return rows;
  }

  std::vector<Row> scene_rows() const {
    std::vector<Row> rows;
    for (dlg::SceneId id = 1; id < story_.flow.scenes.size(); ++id) {
      rows.push_back({title_of(story_.flow.scenes[id]), figure(odds_.scenes[id])});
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
    for (const Row& row : rows) {
      std::string line =
          "  " + row.title + padding(row.title, title_width) + "  " + padding(row.figure, figure_width) + row.figure;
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

  void print_assumptions() const {
    if (odds_.assumptions.empty()) {
      return;
    }
    std::string names;
    for (const std::string& key : odds_.assumptions) {
      names += (names.empty() ? "" : ", ") + printable(key);
    }
    Terminal::print("≈ Not described in dialogue-lsp.toml: " + names +
                    "\n  Such a condition counts as true half the time, and such a weight as an auto.\n");
  }

  const dlg::Story& story_;
  const dlg::StoryOdds& odds_;
  Terminal terminal_;
};

}  // namespace

std::string title_of(const dlg::Scene& scene) {
  const std::string title = table_name(scene.title());
  if (!scene.heading) {
    return "(above every heading)";
  }
  return title.empty() ? "(untitled)" : title;
}

void print_odds_text(const dlg::Story& story, const dlg::StoryOdds& odds) { OddsText(story, odds).print(); }

}  // namespace server
