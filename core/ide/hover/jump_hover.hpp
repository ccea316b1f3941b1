#pragma once

#include "core/ide/hover/markup.hpp"
#include "core/ide/viewpoint.hpp"

namespace dlg {

// The opening lines of the scene that it leads to. Nothing where a diagnostic says all there is to say.
void describe_jump(const Viewpoint& from, NodeRef jump, Markup& markup);

}  // namespace dlg
