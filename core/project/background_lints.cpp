#include "core/project/background_lints.hpp"

#include <algorithm>
#include <iterator>

#include "core/check/report.hpp"
#include "core/project/link_lints.hpp"
#include "core/project/paths.hpp"
#include "core/syntax/grammar.hpp"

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
    const IgnoreTable ignores(snapshot);
    Silence(snapshot, ignores).filter(lints);
  }
  return lints;
}

std::vector<Diagnostic> all_diagnostics(const Project& project, const std::string& path, const Script& script,
                                        const Entrances& entrances, std::size_t limit) {
  std::vector<Diagnostic> lints = unfiltered_lints(project, path, script.snapshot(), entrances, {});
  Silence(script.snapshot(), script.index().ignores()).filter(lints);
  return diagnostics_with(script, {std::move(lints)}, limit);
}

std::optional<std::vector<Diagnostic>> diagnostics_alone(const Script& script, std::size_t limit) {
  // Where all is reached from the top, an entrance adds nothing.
  return flow_lints(script.snapshot(), {}).empty() ? std::optional(script.diagnostics(limit)) : std::nullopt;
}

std::vector<Diagnostic> diagnostics_with(const Script& script, const KeptLints& background, std::size_t limit) {
  Shortlist all = gather_diagnostics(script.snapshot(), script.index(), limit);
  if (!background.lints.empty()) {
    // They come last, so that a lint never pushes out one of the script's own errors.
    all.diagnostics.insert(all.diagnostics.end(), background.lints.begin(), background.lints.end());
    all.left_out += background.left_out;
    const bool needs_notice = all.left_out > 0 || all.diagnostics.size() > limit;
    all.left_out += keep_gravest(all.diagnostics, needs_notice ? limit - 1 : limit);
  }
  return with_notice(std::move(all));
}

}  // namespace dlg
