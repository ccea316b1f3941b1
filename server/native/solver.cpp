#include "server/system/solver.hpp"

namespace server {

void solve_aside(EventLoop& loop, std::shared_ptr<const dlg::Program> program, std::stop_token stop,
                 SolveListener tell) {
  loop.post_to_solver([program = std::move(program), stop = std::move(stop), tell = std::move(tell)] {
    solve_in_stages(*program, stop, tell);
  });
}

// Lints have threads of their own, so nothing is put off.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
dlg::Prover session_prover(std::function<void(const std::string& path)> /*on_proved*/) { return dlg::prove_at_once; }

}  // namespace server
