#include "core/studio/draft.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/config/toml.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/markdown/front_matter.hpp"
#include "core/markdown/window.hpp"
#include "core/syntax/reading.hpp"
#include "core/syntax/runs.hpp"
#include "core/text/conflict_marks.hpp"
#include "core/text/unicode.hpp"
#include "core/world/paths.hpp"
#include "core/world/source_file.hpp"

namespace dlg {
namespace {

// It parts what stands around it as the thing that it replaces did.
constexpr std::string_view empty_comment = "<!---->";

// Only a jump that is taken needs its target. Any other could hold a path or an address of the writer's.
std::map<Offset, std::string> link_targets(ScriptId id, const Story& story, const Layout& layout) {
  const StoryScript& script = story.places.scripts[id];
  std::map<Offset, std::string> targets;
  for (const ChunkRef chunk : script.model->text.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (node.is(Kind::link) || node.is(Kind::image)) {
        targets.emplace(node.range().begin, "elsewhere");
      }
    }
  }
  for (StepId step = 0; step < script.flow().steps.size(); ++step) {
    const Step& jump = script.flow().steps[step];
    if (jump.kind != StepKind::jump || std::ranges::binary_search(story.places.detours, StepRef{id, step})) {
      continue;
    }
    const Target target = split_target(jump.node.value());
    std::string file;
    if (!target.file.empty() && target.anchor != end_anchor) {
      const StoryScript& other =
          story.places.scripts[story.places.find(resolve_path(script.path, target.file)).value()];
      file =
          "./" + relative_path(bundled_path(layout.place_of(script.path)), bundled_path(layout.place_of(other.path)));
    }
    targets[jump.node.child(Kind::link)->range().begin] = spell_target(file + "#" + std::string(target.anchor));
  }
  return targets;
}

std::string script_to_play(const StoryScript& script, const std::map<Offset, std::string>& targets) {
  const Snapshot& snapshot = script.model->text;
  const std::string whole = snapshot.text();
  if (!script.flow().unread.empty() || !conflict_marks(whole).empty()) {
    throw std::invalid_argument(script.name +
                                " has a merge conflict or a paragraph that cannot be read. Mend that first.");
  }
  const Offset start = markdown::body_start_of_document(whole);
  const std::string_view body = std::string_view(whole).substr(start);
  std::vector<TextEdit> edits;
  const markdown::Window window = markdown::parse_window(body, "", true);
  for (const markdown::Node& node : window.nodes) {
    const std::optional<Unmodeled> kind = unmodeled_kind(node.kind);
    if (node.kind == markdown::Kind::comment || node.kind == markdown::Kind::comment_block ||
        (kind && snapshot.config.compiler->ignored.contains(*kind))) {
      edits.push_back({node.range, std::string(empty_comment)});
    } else if ((node.kind == markdown::Kind::link || node.kind == markdown::Kind::image) &&
               targets.contains(start + node.range.begin)) {
      Offset words_end = node.range.begin;
      for (const markdown::Node* part = node.first_child(); part != node.next(); part = part->next()) {
        words_end = part->range.end;
      }
      edits.push_back({{static_cast<Offset>(body.find(']', words_end)), node.range.end},
                       "](" + targets.at(start + node.range.begin) + ")"});
    }
  }
  std::ranges::sort(edits, {}, &TextEdit::range);
  // No front matter can follow a blank line.
  return "\n" + apply_edits(body, edits);
}

std::string toml_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    const auto byte = static_cast<unsigned char>(c);
    quoted += byte < ' ' || c == '"' || c == '\\' || c == '\x7F'
                  ? std::string("\\u00") + digits[byte / 16] + digits[byte % 16]
                  : std::string(1, c);
  }
  return quoted + '"';
}

// `depth` is how many keys lead to it.
std::string toml_value(std::string_view file, const TomlNode& node, int depth) {
  constexpr int depth_of_entries = 2;
  const bool is_table = node.kind == TomlNode::Kind::table;
  if (!is_table && node.kind != TomlNode::Kind::list) {
    return node.kind == TomlNode::Kind::text ? toml_text(node.text) : std::string(slice(file, node.range));
  }
  std::string items;
  for (const TomlNode& child : node.children) {
    if (child.key != "doc" || depth < depth_of_entries) {
      items += (items.empty() ? "" : ", ") + (is_table ? toml_text(child.key) + " = " : "") +
               toml_value(file, child, depth + 1);
    }
  }
  return is_table ? "{" + items + "}" : "[" + items + "]";
}

