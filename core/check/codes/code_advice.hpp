#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dlg {

// The call that a code span was plainly meant to be, such as `Play("x")` for `Play( “x” )`.
std::optional<std::string> mended_call(std::string_view code);

// How to mend a code span that is no call, by what it seems meant to be.
std::string advice_for_code(std::string_view code);

}  // namespace dlg
