#include <algorithm>
#include <array>
#include <set>

#include "core/fix/codes/codes.hpp"
#include "core/fix/writing/edits.hpp"
#include "core/fix/writing/margins.hpp"
#include "core/fix/writing/spelling.hpp"
#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"
#include "core/text/similar.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

const Cast::Member* member_for(const FixSite& site, const Identity& written) {
  return site.context.index.speakers().cast().binding(written, script_end).member;
}

bool is_speaker(const FixSite& site, const std::string& name) {
  return site.context.index.speakers().bare_names().contains(name) || member_for(site, {name}) != nullptr;
}

void offer_naming(FixSite& site, Place first_use, const std::string& name, const std::string& id) {
  if (const std::optional<std::string> written = written_name(name); written && first_use != Cast::in_settings) {
    site.offer_across_script("Write " + in_quotes(*written + " @" + id) + " where @" + excerpt(id) + " first speaks",
                             {insertion(site.snapshot.chunks.node(first_use).range().begin, *written + " ")});
  }
}

void offer_other_id(FixSite& site, const std::string& id, const std::string& meant) {
  std::vector<TextEdit> edits;
  for (const Place place : site.context.index.speakers().with_ids().at({.id = id})) {
    edits.push_back({site.snapshot.chunks.node(place).child(Kind::speaker_id)->range(), "@" + meant});
  }
  site.offer_across_script("Write @" + excerpt(meant), std::move(edits));
}

std::vector<std::string_view> named_ids(const SpeakerTable& speakers) {
  std::vector<std::string_view> ids;
  for (const Cast::Member& member : speakers.cast().members()) {
    if (member.identity.name && !member.identity.id.empty()) {
      ids.emplace_back(member.identity.id);
    }
  }
  return ids;
}

// The first few names that have no id yet, and that this one could stand for.
std::vector<std::string> free_names_like(const SpeakerTable& speakers, std::string_view id) {
  constexpr std::size_t most_names = 3;
  std::set<std::string_view> free_names;
  for (const auto& [name, places] : speakers.bare_names()) {
    free_names.insert(name);
  }
  for (const Cast::Member& member : speakers.cast().members()) {
    const Identity& identity = member.identity;
    if (identity.name && identity.id.empty()) {
      free_names.insert(*identity.name);
    } else if (identity.name) {
      free_names.erase(*identity.name);
    }
  }
  std::vector<std::string> names;
  for (const std::string_view name : free_names) {
    if (names.size() < most_names && (fold_case(name).starts_with(fold_case(id)) || nearest(id, std::array{name}))) {
      names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace

void fix_tags_without_speaker(FixSite& site) {
  const NodeRef prefix = site.node(Kind::prefix);
  const NodeRef tag = *prefix.children().begin();
  const std::string name(tag.value());
  const Range mark{tag.range().begin, tag.range().begin + 1};
  if (!tag.has(Flag::reserved) && !tag.child(Kind::tag_value)) {
    if (member_for(site, {.id = name}) != nullptr) {
      site.offer("Write @" + excerpt(name) + ", the speaker's id", {{mark, "@"}});
    }
    if (is_speaker(site, name) || (!name.empty() && is_upper(first_character(name).code))) {
      site.offer("Make " + in_quotes(name) + " the speaker", {{mark, ""}});
    }
  }
  const Offset colon = site.range.begin + prefix.source().rfind(':');
  const bool ends_line = site.range.end == site.node(Kind::line).range().end;
  site.offer("Remove the colon, so that the tags belong to the line",
             {{{with_blanks(site.snapshot, {colon, colon}).begin, site.range.end}, ends_line ? "" : " "}});
}

void fix_styled_speaker(FixSite& site) {
  std::vector<TextEdit> edits;
  std::string flat;
  for (const NodeRef part : site.node(Kind::line).descendants()) {
    if (part.is(Kind::styled) && site.range.contains(part.range())) {
      const std::vector<NodeRef> inside(part.children().begin(), part.children().end());
      if (!inside.empty()) {
        edits.push_back({{part.range().begin, inside.front().range().begin}, ""});
        edits.push_back({{inside.back().range().end, part.range().end}, ""});
      }
    } else if (part.is(Kind::text) && site.range.contains(part.range().begin)) {
      flat += part.value();
    }
  }
  // “*Warning*: hot” may be prose, but a name that speaks elsewhere is a speaker.
  const std::optional<PrefixSyntax> prefix = leading_prefix(flat);
  const bool is_known = prefix && prefix->name && !prefix->id && is_speaker(site, std::string(prefix->name->value));
  const bool has_tags = site.snapshot.text(site.range).find('#') != std::string::npos;
  const std::string title = "Remove the emphasis from the name";
  if (has_tags || (prefix && prefix->id)) {
    site.offer_across_script(title, std::move(edits));
  } else {
    site.offer(title, std::move(edits), certain_if(is_known));
  }
}

void fix_speaker_conflict(FixSite& site) {
  const NodeRef prefix = site.node(Kind::prefix);
  const Identity written = identity_in(prefix);
  const Range name = prefix.child(Kind::speaker_name)->range();
  const Range id = prefix.child(Kind::speaker_id)->range();
  const Cast::Member* named = member_for(site, {written.name});
  const Cast::Member* identified = member_for(site, {.id = written.id});
  const std::optional<std::string> owner = identified != nullptr ? identified->identity.name : std::nullopt;

  const auto offer_owner = [&] {
    if (const std::optional<std::string> spelled = written_name(owner.value_or(""))) {
      site.offer_across_script("Write " + excerpt(*spelled) + ", whose id @" + excerpt(written.id) + " is",
                               {{name, *spelled}});
    }
  };
  if (named != nullptr && !named->identity.id.empty()) {
    site.offer_across_script("Write @" + excerpt(named->identity.id) + ", the id of " + excerpt(*written.name),
                             {{id, "@" + named->identity.id}});
  } else if (identified != nullptr && !owner) {
    offer_naming(site, identified->identified_at, *written.name, written.id);
  }
  if (owner && nearest(*written.name, std::array<std::string_view, 1>{*owner})) {
    offer_owner();
  }
  site.offer_across_script("Remove @" + excerpt(written.id), {{{name.end, id.end}, ""}});
  offer_owner();
}

void fix_second_default(FixSite& site) {
  site.offer_across_script("Remove this ##default", {removal(site.snapshot, site.range)});
  for (const NodeRef prefix : site.snapshot.path_at(site.diagnostic.related->range.begin)) {
    for (const NodeRef tag : prefix.children()) {
      if (prefix.is(Kind::prefix) && tag.has(Flag::reserved) && tag.value() == default_tag) {
        site.offer_across_script("Make " + site.diagnostic.details.at(0) + " the default speaker instead",
                                 {removal(site.snapshot, tag.range())});
      }
    }
  }
}

void fix_nameless_id(FixSite& site) {
  const NodeRef prefix = site.node(Kind::prefix);
  const std::string id = identity_in(prefix).id;
  const SpeakerTable& speakers = site.context.index.speakers();
  if (const std::optional<std::string_view> meant = nearest(id, named_ids(speakers))) {
    offer_other_id(site, id, std::string(*meant));
  }
  const std::vector<std::string> names = free_names_like(speakers, id);
  for (const std::string& name : names.empty() ? std::vector{capitalized(id)} : names) {
    offer_naming(site, prefix.place(), name, id);
  }
}

}  // namespace dlg
