#pragma once

#include <optional>
#include <string>
#include <utility>

#include "core/check/script.hpp"
#include "core/lint/kept_lints.hpp"
#include "server/editor/background_job.hpp"
#include "server/editor/token_history.hpp"
#include "server/files/settings_cache.hpp"

namespace server {

// How long typing must rest before background work starts.
constexpr std::chrono::milliseconds typing_pause{250};

class StoryHost;

// A text that the editor has open.
struct Document {
  // Counts that stay the same for as long as no summary changes, and so no odds.
  using Shape = std::pair<std::size_t, std::size_t>;

  // Its URI as the client spells it.
  std::string spelling;
  // As the core knows it.
  std::string path;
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
  // How many orders the indexer had been given with the last version that it got, or 0 before the first.
  std::uint64_t indexed_at = 0;
  BackgroundJob indexing;
  BackgroundJob linting;

  // Null for a settings file, or a text that is too long.
  std::shared_ptr<StoryHost> story;
  // The shape that its story knows of. Requests for odds give up when it goes.
  std::shared_ptr<const Shape> edition;
  // The last that the client was told of its what-if. Empty while that is off.
  std::string told_what_if;

  Shape shape() const { return {rebuilds, script ? script->index().chunks_noted() : 0}; }
  void replace(std::string_view text);
  void edit(dlg::PositionRange range, dlg::Encoding encoding, std::string_view text);
  // Whether the configuration differs.
  bool configure(ScriptSettings fresh);
};

}  // namespace server
