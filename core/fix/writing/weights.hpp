#pragma once

// Edits to the weights of a list. Those that keep the odds are empty where no numbers can.

#include <vector>

#include "core/odds/choice.hpp"
#include "core/syntax/snapshot.hpp"

namespace dlg {

// Writes `number%` as an option's weight, in place of any that it has.
TextEdit set_weight(const Snapshot& snapshot, const OptionHead& head, std::string_view number);
// Takes an option's weight out, and leaves the rest of it an option.
TextEdit remove_weight(const Snapshot& snapshot, const OptionHead& head);

// Writes every mistyped weight as it was meant, and gives `%` to the options that have none at all.
std::vector<TextEdit> mended_weights(const Snapshot& snapshot, std::span<const NodeRef> options);

// Autos all round, which stay even whichever conditions hold.
std::vector<TextEdit> even_weights(const Snapshot& snapshot, const Choice& choice);
std::vector<TextEdit> weights_scaled_to_100(const Snapshot& snapshot, const Choice& choice);
std::vector<TextEdit> autos_written_out(const Snapshot& snapshot, const Choice& choice);

}  // namespace dlg
