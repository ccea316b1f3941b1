#include "core/studio/story_map.hpp"

#include <algorithm>

#include "core/odds/routes.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_named = 6;

// A line that only declares a speaker does nothing.
std::optional<Range> first_act_above_headings(const Flow& flow) {
  for (const Step& step : flow.steps) {
    if (step.scene != 0 || step.kind == StepKind::ending) {
      break;
    }
    if (step.kind != StepKind::line || !std::ranges::all_of(speech_of(step.node), is_spacing)) {
      return step.node.range();
    }
  }
  return std::nullopt;
}

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most_named); ++i) {
    text += (i == 0 ? "" : ", ") + brief(names[i]);
  }
  return names.size() > most_named ? text + " and " + format_count(names.size() - most_named) + " more" : text;
}

MapChance chance_of(double probability, const StoryOdds& odds, bool exact) {
  return {probability,
          (exact ? "" : "about ") + std::string(odds.assumptions.empty() ? "" : "≈") + format_percent(probability)};
}

std::vector<std::string> notes_on(const StoryOdds& odds, bool exact_routes, const WhatIf& what_if) {
  std::vector<std::string> notes;
  std::vector<std::string> supposed;
  if (!what_if.from.empty()) {
    supposed.push_back("from #" + what_if.from);
  }
  for (const auto& [key, value] : what_if.settings) {
    supposed.push_back(std::string(key).append(" = ").append(value));
  }
  if (!supposed.empty()) {
    notes.push_back("What if: " + listed(supposed) + ".");
  }
  if (!odds.assumptions.empty()) {
    notes.push_back("≈ because " + std::string(editor_settings_name) + " does not describe " +
                    listed(odds.assumptions) + ".");
  }
  if (!odds.exact) {
    notes.push_back("An estimate from " + count_of(odds.runs, "run") + ", within " + format_percent(odds.margin) + ".");
  } else if (!exact_routes) {
    notes.emplace_back("The chances on the routes are estimates.");
  }
  if (odds.never_ends > 0) {
    notes.push_back("Runs that never end: " + chance_of(odds.never_ends, odds, odds.exact).figure + ".");
  }
  return notes;
}

std::string title_of(const Scene& scene) {
  const std::string title = scene.heading ? collapse_spaces(scene.title()) : "(above every heading)";
  return title.empty() ? "(untitled)" : title;
}

std::string odds_line(const MapScene& scene) {
  return (scene.is_start ? "start · " : "") + (scene.is_reachable ? scene.reached.figure : "unreachable") +
         (scene.ends ? " · ends here " + scene.ends->figure : "");
}

bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

// Graphviz reads both backslash escapes and HTML entities in a quoted label.
std::string dot_text(std::string_view words) {
  std::string text;
  for (const char c : words) {
    if (c == '&') {
      text += "&amp;";
    } else {
      text.append(c == '"' || c == '\\' ? "\\" : "").push_back(is_control(c) ? ' ' : c);
    }
  }
  return text;
}

// Mermaid reads HTML, Markdown, maths and icon names in a quoted label, and takes any line that holds
// "direction TB" for a statement.
std::string mermaid_text(std::string_view words) {
  std::string text;
  for (const char c : words) {
    const bool is_harmless = std::string_view(",!?'").find(c) != std::string_view::npos;
    if ((is_ascii_punctuation(static_cast<unsigned char>(c)) && !is_harmless) ||
        (c == ' ' && text.ends_with("direction"))) {
      text += "#" + std::to_string(static_cast<int>(c)) + ";";
    } else {
      text += is_control(c) ? ' ' : c;
    }
  }
  return text;
}

std::string node_name(std::size_t scene) { return "s" + std::to_string(scene); }

}  // namespace

