#include "core/play/transcript.hpp"

#include <array>

namespace dlg {

std::string_view PlayEvent::kind_name() const {
  constexpr std::array names{"scene", "line",    "command", "draw",   "guess", "choice",
                             "back",  "setting", "warning", "ending", "stop"};
  static_assert(names.size() == static_cast<std::size_t>(Kind::stop) + 1);
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<bool> undone_in(std::span<const PlayEvent> transcript) {
  std::vector<bool> undone(transcript.size());
  std::size_t backs = 0;
  for (std::size_t i = transcript.size(); i-- > 0;) {
    undone[i] = backs > 0;
    if (transcript[i].kind == PlayEvent::Kind::back) {
      ++backs;
    } else if (transcript[i].kind == PlayEvent::Kind::choice && backs > 0) {
      --backs;
    }
  }
  return undone;
}

}  // namespace dlg
