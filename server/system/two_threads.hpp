#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace server {

// A build with no threads does all this work in turn.

// Few enough that new orders do not wait, and that publishing their reports holds up no keystroke.
std::size_t files_per_step();

// Calls `work` with each number below `count`, here and on a second thread of low priority. A fault is logged as
// `failure`, and costs only its own call.
void on_two_threads(std::size_t count, std::string_view failure, const std::function<void(std::size_t)>& work);

// The core's Executor.
void side_by_side(const std::function<void()>& first, const std::function<void()>& second);

}  // namespace server
