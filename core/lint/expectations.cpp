#include "core/lint/expectations.hpp"

#include "core/analysis/figure.hpp"
#include "core/analysis/reasons.hpp"
#include "core/play/replay_code.hpp"
#include "core/play/route.hpp"
#include "core/story/named_place.hpp"
#include "core/text/numbers.hpp"
#include "core/world/paths.hpp"
#include "core/world/story_start.hpp"

namespace dlg {
namespace {

// The expectations about one story.
class Examiner {
 public:
  Examiner(const World& world, Entry entry, const std::stop_token& stop)
      : world_(world),
        entry_(std::move(entry)),
        stop_(stop),
        story_(link(world, entry_, stop)),
        inquiry_{story_.program} {}

  // Throws WhatIfMistake.
  void add(const Expectation& expectation, const std::string& path) {
    const std::optional<ScriptId> script = story_.places.find(path);
    if (!script) {
      throw WhatIfMistake(in_quotes(split_place(expectation.place).first) + " is no script of this game.");
    }
    Query query{story_.places.op_of(step_named(story_, *script, split_place(expectation.place).second))};
    if (expectation.kind == Expectation::Kind::always) {
      query.failing = story_.game().expression_of(expectation.key, Sort::truth);
      if (!query.failing) {
        throw WhatIfMistake("Its test has a mistake, or is no yes/no.");
      }
    } else if (expectation.kind == Expectation::Kind::chance) {
      const Story played =
          link(world_, {entry_.path, {.player = expectation.player}, entry_.scope, entry_.others}, stop_);
      std::ranges::transform(played.program.arms, std::back_inserter(query.shares.emplace()), &Arm::share);
    } else {
      query.wants_reason = expectation.is_possible;
    }
    inquiry_.queries.push_back(std::move(query));
    expectations_.push_back(&expectation);
  }

  void judge(const Asker& ask, std::vector<Diagnostic>& found) const {
    if (stop_.stop_requested()) {
      throw Stopped();
    }
    const Reply* reply = ask(entry_.path, inquiry_);
    for (std::size_t i = 0; reply != nullptr && i < expectations_.size(); ++i) {
      if (const std::string fault = fault_of(*expectations_[i], inquiry_.queries[i].op, reply->answers[i], *reply);
          !fault.empty()) {
        found.push_back({Rule::failed_expectation, expectations_[i]->range, {fault}});
      }
    }
  }

 private:
  static std::string undecided(std::string_view reason) { return "It cannot be decided. " + std::string(reason); }

  std::string fault_of(const Expectation& expected, OpId op, const QueryAnswer& answer, const Reply& reply) const {
    const auto& [route, chance] = answer;
    const bool is_always = expected.kind == Expectation::Kind::always;
    if (expected.kind != Expectation::Kind::chance && route.verdict == Verdict::possible) {
      if (!is_always && expected.is_possible) {
        return "";
      }
      return (is_always ? "A run comes there with " + in_quotes(expected.test) + " false" : "A run comes there") +
             ". To see it, replay " + replay_code(play_trace(world_, entry_, route.trace, stop_)->recording());
    }
    if (const auto gap =
            is_always || doubts_.footings[op].follows_gap ? gap_before(story_, doubts_, op) : std::nullopt) {
      return undecided(*gap);
    }
    if (expected.kind == Expectation::Kind::chance) {
      return fault_in_chance(expected, figure_of(chance, doubts_.footings[op].follows_guess));
    }
    if (route.verdict == Verdict::unknown || (!is_always && doubts_.footings[op].follows_gap)) {
      return undecided(too_much_to_decide);
    }
    if (is_always || !expected.is_possible) {
      return "";
    }
    return "No run comes there. " + Reasons(story_, doubts_, reply).reason_for(op);
  }

  static std::string fault_in_chance(const Expectation& expected, const Figure& figure) {
    constexpr double rounding = 1e-9;
    const auto [low, high] = figure.interval.value_or(Extent{figure.value, figure.value});
    const double least = expected.least / 100;
    const double most = expected.most / 100;
    if (low >= least * (1 - rounding) && high <= most * (1 + rounding)) {
      return "";
    }
    const std::string found =
        "The chance" + (expected.player.empty() ? "" : " for " + in_quotes(expected.player)) + " is " + figure.text();
    const std::string wanted = format_number(expected.least) + "% to " + format_number(expected.most) + "%.";
    return high < least || low > most ? found + ", which is outside " + wanted
                                      : undecided(found + ", which is too near an end of " + wanted);
  }

  const World& world_;
  Entry entry_;
  const std::stop_token& stop_;
  Story story_;
  Doubts doubts_{story_};
  Inquiry inquiry_;
  std::vector<const Expectation*> expectations_;
};

}  // namespace

std::vector<Diagnostic> failed_expectations(const World& world, const Config& config, const Asker& ask,
                                            const std::stop_token& stop) {
  std::vector<Diagnostic> found;
  const auto refuse = [&](const Expectation& expectation, const std::string& reason) {
    found.push_back({Rule::failed_expectation, expectation.place_range, {"It cannot be decided. " + reason}});
  };
  std::map<std::string, std::vector<std::pair<const Expectation*, std::string>>> by_start;
  for (const Expectation& expectation : config.editor->expectations) {
    const std::string_view file = split_place(expectation.place).first;
    const std::string path = resolve_path(config.editor->path, file);
    if (names_script(file) && world.model(path) && world.files.config(path).editor->path == config.editor->path) {
      by_start[story_start(config, path).value_or(path)].emplace_back(&expectation, path);
    } else {
      refuse(expectation,
             in_quotes(file) + " is no script of this game. Write its path from this file, and then #anchor or :LINE.");
    }
  }
  for (const auto& [start, expectations] : by_start) {
    Entry entry{start};
    std::ranges::transform(expectations, std::back_inserter(entry.others),
                           [](const auto& each) { return each.second; });
    Examiner examiner(world, std::move(entry), stop);
    for (const auto& [expectation, path] : expectations) {
      try {
        examiner.add(*expectation, path);
      } catch (const WhatIfMistake& mistake) {
        refuse(*expectation, mistake.what());
      }
    }
    examiner.judge(ask, found);
  }
  return found;
}

}  // namespace dlg
