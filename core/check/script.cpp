#include "core/check/script.hpp"

#include <algorithm>

#include "core/check/chunk_check.hpp"
#include "core/check/report.hpp"
#include "core/syntax/byte_edit.hpp"

namespace dlg {

Script::Script(std::string_view text, Config config, Executor executor) : document_(check_chunk, executor) {
  follow(document_.load(text, std::move(config)));
}

void Script::edit(Range range, std::string_view text) { follow(document_.edit(range, text)); }

void Script::edit(PositionRange range, Encoding encoding, std::string_view text) {
  const TextEdit change = byte_edit(snapshot(), range, encoding, text);
  edit(change.range, change.text);
}

void Script::replace(std::string_view text) {
  const std::string old = snapshot().text();
  const auto same_start = static_cast<Offset>(std::ranges::mismatch(old, text).in1 - old.begin());
  text.remove_prefix(same_start);
  const auto same_end = static_cast<Offset>(
      std::mismatch(text.rbegin(), text.rend(), old.rbegin(), old.rend() - same_start).first - text.rbegin());
  text.remove_suffix(same_end);
  edit({same_start, length(old) - same_end}, text);
}

void Script::configure(const Config& config) {
  if (config != snapshot().config) {
    *this = Script(snapshot().text(), config, document_.executor());
  }
}

std::vector<Diagnostic> Script::diagnostics(std::size_t limit) const {
  return with_notice(gather_diagnostics(snapshot(), index_, limit));
}

void Script::follow(const std::vector<Splice>& splices) { index_.update(snapshot(), splices); }

}  // namespace dlg
