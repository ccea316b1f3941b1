#pragma once

#include <string_view>

#include "core/syntax/snapshot.hpp"

namespace dlg {

// An editor's change as one to the bytes. It grows where the change cuts a surrogate pair in two or mends one.
TextEdit byte_edit(const Snapshot& snapshot, PositionRange range, Encoding encoding, std::string_view text);

}  // namespace dlg
