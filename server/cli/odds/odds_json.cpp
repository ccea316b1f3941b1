#include <utility>

#include "protocol/codec.hpp"
#include "server/cli/odds/odds_report.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

// Only where jumps are followed.
using ScriptName = std::optional<std::string_view>;

ScriptName named(std::string_view script) { return script.empty() ? std::nullopt : ScriptName(script); }

struct WarningEntry {
  ScriptName script;
  lsp::Nullable<std::uint32_t> line;
  std::string_view kind;
  std::string message;
  LSP_FIELDS(script, line, kind, message)
};

struct SceneEntry {
  SceneEntry(const OddsReport& report, dlg::SceneId id, const dlg::Figure& chance)
      : script(named(report.script_name(id))),
        anchor(report.figures.story().places.scene(id).anchor()),
        title(report.figures.story().places.scene(id).title()),
        probability(chance.value),
        low(chance.interval ? std::optional(chance.interval->least) : std::nullopt),
        high(chance.interval ? std::optional(chance.interval->most) : std::nullopt),
        assumed(chance.is_assumed ? std::optional(true) : std::nullopt) {}

  ScriptName script;
  std::string_view anchor;
  std::string title;
  double probability;
  std::optional<double> low;
  std::optional<double> high;
  std::optional<bool> assumed;
  LSP_FIELDS(script, anchor, title, probability, low, high, assumed)
};

struct EndingEntry : SceneEntry {
  lsp::Nullable<double> min;
  lsp::Nullable<double> max;
  LSP_FIELDS(script, anchor, title, probability, low, high, assumed, min, max)
};

struct OptionEntry {
  std::uint32_t line;
  lsp::Nullable<double> probability;
  LSP_FIELDS(line, probability)
};

struct ChoiceEntry {
  ScriptName script;
  std::uint32_t line;
  std::vector<OptionEntry> options;
  LSP_FIELDS(script, line, options)
};

std::vector<WarningEntry> warning_entries(const OddsReport& report) {
  const dlg::SourceMap& places = report.figures.story().places;
  dlg::Locator locator(places, dlg::Encoding::utf8);
  std::vector<WarningEntry> entries;
  for (const dlg::OddsWarning& warning : report.figures.warnings()) {
    entries.push_back({.kind = warning.kind, .message = warning.message});
    if (warning.step) {
      entries.back().script = named(report.names[warning.step->script]);
      entries.back().line = {locator.line_of(places.location_of(*warning.step))};
    }
  }
  return entries;
}

std::vector<SceneEntry> scene_entries(const OddsReport& report) {
  std::vector<SceneEntry> entries;
  for (const dlg::SceneId id : report.scenes()) {
    if (report.figures.story().places.scene(id).heading) {
      entries.emplace_back(report, id, report.figures.scene(id));
    }
  }
  return entries;
}

std::vector<EndingEntry> ending_entries(const OddsReport& report) {
  std::vector<EndingEntry> entries;
  for (const dlg::SceneId id : report.scenes()) {
    if (const std::optional<dlg::Ending> ending = report.figures.ending(id)) {
      entries.push_back({{report, id, ending->chance}});
      if (ending->extremes) {
        entries.back().min = {ending->extremes->least};
        entries.back().max = {ending->extremes->most};
      }
    }
  }
  return entries;
}

std::vector<ChoiceEntry> choice_entries(const OddsReport& report) {
  const dlg::Story& story = report.figures.story();
  dlg::Locator locator(story.places, dlg::Encoding::utf8);
  std::vector<ChoiceEntry> entries;
  for (const dlg::ScriptId script : report.shown) {
    const dlg::Flow& flow = story.places.scripts[script].flow();
    const auto line_of = [&](dlg::StepId step) { return locator.line_of({script, flow.range_of(step)}); };
    for (dlg::StepId step = 0; step < flow.steps.size(); ++step) {
      if (flow.steps[step].kind != dlg::StepKind::draw) {
        continue;
      }
      const std::optional<dlg::Draw> draw = dlg::own_odds(story.program, story.places.op_of({script, step}));
      ChoiceEntry& entry = entries.emplace_back(ChoiceEntry{named(report.names[script]), line_of(step)});
      for (const dlg::StepId arm : flow.arms_of(step)) {
        entry.options.push_back(
            {line_of(arm), {draw ? std::optional(draw->probabilities[entry.options.size()]) : std::nullopt}});
      }
    }
  }
  return entries;
}

// Half of the widest interval that a figure can have.
double margin_of(std::uint32_t runs) {
  const std::optional<dlg::Extent> widest = dlg::figure_of({0.5, runs}, false).interval;
  return widest ? (widest->most - widest->least) / 2 : 0;
}

// With a line for each entry.
template <typename Entry>
std::string list_of(const std::vector<Entry>& entries) {
  std::string json;
  for (const Entry& entry : entries) {
    json += (json.empty() ? "[\n    " : ",\n    ") + lsp::to_json(entry);
  }
  return json.empty() ? "[]" : json + "\n  ]";
}

}  // namespace

void print_odds_json(const OddsReport& report) {
  const dlg::Odds& odds = report.figures.odds();
  const dlg::Figure never_ends = report.figures.never_ends();
  const std::uint32_t runs = odds.is_exact() ? 0 : odds.runs;
  std::string_view separator = "{\n";
  const auto print = [&](const std::string& name, const std::string& json) {
    Terminal::print(std::string(std::exchange(separator, ",\n")) + "  \"" + name + "\": " + json);
  };
  print("exact", lsp::to_json(odds.is_exact()));
  print("margin", lsp::to_json(margin_of(runs)));
  print("runs", lsp::to_json(runs));
  if (runs > 0) {
    print("too_large_for", lsp::to_json(report.figures.too_large_for()));
  }
  print("assumptions", lsp::to_json(report.figures.assumptions()));
  print("warnings", list_of(warning_entries(report)));
  print("scenes", list_of(scene_entries(report)));
  print("endings", list_of(ending_entries(report)));
  print("never_ends", lsp::to_json(never_ends.value));
  if (never_ends.interval) {
    print("never_ends_low", lsp::to_json(never_ends.interval->least));
    print("never_ends_high", lsp::to_json(never_ends.interval->most));
  }
  print("choices", list_of(choice_entries(report)));
  Terminal::print("\n}\n");
}

}  // namespace server
