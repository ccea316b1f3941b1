#include "core/studio/map_formats.hpp"

#include <string_view>

#include "core/text/unicode.hpp"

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
  std::string text =
      "flowchart TD\n"
      "  classDef start stroke-width:3px\n"
      "  classDef unreachable opacity:0.5,stroke-dasharray:4\n";
  text += grouped_scenes(map, mermaid_node, mermaid_group, "  end\n");
  for (const MapRoute& route : map.routes) {
    text += "  " + node_name(route.from) + (route.is_reachable ? " -->|\"" : " -.->|\"") + route.taken.brief() +
            "\"| " + node_name(route.to) + "\n";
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
