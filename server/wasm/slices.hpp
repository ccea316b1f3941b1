#pragma once

// With no threads, the one EventLoop's tasks take turns, and the host looks for messages between any two.

#include <chrono>
#include <optional>

namespace server {

// Runs the most urgent task. Gives the time until the next is due, if there is one.
std::optional<std::chrono::milliseconds> run_slice();

bool is_loop_stopped();

}  // namespace server
