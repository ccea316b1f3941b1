#pragma once

#include "core/check/chunk_report.hpp"

namespace dlg {

// DLG1107: a line without a prefix that would have one but for its emphasis.
void check_styled_speaker(NodeRef line, ChunkReport& report);

}  // namespace dlg
