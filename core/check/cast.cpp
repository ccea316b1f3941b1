#include "core/check/cast.hpp"

namespace dlg {

Identity identity_in(NodeRef prefix) {
  Identity identity;
  for (const NodeRef part : prefix.children()) {
    if (part.is(Kind::speaker_name)) {
      identity.name = part.value();
    } else if (part.is(Kind::speaker_id)) {
      identity.id = part.value();
    }
  }
  return identity;
}

void Cast::bind(const Identity& written, Place place) {
  const Binding found = binding(written, place);
  if (found.conflict) {
    return;
  }
  const std::size_t index = found.member != nullptr ? found.member - members_.data() : members_.size();
  Member& member = found.member != nullptr ? members_[index] : members_.emplace_back();
  if (written.name && by_name_.try_emplace(*written.name, index).second) {
    member.identity.name = written.name;
    member.named_at = place;
  }
  if (!written.id.empty() && by_id_.try_emplace(written.id, index).second) {
    member.identity.id = written.id;
    member.identified_at = place;
  }
}

Cast::Binding Cast::binding(const Identity& written, Place place) const {
  const auto known = [&](const auto& table, const std::string& key, Place Member::* since) -> const Member* {
    const auto entry = table.find(key);
    return entry != table.end() && members_[entry->second].*since <= place ? &members_[entry->second] : nullptr;
  };
  const Member* named = written.name ? known(by_name_, *written.name, &Member::named_at) : nullptr;
  const Member* identified = known(by_id_, written.id, &Member::identified_at);
  if (!written.name || written.id.empty() || named == identified) {
    return {named != nullptr ? named : identified};
  }
  if (named != nullptr && identified != nullptr) {
    return {named, Rule::ambiguous_speaker};
  }
  if (identified != nullptr) {
    return {identified, identified->identity.name ? std::optional(Rule::id_taken) : std::nullopt};
  }
  return {named, named->identity.id.empty() ? std::nullopt : std::optional(Rule::second_id)};
}

}  // namespace dlg
