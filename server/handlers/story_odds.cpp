#include "core/ide/odds/annotations.hpp"
#include "protocol/types/code_lens.hpp"
#include "server/convert/places.hpp"
#include "server/editor/story_keeper.hpp"
#include "server/editor/what_if_messages.hpp"
#include "server/handlers/handlers.hpp"
#include "server/handlers/what_if_params.hpp"

namespace server {
namespace {

using Lenses = std::vector<lsp::CodeLens>;
using CommandResult = std::variant<WhatIfState, WhatIfOptions>;

// A lens lies on one line, and an underlined heading does not.
lsp::Range lens_range(dlg::PositionRange heading) {
  return {to_lsp(heading.begin), to_lsp(heading.end.line == heading.begin.line ? heading.end : heading.begin)};
}

// A run starts at an anchor, so a heading that lacks one of its own gets none.
Lenses play_lenses(const dlg::Snapshot& snapshot, dlg::PositionMap& positions, const std::string& command,
                   const std::string& uri) {
  Lenses lenses;
  std::set<std::string_view> anchors{""};
  for (const dlg::ChunkRef chunk : snapshot.chunks) {
    for (const dlg::NodeRef node : chunk.blocks()) {
      if (node.is(dlg::Kind::heading) && anchors.insert(node.value()).second) {
        lenses.push_back({lens_range(positions.positions(node.range())),
                          {"Play from here", command, std::vector{uri, std::string(node.value())}}});
      }
    }
  }
  return lenses;
}

lsp::Deferred<Lenses> code_lenses(Session& session, const lsp::DocumentParams& params) {
  Document* document = session.workspace.find_script(params.text_document);
  if (document == nullptr) {
    return {};
  }
  return {[pending = story_of(session, *document).pending(), snapshot = document->script->snapshot(),
           encoding = session.encoding, play_command = session.play_command,
           uri = document->spelling](const std::stop_token& /*stop*/) {
    const dlg::StoryView story = pending.await(PendingStory::Depth::scenes);
    if (!story.solved) {
      throw lsp::Error(lsp::ErrorCode::content_modified, "The odds of this version were not worked out.");
    }
    dlg::PositionMap positions(snapshot, encoding);
    Lenses lenses = play_command.empty() ? Lenses() : play_lenses(snapshot, positions, play_command, uri);
    for (dlg::SceneLens& lens : dlg::scene_lenses(snapshot, *story.solved)) {
      lenses.push_back({lens_range(positions.positions(lens.heading)), {std::move(lens.title)}});
    }
    return lenses;
  }};
}

// Checked on the loop, though that reads the whole script, since the very next request must see it.
WhatIfState set_what_if(Session& session, const WhatIfParams& params) {
  Document& document = open_script(session, params.text_document);
  dlg::WhatIf what_if = what_if_in(params.from, params.set);
  try {
    if (what_if != dlg::WhatIf{}) {
      const dlg::Story fitted(dlg::flow_of(document.script->snapshot()), what_if);
    }
  } catch (const dlg::WhatIfMistake& mistake) {
    throw lsp::Error(lsp::ErrorCode::invalid_params, mistake.what());
  }
  story_of(session, document).suppose(what_if);
  return {document.spelling, what_if};
}

std::vector<KeyOption> settable_keys(const dlg::Flow& flow) {
  const dlg::Game& game = *flow.snapshot.config.editor->game;
  const std::vector<std::string> answers{"yes", "no"};
  std::vector<KeyOption> keys;
  for (const dlg::Variable& variable : game.variables) {
    const dlg::TypeInfo& type = dlg::info(variable.type);
    keys.push_back({variable.name, std::string(type.name), dlg::format_value(type.family, variable.start, game.texts),
                    type.family == dlg::Family::truth ? answers : variable.choices,
                    variable.doc.empty() ? std::nullopt : std::optional(variable.doc)});
  }
  std::vector<bool> is_condition(flow.keys.size());
  for (const dlg::Arm& arm : flow.arms) {
    if (arm.condition) {
      is_condition[*arm.condition] = true;
    }
  }
  for (dlg::KeyId key = 0; key < flow.keys.size(); ++key) {
    if (!game.family_of(flow.keys[key])) {
      keys.push_back({.name = std::string(flow.keys[key]),
                      .type = is_condition[key] ? "condition" : "weight",
                      .choices = is_condition[key] ? answers : std::vector<std::string>()});
    }
  }
  return keys;
}

lsp::Deferred<WhatIfOptions> what_if_options(Session& session, const lsp::DocumentParams& params) {
  Document& document = open_script(session, params.text_document);
  return {[current = WhatIfState(document.spelling, story_of(session, document).what_if()),
           snapshot = document.script->snapshot()](const std::stop_token& stop) {
    const dlg::Flow flow = dlg::flow_of(snapshot, stop);
    WhatIfOptions options{.current = current, .keys = settable_keys(flow)};
    std::set<std::string_view> anchors{""};
    for (const dlg::Scene& scene : flow.scenes) {
      if (anchors.insert(scene.anchor()).second) {
        options.scenes.push_back({std::string(scene.anchor()), scene.title()});
      }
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

void bind_story_odds(Session& session) {
  session.endpoint.on("textDocument/codeLens", session, code_lenses);
  session.endpoint.on("dialoguedown/whatIf", session, set_what_if);
  session.endpoint.on("dialoguedown/whatIfOptions", session, what_if_options);
  session.endpoint.on("workspace/executeCommand", session, execute_command);
}

}  // namespace server
