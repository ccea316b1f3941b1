#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/catalog/rules.hpp"
#include "core/text/place.hpp"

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

  Cast() = default;
  // Every script starts from the configured cast, which may be thousands, and keeps only what it changes or adds.
  explicit Cast(std::shared_ptr<const Cast> configured) : base_(std::move(configured)), size_(base_->size_) {}

  // Must be called in document order. Only the first use of each spelling can change anything.
  void bind(const Identity& written, Place place);

  // What a prefix at that place comes to.
  Binding binding(const Identity& written, Place place) const;
  // The first configured name that looks the same as this one.
  std::optional<std::string> configured_like(std::string_view name) const;
  std::vector<std::reference_wrapper<const Member>> members() const;
  // By number, less those that are as the base has them.
  const std::map<std::size_t, Member>& own_members() const { return members_; }

 private:
  using Table = std::map<std::string, std::size_t>;

  const Member& member(std::size_t number) const;
  std::optional<std::size_t> find(Table Cast::* table, const std::string& key) const;

  std::shared_ptr<const Cast> base_;
  std::size_t size_ = 0;
  std::map<std::size_t, Member> members_;
  Table by_name_;
  Table by_id_;
  Table by_look_;
};

}  // namespace dlg
