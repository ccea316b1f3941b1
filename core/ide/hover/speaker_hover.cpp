
#include <set>

#include "core/check/script_index.hpp"
#include "core/ide/hover/subjects.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/wording.hpp"

namespace dlg {
namespace {

constexpr std::size_t tags_shown = 20;

struct Role {
  std::size_t lines = 0;
  // Those among them that name nobody.
  std::size_t default_lines = 0;
  bool is_configured = false;
  std::set<std::string> tags;
};

void add_configured(const CompilerSettings& settings, const Identity& speaker, Role& role) {
  for (const ConfiguredSpeaker& configured : settings.speakers) {
    if (configured.name.value == speaker.name) {
      role.is_configured = true;
      for (const ConfiguredTag& tag : configured.tags) {
        role.tags.insert("#" + tag.name.value + (tag.value ? "=" + *tag.value : ""));
      }
    }
  }
}

void add_tags(NodeRef prefix, Role& role) {
  for (const NodeRef part : prefix.children()) {
    if (part.is(Kind::tag) && !part.has(Flag::reserved)) {
      const std::optional<NodeRef> value = part.child(Kind::tag_value);
      role.tags.insert("#" + std::string(part.value()) + (value ? "=" + std::string(value->value()) : ""));
    }
  }
}

Role role_of(const Snapshot& snapshot, const SpeakerTable& speakers, const Identity& speaker) {
  Role role;
  add_configured(*snapshot.config.compiler, speaker, role);
  const bool is_default = speakers.default_speaker() == speaker;
  for (const ChunkRef chunk : snapshot.chunks) {
    for (const NodeRef node : chunk.nodes()) {
      if (!node.is(Kind::line) || node.has(Flag::control)) {
        continue;
      }
      const std::optional<NodeRef> prefix = node.child(Kind::prefix);
      if (!prefix || !names_speaker(*prefix)) {
        role.default_lines += is_default ? 1 : 0;
      } else if (speakers.speaker_of(*prefix) == speaker) {
        ++role.lines;
        add_tags(*prefix, role);
      }
    }
  }
  role.lines += role.default_lines;
  return role;
}

std::string tag_list(const std::set<std::string>& tags, const Markup& markup) {
  std::string list = "Tags:";
  std::size_t shown = 0;
  for (const std::string& tag : tags) {
    if (shown++ == tags_shown) {
      return list + " and " + format_count(tags.size() - tags_shown) + " more";
    }
    list += " " + markup.code(brief(tag));
  }
  return list;
}

std::size_t other_scripts_with(const Viewpoint& from, const Symbol& name) {
  std::size_t count = 0;
  from.world.for_each([&](const std::string& path, const Config& /*config*/, const Digest& digest) {
    count += path != from.path && digest.find(name) != nullptr ? 1 : 0;
  });
  return count;
}

}  // namespace

void describe_speaker(const Viewpoint& from, NodeRef prefix, Markup& markup) {
  const ScriptIndex index(from.snapshot());
  const Identity speaker = index.speakers().speaker_of(prefix);
  const Role role = role_of(from.snapshot(), index.speakers(), speaker);

  const std::string name = speaker.name ? markup.bold(brief(*speaker.name)) : "A speaker with no name,";
  markup.paragraph(name + (speaker.id.empty() ? "" : " " + markup.code("@" + brief(speaker.id))));
  if (!role.tags.empty()) {
    markup.paragraph(tag_list(role.tags, markup));
  }
  const std::size_t others = speaker.name ? other_scripts_with(from, {SymbolKind::speaker, *speaker.name}) : 0;
  markup.paragraph(count_of(role.lines, "line") + " in this script." +
                   (others > 0 ? " Also speaks in " + count_of(others, "other script") + "." : ""));
  if (index.speakers().default_speaker() == speaker) {
    markup.paragraph("The default speaker, who says every line that names nobody (" + format_count(role.default_lines) +
                     " here).");
  }
  if (role.is_configured) {
    markup.paragraph("Configured in " + markup.code(compiler_settings_name) + ".");
  }
}

}  // namespace dlg
