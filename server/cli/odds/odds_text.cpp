#include <algorithm>
#include <map>
#include <utility>

#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"
#include "core/text/wording.hpp"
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

std::string extremes_of(const dlg::Ending& ending) {
  return ending.extremes ? "worst " + dlg::format_percent(ending.extremes->least) + ", best " +
                               dlg::format_percent(ending.extremes->most)
                         : "";
}

class OddsText {
 public:
  explicit OddsText(const OddsReport& report) : report_(report) {}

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
    print_warnings();
  }

 private:
  static Row row_of(const std::string& title, const dlg::Figure& chance) {
    return {table_name(title), chance.text(), chance.is_assumed};
  }

  std::vector<Row> ending_rows() const {
    std::vector<Row> rows;
    for (const dlg::SceneId id : report_.scenes()) {
      if (const std::optional<dlg::Ending> ending = figures_.ending(id)) {
        rows.push_back(row_of(places_.scene(id).caption(), ending->chance));
        rows.back().bar = dlg::format_bar(ending->chance.value, bar_width);
        rows.back().note = extremes_of(*ending);
        rows.back().script = report_.script_name(id);
      }
    }
    if (const dlg::Figure never_ends = figures_.never_ends(); never_ends.value > 0) {
      rows.push_back(row_of("(never ends)", never_ends));
      rows.back().bar = dlg::format_bar(never_ends.value, bar_width);
    }
    return rows;
  }

  std::vector<Row> scene_rows() const {
    std::vector<Row> rows;
    for (const dlg::SceneId id : report_.scenes()) {
      if (const dlg::Scene& scene = places_.scene(id); scene.heading) {
        rows.push_back(row_of(scene.caption(), figures_.scene(id)));
        rows.back().script = report_.script_name(id);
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
    const std::string& name = figures_.story().what_if.player;
    const std::string player = name.empty() ? "a player who picks evenly among the open options"
                                            : "the player " + printable(dlg::in_quotes(name));
    if (figures_.odds().is_exact()) {
      return std::string(figures_.has_gaps() ? "Solved as far as the game is described" : "Solved exactly") + ", for " +
             player + ".";
    }
    const std::vector<std::string> blamed = figures_.too_large_for();
    const auto shown = [](const std::string& variable) { return printable(dlg::brief(variable)); };
    return "For " + player +
           ". A figure that says about, under or over is an "
           "estimate from\n" +
           dlg::format_count(figures_.odds().runs) +
           " simulated runs, and holds with 95% confidence. The others are exact." +
           (blamed.empty() ? "" : "\nToo many states come from " + dlg::list_in_words(blamed, shown, " and ", 6) + ".");
  }

  void print_assumptions(bool has_marks) const {
    if (const std::vector<std::string> keys = figures_.assumptions(); !keys.empty()) {
      Terminal::print(has_marks ? "≈ " : "");
      Terminal::print("Not described in dialogue-lsp.toml: " + printable_list(keys) +
                      "\n  Such a condition counts as true half the time, and such a weight as an auto.\n");
    }
  }

  // One that recurs word for word is printed at its first place.
  void print_warnings() const {
    const std::vector<dlg::OddsWarning> warnings = figures_.warnings();
    std::map<std::string_view, std::size_t> counts;
    for (const dlg::OddsWarning& warning : warnings) {
      ++counts[warning.message];
    }
    dlg::Locator locator(places_, dlg::Encoding::utf8);
    for (const dlg::OddsWarning& warning : warnings) {
      const std::size_t count = std::exchange(counts[warning.message], 0);
      if (count == 0) {
        continue;
      }
      std::string lead = "Warning";
      if (warning.step) {
        const std::string& script = report_.names[warning.step->script];
        lead += " on line " + std::to_string(locator.line_of(places_.location_of(*warning.step))) +
                (script.empty() ? "" : " of " + printable(script));
      }
      lead += count > 1 ? ", and in " + dlg::count_of(count - 1, "other place") + ":" : ":";
      Terminal::print(terminal_.styled(Style::yellow, lead) + " " + printable(warning.message) + "\n");
    }
  }

  const OddsReport& report_;
  const dlg::Figures& figures_ = report_.figures;
  const dlg::SourceMap& places_ = figures_.story().places;
  Terminal terminal_;
};

}  // namespace

void print_odds_text(const OddsReport& report) { OddsText(report).print(); }

}  // namespace server
