#pragma once

// The work that can take seconds, and that nothing can slice. An executable gives it a thread, and WebAssembly a
// second worker.

#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "core/analysis/odds.hpp"
#include "core/lint/linter.hpp"
#include "server/system/event_loop.hpp"

namespace server {

struct SolveNews {
  // Null if there is nothing new.
  std::shared_ptr<const dlg::Odds> odds;
  bool is_last = true;
  // Why the solve ended early, unless it was asked to.
  std::string failure;
  // For an inquiry, in place of odds.
  std::shared_ptr<const dlg::Reply> reply;
};

using SolveListener = std::function<void(SolveNews)>;

// On the calling thread.
void solve_in_stages(const dlg::Program& program, const std::stop_token& stop, const SolveListener& tell);

// One at a time. It may tell on any thread, and need not once it is stopped.
void solve_aside(EventLoop& loop, std::shared_ptr<const dlg::Program> program, std::stop_token stop,
                 SolveListener tell);

// For the lints of a session. Where it puts off a proof, `on_proved` later gets that path on the loop.
dlg::Prover session_prover(std::function<void(const std::string& path)> on_proved);

}  // namespace server
