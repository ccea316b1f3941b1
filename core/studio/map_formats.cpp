#include "core/studio/map_formats.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <string_view>

#include "core/text/unicode.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

std::string odds_line(const MapScene& scene) {
  return (scene.is_start ? "start · " : "") + (scene.is_reachable ? scene.reached.brief() : "unreachable") +
         (scene.ends ? " · ends here " + scene.ends->brief() : "");
}

// With those past ASCII, which a terminal obeys too.
std::string without_controls(std::string_view words) {
  std::string text;
  while (!words.empty()) {
    const Character next = first_character(words);
    const bool is_control = next.code < ' ' || (next.code >= 0x7F && next.code <= 0x9F);
    text += is_control ? " " : words.substr(0, next.size);
    words.remove_prefix(next.size);
  }
  return text;
}

// Graphviz reads both backslash escapes and HTML entities in a quoted label.
std::string dot_text(std::string_view words) {
  std::string text;
  for (const char c : without_controls(words)) {
    if (c == '&') {
      text += "&amp;";
    } else {
      text.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
    }
  }
  return text;
}

// Mermaid reads HTML, Markdown, maths and icon names in a quoted label, and takes any line that holds
// "direction TB" for a statement.
std::string mermaid_text(std::string_view words) {
  std::string text;
  for (const char c : without_controls(words)) {
    const bool is_harmless = std::string_view(",!?'").find(c) != std::string_view::npos;
    if ((is_ascii_punctuation(static_cast<unsigned char>(c)) && !is_harmless) ||
        (c == ' ' && text.ends_with("direction"))) {
      text += "#" + std::to_string(static_cast<int>(c)) + ";";
    } else {
      text += c;
    }
  }
  return text;
}

std::string node_name(std::size_t scene) { return "s" + std::to_string(scene); }

// Each scene's statement, with each script's between what `opening` gives for it and `closing`.
template <typename Statement, typename Opening>
std::string grouped_scenes(const StoryMap& map, const Statement& statement, const Opening& opening,
                           std::string_view closing) {
  const auto script_at = [&](std::size_t i) {
    return i < map.scenes.size() && !map.scripts.empty() ? std::optional(map.scenes[i].place.script) : std::nullopt;
  };
  std::string text;
  for (std::size_t i = 0; i < map.scenes.size(); ++i) {
    const std::optional<ScriptId> script = script_at(i);
    if (script && script != script_at(i - 1)) {
      text += "  subgraph " + opening(std::to_string(*script), shorten(map.scripts[*script], widest_map_name)) + "\n";
    }
    text += (script ? "    " : "  ") + node_name(i) + statement(map.scenes[i]) + "\n";
    text += script != script_at(i + 1) ? closing : "";
  }
  return text;
}

std::string dot_node(const MapScene& scene) {
  return " [label=\"" + dot_text(shorten(scene.title, widest_map_name)) + "\\n" + odds_line(scene) + "\"" +
         (scene.is_start ? ", penwidth=2" : "") + (scene.ends ? ", peripheries=2" : "") +
         (scene.is_reachable ? "" : ", style=\"rounded,dashed\", color=gray60, fontcolor=gray60") + "]";
}

std::string dot_group(const std::string& number, const std::string& name) {
  return "cluster_" + number + " {\n    graph [label=\"" + dot_text(name) + "\", color=gray70]";
}

std::string mermaid_node(const MapScene& scene) {
  return (scene.ends ? "([\"" : "[\"") + mermaid_text(shorten(scene.title, widest_map_name)) + "<br>" +
         odds_line(scene) + (scene.ends ? "\"])" : "\"]") + (scene.is_start ? ":::start" : "") +
         (scene.is_reachable ? "" : ":::unreachable");
}

std::string mermaid_group(const std::string& number, const std::string& name) {
  return "script" + number + " [\"" + mermaid_text(name) + "\"]";
}

struct Chart {
  struct Box {
    std::string statement;
    double importance = 0;
  };

  std::vector<Box> boxes;
  std::map<std::pair<std::size_t, std::size_t>, std::string> arrows;
  std::vector<std::string> notes;
};

