// What can happen in a large story, and what must. None of it needs a chance.

#include <algorithm>

#include "core/analysis/large_story.hpp"
#include "core/analysis/witnesses.hpp"
#include "core/machine/routes.hpp"

namespace dlg {

void LargeStory::find_met(const std::function<bool(OpId)>& may_be_met) {
  const Graph routes = route_graph(program_);
  is_met_.assign(places_.size(), false);
  std::vector<bool> is_asked(places_.size());
  // Nothing need be asked of a place until one before it is met.
  for (std::vector<OpId> ahead{program_.start.op}; !ahead.empty();) {
    const OpId op = ahead.back();
    ahead.pop_back();
    if (!is_asked[op]) {
      is_asked[op] = true;
      is_met_[op] =
          places_[op] != op || sample_.is_met[op] || !methods_ || (methods_->is_reached(op) && may_be_met(op));
      ahead.insert(ahead.end(), routes[op].begin(), is_met_[op] ? routes[op].end() : routes[op].begin());
    }
  }
}

void LargeStory::find_what_is_met() {
  Allowance work = allowance(Method::diagrams, 30, 300);
  find_met([&](OpId op) { return ask({{op}, any_play}, work) != 0.0; });
  find_surprises(work);
}

std::optional<double> LargeStory::prove(const Question& question, Effort effort) {
  prune_diagrams();
  const Allowance fresh =
      effort == Effort::quick ? allowance(Method::diagrams, 100, 2000) : allowance(Method::diagrams, 800, 4000);
  return ask(question, proofs_.try_emplace(effort, fresh).first->second);
}

std::vector<bool> LargeStory::prove_what_is_met() {
  simulation_.play_up_to(10 * first_runs, limits_.work / 20);
  sample_ = simulation_.odds();
  prune_diagrams();
  Allowance quick = allowance(Method::diagrams, 30, 300);
  Allowance slow = allowance(Method::diagrams, 500, 2000);
  Witnesses witnesses(program_, limits_, budget_);
  find_met([&](OpId op) {
    if (const std::optional<double> answer = ask({{op}, any_play}, quick)) {
      return *answer != 0.0;
    }
    const std::optional<bool> is_met = witnesses.is_met(op);
    return is_met ? *is_met : ask({{op}, any_play}, slow) != 0.0;
  });
  return is_met_;
}

void LargeStory::find_surprises(Allowance& allowance) {
  using enum Surprise::Kind;
  surprises_ = {sample_.surprises.begin(), sample_.surprises.end()};
  for (OpId op = 0; methods_ && op < program_.ops.size(); ++op) {
    const std::size_t arms = program_.ops[op].part;
    if (program_.ops[op].kind != Op::Kind::draw || !is_met_[op]) {
      continue;
    }
    for (const auto& [kind, way] : {std::pair(zero_total, arms), std::pair(negative_weight, arms + 1)}) {
      const auto has_way = [&, out = way](NetNode node) { return methods_->net().ways[node][out] != nowhere; };
      if (!surprises_.contains({op, kind}) && std::ranges::any_of(methods_->net().copies[op], has_way) &&
          ask(way_taken(op, way, arms + 2, any_play), allowance) > 0.0) {
        surprises_.insert({op, kind});
      }
    }
    if (!surprises_.contains({op, scaled_total}) &&
        std::ranges::any_of(program_.arms_of(op), [](const Arm& arm) { return arm.weight_key.has_value(); })) {
      if (const auto total = ask({{op}, any_play, &Steps::scaled_total, true}, allowance); total > 0.0) {
        surprises_.insert({op, scaled_total, *total / Steps::total_scale});
      }
    }
  }
}

void LargeStory::prove_certain(const std::vector<Places>& figures) {
  Allowance work = allowance(Method::diagrams, 30, 100);
  for (const Places& places : exact({}) == 0.0 ? unsolved(figures) : std::vector<Places>()) {
    double share = 0;
    std::ranges::for_each(places, [&](OpId op) { share += sample_.details->passed[op].value; });
    Question avoids{endings_, any_play, [&](Steps& /*steps*/, NetNode node) {
                      return std::ranges::binary_search(places, methods_->net().ops[node]) ? Diagrams::zero
                                                                                           : Diagrams::one;
                    }};
    avoids.ops.insert(avoids.ops.end(), places.begin(), places.end());
    if (share >= 1 && ask(avoids, work) == 0.0) {
      chances_[places] = 1;
    }
  }
}

// What no run has come to may be exactly 0.
void LargeStory::rule_out_unseen() {
  Witnesses witnesses(program_, limits_, budget_);
  find_met([&, before = is_met_](OpId op) { return before[op] && witnesses.is_met(op) != false; });
}

}  // namespace dlg
