#pragma once

#include "core/check/tables/ignore_table.hpp"
#include "core/check/tables/list_table.hpp"
#include "core/check/tables/name_counts.hpp"
#include "core/check/tables/scene_table.hpp"
#include "core/check/tables/speaker_table.hpp"
#include "core/check/tables/suspect_table.hpp"
#include "core/syntax/splice.hpp"

namespace dlg {

// What is known of a script as a whole. It changes only where the summaries of chunks do.
class ScriptIndex {
 public:
  ScriptIndex() = default;
  // For a thread that has only a snapshot.
  explicit ScriptIndex(const Snapshot& snapshot);

  // Follows the splices that led to this snapshot.
  void update(const Snapshot& snapshot, const std::vector<Splice>& splices);

  const SceneTable& scenes() const { return scenes_; }
  const SpeakerTable& speakers() const { return speakers_; }
  const ListTable& lists() const { return lists_; }
  const NameCounts& names() const { return names_; }
  const SuspectTable& suspects() const { return suspects_; }
  const IgnoreTable& ignores() const { return ignores_; }

  // How many chunks have been entered or taken out, which is the work that edits have caused here.
  std::size_t chunks_noted() const { return chunks_noted_; }

 private:
  void follow(const Splice& splice);
  void note(ChunkRef chunk, Change change);
  void refresh(const Snapshot& snapshot);

  SceneTable scenes_;
  SpeakerTable speakers_;
  ListTable lists_;
  NameCounts names_;
  SuspectTable suspects_;
  IgnoreTable ignores_;
  std::size_t chunks_noted_ = 0;
};

}  // namespace dlg
