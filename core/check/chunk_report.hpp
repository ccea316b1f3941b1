#pragma once

#include <string>
#include <vector>

#include "core/check/finding.hpp"

namespace dlg {

// Collects the diagnostics of a chunk that is being made.
class ChunkReport {
 public:
  explicit ChunkReport(Chunk& chunk) : chunk_(chunk) {}

  Diagnostic& add(Rule rule, Range range, std::vector<std::string> details = {}) {
    return chunk_.ensure_extras().diagnostics.emplace_back(rule, range, std::move(details));
  }

  void add(Diagnostic diagnostic) { chunk_.ensure_extras().diagnostics.push_back(std::move(diagnostic)); }

  // Unless the lint is sure, it is kept as a suspect.
  void add_about_speaker(Suspect suspect, bool is_sure) {
    if (is_sure) {
      add(std::move(suspect.diagnostic));
    } else {
      chunk_.ensure_extras().suspects.push_back(std::move(suspect));
    }
  }

  void add(const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) {
      chunk_.ensure_extras().diagnostics.push_back(
          to_diagnostic(finding, [this](Place place) { return ChunkRef{&chunk_}.node(place.node); }));
    }
  }

 private:
  Chunk& chunk_;
};

}  // namespace dlg
