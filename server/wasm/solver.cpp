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

// One job at a time.
class Lane {
 public:
  explicit Lane(LaneNumber number) : number_(number) {}

  void add(std::function<std::string()> pack, std::stop_token stop, SolveListener tell) {
    jobs_.push_back({std::move(pack), std::move(stop), std::move(tell)});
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
    std::function<std::string()> pack;
    std::stop_token stop;
    SolveListener tell;
  };

  void start_next() {
    if (on_stop_) {
      return;
    }
    std::erase_if(jobs_, [](const Job& job) { return job.stop.stop_requested(); });
    if (!jobs_.empty()) {
      const std::string bytes = jobs_.front().pack();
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
  std::shared_ptr<const dlg::Inquiry> inquiry;
  std::stop_source stop;
  std::optional<dlg::Reply> result;
};

}  // namespace

void solve_aside(EventLoop& /*loop*/, std::shared_ptr<const dlg::Program> program, std::stop_token stop,
                 SolveListener tell) {
  lane(odds_lane).add([program = std::move(program)] { return packing::pack(*program); }, std::move(stop),
                      std::move(tell));
}

dlg::Prover session_prover(std::function<void(const std::string& path)> on_proved) {
  return [on_proved = std::move(on_proved), proofs = std::make_shared<std::map<std::string, LongProof>>()](
             const std::string& path, const dlg::Inquiry& inquiry,
             const std::stop_token& stop) -> std::optional<dlg::Reply> {
    if (const auto known = proofs->find(path); known != proofs->end() && *known->second.inquiry == inquiry) {
      return known->second.result;
    }
    if (auto outdated = proofs->extract(path)) {
      outdated.mapped().stop.request_stop();
    }
    // Most are over sooner than a worker starts.
    if (auto quick = dlg::reply_at_once(inquiry, stop)) {
      return quick;
    }
    LongProof& proof = (*proofs)[path] = {std::make_shared<dlg::Inquiry>(inquiry)};
    const auto take = [&proof, path, on_proved](const SolveNews& news) {
      // After a failure nothing is proved.
      proof.result = news.reply ? *news.reply
                                : dlg::Reply{.is_met = std::vector(proof.inquiry->program.ops.size(), true),
                                             .answers = std::vector<dlg::QueryAnswer>(proof.inquiry->queries.size(),
                                                                                      {.chance = {0.5, 1}})};
      on_proved(path);
    };
    lane(proof_lane).add([asked = proof.inquiry] { return packing::pack(*asked); }, proof.stop.get_token(), take);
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
    if (number == odds_lane) {
      solve_in_stages(packing::unpack<dlg::Program>(host::take_bytes()), {}, answer);
    } else {
      answer({.reply = std::make_shared<dlg::Reply>(dlg::reply_to(packing::unpack<dlg::Inquiry>(host::take_bytes())))});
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
