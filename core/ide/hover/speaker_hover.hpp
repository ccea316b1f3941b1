#pragma once

#include "core/ide/hover/markup.hpp"
#include "core/ide/viewpoint.hpp"

namespace dlg {

// Who a prefix turns out to mean: their id, tags and number of lines.
void describe_speaker(const Viewpoint& from, NodeRef prefix, Markup& markup);

}  // namespace dlg
