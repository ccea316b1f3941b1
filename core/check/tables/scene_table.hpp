#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/check/finding.hpp"
#include "core/check/tables/name_table.hpp"

namespace dlg {

// A script's scenes, and the jumps to them from within it.
class SceneTable {
 public:
  // Takes a heading or a jump.
  void note(NodeRef node, Change change);

  // Both by anchor.
  const NameTable& headings() const { return headings_; }
  const NameTable& jumps() const { return jumps_; }
  // The heading that jumps to the anchor reach.
  std::optional<Place> find(std::string_view anchor) const;

  // That anchor if a scene has it, and else one that looks the same.
  std::optional<std::string_view> find_by_look(std::string_view anchor) const;

  // A scene that a mistyped anchor may mean, from the few that sort near it, so that the cost is fixed.
  std::optional<std::string_view> suggest(std::string_view anchor) const;

  // These come bare, since there can be more than anyone will see. describe() completes one.
  std::vector<Finding> findings() const;
  Finding describe(Finding finding, NodeRef node) const;

 private:
  void review(std::string_view anchor);

  NameTable headings_;
  NameTable jumps_;
  // The look and the anchor of each scene whose anchor is not the plainest with that look.
  std::set<std::pair<std::string, std::string>> by_look_;
  // Anchors with two headings, or with jumps and no heading.
  std::set<std::string, std::less<>> troubled_;
};

}  // namespace dlg
