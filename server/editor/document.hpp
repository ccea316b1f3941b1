#pragma once

#include <optional>
#include <string>
#include <utility>

#include "core/check/script.hpp"
#include "core/project/kept_lints.hpp"
#include "server/editor/background_job.hpp"
#include "server/editor/token_history.hpp"
#include "server/files/settings_cache.hpp"

namespace server {

// How long typing must rest before background work starts.
constexpr std::chrono::milliseconds typing_pause{250};

class StoryKeeper;

// A text that the editor has open.
struct Document {
  // Counts that stay the same for as long as no summary changes, and so no odds.
  using Shape = std::pair<std::size_t, std::size_t>;

  // Its URI as the client spells it.
  std::string spelling;
  std::int32_t version = 0;
  // A settings file is held in a Script too, which keeps any text in step with an editor. Its analysis goes unused.
  bool is_settings = false;
  // Nothing from when the text outgrows the limit until it is replaced.
  std::optional<dlg::Script> script;
  // How often the script was made anew, which restarts its own counts.
  std::size_t rebuilds = 0;
  ScriptSettings settings;
  TokenHistory sent_tokens;

  dlg::KeptLints lints;
  std::optional<std::int32_t> linted_version;
  // The indexer has been given some version of it.
  bool is_indexed = false;
  BackgroundJob indexing;
  BackgroundJob linting;
  // Null until a request has had a use for it: see story_of().
  std::shared_ptr<StoryKeeper> story;
  // The last that the other scripts of its story were told of.
  std::optional<Shape> told_shape;

  Shape shape() const { return {rebuilds, script ? script->index().chunks_noted() : 0}; }
  void replace(std::string_view text);
  void edit(dlg::PositionRange range, dlg::Encoding encoding, std::string_view text);
  // Whether the configuration differs.
  bool configure(ScriptSettings fresh);
};

}  // namespace server
