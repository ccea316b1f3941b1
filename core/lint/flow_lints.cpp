#include "core/lint/flow_lints.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/machine/routes.hpp"

namespace dlg {
namespace {

// For each scene, the last that play can run on into from its start without a jump.
std::vector<SceneId> run_on_limits(const Story& story) {
  const Program& program = story.program;
  std::vector<bool> jumps(program.ops.size());
  for (const StoryScript& script : story.places.scripts) {
    for (StepId id = 0; id < script.ops.size(); ++id) {
      jumps[script.ops[id]] = jumps[script.ops[id]] || script.flow().steps[id].kind == StepKind::jump;
    }
  }
  std::vector<bool> entered(program.ops.size());
  std::vector<SceneId> limits;
  for (SceneId scene = 0; scene < program.scenes.size(); ++scene) {
    const bool is_last = scene + 1 == program.scenes.size();
    const OpId first = program.scenes[scene].start;
    for (OpId id = first; !is_last && id < program.scenes[scene + 1].start; ++id) {
      if ((id == first || entered[id]) && !jumps[id]) {
        for_each_route(program, id, Skipping::possible, [&](OpId next) { entered[next] = true; });
      }
    }
    if (is_last || !entered[program.scenes[scene + 1].start]) {
      limits.resize(scene + 1, scene);
    }
  }
  return limits;
}

class FlowLinter {
 public:
  FlowLinter(const Story& story, std::vector<OpId> starts, const IsImpossible& is_impossible)
      : story_(story),
        places_(story.places),
        is_impossible_(is_impossible),
        routes_(route_graph(story.program, Halts::left_out)),
        reached_(reachable_from(routes_, std::move(starts))),
        limits_(run_on_limits(story)),
        found_(places_.scripts.size()) {}

  FlowFindings run() && {
    for (ScriptId id = 0; id < found_.size(); ++id) {
      if (std::ranges::any_of(places_.scripts[id].ops, [&](OpId op) { return reached_[op]; })) {
        found_[id] = unreachable_in(places_.scripts[id]);
      }
    }
    find_endless_loops();
    for (ScriptId id = 0; id < found_.size(); ++id) {
      for (StepId step = 0; step < places_.scripts[id].ops.size(); ++step) {
        if (const StepKind kind = places_.step({id, step}).kind; kind == StepKind::menu || kind == StepKind::draw) {
          find_fall_throughs({id, step});
        }
      }
    }
    return std::move(found_);
  }

 private:
  std::string scene_name(SceneId scene) const { return excerpt(places_.scene(scene).title()); }

  // One finding for each scene, or stretch of lines, in which nothing is reached.
  std::vector<Diagnostic> unreachable_in(const StoryScript& script) const {
    const std::string start = story_.follows ? "the story's start" : "the top of the script";
    std::vector<Diagnostic> found;
    bool is_in_stretch = false;
    bool starts_at_heading = false;
    for (StepId id = 0; id < script.ops.size(); ++id) {
      const Step& step = script.flow().steps[id];
      const bool is_heading = step.kind == StepKind::heading;
      if (!is_heading && step.kind != StepKind::line) {
        continue;
      }
      const bool is_reached = reached_[script.ops[id]];
      if (!is_reached && is_in_stretch && !is_heading) {
        found.back().range.end = step.node.range().end;
        if (!starts_at_heading) {
          found.back().details[0] = "No route from " + start + " reaches these lines";
        }
      } else if (!is_reached) {
        starts_at_heading = is_heading;
        found.push_back({Rule::unreachable,
                         step.node.range(),
                         {"No route from " + start + " reaches " +
                          (is_heading ? "“" + scene_name(script.first_scene + step.scene) + "”" : "this line")}});
      }
      is_in_stretch = !is_reached;
    }
    return found;
  }

