#include <algorithm>

#include "core/check/codes/broken_jump.hpp"
#include "core/fix/codes/codes.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/new_scene.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/similar.hpp"
#include "core/text/unicode.hpp"
#include "core/world/paths.hpp"

namespace dlg {
namespace {

constexpr std::size_t most_guesses = 3;

// The anchor that these words would be, had they been written as one.
std::string tidied(std::string_view words) {
  const std::string decoded = percent_decoded(trim(words));
  return anchor_of(first_invalid_byte(decoded) ? trim(words) : decoded);
}

// The scene that the words name in all but their spelling as an anchor.
std::optional<std::string> scene_named(const FixSite& site, std::string_view words) {
  const std::string anchor = tidied(words);
  if (const auto scene = words != end_anchor ? site.context.index.scenes().find_by_look(anchor) : std::nullopt) {
    return std::string(*scene);
  }
  return anchor == "end" ? std::optional(std::string(end_anchor)) : std::nullopt;
}

bool has_as_words(std::string_view anchor, const std::string& part) {
  return ('-' + std::string(anchor) + '-').find('-' + part + '-') != std::string::npos;
}

// The scenes that a slip or a part of a name may mean, the likeliest first.
std::vector<std::string> scenes_like(const FixSite& site, std::string_view words) {
  const std::string anchor = tidied(words);
  std::vector<std::string> guesses;
  if (site.context.wants_only_certain || anchor.empty()) {
    return guesses;
  }
  std::vector<std::string_view> anchors{end_anchor};
  for (const auto& [defined, places] : site.context.index.scenes().headings()) {
    anchors.emplace_back(defined);
  }
  for (auto meant = nearest(anchor, anchors); meant && guesses.size() < most_guesses;
       meant = nearest(anchor, anchors)) {
    guesses.emplace_back(*meant);
    std::erase(anchors, *meant);
  }
  for (const std::string_view other : anchors) {
    if (guesses.size() < most_guesses && has_as_words(other, anchor)) {
      guesses.emplace_back(other);
    }
  }
  return guesses;
}

TextEdit retarget(NodeRef jump, const std::string& target) {
  const NodeRef link = *jump.child(Kind::link);
  if (const std::optional<NodeRef> old = link.child(Kind::target)) {
    const bool is_bracketed = link.source()[old->range().begin - link.range().begin - 1] == '<';
    return {old->range(), spell_target(target, is_bracketed)};
  }
  // Other links may share the definition, so this one gets a target of its own.
  return {{end_of_label(jump), link.range().end}, "](" + spell_target(target) + ')'};
}

void offer_scene(FixSite& site, NodeRef jump, const std::string& anchor, Certainty certainty = Certainty::likely) {
  site.offer("Change to #" + excerpt(anchor), {retarget(jump, '#' + anchor)}, certainty);
}

void offer_new_scene(FixSite& site, NodeRef jump, std::string_view written, const std::string& label) {
  const std::string anchor = tidied(written);
  const std::optional<std::string> title = anchor_of(label) == anchor ? as_plain_text(label) : title_for_anchor(anchor);
  const std::optional<TextEdit> scene = title && !anchor.empty() ? append_scene(site.snapshot, *title) : std::nullopt;
  if (scene) {
    std::vector<TextEdit> edits{*scene};
    if (anchor != written) {
      edits.insert(edits.begin(), retarget(jump, '#' + anchor));
    }
    site.add(Fix{"Create the scene " + in_quotes(*title), std::move(edits)});
  }
}

void offer_other_scripts(FixSite& site, NodeRef jump, std::string_view anchor) {
  std::size_t offered = 0;
  site.context.world.for_each([&](const std::string& path, const Config& /*config*/, const Digest& digest) {
    if (offered < most_guesses && path != site.context.path &&
        std::ranges::find(digest.scenes, anchor, &Digest::Scene::anchor) != digest.scenes.end()) {
      const std::string target = relative_path(site.context.path, path) + '#' + std::string(anchor);
      offered += site.offer("Change to " + excerpt(target), {retarget(jump, target)}) ? 1 : 0;
    }
  });
}

bool offer_link(FixSite& site, const BrokenJump& broken, const std::string& label, const std::string& target) {
  const std::string jump =
      "=> [" + (broken.label ? std::string(*broken.label) : label) + "](" + spell_target(target) + ')';
  return site.offer("Write " + excerpt(jump), {{broken.range, jump}});
}

void offer_links_to_other_scripts(FixSite& site, const BrokenJump& broken) {
  const std::string anchor = tidied(broken.target.anchor);
  std::size_t offered = 0;
  for (const bool is_exact : {true, false}) {
    site.context.world.for_each([&](const std::string& path, const Config& /*config*/, const Digest& digest) {
      for (const Digest::Scene& scene : digest.scenes) {
        if (offered < most_guesses && path != site.context.path &&
            (is_exact ? scene.anchor == anchor : has_as_words(scene.anchor, anchor))) {
          const std::string target = relative_path(site.context.path, path) + '#' + scene.anchor;
          offered += offer_link(site, broken, as_plain_text(scene.title), target) ? 1 : 0;
        }
      }
    });
  }
}

void offer_links(FixSite& site, const BrokenJump& broken) {
  const auto [file, words] = broken.target;
  const auto offer_local = [&](const std::string& anchor) {
    offer_link(site, broken, scene_label(site.context, anchor), '#' + anchor);
  };
  if (!file.empty()) {
    const std::string anchor = words == end_anchor ? std::string(words) : tidied(words);
    offer_link(site, broken, title_for_anchor(tidied(words)).value_or("Continue"),
               std::string(file) + (anchor.empty() ? "" : '#' + anchor));
  } else if (const std::optional<std::string> named = scene_named(site, words)) {
    offer_local(*named);
  } else {
    std::ranges::for_each(scenes_like(site, words), offer_local);
    if (const std::optional<std::string> labelled = scene_named(site, broken.label.value_or(""))) {
      offer_local(*labelled);
    }
    offer_links_to_other_scripts(site, broken);
  }
}

// Before the arrow of a line with no words, a tag would make it an empty speech. Commands may go there, and must.
bool offer_into_label(FixSite& site, NodeRef line, const TextEdit& taken_out) {
  const NodeRef jump = *line.child(Kind::jump);
  std::string tags;
  std::string commands;
  for (const NodeRef part : speech_of(line)) {
    const bool is_after = part.range().begin >= jump.range().end;
    if (shows_something(part) || (is_after && part.is(Kind::jump))) {
      return false;
    }
    if (is_after && part.is(Kind::tag)) {
      tags.append(" ").append(part.source());
    } else if (is_after && !is_spacing(part)) {
      commands.append(part.source()).append(" ");
    }
  }
  std::vector<TextEdit> edits{insertion(end_of_label(jump), tags), taken_out};
  if (!commands.empty()) {
    edits.push_back(insertion(jump.range().begin, commands));
  }
  return !tags.empty() && site.offer("Move the tag into the label", std::move(edits));
}

}  // namespace

std::string scene_label(const FixContext& context, std::string_view anchor) {
  const std::optional<Place> scene = context.index.scenes().find(anchor);
  return scene ? as_plain_text(collapse_spaces(heading_words(context.snapshot.chunks.node(*scene))))
               : title_for_anchor(anchor_of(anchor)).value_or("Continue");
}

void fix_text_after_jump(FixSite& site) {
  const NodeRef line = site.node(Kind::line);
  const Range jump = line.child(Kind::jump)->range();
  std::vector<TextEdit> splits;
  for (const NodeRef part : line.children()) {
    if (part.is(Kind::jump) && part.range().end < site.range.end) {
      splits.push_back(paragraph_split(site.snapshot, part.range().end));
    }
  }
  const Range after{std::min(gap_after(site.snapshot, jump.end).end, site.range.end), site.range.end};
  const std::string words(trim(site.snapshot.text(after)));
  const TextEdit taken_out{{jump.end, site.range.end}, ""};
  if (words.find_first_not_of(".,;:!?)") == std::string::npos) {
    site.offer("Remove " + in_quotes(words), {taken_out});
    return;
  }
  if (offer_into_label(site, line, taken_out)) {
    return;
  }
  const std::string split = "Start a new paragraph after the jump";
  if (after.begin > line_around(site.snapshot, jump.end).end) {
    site.offer(split, splits);
  }
  site.offer("Move it before the jump", {insertion(jump.begin, words + " "), taken_out});
  site.offer(split, splits);
}

void fix_stray_arrow(FixSite& site) {
  const Range gap = gap_after(site.snapshot, site.range.end);
  const Offset end = std::min(line_around(site.snapshot, site.range.end).end, site.node(Kind::line).range().end);
  if (gap.end > end) {
    site.offer("Bring the link up to the =>", {{gap, " "}});
  } else if (const std::optional<BrokenJump> broken = read_broken_jump(site.node(Kind::arrow))) {
    offer_links(site, *broken);
  }
  site.offer("Keep it as text: write \\=>", {insertion(site.range.begin, "\\")});
}

void fix_unknown_scene(FixSite& site) {
  const NodeRef jump = site.node(Kind::jump);
  const std::string_view anchor = split_target(jump.value()).anchor;
  if (const std::optional<std::string> named = scene_named(site, anchor)) {
    // #end may be a scene that is still to be written.
    offer_scene(site, jump, *named, certain_if(*named != end_anchor));
    if (*named != end_anchor) {
      return;
    }
  }
  if (site.context.wants_only_certain) {
    return;
  }
  for (const std::string& guess : scenes_like(site, anchor)) {
    offer_scene(site, jump, guess);
  }
  const std::string label = plain_text(jump.child(Kind::link)->children());
  if (const std::optional<std::string> named = scene_named(site, label)) {
    offer_scene(site, jump, *named);
  }
  offer_other_scripts(site, jump, anchor);
  offer_new_scene(site, jump, anchor, label);
}

void fix_jump_to_file(FixSite& site) {
  const NodeRef jump = site.node(Kind::jump);
  const auto [file, anchor] = split_target(jump.value());
  if (resolve_path(site.context.path, file) == site.context.path && !anchor.empty()) {
    offer_scene(site, jump, std::string(anchor), Certainty::certain);
  } else if (anchor.empty() && file.find_first_of("./:") == std::string_view::npos) {
    const std::optional<std::string> named = scene_named(site, file);
    for (const std::string& guess : named ? std::vector{*named} : scenes_like(site, file)) {
      offer_scene(site, jump, guess, certain_if(guess == file));
    }
  }
}

}  // namespace dlg
