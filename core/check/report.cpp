#include "core/check/report.hpp"
#include "core/text/looks.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace dlg {
namespace {

// Holds the diagnostics that may be among the first `limit`, and counts all.
class Gatherer {
 public:
  Gatherer(const Snapshot& snapshot, const ScriptIndex& index, std::size_t limit)
      : snapshot_(snapshot), index_(index), silence_(snapshot, index.ignores()), limit_(limit) {}

  Shortlist gather() && {
    add_from_chunks(&Totals::errors);
    add_from_chunks(&Totals::remarks);
    add_from_index();
    add_suspects();
    if (count_ > limit_) {
      std::ranges::nth_element(kept_, kept_.begin() + limit_ - 1, {}, [](const Diagnostic& found) {
        return std::tuple(found.severity != Severity::error, found.range, found.rule);
      });
      kept_.erase(kept_.begin() + limit_ - 1, kept_.end());
    }
    sort_diagnostics(kept_);
    const std::size_t left_out = count_ - kept_.size();
    return {std::move(kept_), left_out};
  }

 private:
  void add_from_chunks(Quantity quantity) {
    const std::size_t total = snapshot_.chunks.totals().*quantity;
    count_ += total;
    // What an ignore comment covers must not be counted, even past the limit.
    const std::size_t wanted = silence_.is_possible() ? total : std::min(total, limit_);
    for (std::size_t seen = 0, kept = 0; seen < wanted;) {
      const ChunkRef chunk = *snapshot_.chunks.seek(quantity, seen);
      for (const Diagnostic& found : chunk.chunk->diagnostics()) {
        if ((found.severity == Severity::error) != (quantity == &Totals::errors)) {
          continue;
        }
        ++seen;
        if (silence_.covers(found.rule, chunk.offset + found.range.begin)) {
          --count_;
        } else if (kept++ < limit_) {
          Diagnostic& moved = kept_.emplace_back(found);
          moved.range = moved.range + chunk.offset;
          if (moved.related) {
            moved.related->range = moved.related->range + chunk.offset;
          }
        }
      }
    }
  }

  // Findings are ranked before they are described, since few may be shown.
  void add_from_index() {
    std::vector<std::tuple<bool, Place, Rule, const Finding*>> ranked;
    const auto rank = [&](const std::vector<Finding>& findings) {
      for (const Finding& finding : findings) {
        const std::optional<Severity> severity = snapshot_.config.severity(finding.rule);
        if (severity && !is_silenced(finding)) {
          ranked.emplace_back(*severity != Severity::error, finding.place, finding.rule, &finding);
        }
      }
    };
    const std::vector<Finding> of_scenes = index_.scenes().findings();
    rank(of_scenes);
    rank(index_.speakers().findings());
    const std::vector<Finding> of_names = similar_speakers();
    rank(of_names);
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

  bool is_silenced(const Finding& finding) {
    return silence_.may_cover(finding.rule) &&
           silence_.covers(finding.rule, snapshot_.chunks.node(finding.place).range().begin);
  }

  std::vector<Finding> similar_speakers() const {
    std::vector<Finding> findings;
    if (!snapshot_.config.severity(Rule::similar_speaker)) {
      return findings;
    }
    for (const auto& [slip, meant] : index_.names().slips()) {
      const std::vector<std::string> details{excerpt(slip), excerpt(meant), how_they_differ(slip, meant)};
      for (const Place prefix : index_.speakers().bare_names().at(slip)) {
        // A prefix's name is its first child.
        findings.push_back({Rule::similar_speaker, {prefix.label, prefix.node + 1}, details});
      }
    }
    return findings;
  }

  void add_suspects() {
    std::vector<Diagnostic> confirmed = index_.suspects().confirmed(snapshot_);
    silence_.filter(confirmed);
    count_ += confirmed.size();
    std::ranges::move(confirmed, std::back_inserter(kept_));
  }

  const Snapshot& snapshot_;
  const ScriptIndex& index_;
  Silence silence_;
  std::size_t limit_;
  std::vector<Diagnostic> kept_;
  std::size_t count_ = 0;
};

}  // namespace

Shortlist gather_diagnostics(const Snapshot& snapshot, const ScriptIndex& index, std::size_t limit) {
  return Gatherer(snapshot, index, limit).gather();
}

std::vector<Diagnostic> with_notice(Shortlist shortlist) {
  if (shortlist.left_out > 0) {
    shortlist.diagnostics.push_back(left_out_notice(shortlist.left_out));
  }
  return std::move(shortlist.diagnostics);
}

}  // namespace dlg
