#pragma once

#include <memory>
#include <utility>

#include "core/check/script.hpp"
#include "core/script/flow.hpp"
#include "core/script/line_table.hpp"

namespace dlg {

// All that is known of one version of a script by itself. It never changes, so stories and threads share it.
struct ScriptModel {
  explicit ScriptModel(const Snapshot& version) : text(version), index(version) {}
  explicit ScriptModel(Script script) : text(script.snapshot()), index(std::move(script).index()) {}

  Snapshot text;
  ScriptIndex index;
  Flow flow = flow_of(text);
  LineTable lines{flow, index.speakers()};
};

using ModelPtr = std::shared_ptr<const ScriptModel>;

}  // namespace dlg
