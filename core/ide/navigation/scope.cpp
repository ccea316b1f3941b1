#include "core/ide/navigation/scope.hpp"

#include <algorithm>
#include <set>

#include "core/ide/navigation/formed_names.hpp"
#include "core/ide/navigation/names.hpp"
#include "core/ide/navigation/settings_names.hpp"

namespace dlg::navigation {
namespace {

bool may_name(const SceneName& scene, const std::string& path, const Digest& digest) {
  return std::ranges::any_of(digest.links,
                             [&](const Digest::Link& link) { return scene.is_named_by(path, link.file, link.anchor); });
}

bool may_name(const SharedName& name, const Config& config, const Digest& digest) {
  const auto is_used_by_id = [&](const ConfiguredSpeaker& speaker) {
    return name.symbol == Symbol{SymbolKind::speaker, speaker.name.value} && speaker.id &&
           digest.find({SymbolKind::id, speaker.id->value}) != nullptr;
  };
  return settings_path_for(name.symbol.kind, config) == name.settings &&
         (uses_symbol(digest, name.symbol, config) ||
          (name.symbol.kind == SymbolKind::key && may_form(digest, name.symbol.name, config.game())) ||
          std::ranges::any_of(config.compiler->speakers, is_used_by_id));
}

bool is_someone_elses(const SharedName& name, const Snapshot& snapshot) {
  const std::optional<std::string> speaker = name.speaker ? identity_of(snapshot, name.symbol).name : std::nullopt;
  return speaker && speaker != name.speaker;
}

}  // namespace

void visit_scripts(const World& world,
                   const std::function<bool(const std::string&, const Config&, const Digest&)>& wanted,
                   const std::string& also, const ScriptVisitor& visit, const std::stop_token& stop) {
  std::set<std::string> paths;
  if (!also.empty()) {
    paths.insert(also);
  }
  world.for_each([&](const std::string& path, const Config& config, const Digest& digest) {
    if (wanted(path, config, digest)) {
      paths.insert(path);
    }
  });
  for (const std::string& path : paths) {
    if (const std::optional<Snapshot> snapshot = stop.stop_requested() ? std::nullopt : world.load(path)) {
      visit(path, *snapshot);
    }
  }
}

void visit_scope(const World& world, const Mention& mention, const ScriptVisitor& visit, const std::stop_token& stop) {
  const std::string& here = mention.file.path;
  if (const auto* scene = std::get_if<SceneName>(&mention.subject)) {
    const auto wanted = [&](const std::string& path, const Config& /*config*/, const Digest& digest) {
      return path == here || may_name(*scene, path, digest);
    };
    return visit_scripts(world, wanted, scene->script, visit, stop);
  }
  const auto& name = std::get<SharedName>(mention.subject);
  const auto wanted = [&](const std::string& /*path*/, const Config& config, const Digest& digest) {
    return may_name(name, config, digest);
  };
  const auto visit_if_meant = [&](const std::string& path, const Snapshot& snapshot) {
    if (!is_someone_elses(name, snapshot)) {
      visit(path, snapshot);
    }
  };
  visit_scripts(world, wanted, is_settings_path(here) ? "" : here, visit_if_meant, stop);
}

}  // namespace dlg::navigation
