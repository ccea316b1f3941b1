#include <algorithm>
#include <set>

#include "core/check/script.hpp"
#include "core/ide/navigation/names.hpp"
#include "core/ide/navigation/occurrences.hpp"
#include "core/ide/navigation/scope.hpp"
#include "core/ide/rename/steps.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/unicode.hpp"

namespace dlg::renaming {
namespace {

using navigation::SceneName;

Snapshot script_of(const World& world, const SceneName& scene) {
  if (scene.anchor == end_anchor) {
    throw Refusal("#END ends the run. It is not a scene, so it cannot be renamed.");
  }
  if (scene.anchor.empty()) {
    throw Refusal("This leads to a whole script. Rename its file, and the jumps to it will follow.");
  }
  const std::optional<Snapshot> script = world.load(scene.script);
  if (!script || !navigation::heading_of(scene, *script)) {
    throw Refusal("There is no scene " + in_quotes("#" + scene.anchor) + " to rename. Mend the jump first.");
  }
  return *script;
}

std::multiset<std::pair<Kind, std::string_view>> tags_and_calls(NodeRef heading) {
  std::multiset<std::pair<Kind, std::string_view>> found;
  for (const NodeRef node : heading.descendants()) {
    if (symbol_kind(node) || node.is(Kind::tag) || node.is(Kind::unknown_code)) {
      found.emplace(node.kind(), node.value());
    }
  }
  return found;
}

// The parser says what the new heading comes to, since its tags and its Markdown all bear on that.
std::string anchor_after(const Snapshot& script, NodeRef heading, const TextEdit& edit) {
  const Script edited(apply_edits(script.text(), {&edit, 1}), script.config);
  const std::vector<NodeRef> before = script.path_at(edit.range.begin);
  const std::vector<NodeRef> after = edited.snapshot().path_at(edit.range.begin);
  const auto depth = static_cast<std::size_t>(std::ranges::find(before, heading) - before.begin());
  const std::uint32_t underlines = count_line_endings(script.text({edit.range.end, heading.range().end}));
  if (depth >= after.size() || !after[depth].is(Kind::heading) || after[depth].range().begin != heading.range().begin ||
      count_line_endings(after[depth].source()) != underlines) {
    throw Refusal(in_quotes(edit.text) + " would be read as other Markdown here, and no longer as this heading.");
  }
  if (!std::ranges::includes(tags_and_calls(heading), tags_and_calls(after[depth]))) {
    throw Refusal("Part of " + in_quotes(edit.text) +
                  " would be read as a tag or as code. Put a backslash before the # or the backtick.");
  }
  if (after[depth].value().empty()) {
    throw Refusal("No jump could reach a scene called " + in_quotes(edit.text) + ". Give it a letter or a digit.");
  }
  return std::string(after[depth].value());
}

}  // namespace

std::string scene_title(const World& world, const SceneName& scene) {
  const Snapshot script = script_of(world, scene);
  std::string title = script.text(navigation::title_range(*navigation::heading_of(scene, script)));
  return title.find_first_of("\r\n") == std::string::npos ? title : collapse_spaces(title);
}

std::vector<FileChange> rename_scene(const World& world, const navigation::Mention& mention, std::string_view title,
                                     const std::stop_token& stop) {
  const auto& scene = std::get<SceneName>(mention.subject);
  const Snapshot script = script_of(world, scene);
  const NodeRef heading = *navigation::heading_of(scene, script);
  const TextEdit retitle{navigation::title_range(heading), std::string(title)};
  const std::string anchor = anchor_after(script, heading, retitle);
  if (anchor == scene.anchor) {
    return {{{scene.script, script}, {retitle}}};
  }
  if (const std::optional<NodeRef> taken = navigation::scene_heading(script, anchor)) {
    const std::uint32_t line = PositionMap(script, world.encoding).position(taken->range().begin).line + 1;
    throw Refusal("The scene " + in_quotes(script.text(navigation::title_range(*taken))) + " on line " +
                  std::to_string(line) + " already has the anchor " + in_quotes("#" + anchor) +
                  ", so jumps could not tell the two apart.");
  }

  std::vector<FileChange> changes;
  const auto follow = [&](const std::string& path, const Snapshot& loaded) {
    const Snapshot& snapshot = path == scene.script ? script : loaded;
    FileChange change{{path, snapshot}};
    if (path == scene.script) {
      change.edits.push_back(retitle);
    }
    for (const navigation::Destination& destination : navigation::destinations_in(snapshot)) {
      const Target target = split_target(destination.target);
      const bool is_in_title = path == scene.script && retitle.range.contains(destination.whole);
      if (destination.written && !is_in_title && scene.is_named_by(path, target.file, target.anchor)) {
        change.edits.push_back(retarget(snapshot, destination, std::string(target.file) + "#" + anchor));
      }
    }
    std::ranges::sort(change.edits, {}, &TextEdit::range);
    if (!change.edits.empty()) {
      changes.push_back(std::move(change));
    }
  };
  navigation::visit_scope(world, mention, follow, stop);
  const std::string& settings = script.config.editor->path;
  const auto respell = [&](std::string_view file, std::string_view within) {
    const bool names_it = within.starts_with('#') && scene.is_named_by(settings, file, within.substr(1));
    return names_it ? std::optional(std::string(file) + "#" + anchor) : std::nullopt;
  };
  if (std::optional<FileChange> change = change_of_places(world, settings, respell)) {
    changes.push_back(std::move(*change));
  }
  return changes;
}

}  // namespace dlg::renaming
