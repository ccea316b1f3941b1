#include "core/studio/story_map.hpp"

#include "core/studio/script_map.hpp"
#include "server/convert/places.hpp"
#include "server/editor/story_keeper.hpp"
#include "server/handlers/handlers.hpp"
#include "server/handlers/what_if_params.hpp"

namespace server {
namespace {

// As docs/map.md promises them.
struct Chance {
  double probability = 0;
  std::string figure;
  LSP_FIELDS(probability, figure)
};

struct MapScene {
  std::string anchor;
  std::string title;
  lsp::Range range;
  Chance reached;
  std::optional<Chance> ends;
  bool start = false;
  bool reachable = false;
  LSP_FIELDS(anchor, title, range, reached, ends, start, reachable)
};

struct MapRoute {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  Chance taken;
  bool reachable = false;
  LSP_FIELDS(from, to, taken, reachable)
};

struct MapResult {
  std::vector<MapScene> scenes;
  std::vector<MapRoute> routes;
  std::vector<std::string> notes;
  LSP_FIELDS(scenes, routes, notes)
};

Chance chance_of(const dlg::MapChance& chance) { return {chance.probability, chance.figure}; }

MapResult result_of(const dlg::StoryMap& map, dlg::PositionMap positions) {
  MapResult result{.notes = map.notes};
  for (const dlg::MapScene& scene : map.scenes) {
    result.scenes.push_back(
        {scene.anchor, scene.title, to_lsp(positions.positions(scene.range)), chance_of(scene.reached),
         scene.ends ? std::optional(chance_of(*scene.ends)) : std::nullopt, scene.is_start, scene.is_reachable});
  }
  for (const dlg::MapRoute& route : map.routes) {
    result.routes.push_back({static_cast<std::uint32_t>(route.from), static_cast<std::uint32_t>(route.to),
                             chance_of(route.taken), route.is_reachable});
  }
  return result;
}

lsp::Deferred<MapResult> story_map(Session& session, const lsp::DocumentParams& params) {
  Document& document = open_script(session, params.text_document);
  return {[pending = story_of(session, document).pending(), snapshot = document.script->snapshot(),
           encoding = session.encoding](const std::stop_token& /*stop*/) {
    const dlg::StoryView story = pending.await(PendingStory::Depth::details);
    if (!story.solved || story.details() == nullptr) {
      throw lsp::Error(lsp::ErrorCode::content_modified, "The odds of this version were not worked out.");
    }
    // The solved story has the words and places of an earlier version. This flow must be whole to match its odds.
    const dlg::Flow worded = dlg::flow_of(snapshot);
    const dlg::SolvedStory& solved = *story.solved;
    const dlg::StoryMap whole =
        dlg::map_of(solved.flow().is_joined() ? solved.flow() : worded, *solved.odds, solved.index->what_if);
    return result_of(dlg::part_of_map(whole, solved.flow(), solved.index->script, worded), {snapshot, encoding});
  }};
}

}  // namespace

void bind_story_map(Session& session) { session.endpoint.on("dialoguedown/storyMap", session, story_map); }

}  // namespace server
