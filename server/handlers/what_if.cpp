#include "core/ide/odds/annotations.hpp"
#include "core/syntax/reading.hpp"
#include "protocol/types/code_lens.hpp"
#include "server/editor/stories.hpp"
#include "server/editor/world_view.hpp"
#include "server/handlers/handlers.hpp"

namespace server {
namespace {

using CommandResult = std::variant<WhatIfState, WhatIfOptions>;

// Checked on the loop, though that links the whole story, since the very next request must see it.
WhatIfState set_what_if(Session& session, const WhatIfParams& params) {
  const ScriptAtHand script = script_at_hand(session, params.text_document);
  dlg::Entry entry{script.uri.key(), what_if_in(params.from, params.set)};
  entry.what_if.player = params.player.value_or("");
  try {
    script.host->suppose(entry.what_if.is_on()
                             ? std::make_shared<dlg::StudiedStory>(dlg::link(PendingWorld(session).now().world, entry))
                             : nullptr);
  } catch (const dlg::WhatIfMistake& mistake) {
    throw lsp::Error(lsp::ErrorCode::invalid_params, mistake.what());
  }
  return script.host->what_if_for(script.uri);
}

void add_scenes(const dlg::Story& story, dlg::ScriptId id, std::vector<SceneOption>& scenes) {
  const dlg::StoryScript& script = story.places.scripts[id];
  for (const dlg::NodeRef heading : dlg::start_headings(script.model->text)) {
    const std::string anchor(heading.value());
    scenes.push_back({anchor, dlg::plain_text(heading.children()),
                      id == story.at_hand ? anchor : script.name + "#" + anchor,
                      story.follows ? std::optional(script.name) : std::nullopt});
  }
}

KeyOption option_for(const dlg::Settable& key, const dlg::Game& game) {
  KeyOption option{.name = key.name, .type = key.is_condition ? "condition" : "weight", .choices = key.choices()};
  if (const dlg::Variable* variable = key.variable) {
    option.type = dlg::info(variable->type).name;
    option.start = dlg::format_value(dlg::info(variable->type).sort, variable->start, game.texts);
    option.doc = variable->doc.empty() ? std::nullopt : std::optional(variable->doc);
  }
  return option;
}

lsp::Deferred<WhatIfOptions> what_if_options(Session& session, const lsp::DocumentParams& params) {
  const ScriptAtHand script = script_at_hand(session, params.text_document);
  return {[pending = script.story, path = script.uri.key(), story_uri = script.host->spelling(),
           world = PendingWorld(session)](const std::stop_token& stop) {
    const WorldView& view = world.now();
    const auto supposed = read_story(view.world, {path, pending.await(StoryDepth::what_if).what_if}, nullptr, stop);
    WhatIfOptions options{.current = {view.uri_of(path), story_uri, supposed.story.get(), path}};
    // Its scripts come in the order of the story, wherever the what-if starts it.
    const dlg::Story story = dlg::link(view.world, {path}, stop);
    add_scenes(story, story.at_hand, options.scenes);
    for (dlg::ScriptId id = 0; id < story.places.scripts.size(); ++id) {
      if (id != story.at_hand) {
        add_scenes(story, id, options.scenes);
      }
    }
    for (const dlg::Settable& key : dlg::settables_of(story)) {
      options.keys.push_back(option_for(key, story.game()));
    }
    for (const auto& [name, preferences] : story.config.editor->players) {
      options.players.push_back(name);
    }
    return options;
  }};
}

lsp::Deferred<CommandResult> execute_command(Session& session, const lsp::ExecuteCommandParams& params) {
  lsp::expect(params.command == what_if_command || params.command == what_if_options_command, "command",
              "one of the server's commands");
  lsp::expect(params.arguments && params.arguments->size() == 1, "arguments", "a list of one object");
  lsp::Json argument = params.arguments->front();
  if (params.command == what_if_options_command) {
    return {what_if_options(session, lsp::from_json<lsp::DocumentParams>(argument)).work};
  }
  const WhatIfState state = set_what_if(session, lsp::from_json<WhatIfParams>(argument));
  return {[state](const std::stop_token& /*stop*/) { return CommandResult(state); }, /*is_quick=*/true};
}

}  // namespace

std::vector<std::string> command_names() { return {what_if_command, what_if_options_command}; }

void bind_what_if(Session& session) {
  session.endpoint.on("dialoguedown/whatIf", session, set_what_if);
  session.endpoint.on("dialoguedown/whatIfOptions", session, what_if_options);
  session.endpoint.on("workspace/executeCommand", session, execute_command);
}

}  // namespace server
