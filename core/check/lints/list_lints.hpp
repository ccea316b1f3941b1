#pragma once

#include <optional>
#include <vector>

#include "core/check/chunk_report.hpp"
#include "core/odds/choice.hpp"

namespace dlg {

// Sets the flags through which the lints about a whole list learn of an option's words and blank lines.
void mark_options(Chunk& chunk);
// What an option's text starts with in place of a weight: 70%, '70%', `70`% or `70%.
struct MistypedWeight {
  Range range;
  // The number or the key.
  std::string_view value;
  bool is_quoted = false;
};
std::optional<MistypedWeight> mistyped_weight_of(NodeRef option);

// `weight-without-backticks`, `option-never-drawn` and `merged-lists`. They read only summaries.
void lint_list(const Choice& choice, std::vector<Finding>& findings);
// `steps-as-menu`, for a list that follows a line in an option.
void lint_steps(NodeRef list, ChunkReport& report);

}  // namespace dlg
