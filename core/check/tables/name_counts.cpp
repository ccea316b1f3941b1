#include "core/check/tables/name_counts.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "core/check/lints/name_slips.hpp"
#include "core/text/looks.hpp"
#include "core/text/unicode.hpp"

namespace dlg {
namespace {

// A name can be a slip only for one that is used this many times as often.
constexpr std::uint32_t common_ratio = 3;

bool is_configured(std::string_view name, const Cast& cast) {
  return cast.binding({std::string(name)}, Cast::in_settings).member != nullptr;
}

// Enters a name under each of its keys, or takes it out.
void file(std::unordered_multimap<std::uint64_t, std::string>& table, const std::string& name, bool is_in) {
  for (const std::uint64_t key : slip_keys(name)) {
    if (is_in) {
      table.emplace(key, name);
    } else {
      const auto [first, last] = table.equal_range(key);
      table.erase(std::find_if(first, last, [&](const auto& filed) { return filed.second == name; }));
    }
  }
}

}  // namespace

void NameCounts::note(NodeRef prefix, Change change) {
  const NodeRef name = *prefix.children().begin();
  if (!name.is(Kind::speaker_name)) {
    return;
  }
  auto found = entries_.find(name.value());
  found = found == entries_.end() ? entries_.try_emplace(std::string(name.value())).first : found;
  Entry& entry = found->second;
  const int step = change == Change::added ? 1 : -1;
  entry.now.uses += step;
  entry.now.with_id += prefix.child(Kind::speaker_id) ? step : 0;
  if (!std::exchange(entry.is_touched, true)) {
    touched_.push_back(found->first);
  }
}

std::vector<std::string> NameCounts::refresh(const Cast& cast) {
  std::set<std::string> looks;
  std::vector<std::string> recounted_common;
  std::vector<std::string> stale = std::exchange(touched_, {});
  for (const std::string& name : stale) {
    const auto found = entries_.find(name);
    Entry& entry = found->second;
    refile(name, entry);
    by_look_[*looks.insert(look_of(name, Case::counts)).first].all.insert(name);
    if (entry.now != entry.filed && std::max(entry.now.uses, entry.filed.uses) >= common_ratio) {
      recounted_common.push_back(name);
    }
    entry = {entry.now, entry.now};
    if (entry.now.uses == 0) {
      entries_.erase(found);
    }
  }
  for (const std::string& look : looks) {
    respell(look, stale);
  }
  if (!all_ && !common_.empty()) {
    all_.emplace();
    for (const auto& [name, entry] : entries_) {
      file(*all_, name, true);
    }
  }
  if (all_) {
    add_neighbours(recounted_common, stale);
  }
  for (const std::string& name : stale) {
    judge(name, cast);
  }
  return stale;
}

void NameCounts::respell(const std::string& look, std::vector<std::string>& stale) {
  Spellings& spellings = by_look_[look];
  if (spellings.all.size() > 1) {
    stale.insert(stale.end(), spellings.all.begin(), spellings.all.end());
  }
  std::erase_if(spellings.all, [&](const std::string& name) { return !entries_.contains(name); });
  if (spellings.all.empty()) {
    by_look_.erase(look);
    return;
  }
  // Of equals, the one with the fewest bytes has nothing hidden in it.
  spellings.usual = *std::ranges::max_element(spellings.all, {}, [&](const std::string& name) {
    const Count count = entries_.find(name)->second.now;
    return std::tuple(count.with_id > 0, count.uses, -std::ssize(name));
  });
}

std::optional<std::string> NameCounts::usual_spelling(std::string_view name, const Cast& cast) const {
  const auto spellings = by_look_.find(look_of(name, Case::counts));
  const std::optional<std::string> configured = cast.configured_like(name);
  return configured || spellings == by_look_.end() ? configured : spellings->second.usual;
}

std::uint32_t NameCounts::uses_of(std::string_view name) const {
  const auto entry = entries_.find(name);
  return entry != entries_.end() ? entry->second.now.uses : 0;
}

// Leaves `found` sorted, with each name once.
void NameCounts::add_neighbours(const std::vector<std::string>& names, std::vector<std::string>& found) const {
  std::set<std::uint64_t> keys;
  for (const std::string& name : names) {
    const std::vector<std::uint64_t> own = slip_keys(name);
    keys.insert(own.begin(), own.end());
  }
  for (const std::uint64_t key : keys) {
    const auto [first, last] = all_->equal_range(key);
    std::for_each(first, last, [&](const auto& filed) { found.push_back(filed.second); });
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

bool NameCounts::is_known(std::string_view name, const Cast& cast) const {
  return entries_.contains(name) || is_configured(name, cast);
}

void NameCounts::refile(const std::string& name, const Entry& entry) {
  if (all_ && (entry.now.uses > 0) != (entry.filed.uses > 0)) {
    file(*all_, name, entry.now.uses > 0);
  }
  if ((entry.now.uses >= common_ratio) != (entry.filed.uses >= common_ratio)) {
    file(common_, name, entry.now.uses >= common_ratio);
  }
}

void NameCounts::judge(const std::string& name, const Cast& cast) {
  slips_.erase(name);
  const auto own = entries_.find(name);
  // A name with an id or a place in dialogue.toml was introduced on purpose.
  if (own == entries_.end() || own->second.now.with_id > 0 || is_configured(name, cast)) {
    return;
  }
  if (std::string usual = *usual_spelling(name, cast); usual != name) {
    slips_.emplace(name, std::move(usual));
    return;
  }
  // As Fenn is for "Old Fenn", whose id in dialogue.toml is fenn.
  if (const Cast::Member* owner = cast.binding({.id = fold_case(name)}, Cast::in_settings).member) {
    slips_.emplace(name, owner->identity.display());
    return;
  }
  if (common_.empty()) {
    return;
  }
  const std::string* meant = nullptr;
  std::uint32_t most = own->second.now.uses * common_ratio;
  for (const std::uint64_t key : slip_keys(name)) {
    for (auto [filed, last] = common_.equal_range(key); filed != last; ++filed) {
      const std::string& other = filed->second;
      const std::uint32_t uses = entries_.find(other)->second.now.uses;
      if ((uses > most || (uses == most && (meant == nullptr || other < *meant))) && is_slip_for(name, other)) {
        meant = &other;
        most = uses;
      }
    }
  }
  if (meant != nullptr) {
    slips_.emplace(name, *meant);
  }
}

}  // namespace dlg
