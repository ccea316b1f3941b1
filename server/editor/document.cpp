#include "server/editor/document.hpp"

#include "server/editor/convert.hpp"
#include "server/system/log.hpp"

namespace server {
namespace {

void log_recovery(const Document& document, const std::exception& fault) {
  log(LogLevel::error, "An edit to " + document.spelling + " failed, so it is read afresh: " + fault.what());
}

}  // namespace

void Document::replace(std::string_view text) {
  if (text.size() > dlg::max_text_bytes) {
    script.reset();
    return;
  }
  if (script) {
    try {
      script->replace(text);
      return;
    } catch (const std::exception& fault) {
      log_recovery(*this, fault);
    }
  }
  script.emplace(text, settings.config);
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
    script.emplace(before.text().replace(replaced.begin, replaced.size(), text), settings.config);
  }
}

bool Document::configure(ScriptSettings fresh) {
  const bool differs = fresh.config != settings.config;
  settings = std::move(fresh);
  if (differs && script) {
    script->configure(settings.config);
  }
  return differs;
}

}  // namespace server
