#pragma once

// Owns one story's what-if, its solve, and the board on which requests wait for them. Nothing is read until a request
// wants it. From then on the story is linked again after each pause in typing, and solved again only if its program
// differs. It belongs to the loop's thread.

#include "server/editor/pending_story.hpp"
#include "server/editor/session.hpp"
#include "server/editor/story_solve.hpp"
#include "server/editor/what_if_messages.hpp"

namespace server {

struct StoryReading {
  // Null after a fault.
  std::shared_ptr<const dlg::StudiedStory> story;
  // Why the story is without the what-if.
  std::optional<std::string> misfit;
};

// A what-if's keys follow what seems to have been renamed since the `earlier` story, if there is one.
StoryReading read_story(const dlg::World& world, dlg::Entry entry, const dlg::Story* earlier,
                        const std::stop_token& stop);

class StoryHost : public std::enable_shared_from_this<StoryHost> {
 public:
  // A whole story is known by its settings file, and a story of one by its script.
  static std::shared_ptr<StoryHost> make(Session& session, lsp::Uri uri, std::string start);
  StoryHost(Session& session, lsp::Uri uri, std::string start)
      : session_(session), uri_(std::move(uri)), start_(std::move(start)) {}

  const lsp::Uri& uri() const { return uri_; }
  std::string spelling() const { return session_.workspace.spelling(uri_); }
  bool is_whole() const { return uri_.key() != start_; }
  const std::string& start() const { return start_; }
  void start_at(const std::string& start);

  // With no `edition`, for a closed script.
  PendingStory pending(const std::string& path, const std::shared_ptr<const void>& edition = {}) const;
  WhatIfState what_if_for(const lsp::Uri& script) const;

  // `edited` asks again by itself, so the editor is told only if other scripts are open.
  void outdate(std::chrono::milliseconds pause, const Document* edited = nullptr);
  // The story as it is linked under the new what-if, or null for none.
  void suppose(std::shared_ptr<const dlg::StudiedStory> story);
  // Stops all work, and lets go of the requests that wait for it.
  void give_up();

 private:
  using Members = std::vector<lsp::Uri>;

  // The open scripts whose settings can be read.
  Members members() const;
  void want();
  void read_after(std::chrono::milliseconds pause);
  BackgroundJob::Work reading_work();
  void take_reading(const StoryReading& reading, const std::shared_ptr<const dlg::Program>& program);
  void take_story(std::shared_ptr<const dlg::StudiedStory> story);
  void take_solve_news();
  void share_solve();
  void post(StoryDepth depth, std::optional<dlg::Figures> figures = {});
  void announce_what_if(const std::optional<std::string>& reason = {});

  Session& session_;
  lsp::Uri uri_;
  std::string start_;
  std::shared_ptr<StoryBoard> board_ = std::make_shared<StoryBoard>();
  dlg::WhatIf what_if_;
  bool is_wanted_ = false;
  bool owes_refresh_ = false;
  BackgroundJob reading_;
  // The last that was linked. It keeps the scripts' models for the next, even once it is out of date.
  std::shared_ptr<const dlg::StudiedStory> story_;
  bool is_current_ = false;
  std::optional<StorySolve> solve_;
};

// Sends `dialoguedown/whatIfChanged`, unless the document was last told the same.
void tell_what_if(Session& session, Document& document, const WhatIfState& state);

}  // namespace server
