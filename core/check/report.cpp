#include "core/check/report.hpp"

#include <algorithm>
#include <tuple>

#include "core/text/numbers.hpp"

namespace dlg {
namespace {

// Holds the diagnostics that may be among the first `limit`, and counts all.
class Gatherer {
 public:
  Gatherer(const Snapshot& snapshot, const ScriptIndex& index, std::size_t limit)
      : snapshot_(snapshot), index_(index), limit_(limit) {}

  std::vector<Diagnostic> gather() && {
    add_from_chunks(&Totals::errors);
    add_from_chunks(&Totals::remarks);
    add_from_index();
    if (count_ > limit_) {
      std::ranges::nth_element(kept_, kept_.begin() + limit_ - 1, {}, [](const Diagnostic& found) {
        return std::tuple(found.severity != Severity::error, found.range, found.rule);
      });
      kept_.erase(kept_.begin() + limit_ - 1, kept_.end());
    }
    sort_diagnostics(kept_);
    if (count_ > limit_) {
      kept_.push_back({Rule::limit_diagnostics, {}, {format_count(count_ - kept_.size())}});
    }
    return std::move(kept_);
  }

 private:
  void add_from_chunks(Quantity quantity) {
    const std::size_t total = snapshot_.chunks.totals().*quantity;
    count_ += total;
    for (std::size_t seen = 0; seen < std::min(total, limit_);) {
      const ChunkRef chunk = *snapshot_.chunks.seek(quantity, seen);
      for (const Diagnostic& found : chunk.chunk->diagnostics()) {
        if ((found.severity == Severity::error) == (quantity == &Totals::errors) && seen++ < limit_) {
          Diagnostic& moved = kept_.emplace_back(found);
          moved.range = moved.range + chunk.offset;
          if (moved.related) {
            moved.related->range = moved.related->range + chunk.offset;
          }
        }
      }
    }
  }

  void add_from_index() {
    std::vector<std::tuple<bool, Place, Rule, const Finding*>> ranked;
    const auto rank = [&](const std::vector<Finding>& findings) {
      for (const Finding& finding : findings) {
        if (const std::optional<Severity> severity = snapshot_.config.severity(finding.rule)) {
          ranked.emplace_back(*severity != Severity::error, finding.place, finding.rule, &finding);
        }
      }
    };
    const std::vector<Finding> of_scenes = index_.scenes().findings();
    rank(of_scenes);
    rank(index_.speakers().findings());
    for (const auto& [label, findings] : index_.lists().findings()) {
      rank(findings);
    }
    count_ += ranked.size();
    if (ranked.size() > limit_) {
      std::ranges::nth_element(ranked, ranked.begin() + limit_);
      ranked.resize(limit_);
    }
    const auto node_at = [&](Place place) { return snapshot_.chunks.node(place); };
    for (const auto& [is_remark, place, rule, finding] : ranked) {
      kept_.push_back(to_diagnostic(index_.scenes().describe(*finding, node_at(place)), node_at));
      kept_.back().severity = *snapshot_.config.severity(rule);
    }
  }

  const Snapshot& snapshot_;
  const ScriptIndex& index_;
  std::size_t limit_;
  std::vector<Diagnostic> kept_;
  std::size_t count_ = 0;
};

}  // namespace

std::vector<Diagnostic> gather_diagnostics(const Snapshot& snapshot, const ScriptIndex& index, std::size_t limit) {
  return Gatherer(snapshot, index, limit).gather();
}

}  // namespace dlg
