// A translator's words, written so that a script says them and does nothing more.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/syntax/node_ref.hpp"

namespace dlg {

struct TranslatedSpeech {
  // To stand in place of the passage. It has the passage's tags and id.
  std::string text;
  // Why it cannot, as a clause, if its queries or commands are not the original's.
  std::string fault;
};

// Emphasis stays emphasis, and so do the passage's own calls, tags and links. Escapes and entities count if the passage
// has one. Every other mark is text. `opens_line` is for words that no prefix or bracket comes before.
TranslatedSpeech speech_for(std::string_view translation, const std::vector<NodeRef>& passage, bool opens_line);

}  // namespace dlg
