#include "tests/core/support/stories.hpp"

#include "core/analysis/analysis.hpp"
#include "core/lint/linter.hpp"
#include "core/world/story_start.hpp"

using namespace dlg;

Config game_config(std::string toml) {
  const auto reading = read_editor_settings(game_path("dialogue-lsp.toml"), std::move(toml));
  REQUIRE_EQ(reading.diagnostics.empty() ? "" : reading.diagnostics[0].message(), "");
  return {.editor = reading.settings};
}

World world_of(const Scripts& scripts, std::string toml) {
  const Config config = game_config(std::move(toml));
  const auto texts = std::make_shared<Scripts>();
  const auto index = std::make_shared<World::Index>();
  World world{.indexed = index};
  for (const auto& [name, text] : scripts) {
    texts->emplace(game_path(name), text);
    (*index)[game_path(name)] = {config,
                                 std::make_shared<Digest>(digest_of(Script(text, config).snapshot(), world.encoding))};
  }
  world.files.read = [texts](const std::string& path) {
    return texts->contains(path) ? std::optional(texts->at(path)) : std::nullopt;
  };
  world.files.exists = [texts](const std::string& path) { return texts->contains(path); };
  world.files.config = [config](const std::string& /*path*/) { return Config(config); };
  return world;
}

World world_of(std::string_view first_script, std::string toml) {
  return world_of(Scripts{{first_name, std::string(first_script)}}, std::move(toml));
}

Story story_of(const Scripts& scripts, std::string toml, const WhatIf& what_if) {
  return link(world_of(scripts, std::move(toml)), {first_path, what_if});
}

Story story_of(std::string_view script, std::string toml, const WhatIf& what_if) {
  return link(world_of(script, std::move(toml)), {first_path, what_if});
}

Figures figures_of(Story story, const SolverLimits& limits) {
  const Program program = story.onward_program();
  Analysis analysis(program, limits);
  analysis.with_extremes();
  return {std::make_shared<StudiedStory>(std::move(story)), std::make_shared<Odds>(analysis.with_means())};
}

std::string warnings_of(const Figures& figures) {
  std::string kinds;
  for (const OddsWarning& warning : figures.warnings()) {
    kinds.append(warning.kind).append(" ");
  }
  return kinds;
}

std::vector<Diagnostic> background_lints(const World& world, const std::string& path) {
  Linter linter;
  for (const auto& [other, script] : *world.indexed) {
    linter.links.update(other, nullptr, script.digest.get());
  }
  const ModelPtr script = world.model(path);
  if (const std::optional<std::string> start = story_start(script->text.config, path)) {
    linter.review_story(world, *start);
  }
  return linter.lints_of(world, path, *script);
}
