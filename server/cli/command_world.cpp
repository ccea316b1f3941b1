#include "server/cli/command_world.hpp"

#include <algorithm>
#include <stdexcept>
#include "core/text/unicode.hpp"
#include "core/world/paths.hpp"
#include "core/world/story_start.hpp"
#include "server/files/disk_world.hpp"
#include "server/files/file_names.hpp"
#include "server/files/folder_walk.hpp"

namespace server {

CommandWorld::CommandWorld(dlg::Severity mildest)
    : mildest_(mildest), world_(disk_world(dlg::Encoding::utf16)), linter_(mildest) {
  world_.indexed = index_;
  world_.files.config = [this](const std::string& path) {
    return settings_.settings_for(lsp::Uri::of_key(path)).config;
  };
}

std::optional<std::string> CommandWorld::story_of(const std::string& path) const {
  return dlg::story_start(config_of(path), path);
}

const dlg::Digest* CommandWorld::digest_of(const std::string& path) {
  if (const auto known = index_->find(path); known != index_->end()) {
    return known->second.digest.get();
  }
  dlg::IndexedScript script{config_of(path)};
  dlg::ModelPtr model = world_.files.recall(path);
  if (!model && dlg::story_start(script.config, path)) {
    model = kept_.emplace_back(world_.model(path));
  }
  if (model) {
    script.digest = std::make_shared<dlg::Digest>(dlg::digest_of(model->text, world_.encoding));
  } else if (const std::optional<std::string> text = world_.files.read(path)) {
    // Keeping every lone script would cost more than parsing each again, and this pass can leave out the checks.
    dlg::Document unchecked([](dlg::Chunk& /*chunk*/, const dlg::Config& /*config*/) {}, world_.executor);
    unchecked.load(*text, script.config);
    script.digest = std::make_shared<dlg::Digest>(dlg::digest_of(unchecked.snapshot(), world_.encoding));
  } else {
    return nullptr;
  }
  if (mildest_ != dlg::Severity::error) {
    ids_.update(path, {}, script, linter_.copied_ids);
  }
  return index_->emplace(path, std::move(script)).first->second.digest.get();
}

void CommandWorld::index_game_of(const std::string& path) {
  const std::string game = config_of(path).game_path();
  const lsp::Uri folder = *lsp::Uri::of_key(game.empty() ? path : game).parent();
  // A pipe is of no game.
  if (world_.open.contains(path) || !indexed_games_.insert(game.empty() ? folder.key() : game).second) {
    return;
  }
  // With no settings file, the script may lie in a home folder, too large to walk.
  PathFilter filter(folder, game.empty() ? Depth::one_folder : Depth::any);
  for (const std::string& file : list_project_files(filter, {}, {}).files) {
    const std::string other = folder.child(file).key();
    if (is_script_name(file) && config_of(other).game_path() == game && digest_of(other) == nullptr) {
      index_->unreadable.insert(other);
    }
  }
}

void CommandWorld::note_jumps(const std::string& path) {
  if (noted_.insert(path).second) {
    linter_.links.update(path, nullptr, digest_of(path));
  }
}

dlg::ModelPtr CommandWorld::model_of(const Input& input, const std::string& text) {
  const std::string path = input.uri.key();
  dlg::World with_text = world_;
  with_text.files.read = [&](const std::string& /*path*/) { return text; };
  dlg::ModelPtr model = with_text.model(path);
  if (!input.can_be_read_again()) {
    world_.open.emplace(path, model->text);
  }
  return model;
}

void CommandWorld::rewrite(const Input& input, const FileText& file, const std::string& text) {
  for (const auto& place : settings_.settings_for(input.uri).places) {
    if (std::ranges::count(place->diagnostics, dlg::Severity::error, &dlg::Diagnostic::severity) > 0) {
      throw std::runtime_error(input.path_of(place->uri) + " has an error, so what it asks for is not known");
    }
  }
  if (input.read() != file) {
    throw std::runtime_error("it changed meanwhile");
  }
  write_file(input.uri, std::string(file.had_byte_order_mark ? dlg::byte_order_mark : "") + text);
}

Examination CommandWorld::examine(const SettingsFile& settings) {
  const dlg::Config config = config_of(settings.uri.key());
  const dlg::Description& described = config.game().written();
  if (mildest_ == dlg::Severity::error || config.editor->path != settings.uri.key() ||
      (described.keys.empty() && described.commands.empty() && config.editor->expectations.empty())) {
    return {};
  }
  index_game_of(config.editor->path);
  return {config.editor->text, linter_.examine_settings(world_, config)};
}

std::vector<dlg::Diagnostic> CommandWorld::diagnostics_of(const std::string& path, const dlg::ScriptModel& script) {
  note_jumps(path);
  // A script that many jump to is then read once for them all.
  if (const dlg::Digest* digest = digest_of(path)) {
    for (const dlg::Digest::Link& link : digest->links) {
      if (dlg::names_script(link.file)) {
        digest_of(dlg::resolve_path(path, link.file));
      }
    }
    if (!digest->line_ids.empty() && mildest_ != dlg::Severity::error) {
      index_game_of(path);
    }
  }
  if (const auto start = dlg::story_start(script.text.config, path); start && reviewed_.insert(*start).second) {
    linter_.review_story(world_, *start);
  }
  return dlg::diagnostics_with(script.text, script.index, {linter_.lints_of(world_, path, script)});
}

}  // namespace server
