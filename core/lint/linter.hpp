#pragma once

// The lints that read a whole script or story, or look into other scripts. They belong off the keystroke path.

#include <limits>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/analysis/inquiry.hpp"
#include "core/lint/duplicate_ids.hpp"
#include "core/lint/flow_lints.hpp"
#include "core/lint/kept_lints.hpp"
#include "core/story/story.hpp"
#include "core/world/link_graph.hpp"

namespace dlg {

// Finds the reply to an inquiry, which is known by a path. It gives nothing while that is being done elsewhere, and the
// findings that wait for it are then left out.
using Prover = std::function<std::optional<Reply>(const std::string& path, const Inquiry&, const std::stop_token&)>;

std::optional<Reply> prove_at_once(const std::string& path, const Inquiry& inquiry, const std::stop_token& stop);

// Whether a script changes anything that another of its game could read.
bool calls_commands(const Digest& digest);

// Keeps what the scripts of a world mean to each other's lints. What takes a stop token throws Stopped. A copy shares
// the stories that were reviewed.
class Linter {
 public:
  using Paths = LinkGraph::Paths;

  // A caller that shows nothing milder than `mildest` is spared the work of finding it.
  explicit Linter(Severity mildest = Severity::hint, Prover prove = prove_at_once)
      : mildest_(mildest), prove_(std::move(prove)) {}

  LinkGraph links;
  // An IdLedger keeps them true.
  CopiedIds copied_ids;

  // Reads afresh the story that starts at that script, if one still does. Gives the scripts whose lints now differ.
  Paths review_story(const World& world, const std::string& start, const std::stop_token& stop = {});
  std::vector<std::string> story_starts() const;

  // With settings and ignore comments applied, in document order. A script's story must have been reviewed as it is
  // now. Several threads may ask at once.
  std::vector<Diagnostic> lints_of(const World& world, const std::string& path, const ScriptModel& script,
                                   const std::stop_token& stop = {}) const;

  // `unused-name` and `failed-expectation`, for the dialogue-lsp.toml of that configuration. The world's index must
  // hold all its scripts.
  std::vector<Diagnostic> examine_settings(const World& world, const Config& config, const std::stop_token& stop = {});

 private:
  // It takes a solve, so it is kept for as long as the inquiry stays.
  struct Proof {
    std::optional<Inquiry> inquiry;
    std::optional<Reply> reply;
  };

  struct ReviewedStory {
    // By identity, for those that a route enters. The models are kept, so that the next review need not parse them.
    std::map<std::string, std::vector<Diagnostic>> lints;
    std::vector<ModelPtr> models;
    std::string start_name;
    Proof proof;
  };

  enum class Proofs : std::uint8_t { none, of_ways, all };

  const Reply* reply_to(const std::string& path, Inquiry inquiry, Proof& proof, const std::stop_token& stop) const;
  FlowFindings findings_in(const Story& story, std::vector<OpId> starts, Proofs proofs, Proof& proof,
                           const std::stop_token& stop) const;
  bool wants_proved_lints(const Config& config) const;
  bool wants(const Config& config, Rule rule) const;
  bool wants_flow_lints(const Config& config) const;
  std::vector<Diagnostic> lints_alone(const std::string& path, const ScriptModel& script, Proofs proofs,
                                      const std::stop_token& stop) const;

  Severity mildest_;
  Prover prove_;
  // By the path of the start.
  std::map<std::string, std::shared_ptr<const ReviewedStory>> stories_;
  // For expectations, by the path of the start.
  std::map<std::string, std::shared_ptr<const Proof>> examined_;
};

// Whether a script that has no story has none of these lints, whatever jumps to it, provided that `all_links_arrive`
// and that no other has one of its ids.
bool is_clean_alone(const std::string& path, const ScriptModel& script);

// A script's own diagnostics and its lints from here as one list, under the limit of Script::diagnostics.
std::vector<Diagnostic> diagnostics_with(const Snapshot& text, const ScriptIndex& index, const KeptLints& background,
                                         std::size_t limit = std::numeric_limits<std::size_t>::max());

}  // namespace dlg
