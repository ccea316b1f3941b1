#pragma once

#include <functional>

namespace dlg {

// Does two tasks that share nothing, and returns when both are done. A front end with threads can do them at once.
using Executor = void (*)(const std::function<void()>& first, const std::function<void()>& second);

inline void in_turn(const std::function<void()>& first, const std::function<void()>& second) {
  first();
  second();
}

}  // namespace dlg
