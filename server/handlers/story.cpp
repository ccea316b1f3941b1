#include "core/studio/story_map.hpp"
#include "core/world/paths.hpp"
#include "server/convert/places.hpp"
#include "server/editor/stories.hpp"
#include "server/editor/whole_story.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

// As docs/protocol.md and docs/map.md promise them.
struct StoryResult {
  std::string uri;
  std::string title;
  bool whole = false;
  LSP_FIELDS(uri, title, whole)
};

struct Chance {
  double probability = 0;
  std::string figure;
  std::optional<double> low;
  std::optional<double> high;
  LSP_FIELDS(probability, figure, low, high)
};

struct MapScene {
  std::string anchor;
  std::string title;
  std::string uri;
  std::optional<std::string> script;
  lsp::Range range;
  Chance reached;
  std::optional<Chance> ends;
  bool start = false;
  bool reachable = false;
  LSP_FIELDS(anchor, title, uri, script, range, reached, ends, start, reachable)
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

StoryResult name_story(Session& session, const lsp::DocumentParams& params) {
  // An open script has a story even while its settings cannot be read.
  const Document* document = session.workspace.find_script(params.text_document);
  const auto host = document != nullptr ? document->story : script_at_hand(session, params.text_document).host;
  const lsp::Uri named = host->is_whole() ? host->uri().parent().value_or(host->uri()) : host->uri();
  return {host->spelling(), std::string(dlg::script_stem(named.name())), host->is_whole()};
}

Chance chance_of(const dlg::Figure& figure) {
  Chance chance{figure.value, figure.brief()};
  if (figure.interval) {
    chance.low = figure.interval->least;
    chance.high = figure.interval->most;
  }
  return chance;
}

MapResult result_of(const dlg::Figures& figures, const WorldView& view) {
  const dlg::StoryMap map = dlg::map_of(figures);
  const dlg::SourceMap& places = figures.story().places;
  dlg::Locator locator(places, view.world.encoding);
  MapResult result{.notes = map.notes};
  for (const dlg::MapScene& scene : map.scenes) {
    result.scenes.push_back({scene.anchor, scene.title, view.uri_of(places.scripts[scene.place.script].path),
                             map.scripts.empty() ? std::nullopt : std::optional(map.scripts[scene.place.script]),
                             to_lsp(locator.positions(scene.place)), chance_of(scene.reached),
                             scene.ends ? std::optional(chance_of(*scene.ends)) : std::nullopt, scene.is_start,
                             scene.is_reachable});
  }
  for (const dlg::MapRoute& route : map.routes) {
    result.routes.push_back({static_cast<std::uint32_t>(route.from), static_cast<std::uint32_t>(route.to),
                             chance_of(route.taken), route.is_reachable});
  }
  return result;
}

lsp::Deferred<MapResult> story_map(Session& session, const lsp::DocumentParams& params) {
  return {[story = WholeStory(session, params.text_document)](const std::stop_token& stop) {
    const WorldView view = story.view(stop);
    return result_of(story.figures(view, stop), view);
  }};
}

}  // namespace

void bind_story(Session& session) {
  session.endpoint.on("dialoguedown/story", session, name_story);
  session.endpoint.on("dialoguedown/storyMap", session, story_map);
}

}  // namespace server
