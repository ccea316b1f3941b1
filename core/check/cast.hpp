#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/catalog/rules.hpp"
#include "core/syntax/node_ref.hpp"

namespace dlg {

// A speaker as a prefix names them, or as they turn out to be.
struct Identity {
  std::optional<std::string> name;
  // Empty for none.
  std::string id;

  // The name, or else `@id`.
  std::string display() const { return name.value_or("@" + id); }
  auto operator<=>(const Identity&) const = default;
};

Identity identity_in(NodeRef prefix);

// Which names and ids belong together, and since where.
class Cast {
 public:
  struct Member {
    Identity identity;
    Place named_at;
    Place identified_at;
  };

  struct Binding {
    // Null for a name that has nothing to do with any id.
    const Member* member = nullptr;
    std::optional<Rule> conflict;
  };

  // Configured speakers come before any place in a script.
  static constexpr Place in_settings{};

  // Must be called in document order. Only the first use of each spelling can change anything.
  void bind(const Identity& written, Place place);
  // What a prefix at that place comes to.
  Binding binding(const Identity& written, Place place) const;
  const std::vector<Member>& members() const { return members_; }

 private:
  std::vector<Member> members_;
  std::map<std::string, std::size_t> by_name_;
  std::map<std::string, std::size_t> by_id_;
};

}  // namespace dlg
