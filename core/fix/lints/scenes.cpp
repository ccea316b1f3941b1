// For jumps to other scripts, and for where a scene ends.

#include <algorithm>

#include "core/fix/lints/lints.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/new_scene.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/lint/link_lints.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/similar.hpp"
#include "core/world/misspelt_paths.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

// Nothing where a link definition supplies the target.
std::optional<Fix> retarget(const FixContext& context, NodeRef jump, std::string_view file, std::string_view anchor) {
  const std::optional<NodeRef> target = jump.child(Kind::link)->child(Kind::target);
  if (!target) {
    return std::nullopt;
  }
  Range range = target->range();
  if (context.snapshot.text({range.begin - 1, range.begin}) == "<") {
    range = {range.begin - 1, range.end + 1};
  }
  std::string written = spell_target(std::string(file) + (anchor.empty() ? "" : "#") + std::string(anchor));
  return Fix{.title = "Change to " + written, .edits = {{range, written}}};
}

std::string_view without_suffix(std::string_view file) { return file.substr(0, file.size() - script_suffix.size()); }

// As this script would name it: one of that very name in another folder, else the fewest slips away.
std::optional<std::string> nearest_script(const FixContext& context, std::string_view file, std::string_view anchor) {
  std::vector<std::string> files;
  context.world.for_each([&](const std::string& path, const Config& /*config*/, const Digest& digest) {
    const bool has_scene = anchor.empty() || anchor == end_anchor ||
                           std::ranges::find(digest.scenes, anchor, &Digest::Scene::anchor) != digest.scenes.end();
    if (has_scene && path != context.path && context.world.files.can_look(path)) {
      files.push_back(relative_path(context.path, path));
    }
  });
  std::erase_if(files,
                [](const std::string& other) { return !names_script(other) || other.find('#') != std::string::npos; });
  std::ranges::stable_sort(files, {}, [](const std::string& other) { return std::ranges::count(other, '/'); });
  if (const auto moved = std::ranges::find(files, file_name(file), file_name); moved != files.end()) {
    return *moved;
  }
  std::vector<std::string_view> stems(files.size());
  std::ranges::transform(files, stems.begin(), without_suffix);
  const std::string wanted = relative_path(context.path, resolve_path(context.path, file));
  const std::optional<std::string_view> stem = nearest(without_suffix(wanted), stems);
  return stem ? std::optional(std::string(*stem).append(script_suffix)) : std::nullopt;
}

std::optional<Fix> use_nearest_script(const FixContext& context, NodeRef jump, Target target) {
  const std::optional<std::string> file = nearest_script(context, target.file, target.anchor);
  return file ? retarget(context, jump, *file, target.anchor) : std::nullopt;
}

std::optional<Fix> create_script(const FixContext& context, Target target) {
  const std::string path = resolve_path(context.path, target.file);
  if (context.world.open.contains(path) || target.file.find('\\') != std::string_view::npos) {
    return std::nullopt;
  }
  FileChange change{.file = {path, std::string()}, .creates = true};
  if (!target.anchor.empty() && target.anchor != end_anchor) {
    const std::optional<std::string> title = title_for_anchor(target.anchor);
    if (!title) {
      return std::nullopt;
    }
    change.edits.push_back(insertion(0, "# " + *title + std::string(line_ending(context.snapshot))));
  }
  return Fix{.title = "Create " + excerpt(target.file), .other_files = {std::move(change)}};
}

std::optional<Fix> use_nearest_scene(const FixContext& context, NodeRef jump, Target target) {
  const std::shared_ptr<const Digest> script = context.world.digest(resolve_path(context.path, target.file));
  const std::optional<std::string_view> anchor = script ? nearest_anchor(*script, target.anchor) : std::nullopt;
  return anchor ? retarget(context, jump, target.file, *anchor) : std::nullopt;
}

std::optional<Fix> create_scene(const FixContext& context, Target target) {
  const std::string path = resolve_path(context.path, target.file);
  const std::optional<Snapshot> script = path == context.path ? context.snapshot : context.world.load(path);
  const std::optional<std::string> title = title_for_anchor(target.anchor);
  if (!script || !title || ScriptIndex(*script).scenes().find_by_look(percent_decoded(target.anchor))) {
    return std::nullopt;
  }
  const std::optional<TextEdit> edit = append_scene(*script, *title);
  if (!edit) {
    return std::nullopt;
  }
  Fix fix{.title = "Add the scene " + in_quotes(*title) + " to " + excerpt(target.file)};
  if (path == context.path) {
    fix.edits = {*edit};
  } else {
    fix.other_files = {{.file = {path, *script}, .edits = {*edit}}};
  }
  return fix;
}

std::optional<NodeRef> jump_to_script(const FixSite& site) {
  const std::optional<NodeRef> jump = site.find(Kind::jump);
  return jump && !split_target(jump->value()).file.empty() ? jump : std::nullopt;
}

}  // namespace

void fix_missing_script(FixSite& site) {
  if (const std::optional<NodeRef> jump = jump_to_script(site)) {
    const Target target = split_target(jump->value());
    if (const std::optional<MeantPath> meant =
            script_meant_by(site.context.world.files, site.context.path, target.file)) {
      site.add(retarget(site.context, *jump, meant->file, target.anchor));
    } else if (names_script(target.file) &&
               !site.context.world.files.exists(resolve_path(site.context.path, target.file))) {
      site.add(use_nearest_script(site.context, *jump, target));
      site.add(create_script(site.context, target));
    }
  }
}

void fix_missing_scene(FixSite& site) {
  if (const std::optional<NodeRef> jump = jump_to_script(site)) {
    const Target target = split_target(jump->value());
    site.add(use_nearest_scene(site.context, *jump, target));
    site.add(create_scene(site.context, target));
  }
}

void fix_falls_through(FixSite& site) {
  if (!site.diagnostic.related) {
    return;
  }
  // Comments that touch the next heading speak of it, so the jump goes above them.
  auto next = site.snapshot.chunks.at_offset(site.diagnostic.related->range.begin);
  for (; next.index() > 0; next = site.snapshot.chunks.at(next.index() - 1)) {
    const ChunkRef above = *site.snapshot.chunks.at(next.index() - 1);
    if (above.blocks().empty() || !above.node(0).is(Kind::comment)) {
      break;
    }
  }
  const Offset at = (*next).offset;
  const std::string margin = margin_at(site.snapshot, at);
  const std::string ending(line_ending(site.snapshot, at));
  const std::string blank = blank_margin(margin) + ending;
  const std::optional<Range> above = line_above(site.snapshot, at);
  const std::string gap = above && !is_margin(site.snapshot, *above) ? blank : "";
  site.add(Fix{"Put " + std::string(end_jump) + " above “" + site.diagnostic.details.at(1) + "”",
               {insertion(at, gap + margin + std::string(end_jump) + ending + blank)}});
}

}  // namespace dlg
