#include "core/project/background_lints.hpp"

#include <algorithm>

#include "core/check/flow_lints.hpp"
#include "core/check/lint_filter.hpp"
#include "core/project/link_lints.hpp"
#include "core/project/paths.hpp"
#include "core/syntax/grammar.hpp"
#include "core/text/numbers.hpp"

namespace dlg {
namespace {

Entrances entrances_of(const Project& project, const std::string& path, const Snapshot& snapshot) {
  Entrances entrances;
  const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  const auto note = [&](const std::string& source, Target target) {
    if (!target.anchor.empty() && target.file.ends_with(name) && resolve_path(source, target.file) == path) {
      entrances.emplace(target.anchor);
    }
  };
  const auto note_all = [&](const std::string& source, const Snapshot& script) {
    for (const NodeRef jump : jumps_to_files(script)) {
      note(source, split_target(jump.value()));
    }
  };
  note_all(path, snapshot);
  for (const auto& [source, script] : project.open) {
    if (source != path) {
      note_all(source, script);
    }
  }
  for (const auto& [source, script] : *project.indexed) {
    if (source != path && !project.open.contains(source)) {
      for (const Digest::Link& link : script.digest->links) {
        note(source, {link.file, link.anchor});
      }
    }
  }
  return entrances;
}

std::vector<Diagnostic> unfiltered_lints(const Project& project, const std::string& path, const Snapshot& snapshot,
                                         const Entrances& entrances, const std::stop_token& stop) {
  std::vector<Diagnostic> lints = flow_lints(snapshot, entrances, stop);
  std::ranges::move(link_lints(project, path, snapshot, stop), std::back_inserter(lints));
  sort_diagnostics(lints);
  return lints;
}

}  // namespace

std::vector<Diagnostic> background_lints(const Project& project, const std::string& path, const Snapshot& snapshot,
                                         const std::stop_token& stop) {
  std::vector<Diagnostic> lints =
      unfiltered_lints(project, path, snapshot, entrances_of(project, path, snapshot), stop);
  if (!lints.empty() && !stop.stop_requested()) {
    filter_lints(lints, snapshot, ScriptIndex(snapshot));
  }
  return lints;
}

std::vector<Diagnostic> all_diagnostics(const Project& project, const std::string& path, const Script& script,
                                        const Entrances& entrances, std::size_t limit) {
  std::vector<Diagnostic> lints = unfiltered_lints(project, path, script.snapshot(), entrances, {});
  filter_lints(lints, script.snapshot(), script.index());
  return diagnostics_with(script, {std::move(lints)}, limit);
}

std::vector<Diagnostic> diagnostics_with(const Script& script, const KeptLints& background, std::size_t limit) {
  const std::span<const Diagnostic> lints = background.lints;
  std::vector<Diagnostic> all = script.diagnostics(limit);
  if (lints.empty()) {
    return all;
  }
  std::size_t total = lints.size() + background.left_out;
  if (!all.empty() && all.back().rule == Rule::limit_diagnostics) {
    std::string left_out = all.back().details.front();
    std::erase(left_out, ',');
    total += std::stoul(left_out);
    all.pop_back();
  }
  total += all.size();
  // Faded text gives way to any other finding, and a lint never pushes out one of the script's own errors.
  std::vector<const Diagnostic*> ranked;
  for (const std::span<const Diagnostic> list : {std::span<const Diagnostic>(all), lints}) {
    std::ranges::transform(list, std::back_inserter(ranked), [](const Diagnostic& found) { return &found; });
  }
  if (total > limit) {
    std::ranges::stable_sort(ranked, {}, &Diagnostic::severity);
    ranked.resize(std::min(ranked.size(), limit - 1));
  }
  std::vector<Diagnostic> kept;
  std::ranges::transform(ranked, std::back_inserter(kept), [](const Diagnostic* found) { return *found; });
  sort_diagnostics(kept);
  if (total > limit) {
    kept.push_back({Rule::limit_diagnostics, {}, {format_count(total - kept.size())}});
  }
  return kept;
}

}  // namespace dlg
