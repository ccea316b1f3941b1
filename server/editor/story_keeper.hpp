#pragma once

// The solved story of an open script. Nothing is solved until a request wants it, and from then on it is kept up to
// date: after a pause in typing the story is read again, and it is solved again only if its fingerprint differs.

#include "core/ide/odds/solved_story.hpp"
#include "server/editor/session.hpp"
#include "server/editor/story_solve.hpp"

namespace server {

// The story of the version at which a request arrived. Taken on the loop, and used on any thread.
class PendingStory {
 public:
  enum class Depth : std::uint8_t { scenes, details };
  struct Edition;

  explicit PendingStory(std::shared_ptr<Edition> edition) : edition_(std::move(edition)) {}

  // With as much as is solved.
  dlg::StoryView now() const;
  // Has it solved, for later requests.
  void want() const;
  // Only for deferred work, as PendingProject::complete(). It lacks the odds if a later version or a fault got in the
  // way, and then lacks the details if they were not ready.
  dlg::StoryView await(Depth depth) const;

 private:
  std::shared_ptr<Edition> edition_;
};

// It belongs to the loop's thread.
class StoryKeeper : public std::enable_shared_from_this<StoryKeeper> {
 public:
  StoryKeeper(Session& session, std::string uri) : session_(session), uri_(std::move(uri)) {}
  StoryKeeper(const StoryKeeper&) = delete;
  StoryKeeper& operator=(const StoryKeeper&) = delete;
  ~StoryKeeper() { give_up(); }

  PendingStory pending() const { return PendingStory(edition_); }
  const dlg::WhatIf& what_if() const { return what_if_; }

  // After any change to the document or its settings.
  void follow(const Document& document);
  // After a change to another script, or on the disk. The editor is told, and nothing is read until it asks again,
  // since most open scripts are out of sight.
  void outdate();
  // One that fits the script.
  void suppose(dlg::WhatIf what_if);
  void want();
  // Stops all work, and lets go of the requests that wait for it.
  void give_up();

 private:
  struct Reading;

  void begin_edition(std::chrono::milliseconds pause);
  void end_edition();
  void read_after(std::chrono::milliseconds pause);
  void take_reading(const Reading& reading);
  std::shared_ptr<StorySolve> solve_for(const std::string& fingerprint);
  void share();
  void drop_what_if(const std::string& reason);
  void announce_what_if(std::optional<std::string> reason);

  Session& session_;
  std::string uri_;
  dlg::WhatIf what_if_;
  bool is_wanted_ = false;

  // The first version of the edition.
  std::optional<dlg::Snapshot> snapshot_;
  Document::Shape shape_;
  std::shared_ptr<PendingStory::Edition> edition_;
  BackgroundJob reading_;
  BackgroundJob refreshing_;
  // Null until the edition has been read. The solve may still be that of an earlier one.
  std::shared_ptr<const dlg::IndexedStory> story_;
  std::shared_ptr<StorySolve> solve_;
};

// For a document that has a script.
StoryKeeper& story_of(Session& session, Document& document);

}  // namespace server