  void find_endless_loops() {
    const Components parts = components_of(routes_);
    std::vector<bool> has_way_out(parts.members.size());
    for (OpId id = 0; id < routes_.size(); ++id) {
      const std::uint32_t part = parts.of_vertex[id];
      has_way_out[part] = has_way_out[part] || routes_[id].empty() ||
                          std::ranges::any_of(routes_[id], [&](OpId next) { return parts.of_vertex[next] != part; });
    }
    // A jump that we cannot follow was still meant to lead somewhere.
    for (const StepRef jump : places_.detours) {
      has_way_out[parts.of_vertex[places_.op_of(jump)]] = true;
    }
    for (std::uint32_t part = 0; part < parts.members.size(); ++part) {
      if (const auto [first, last] = std::ranges::minmax(parts.members[part]); !has_way_out[part] && reached_[first]) {
        const Location jump = places_.location_of(places_.step_of(last));
        found_[jump.script]->push_back(
            {Rule::endless_loop, jump.range, {scene_name(places_.scene_of(places_.step_of(first)))}});
      }
    }
  }

  // The scenes that a list's options jump to, each with the last option that does.
  std::map<SceneId, StepId> outcomes_of(StepRef list) const {
    const StoryScript& script = places_.scripts[list.script];
    const Program& program = story_.program;
    std::map<SceneId, StepId> outcomes;
    for (const StepId arm : script.flow().arms_of(list.step)) {
      for (StepId id = arm; id < script.flow().steps[arm].end; ++id) {
        const OpId target = program.ops[script.ops[id]].next;
        const auto scene = std::ranges::lower_bound(program.scenes, target, {}, &Program::SceneOps::start);
        if (script.flow().steps[id].kind == StepKind::jump && scene != program.scenes.end() && scene->start == target) {
          const auto entered = static_cast<SceneId>(scene - program.scenes.begin());
          // The top of a script stands for the scene that it runs on into.
          outcomes[!places_.scene(entered).heading && limits_[entered] > entered ? entered + 1 : entered] = arm;
        }
      }
    }
    std::erase_if(outcomes, [&](const auto& outcome) { return !places_.scene(outcome.first).heading; });
    return outcomes;
  }

  bool may_run_on(SceneId from, SceneId into) const {
    for (SceneId scene = from + 1; scene <= into; ++scene) {
      if (is_impossible_(story_.program.scenes[scene].start - 1)) {
        return false;
      }
    }
    return true;
  }

  void find_fall_throughs(StepRef list) {
    const std::map<SceneId, StepId> outcomes = outcomes_of(list);
    for (auto first = outcomes.begin(); first != outcomes.end() && std::next(first) != outcomes.end(); ++first) {
      const auto [from, from_option] = *first;
      const auto [into, into_option] = *std::next(first);
      // A jump back to the choice itself is a retry, and no outcome.
      const bool is_retry = from <= places_.scene_of(list) && places_.scene_of(list) <= into;
      std::optional<std::vector<Diagnostic>>& found = found_[places_.script_of(from)];
      if (from_option == into_option || limits_[from] < into || is_retry || !found || run_into_.contains(into) ||
          !may_run_on(from, into)) {
        continue;
      }
      run_into_.insert(into);
      // Running on through the scenes between may be meant, so it is the last of them that needs an end.
      const std::string last = "“" + scene_name(into - 1) + "”";
      const bool is_direct = from + 1 == into;
      found->push_back(
          {Rule::falls_through,
           places_.scene(from).heading->range(),
           {scene_name(from), scene_name(into), is_direct ? "" : ", by way of " + last, is_direct ? "it" : last}});
      Related& next = found->back().related.emplace();
      next.range = places_.scene(into).heading->range();
      next.note = "It runs on into this scene";
    }
  }

  const Story& story_;
  const SourceMap& places_;
  const IsImpossible& is_impossible_;
  Graph routes_;
  std::vector<bool> reached_;
  std::vector<SceneId> limits_;
  std::set<SceneId> run_into_;
  FlowFindings found_;
};

}  // namespace

FlowFindings flow_lints(const Story& story, std::vector<OpId> starts, const IsImpossible& is_impossible) {
  return FlowLinter(story, std::move(starts), is_impossible).run();
}

}  // namespace dlg
