#include "server/system/solver.hpp"

#include "core/analysis/analysis.hpp"
#include "server/system/log.hpp"

namespace server {
namespace {

// In a longer story, the lenses do not wait for the worst and best or the details.
constexpr std::size_t most_ops_in_one_pass = 500;

}  // namespace

void solve_in_stages(const dlg::Program& program, const std::stop_token& stop, const SolveListener& tell) {
  SolveNews last;
  try {
    dlg::Analysis analysis(program, {}, stop);
    const auto tell_now = [&](const dlg::Odds& odds) { tell({std::make_shared<dlg::Odds>(odds), false}); };
    const dlg::Odds& first = analysis.first_look();
    const bool is_rough = !first.is_exact();
    if (first.details || program.ops.size() > most_ops_in_one_pass) {
      tell_now(first);
    }
    if (is_rough) {
      tell_now(analysis.scenes_and_endings());
    }
    analysis.with_extremes();
    last.odds = std::make_shared<dlg::Odds>(analysis.with_details());
  } catch (const dlg::Stopped&) {
    log(LogLevel::debug, "A solve was stopped.");
  } catch (const std::exception& fault) {
    last.failure = reason_for(fault);
  }
  tell(std::move(last));
}

}  // namespace server