std::string settings_to_play(const std::string& file, std::initializer_list<std::string_view> tables) {
  const std::variant<TomlNode, Diagnostic> root = parse_toml(file);
  std::string kept;
  for (const std::string_view name : tables) {
    if (const TomlNode* table =
            std::holds_alternative<TomlNode>(root) ? std::get<TomlNode>(root).find(name) : nullptr) {
      kept.append(name).append(" = ").append(toml_value(file, *table, 1)).append("\n");
    }
  }
  return kept;
}

std::vector<std::string> texts_in(const ScriptModel& script) {
  std::vector<std::string> texts;
  texts.reserve(script.lines.all().size());
  for (const Line& line : script.lines.all()) {
    texts.push_back(script.lines.speaker_of(line).value_or("") + "\n" + plain_text(line.words(script.flow)));
  }
  return texts;
}

void check_same_play(const Story& story, const Draft& draft) {
  const Story played = link(bundle_world(draft.files), {.path = bundled_path(draft.start), .scope = draft.scope});
  for (ScriptId id = 0; id < story.onward.scripts; ++id) {
    const StoryScript& script = story.places.scripts[id];
    if (id >= played.places.scripts.size() || script.ops != played.places.scripts[id].ops ||
        texts_in(*script.model) != texts_in(*played.places.scripts[id].model)) {
      throw std::invalid_argument(script.name + " reads otherwise once its comments and ignored blocks are left out. " +
                                  "Put a blank line above and below each of those.");
    }
  }
  // The rules are numbered otherwise, since a draft lacks those of the expectations.
  const Program ours = story.onward_program();
  const Program theirs = played.onward_program();
  const auto described = [](const KeyMeaning& key) { return std::pair(key.test.has_value(), key.weight.has_value()); };
  if (ours.ops != theirs.ops || ours.arms != theirs.arms ||
      !std::ranges::equal(ours.keys, theirs.keys, {}, described, described)) {
    throw std::invalid_argument(
        "The story plays otherwise away from its folder. Mend the mistakes in its settings first.");
  }
}

}  // namespace

Draft draft_of(const Story& story, Scope scope) {
  if (story.config.standing != Standing::sound) {
    throw std::invalid_argument(std::string(editor_settings_name) + " has an error, so the story is not known.");
  }
  const std::span scripts(story.places.scripts.data(), story.onward.scripts);
  Layout layout;
  for (const StoryScript& script : scripts) {
    layout.include(script.path, script.model->text.config);
  }
  Draft draft{.start = layout.place_of(scripts[0].path), .scope = scope};
  for (const StoryScript& script : scripts) {
    const Config& config = script.model->text.config;
    draft.files[layout.place_of(script.path)] =
        script_to_play(script, link_targets(static_cast<ScriptId>(&script - scripts.data()), story, layout));
    if (const std::string& path = config.compiler->path;
        !path.empty() && !draft.files.contains(layout.place_of(path))) {
      draft.files[layout.place_of(path)] = settings_to_play(config.compiler->text, {"speakers", "markdown"});
    }
  }
  if (const EditorSettings& settings = *story.config.editor; !settings.path.empty()) {
    const bool starts_as_named = story.follows && scope != Scope::following;
    draft.files[layout.place_of(settings.path)] =
        settings_to_play(settings.text, {"variables", "keys", "commands"}) +
        (starts_as_named ? "story.start = " + toml_text("./" + draft.start) + "\n" : "");
  }
  check_same_play(story, draft);
  return draft;
}

std::string title_of(const Story& story) {
  const StoryScript& first = story.places.scripts[0];
  const std::string heading = first.flow().scenes.size() > 1 ? collapse_spaces(first.flow().scenes[1].title()) : "";
  return !heading.empty() ? heading : std::string(script_stem(first.path));
}

}  // namespace dlg
