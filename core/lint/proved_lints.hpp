#pragma once

// `never-heard`, `impossible-ending` and `closed-menu`, which rest on what the described game allows.

#include "core/analysis/reasons.hpp"
#include "core/lint/flow_lints.hpp"

namespace dlg {

// What they need to know.
Inquiry inquiry_for_lints(const Story& story);

void add_proved_lints(const Story& story, const Doubts& doubts, const Reply& reply, FlowFindings& found);

}  // namespace dlg
