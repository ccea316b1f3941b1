// Solves go to other instances of the module, each in a worker that the host ends to stop it.

#include "server/system/solver.hpp"

#include <array>
#include <deque>
#include <map>

#include "core/analysis/analysis.hpp"
#include "server/system/log.hpp"
#include "server/wasm/host.hpp"
#include "server/wasm/packing.hpp"

namespace server {
namespace {

// One for odds and one for proofs, so that lenses never wait for a lint.
enum LaneNumber : std::uint8_t { odds_lane, proof_lane };

// Most proofs are over sooner than a worker starts.
constexpr std::size_t states_in_quick_proof = 5000;

// One job at a time. A proof answers with the `is_met` of its odds.
class Lane {
 public:
  explicit Lane(LaneNumber number) : number_(number) {}

  void add(std::shared_ptr<const dlg::Program> program, std::stop_token stop, SolveListener tell) {
    jobs_.push_back({std::move(program), std::move(stop), std::move(tell)});
    start_next();
  }

  void take(SolveNews news) {
    if (!on_stop_) {
      return;
    }
    const SolveListener tell = jobs_.front().tell;
    if (news.is_last) {
      end_job();
    }
    tell(std::move(news));
  }

 private:
  struct Job {
    std::shared_ptr<const dlg::Program> program;
    std::stop_token stop;
    SolveListener tell;
  };

  void start_next() {
    if (on_stop_) {
      return;
    }
    std::erase_if(jobs_, [](const Job& job) { return job.stop.stop_requested(); });
    if (!jobs_.empty()) {
      const std::string bytes = packing::pack(*jobs_.front().program);
      host::start_job(number_, bytes.data(), bytes.size());
      on_stop_.emplace(jobs_.front().stop, [this] { abandon(); });
    }
  }

  void abandon() {
    log(LogLevel::debug, "A solve was stopped.");
    host::stop_job(number_);
    end_job();
  }

  void end_job() {
    on_stop_.reset();
    jobs_.pop_front();
    start_next();
  }

  LaneNumber number_;
  std::deque<Job> jobs_;
  // While the first job is under way.
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

Lane& lane(int number) {
  static std::array lanes{Lane(odds_lane), Lane(proof_lane)};
  return lanes.at(number);
}

struct LongProof {
  std::shared_ptr<const dlg::Program> program;
  std::stop_source stop;
  std::optional<dlg::PossibleOps> result;
};

}  // namespace

void solve_aside(EventLoop& /*loop*/, std::shared_ptr<const dlg::Program> program, std::stop_token stop,
                 SolveListener tell) {
  lane(odds_lane).add(std::move(program), std::move(stop), std::move(tell));
}

dlg::Prover session_prover(std::function<void(const std::string& path)> on_proved) {
  return [on_proved = std::move(on_proved), proofs = std::make_shared<std::map<std::string, LongProof>>()](
             const std::string& path, const dlg::Program& program,
             const std::stop_token& stop) -> std::optional<dlg::PossibleOps> {
    if (const auto known = proofs->find(path); known != proofs->end() && *known->second.program == program) {
      return known->second.result;
    }
    if (auto outdated = proofs->extract(path)) {
      outdated.mapped().stop.request_stop();
    }
    if (auto quick = dlg::possible_ops_at_once(program, states_in_quick_proof, stop)) {
      return quick;
    }
    LongProof& proof = (*proofs)[path] = {std::make_shared<dlg::Program>(program)};
    lane(proof_lane).add(proof.program, proof.stop.get_token(), [&proof, path, on_proved](const SolveNews& news) {
      proof.result = news.odds ? news.odds->is_met : dlg::PossibleOps(proof.program->ops.size(), true);
      on_proved(path);
    });
    return std::nullopt;
  };
}

extern "C" {

// In the other instance. Takes a job, and ends with its last answer.
void EXPORTED(do_job)(int number) {
  const auto answer = [](const SolveNews& news) {
    const std::string bytes = packing::pack(news);
    host::answer_job(bytes.data(), bytes.size());
  };
  try {
    const auto program = packing::unpack<dlg::Program>(host::take_bytes());
    if (number == odds_lane) {
      solve_in_stages(program, {}, answer);
    } else {
      answer({std::make_shared<dlg::Odds>(dlg::Odds{.is_met = dlg::possible_ops(program, {}, {})})});
    }
  } catch (const std::exception& fault) {
    answer({.failure = reason_for(fault)});
  }
}

void EXPORTED(take_answer)(int number) { lane(number).take(packing::unpack<SolveNews>(host::take_bytes())); }

// Takes the reason why a lane's worker has died.
void EXPORTED(take_failure)(int number) { lane(number).take({.failure = host::take_bytes()}); }
}

}  // namespace server
