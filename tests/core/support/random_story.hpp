#pragma once

#include <string>

#include "tests/core/support/random_text.hpp"

// A script with every construct, tangled loops and no error. Its scenes are "# Scene 0" and so on; its speakers Mira
// (@m), Zoë and "Old Tobin"; its keys Wet, Rich, High, Luck and Gold; and its commands Roll(), Pay("1") and ("rain").
std::string random_story(Random& random);
