#include "server/editor/document.hpp"

#include <algorithm>

#include "server/convert/places.hpp"
#include "server/system/log.hpp"
#include "server/system/two_threads.hpp"

namespace server {
namespace {

void log_recovery(const Document& document, const std::exception& fault) {
  log(LogLevel::error, "An edit to " + document.spelling + " failed, so it is read afresh: " + fault.what());
}

// A client that sends whole texts still edits only the part that differs.
void follow_replacement(dlg::KeptLints& lints, std::string_view before, std::string_view after) {
  const auto same_start = static_cast<dlg::Offset>(std::ranges::mismatch(before, after).in1 - before.begin());
  after.remove_prefix(same_start);
  const auto same_end = static_cast<dlg::Offset>(
      std::mismatch(after.rbegin(), after.rend(), before.rbegin(), before.rend() - same_start).first - after.rbegin());
  lints.follow({same_start, dlg::length(before) - same_end}, dlg::length(after) - same_end);
}

}  // namespace

void Document::replace(std::string_view text) {
  if (text.size() > dlg::max_text_bytes) {
    script.reset();
    return;
  }
  if (!script) {
    lints = {};
  } else {
    if (!lints.lints.empty()) {
      follow_replacement(lints, script->snapshot().text(), text);
    }
    try {
      script->replace(text);
      return;
    } catch (const std::exception& fault) {
      log_recovery(*this, fault);
    }
  }
  ++rebuilds;
  script.emplace(text, settings.config, side_by_side);
}

void Document::edit(dlg::PositionRange range, dlg::Encoding encoding, std::string_view text) {
  if (!script) {
    return;
  }
  const dlg::Snapshot before = script->snapshot();
  if (const std::size_t grown = before.size() + text.size();
      grown > dlg::max_text_bytes && grown - offsets_in(before, range, encoding).size() > dlg::max_text_bytes) {
    script.reset();
    return;
  }
  try {
    script->edit(range, encoding, text);
  } catch (const std::exception& fault) {
    // A fault of ours must not leave the text out of step with the editor's.
    log_recovery(*this, fault);
    const dlg::Range replaced = offsets_in(before, range, encoding);
    ++rebuilds;
    script.emplace(before.text().replace(replaced.begin, replaced.size(), text), settings.config, side_by_side);
  }
  if (!lints.lints.empty()) {
    // The sizes tell how much came in, even where halves of a surrogate pair were parted or joined.
    const dlg::Range replaced = offsets_in(before, range, encoding);
    const dlg::Offset kept = before.size() - replaced.size();
    lints.follow(replaced, std::max(script->snapshot().size(), kept) - kept);
  }
}

bool Document::configure(ScriptSettings fresh) {
  const bool differs = fresh.config != settings.config;
  settings = std::move(fresh);
  if (differs && script) {
    ++rebuilds;
    script->configure(settings.config);
  }
  return differs;
}

}  // namespace server
