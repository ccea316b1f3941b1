#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/catalog/diagnostic.hpp"
#include "core/syntax/node_ref.hpp"

namespace dlg {

// A diagnostic that names its node and holds no offsets, so that it outlives edits that only move or reword it.
struct Finding {
  Rule rule;
  Place place;
  std::vector<std::string> details;
  // The other place that explains it: a node, or else a range in dialogue.toml.
  std::optional<Place> related_place;
  std::optional<Related> related;
};

// The part of a node to underline for a rule.
Range underline(Rule rule, NodeRef node);

// `node_at` gives the node at a place.
template <typename NodeAt>
Diagnostic to_diagnostic(const Finding& finding, const NodeAt& node_at) {
  Diagnostic diagnostic(finding.rule, underline(finding.rule, node_at(finding.place)), finding.details);
  diagnostic.related = finding.related;
  if (finding.related_place) {
    diagnostic.related->range = node_at(*finding.related_place).range();
  }
  return diagnostic;
}

}  // namespace dlg
