#include "core/check/tables/scene_table.hpp"

#include "core/syntax/anchor.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/looks.hpp"
#include "core/text/similar.hpp"

namespace dlg {
namespace {

std::string plainest(std::string_view anchor) {
  std::string look = look_of(anchor);
  std::ranges::replace(look, ' ', '-');
  return look;
}

}  // namespace

void SceneTable::note(NodeRef node, Change change) {
  if (node.is(Kind::jump)) {
    if (const Target target = split_target(node.value()); target.is_local_scene()) {
      record(jumps_, target.anchor, node.place(), change);
      review(target.anchor);
    }
  } else if (node.has(Flag::scene) && !node.value().empty()) {
    record(headings_, node.value(), node.place(), change);
    if (std::pair<std::string, std::string> entry{plainest(node.value()), node.value()}; entry.first == entry.second) {
      // It is found under its own name.
    } else if (headings_.contains(entry.second)) {
      by_look_.insert(std::move(entry));
    } else {
      by_look_.erase(entry);
    }
    review(node.value());
  }
}

void SceneTable::review(std::string_view anchor) {
  const auto defined = headings_.find(anchor);
  if (defined == headings_.end() ? jumps_.contains(anchor) : defined->second.size() > 1) {
    troubled_.emplace(anchor);
  } else if (const auto entry = troubled_.find(anchor); entry != troubled_.end()) {
    troubled_.erase(entry);
  }
}

std::optional<Place> SceneTable::find(std::string_view anchor) const {
  const auto defined = headings_.find(anchor);
  return defined == headings_.end() ? std::nullopt : std::optional(*defined->second.begin());
}

std::optional<std::string_view> SceneTable::find_by_look(std::string_view anchor) const {
  const std::string look = plainest(anchor);
  for (const std::string_view spelling : {anchor, std::string_view(look)}) {
    if (const auto scene = headings_.find(spelling); scene != headings_.end()) {
      return scene->first;
    }
  }
  const auto alike = by_look_.lower_bound({look, ""});
  return alike != by_look_.end() && alike->first == look ? std::optional<std::string_view>(alike->second)
                                                         : std::nullopt;
}

std::optional<std::string_view> SceneTable::suggest(std::string_view anchor) const {
  constexpr std::size_t reach = 16;
  const std::string tidied = anchor_of(anchor);
  if (const std::optional<std::string_view> alike = find_by_look(tidied)) {
    return alike;
  }
  auto entry = headings_.lower_bound(tidied);
  for (std::size_t step = 0; step < reach && entry != headings_.begin(); ++step) {
    --entry;
  }
  std::vector<std::string_view> candidates{end_anchor};
  for (; candidates.size() <= 2 * reach && entry != headings_.end(); ++entry) {
    candidates.emplace_back(entry->first);
  }
  return nearest(tidied, candidates);
}

std::vector<Finding> SceneTable::findings() const {
  std::vector<Finding> findings;
  for (const std::string& anchor : troubled_) {
    const std::optional<Place> first = find(anchor);
    for (const Place place : (first ? headings_ : jumps_).find(anchor)->second) {
      if (place != first) {
        findings.push_back({first ? Rule::duplicate_scene : Rule::unknown_scene, place});
      }
    }
  }
  return findings;
}

Finding SceneTable::describe(Finding finding, NodeRef node) const {
  if (finding.rule == Rule::duplicate_scene) {
    finding.details = {excerpt(node.value())};
    finding.related_place = find(node.value());
    finding.related = Related{.note = "The heading that jumps go to"};
  } else if (finding.rule == Rule::unknown_scene) {
    const std::string_view anchor = split_target(node.value()).anchor;
    const std::optional<std::string_view> meant = suggest(anchor);
    finding.details = {excerpt(anchor),
                       meant ? did_you_mean(anchor, *meant, "#")
                             : "Add a heading for it, or correct the anchor: “# The Gate” is #the-gate."};
  }
  return finding;
}

}  // namespace dlg
