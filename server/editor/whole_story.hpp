#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "server/editor/stories.hpp"
#include "server/editor/world_view.hpp"

namespace server {

// A script's story with every script of it, even those that nothing leads to. Taken on the loop when a request arrives,
// and used in its deferred work.
class WholeStory {
 public:
  // Throws as script_at_hand() does.
  WholeStory(Session& session, const lsp::TextDocumentIdentifier& identifier)
      : WholeStory(script_at_hand(session, identifier), session) {}

  // The path of the script that was named.
  const std::string& at_hand() const { return path_; }
  WorldView view(const std::stop_token& stop) const { return is_whole_ ? world_.complete(stop) : world_.now(); }
  // With an index of the game's other scripts, even where this one is a story of one.
  WorldView view_of_game(const std::stop_token& stop) const { return world_.complete(stop); }
  std::vector<std::string> scripts(const WorldView& view) const;
  bool has_what_if() const { return pending_.await(StoryDepth::what_if).what_if.is_on(); }
  // With their details, under the story's what-if. Throws lsp::Error if the story has changed meanwhile.
  dlg::Figures figures(const WorldView& view, const std::stop_token& stop) const;

 private:
  WholeStory(const ScriptAtHand& script, Session& session)
      : pending_(script.story),
        path_(script.uri.key()),
        start_(script.host->start()),
        is_whole_(script.host->is_whole()),
        world_(session) {}

  PendingStory pending_;
  std::string path_;
  std::string start_;
  bool is_whole_;
  PendingWorld world_;
};

}  // namespace server
