#pragma once

// Where a script writes the names of its symbols and scenes.

#include <optional>
#include <vector>

#include "core/config/cast.hpp"
#include "core/syntax/snapshot.hpp"
#include "core/syntax/symbol.hpp"

namespace dlg::navigation {

// A speaker, id or tag with its quotes and sign but no value; in a code span, the bare name.
Range name_range(NodeRef symbol);
// A heading's words, without its marks or the tags and calls around them.
Range title_range(NodeRef heading);

// In document order.
std::vector<NodeRef> uses_of(const Snapshot& snapshot, const Symbol& symbol);
// The heading that jumps to the anchor reach.
std::optional<NodeRef> scene_heading(const Snapshot& snapshot, std::string_view anchor);
// Who a speaker's name or id turns out to mean by the end of the script.
Identity identity_of(const Snapshot& snapshot, const Symbol& name_or_id);

}  // namespace dlg::navigation
