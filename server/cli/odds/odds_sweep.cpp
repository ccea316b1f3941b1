// The endings for each starting value of one variable.

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text/unicode.hpp"
#include "protocol/codec.hpp"
#include "server/cli/odds/odds_report.hpp"
#include "server/cli/solved_story.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

constexpr std::uint64_t most_swept_values = 101;

struct SweptEnding {
  std::optional<std::string> script;
  std::string anchor;
  std::string title;
  double probability = 0;
  std::optional<double> low;
  std::optional<double> high;
  std::optional<bool> assumed;
  LSP_FIELDS(script, anchor, title, probability, low, high, assumed)
};

struct SweptValue {
  double value = 0;
  bool exact = true;
  std::vector<SweptEnding> endings;
  LSP_FIELDS(value, exact, endings)
};

struct SweepEntry {
  std::string key;
  std::vector<SweptValue> values;
  LSP_FIELDS(key, values)
};

struct SweptRow {
  std::string title;
  std::vector<dlg::Figure> figures;
};

// Each row has its own scale, from 0 to its greatest.
std::string chart_of(const std::vector<dlg::Figure>& figures) {
  constexpr std::array<std::string_view, 9> blocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const double top = std::ranges::max(figures, {}, &dlg::Figure::value).value;
  std::string chart;
  for (const dlg::Figure& figure : figures) {
    chart += blocks.at(figure.value > 0 ? std::max<std::size_t>(1, std::lround(8 * figure.value / top)) : 0);
  }
  return chart;
}

void print_sweep_table(const std::string& key, dlg::Value first, const std::vector<SweptRow>& rows) {
  const Terminal terminal;
  std::size_t title_width = dlg::display_width(key);
  std::size_t width = 0;
  bool has_estimate = false;
  for (const auto& [title, figures] : rows) {
    title_width = std::max(title_width, dlg::display_width(title));
    for (std::size_t i = 0; i < figures.size(); ++i) {
      width = std::max(
          {width, dlg::display_width(figures[i].brief()), std::to_string(first + static_cast<dlg::Value>(i)).size()});
      has_estimate = has_estimate || figures[i].interval;
    }
  }
  std::string head = key + padding(key, title_width);
  for (std::size_t i = 0; !rows.empty() && i < rows[0].figures.size(); ++i) {
    const std::string value = std::to_string(first + static_cast<dlg::Value>(i));
    head += padding(value, width + 2) + value;
  }
  Terminal::print(terminal.styled(Terminal::Style::bold, head) + "\n");
  for (const auto& [title, figures] : rows) {
    std::string line = title + padding(title, title_width);
    for (const dlg::Figure& figure : figures) {
      line += padding(figure.brief(), width + 2) + figure.brief();
    }
    Terminal::print(line + "  " + terminal.styled(Terminal::Style::blue, chart_of(figures)) + "\n");
  }
  Terminal::print(has_estimate ? "\nA figure that says about, under or over is an estimate from simulated runs.\n"
                               : "");
}

}  // namespace

void print_sweep(StoryLoader& loader, const OddsOptions& options) {
  const std::string_view typed = options.sweep;
  const std::size_t equals = typed.find('=');
  const std::size_t dots = typed.find("..", equals);
  const auto first =
      dots == std::string_view::npos ? std::nullopt : dlg::read_whole(typed.substr(equals + 1, dots - equals - 1));
  const auto last = first ? dlg::read_whole(typed.substr(dots + 2)) : std::nullopt;
  if (!last || *last < *first ||
      static_cast<std::uint64_t>(*last) - static_cast<std::uint64_t>(*first) >= most_swept_values ||
      options.format > OddsFormat::json) {
    throw std::invalid_argument("--sweep takes KEY=FIRST..LAST, such as coins=1..6, of at most " +
                                std::to_string(most_swept_values) + " values, and prints text or json.");
  }
  SweepEntry entry{std::string(typed.substr(0, equals))};
  // A value that does not fit is refused before any is solved.
  std::vector<dlg::Story> stories;
  for (dlg::Value step = 0; step <= *last - *first; ++step) {
    stories.push_back(loader.load(std::pair(entry.key, std::to_string(*first + step))));
  }
  std::vector<SweptRow> rows;
  SweptRow never{"(never ends)"};
  std::set<std::string> notes;
  for (dlg::Story& story : stories) {
    const OddsReport report = report_on(solved(std::move(story), &dlg::Analysis::scenes_and_endings), loader);
    const dlg::Figures& figures = report.figures;
    never.figures.push_back(figures.never_ends());
    SweptValue& value = entry.values.emplace_back(
        SweptValue{static_cast<double>(*first) + static_cast<double>(entry.values.size()), figures.odds().is_exact()});
    for (const dlg::SceneId id : report.scenes()) {
      if (const std::optional<dlg::Ending> ending = figures.ending(id)) {
        const dlg::Scene& scene = figures.story().places.scene(id);
        const auto& [chance, interval, is_assumed] = ending->chance;
        rows.resize(std::max(rows.size(), value.endings.size() + 1), {table_name(scene.caption())});
        rows[value.endings.size()].figures.push_back(ending->chance);
        value.endings.push_back(
            {figures.story().follows ? std::optional<std::string>(report.script_name(id)) : std::nullopt,
             std::string(scene.anchor()), scene.title(), chance,
             interval ? std::optional(interval->least) : std::nullopt,
             interval ? std::optional(interval->most) : std::nullopt, is_assumed ? std::optional(true) : std::nullopt});
      }
    }
    if (const std::vector<std::string> names = figures.undescribed(); !names.empty()) {
      notes.insert("≈ Not described in dialogue-lsp.toml: " + printable_list(names));
    }
    if (!figures.story().overwrites.empty() && entry.values.size() == 1) {
      notes.insert("Warning: " + printable(figures.story().overwrites.back().message));
    }
  }
  if (options.format == OddsFormat::json) {
    Terminal::print(lsp::to_json(entry) + "\n");
    return;
  }
  rows.insert(rows.end(), std::ranges::any_of(never.figures, &dlg::Figure::value) ? 1 : 0, never);
  print_sweep_table(printable(entry.key), *first, rows);
  std::ranges::for_each(notes, [](const std::string& note) { Terminal::print(note + "\n"); });
}

}  // namespace server
