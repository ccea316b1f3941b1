#include "core/config/cast.hpp"

#include <algorithm>

#include "core/text/looks.hpp"

namespace dlg {

void Cast::bind(const Identity& written, Place place) {
  if (binding(written, place).conflict) {
    return;
  }
  const std::optional<std::size_t> named = written.name ? find(&Cast::by_name_, *written.name) : std::nullopt;
  const std::optional<std::size_t> identified = find(&Cast::by_id_, written.id);
  const std::size_t number = named.value_or(identified.value_or(size_));
  Member& bound = members_.try_emplace(number, number < size_ ? member(number) : Member{}).first->second;
  size_ = std::max(size_, number + 1);
  if (written.name && !named) {
    by_name_.emplace(*written.name, number);
    bound.identity.name = written.name;
    bound.named_at = place;
    if (place == in_settings) {
      by_look_.emplace(look_of(*written.name, Case::counts), number);
    }
  }
  if (!written.id.empty() && !identified) {
    by_id_.emplace(written.id, number);
    bound.identity.id = written.id;
    bound.identified_at = place;
  }
}

Cast::Binding Cast::binding(const Identity& written, Place place) const {
  const auto known = [&](Table Cast::* table, const std::string& key, Place Member::* since) -> const Member* {
    const std::optional<std::size_t> number = find(table, key);
    return number && member(*number).*since <= place ? &member(*number) : nullptr;
  };
  const Member* named = written.name ? known(&Cast::by_name_, *written.name, &Member::named_at) : nullptr;
  const Member* identified = known(&Cast::by_id_, written.id, &Member::identified_at);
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

std::optional<std::string> Cast::configured_like(std::string_view name) const {
  const std::optional<std::size_t> number = find(&Cast::by_look_, look_of(name, Case::counts));
  return number ? member(*number).identity.name : std::nullopt;
}

std::vector<std::reference_wrapper<const Cast::Member>> Cast::members() const {
  std::vector<std::reference_wrapper<const Member>> all;
  all.reserve(size_);
  for (std::size_t number = 0; number < size_; ++number) {
    all.emplace_back(member(number));
  }
  return all;
}

const Cast::Member& Cast::member(std::size_t number) const {
  const auto own = members_.find(number);
  return own != members_.end() ? own->second : base_->member(number);
}

std::optional<std::size_t> Cast::find(Table Cast::* table, const std::string& key) const {
  if (const auto own = (this->*table).find(key); own != (this->*table).end()) {
    return own->second;
  }
  return base_ ? base_->find(table, key) : std::nullopt;
}

}  // namespace dlg