StoryMap map_of(const Flow& flow, const StoryOdds& odds, const WhatIf& what_if) {
  const std::optional<Range> opening = first_act_above_headings(flow);
  const SceneId first = opening ? 0 : 1;
  const SceneId start = flow.find_scene(what_if.from).value_or(first);
  const bool exact_routes = odds.exact && (!odds.details || odds.details->exact);
  StoryMap map{.notes = notes_on(odds, exact_routes, what_if)};
  if (first == flow.scenes.size()) {
    return map;
  }

  const std::vector<bool> has_route = reachable_from(route_graph(flow), {flow.scenes[start].start});
  for (SceneId id = first; id < flow.scenes.size(); ++id) {
    const Scene& scene = flow.scenes[id];
    const double reached = id == start ? 1 : id == 0 ? 0 : odds.scenes[id];
    map.scenes.push_back({.anchor = std::string(scene.anchor()),
                          .title = title_of(scene),
                          .range = scene.heading ? scene.heading->range() : opening.value_or(Range{}),
                          .reached = chance_of(reached, odds, odds.exact),
                          .is_start = id == start,
                          .is_reachable = reached > 0 || (!odds.exact && has_route[scene.start])});
  }
  for (const EndingOdds& ending : odds.endings) {
    if (ending.scene >= first) {
      map.scenes[ending.scene - first].ends = chance_of(ending.probability, odds, odds.exact);
    }
  }
  for (const RouteOdds& route : odds.details ? std::span(odds.details->routes) : std::span<const RouteOdds>()) {
    if (route.from >= first) {
      const std::size_t from = route.from - first;
      const std::size_t to = route.to - first;
      const bool may_be_missed = !exact_routes && map.scenes[from].is_reachable && map.scenes[to].is_reachable;
      map.routes.push_back(
          {from, to, chance_of(route.probability, odds, exact_routes), route.probability > 0 || may_be_missed});
    }
  }
  return map;
}

std::string to_dot(const StoryMap& map) {
  std::string text =
      "digraph story {\n"
      "  graph [fontname=\"sans-serif\", fontsize=10]\n"
      "  node [fontname=\"sans-serif\", fontsize=12, shape=box, style=rounded]\n"
      "  edge [fontname=\"sans-serif\", fontsize=10]\n";
  if (!map.notes.empty()) {
    text += "  label=\"";
    for (const std::string& note : map.notes) {
      text += dot_text(note) + "\\l";
    }
    text += "\"\n";
  }
  for (std::size_t i = 0; i < map.scenes.size(); ++i) {
    const MapScene& scene = map.scenes[i];
    text += "  " + node_name(i) + " [label=\"" + dot_text(brief(scene.title)) + "\\n" + odds_line(scene) + "\"" +
            (scene.is_start ? ", penwidth=2" : "") + (scene.ends ? ", peripheries=2" : "") +
            (scene.is_reachable ? "" : ", style=\"rounded,dashed\", color=gray60, fontcolor=gray60") + "]\n";
  }
  for (const MapRoute& route : map.routes) {
    text += "  " + node_name(route.from) + " -> " + node_name(route.to) + " [label=\" " + route.taken.figure + "\"" +
            (route.is_reachable ? "" : ", style=dashed, color=gray60, fontcolor=gray60") + "]\n";
  }
  return text + "}\n";
}

std::string to_mermaid(const StoryMap& map) {
  std::string text =
      "flowchart TD\n"
      "  classDef start stroke-width:3px\n"
      "  classDef unreachable opacity:0.5,stroke-dasharray:4\n";
  for (std::size_t i = 0; i < map.scenes.size(); ++i) {
    const MapScene& scene = map.scenes[i];
    text += "  " + node_name(i) + (scene.ends ? "([\"" : "[\"") + mermaid_text(brief(scene.title)) + "<br>" +
            odds_line(scene) + (scene.ends ? "\"])" : "\"]") + (scene.is_start ? ":::start" : "") +
            (scene.is_reachable ? "" : ":::unreachable") + "\n";
  }
  for (const MapRoute& route : map.routes) {
    text += "  " + node_name(route.from) + (route.is_reachable ? " -->|\"" : " -.->|\"") + route.taken.figure + "\"| " +
            node_name(route.to) + "\n";
  }
  if (!map.notes.empty()) {
    text += "  notes>\"";
    for (const std::string& note : map.notes) {
      text += (&note == &map.notes.front() ? "" : "<br>") + mermaid_text(note);
    }
    text += "\"]\n";
  }
  return text;
}

}  // namespace dlg
