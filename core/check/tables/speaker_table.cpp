#include "core/check/tables/speaker_table.hpp"

#include <algorithm>
#include <limits>

#include "core/syntax/grammar.hpp"
#include "core/syntax/reading.hpp"

namespace dlg {
namespace {

bool is_default_tag(NodeRef node) {
  return node.is(Kind::tag) && node.has(Flag::reserved) && node.value() == default_tag;
}

Finding conflict_finding(const Identity& written, Place place, const Cast& cast, const CompilerSettings& settings) {
  const auto [member, rule] = cast.binding(written, place);
  const Cast::Member& other =
      rule == Rule::ambiguous_speaker ? *cast.binding({.id = written.id}, place).member : *member;
  const std::string detail = rule == Rule::id_taken ? other.identity.display() : other.identity.id;
  Finding finding{*rule, place, {excerpt(*written.name), excerpt(written.id), excerpt(detail)}};
  const bool joins = other.identity.name && rule != Rule::ambiguous_speaker;
  const Place cause = joins ? std::max(other.named_at, other.identified_at) : other.identified_at;
  finding.related =
      Related{.note = "@" + excerpt(other.identity.id) + (joins ? " is given out here" : " first appears here")};
  if (cause != Cast::in_settings) {
    finding.related_place = cause;
  } else {
    const auto has_id = [&](const ConfiguredSpeaker& speaker) {
      return speaker.id && speaker.id->value == other.identity.id;
    };
    finding.related->range = std::ranges::find_if(settings.speakers, has_id)->id->range;
    finding.related->in_compiler_settings = true;
  }
  return finding;
}

}  // namespace

void SpeakerTable::note(NodeRef prefix, Change change) {
  if (!names_speaker(prefix)) {
    return;
  }
  if (prefix.child(Kind::speaker_id)) {
    record(with_ids_, identity_in(prefix), prefix.place(), change);
    is_stale_ = true;
  } else {
    const std::string_view name = prefix.child(Kind::speaker_name)->value();
    record(bare_names_, name, prefix.place(), change);
    if (!is_stale_) {
      const auto paired = with_ids_.lower_bound(Identity{std::string(name)});
      is_stale_ = paired != with_ids_.end() && paired->first.name == name;
    }
  }
  if (std::ranges::any_of(prefix.children(), is_default_tag)) {
    is_stale_ = true;
    if (change == Change::added) {
      with_default_tag_.insert(prefix.place());
    } else {
      with_default_tag_.erase(prefix.place());
    }
  }
}

void SpeakerTable::refresh(const Snapshot& snapshot) {
  if (is_stale_) {
    is_stale_ = false;
    findings_.clear();
    bind(*snapshot.config.compiler);
    check_ids(*snapshot.config.compiler);
    check_defaults(snapshot);
  }
}

Identity SpeakerTable::speaker_of(NodeRef prefix) const {
  const Identity written = identity_in(prefix);
  const Cast::Member* member = cast_.binding(written, prefix.place()).member;
  return member != nullptr ? member->identity : written;
}

std::optional<Identity> SpeakerTable::speaker_of_line(NodeRef line) const {
  const std::optional<NodeRef> prefix = line.child(Kind::prefix);
  if (prefix && names_speaker(*prefix)) {
    return speaker_of(*prefix);
  }
  return line.has(Flag::control) ? std::nullopt : default_speaker_;
}

void SpeakerTable::bind(const CompilerSettings& settings) {
  std::vector<std::pair<Place, Identity>> first_uses;
  for (const auto& [identity, places] : with_ids_) {
    first_uses.emplace_back(*places.begin(), identity);
    if (const auto bare = identity.name ? bare_names_.find(*identity.name) : bare_names_.end();
        bare != bare_names_.end()) {
      first_uses.emplace_back(*bare->second.begin(), Identity{identity.name});
    }
  }
  std::ranges::sort(first_uses, {}, &std::pair<Place, Identity>::first);
  cast_ = Cast(settings.cast);
  for (const auto& [place, identity] : first_uses) {
    cast_.bind(identity, place);
  }
}

void SpeakerTable::check_ids(const CompilerSettings& settings) {
  for (const auto& [identity, places] : with_ids_) {
    // A spelling that binds at its first use always does, and one that fails there never will.
    if (cast_.binding(identity, *places.begin()).conflict) {
      for (const Place place : places) {
        findings_.push_back(conflict_finding(identity, place, cast_, settings));
      }
    }
  }
  for (const auto& [number, member] : cast_.own_members()) {
    if (!member.identity.name) {
      findings_.push_back({Rule::nameless_id, member.identified_at, {excerpt(member.identity.id)}});
    }
  }
}

void SpeakerTable::check_defaults(const Snapshot& snapshot) {
  const std::optional<Identity>& fallback = snapshot.config.compiler->default_speaker;
  default_speaker_.reset();
  if (!with_default_tag_.empty()) {
    default_speaker_ = speaker_of(snapshot.chunks.node(*with_default_tag_.begin()));
  } else if (fallback) {
    default_speaker_ = cast_.binding(*fallback, {std::numeric_limits<Label>::max()}).member->identity;
  }
  for (const Place place : with_default_tag_) {
    const NodeRef prefix = snapshot.chunks.node(place);
    const Identity speaker = speaker_of(prefix);
    for (const NodeRef part : prefix.children()) {
      if (speaker != default_speaker_ && is_default_tag(part)) {
        findings_.push_back({Rule::second_default,
                             part.place(),
                             {excerpt(speaker.display()), excerpt(default_speaker_->display())},
                             *with_default_tag_.begin(),
                             Related{.note = "The default speaker is chosen here"}});
      }
    }
  }
}

}  // namespace dlg
