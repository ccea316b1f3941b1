#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/check/tables/name_table.hpp"
#include "core/config/cast.hpp"

namespace dlg {

// How often each speaker's name is written, and which names look like slips for a more common one. A change costs a
// few lookups, however large the cast.
class NameCounts {
 public:
  void note(NodeRef prefix, Change change);
  // Must follow any changes. Returns the names that it has judged anew.
  std::vector<std::string> refresh(const Cast& cast);

  // Whether a prefix or dialogue.toml has the name.
  bool is_known(std::string_view name, const Cast& cast) const;
  // Of the names in prefixes and dialogue.toml that look the same as this one, that which has the best claim.
  std::optional<std::string> usual_spelling(std::string_view name, const Cast& cast) const;
  std::uint32_t uses_of(std::string_view name) const;
  // From each slip to the name that it seems to mean.
  const std::map<std::string, std::string>& slips() const { return slips_; }

 private:
  struct Count {
    std::uint32_t uses = 0;
    std::uint32_t with_id = 0;
    bool operator==(const Count&) const = default;
  };
  struct Entry {
    Count now;
    // As of the last refresh.
    Count filed;
    bool is_touched = false;
  };
  using Entries = std::map<std::string, Entry, std::less<>>;
  // Names that are one slip apart share a key.
  using Neighbours = std::unordered_multimap<std::uint64_t, std::string>;

  struct Spellings {
    std::set<std::string> all;
    std::string usual;
  };

  void respell(const std::string& look, std::vector<std::string>& stale);
  void refile(const std::string& name, const Entry& entry);
  void add_neighbours(const std::vector<std::string>& names, std::vector<std::string>& found) const;
  void judge(const std::string& name, const Cast& cast);

  Entries entries_;
  std::map<std::string, Spellings> by_look_;
  std::vector<std::string> touched_;
  // The names that are used often enough for another to be a slip for them.
  Neighbours common_;
  // Every name, from the time that one is common.
  std::optional<Neighbours> all_;
  std::map<std::string, std::string> slips_;
};

}  // namespace dlg