// Nothing past Mermaid's default `maxEdges` and `maxTextSize`, which a diagram cannot raise for itself.
std::optional<std::string> drawable(const std::string& boxes, const Chart& chart) {
  constexpr std::size_t most_arrows = 500;
  constexpr std::size_t most_text = 50'000;
  std::string text =
      "flowchart TD\n"
      "  classDef start stroke-width:3px\n"
      "  classDef unreachable opacity:0.5,stroke-dasharray:4\n" +
      boxes;
  for (const auto& [ends, arrow] : chart.arrows) {
    text += "  " + node_name(ends.first) + arrow + node_name(ends.second) + "\n";
  }
  for (const std::string& note : chart.notes) {
    text += (&note == &chart.notes.front() ? "  notes>\"" : "<br>") + mermaid_text(shorten(note, 1000));
    text += &note == &chart.notes.back() ? "\"]\n" : "";
  }
  return chart.arrows.size() <= most_arrows && text.size() <= most_text ? std::optional(text) : std::nullopt;
}

// A script has no one chance, so its box and its arrows have no figures.
Chart by_script(const StoryMap& map) {
  Chart chart{.boxes = std::vector<Chart::Box>(map.scripts.size())};
  std::vector<std::size_t> scenes(map.scripts.size());
  for (const MapScene& scene : map.scenes) {
    double& importance = chart.boxes[scene.place.script].importance;
    importance = std::max(importance, scene.is_start ? 2 : scene.reached.value);
    ++scenes[scene.place.script];
  }
  for (ScriptId script = 0; script < scenes.size(); ++script) {
    Chart::Box& box = chart.boxes[script];
    box.statement = "[[\"" + mermaid_text(shorten(map.scripts[script], widest_map_name)) + "<br>" +
                    count_of(scenes[script], "scene") + "\"]]" + (box.importance > 1.5 ? ":::start" : "");
  }
  for (const MapRoute& route : map.routes) {
    const std::pair<std::size_t, std::size_t> ends{map.scenes[route.from].place.script,
                                                   map.scenes[route.to].place.script};
    if (ends.first != ends.second && (route.is_reachable || !chart.arrows.contains(ends))) {
      chart.arrows[ends] = route.is_reachable ? " --> " : " -.-> ";
    }
  }
  return chart;
}

std::string likeliest_part(const Chart& whole, const std::string& noun) {
  std::vector<std::size_t> ranked(whole.boxes.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, std::greater(), [&](std::size_t box) { return whole.boxes[box].importance; });
  for (std::size_t count = ranked.size();; count -= count / 10 + 1) {
    const std::set<std::size_t> kept(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(count));
    Chart part{.notes = whole.notes};
    std::ranges::copy_if(whole.arrows, std::inserter(part.arrows, part.arrows.end()), [&](const auto& arrow) {
      return kept.contains(arrow.first.first) && kept.contains(arrow.first.second);
    });
    part.notes.push_back("The whole map is more than Mermaid draws, so this shows " +
                         (count < ranked.size() ? "the likeliest " + format_count(count) + " of " : "") + "its " +
                         count_of(ranked.size(), noun) + ". The format dot has it all.");
    std::string boxes;
    for (const std::size_t box : kept) {
      boxes += "  " + node_name(box) + whole.boxes[box].statement + "\n";
    }
    if (const std::optional<std::string> text = drawable(boxes, part); text || count == 0) {
      return text.value_or("");
    }
  }
}

}  // namespace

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
  text += grouped_scenes(map, dot_node, dot_group, "  }\n");
  for (const MapRoute& route : map.routes) {
    text += "  " + node_name(route.from) + " -> " + node_name(route.to) + " [label=\" " + route.taken.brief() + "\"" +
            (route.is_reachable ? "" : ", style=dashed, color=gray60, fontcolor=gray60") + "]\n";
  }
  return text + "}\n";
}

std::string to_mermaid(const StoryMap& map) {
  Chart chart{.notes = map.notes};
  for (const MapScene& scene : map.scenes) {
    chart.boxes.push_back({mermaid_node(scene), scene.is_start ? 2 : scene.reached.value});
  }
  for (const MapRoute& route : map.routes) {
    chart.arrows[{route.from, route.to}] = (route.is_reachable ? " -->|\"" : " -.->|\"") + route.taken.brief() + "\"| ";
  }
  if (const auto text = drawable(grouped_scenes(map, mermaid_node, mermaid_group, "  end\n"), chart)) {
    return *text;
  }
  const bool folds = map.scripts.size() > 1;
  return likeliest_part(folds ? by_script(map) : chart, folds ? "script" : "scene");
}

}  // namespace dlg
