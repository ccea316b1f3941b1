#pragma once

#include <string>
#include <vector>

#include "core/story/shelf.hpp"
#include "core/story/story.hpp"

namespace dlg {

// The script at `first`, which is on the shelf, and all that its jumps lead to if they are followed; and then the same
// for each of `others`. Runs start at the top of the first. Of the what-if, only its texts are taken in.
Story link_scripts(Shelf& shelf, const std::string& first, const std::vector<std::string>& others, bool follows,
                   const WhatIf& what_if);

}  // namespace dlg
