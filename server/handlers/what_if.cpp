#include "core/ide/odds/what_if_options.hpp"
#include "core/syntax/reading.hpp"
#include "protocol/types/code_lens.hpp"
#include "server/editor/story_keeper.hpp"
#include "server/editor/what_if_messages.hpp"
#include "server/handlers/handlers.hpp"
#include "server/handlers/what_if_params.hpp"

namespace server {
namespace {

using CommandResult = std::variant<WhatIfState, WhatIfOptions>;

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

lsp::Deferred<WhatIfOptions> what_if_options(Session& session, const lsp::DocumentParams& params) {
  Document& document = open_script(session, params.text_document);
  return {[current = WhatIfState(document.spelling, story_of(session, document).what_if()),
           snapshot = document.script->snapshot()](const std::stop_token& stop) {
    WhatIfOptions options{.current = current};
    for (const dlg::NodeRef heading : dlg::start_headings(snapshot)) {
      options.scenes.push_back({std::string(heading.value()), dlg::plain_text(heading.children())});
    }
    for (const dlg::SettableKey& key : dlg::settable_keys(dlg::flow_of(snapshot, stop))) {
      options.keys.push_back(
          {key.name, key.type, key.start, key.choices, key.doc.empty() ? std::nullopt : std::optional(key.doc)});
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
