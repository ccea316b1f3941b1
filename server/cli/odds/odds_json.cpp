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
  ScriptName script;
  std::string_view anchor;
  std::string title;
  double probability;
  LSP_FIELDS(script, anchor, title, probability)
};

struct EndingEntry {
  ScriptName script;
  std::string_view anchor;
  std::string title;
  double probability;
  lsp::Nullable<double> min;
  lsp::Nullable<double> max;
  LSP_FIELDS(script, anchor, title, probability, min, max)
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

std::vector<WarningEntry> warning_entries(const dlg::Flow& flow, const dlg::StoryOdds& odds) {
  std::vector<WarningEntry> entries;
  for (const dlg::OddsWarning& warning : dlg::warnings_of(flow, odds)) {
    entries.push_back({named(warning.script), {warning.line}, warning.kind, warning.message});
  }
  return entries;
}

std::vector<SceneEntry> scene_entries(const dlg::Flow& flow, const dlg::StoryOdds& odds) {
  std::vector<SceneEntry> entries;
  for (dlg::SceneId id = 1; id < flow.scenes.size(); ++id) {
    if (const dlg::Scene& scene = flow.scenes[id]; scene.heading) {
      entries.push_back({named(flow.script_name(id)), scene.anchor(), scene.title(), odds.scenes[id]});
    }
  }
  return entries;
}

std::vector<EndingEntry> ending_entries(const dlg::Flow& flow, const dlg::StoryOdds& odds) {
  std::vector<EndingEntry> entries;
  for (const dlg::EndingOdds& ending : odds.endings) {
    const dlg::Scene& scene = flow.scenes[ending.scene];
    entries.push_back({named(flow.script_name(ending.scene)),
                       scene.anchor(),
                       scene.title(),
                       ending.probability,
                       {ending.min},
                       {ending.max}});
  }
  return entries;
}

std::vector<ChoiceEntry> choice_entries(const dlg::Story& story) {
  dlg::FlowLines lines(story.flow);
  std::vector<ChoiceEntry> entries;
  for (const dlg::Step& step : story.flow.steps) {
    if (step.kind != dlg::StepKind::draw) {
      continue;
    }
    const std::optional<dlg::Draw> draw = dlg::own_odds(story, step);
    ChoiceEntry entry{named(story.flow.script_name(step.scene)), lines.line_of(step, step.node)};
    for (const dlg::Arm& arm : story.flow.arms_of(step)) {
      entry.options.push_back({lines.line_of(step, arm.node),
                               {draw ? std::optional(draw->probabilities[entry.options.size()]) : std::nullopt}});
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::string member(const std::string& name, const std::string& json) { return "  \"" + name + "\": " + json; }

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

void print_odds_json(const dlg::Story& story, const dlg::StoryOdds& odds) {
  std::string_view separator = "{\n";
  for (const std::string& text : {
           member("exact", lsp::to_json(odds.exact)),
           member("margin", lsp::to_json(odds.margin)),
           member("runs", lsp::to_json(odds.runs)),
           member("assumptions", lsp::to_json(odds.assumptions)),
           member("warnings", list_of(warning_entries(story.flow, odds))),
           member("scenes", list_of(scene_entries(story.flow, odds))),
           member("endings", list_of(ending_entries(story.flow, odds))),
           member("never_ends", lsp::to_json(odds.never_ends)),
           member("choices", list_of(choice_entries(story))),
       }) {
    Terminal::print(std::exchange(separator, ",\n"));
    Terminal::print(text);
  }
  Terminal::print("\n}\n");
}

}  // namespace server
