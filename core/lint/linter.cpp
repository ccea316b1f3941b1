#include "core/lint/linter.hpp"

#include <algorithm>

#include "core/analysis/analysis.hpp"
#include "core/analysis/doubts.hpp"
#include "core/check/report.hpp"
#include "core/lint/expectations.hpp"
#include "core/lint/flow_lints.hpp"
#include "core/lint/foreign_jumps.hpp"
#include "core/lint/link_lints.hpp"
#include "core/lint/proved_lints.hpp"
#include "core/lint/split_menu.hpp"
#include "core/lint/unused_names.hpp"
#include "core/world/story_start.hpp"

namespace dlg {
namespace {

bool proves_nothing(OpId /*mark*/) { return false; }

Story story_of_one(const std::string& path, const ScriptModel& script) {
  World world;
  world.open.emplace(path, script.text);
  // It does not outlive the script.
  world.files.recall = [&](const std::string& /*path*/) { return ModelPtr(ModelPtr(), &script); };
  return link(world, {.path = path, .scope = Scope::alone});
}

// At its first heading or line, since fading all of a draft would make it hard to work on.
void note_stray(const Flow& flow, const std::string& start, std::vector<Diagnostic>& lints) {
  const auto first = std::ranges::find_if(
      flow.steps, [](const Step& step) { return step.kind == StepKind::heading || step.kind == StepKind::line; });
  if (first != flow.steps.end()) {
    lints.push_back({Rule::unreachable, first->node.range(), {"Nothing leads to this script from " + excerpt(start)}});
  }
}

}  // namespace

std::optional<Reply> prove_at_once(const std::string& /*path*/, const Inquiry& inquiry, const std::stop_token& stop) {
  return dlg::reply_to(inquiry, stop);
}

bool calls_commands(const Digest& digest) {
  return std::ranges::any_of(digest.names, [](const Digest::Name& name) {
    return name.symbol.kind == SymbolKind::command || name.symbol.kind == SymbolKind::default_command;
  });
}

const Reply* Linter::reply_to(const std::string& path, Inquiry inquiry, Proof& proof,
                              const std::stop_token& stop) const {
  if (!proof.reply || proof.inquiry != inquiry) {
    proof.reply = prove_(path, inquiry, stop);
    proof.inquiry = std::move(inquiry);
  }
  return proof.reply ? &*proof.reply : nullptr;
}

// Only a described game can close a way, and nothing is proved past a gap that could matter.
FlowFindings Linter::findings_in(const Story& story, std::vector<OpId> starts, Proofs proofs, Proof& proof,
                                 const std::stop_token& stop) const {
  if (proofs == Proofs::none || story.program.start.state.empty()) {
    return flow_lints(story, std::move(starts), proves_nothing);
  }
  const Doubts doubts(story);
  std::optional<const Reply*> reply;
  const auto ask = [&] {
    return *(reply = reply ? reply : reply_to(story.places.scripts[0].path, inquiry_for_lints(story), proof, stop));
  };
  FlowFindings found = flow_lints(story, std::move(starts), [&](OpId mark) {
    const Footing footing = doubts.footings[mark];
    return wants(story.config, Rule::falls_through) && !footing.follows_gap && !footing.is_sure &&
           (ask() == nullptr || !ask()->is_met[mark]);
  });
  if (proofs == Proofs::all && wants_proved_lints(story.config) && ask() != nullptr) {
    add_proved_lints(story, doubts, *ask(), found);
  }
  return found;
}

std::vector<Diagnostic> Linter::examine_settings(const World& world, const Config& config,
                                                 const std::stop_token& stop) {
  if (config.standing != Standing::sound) {
    return {};
  }
  const auto ask = [&](const std::string& start, Inquiry inquiry) {
    Proof proof = examined_.contains(start) ? *examined_[start] : Proof{};
    reply_to(start + "#expect", std::move(inquiry), proof, stop);
    const std::optional<Reply>& reply = (examined_[start] = std::make_shared<Proof>(std::move(proof)))->reply;
    return reply ? &*reply : nullptr;
  };
  std::vector<Diagnostic> found = failed_expectations(world, config, ask, stop);
  for (Diagnostic& unused :
       wants(config, Rule::unused_name) ? unused_names(world, *config.editor) : std::vector<Diagnostic>()) {
    found.emplace_back(std::move(unused)).severity = *config.severity(Rule::unused_name);
  }
  return found;
}

Linter::Paths Linter::review_story(const World& world, const std::string& start, const std::stop_token& stop) {
  const ModelPtr first = world.model(start);
  const bool is_story = first && story_start(first->text.config, start) == start;
  const auto known = stories_.find(start);
  const std::shared_ptr<const ReviewedStory> before = known != stories_.end() ? known->second : nullptr;
  ReviewedStory fresh;
  if (is_story && wants_flow_lints(first->text.config)) {
    const Story story = link(world, {start}, stop);
    if (stop.stop_requested()) {
      throw Stopped();
    }
    fresh.proof = before ? before->proof : Proof{};
    fresh.start_name = story.places.scripts[0].name;
    FlowFindings found = findings_in(story, {story.program.start.op}, Proofs::all, fresh.proof, stop);
    for (ScriptId id = 0; id < found.size(); ++id) {
      fresh.models.push_back(story.places.scripts[id].model);
      if (found[id]) {
        fresh.lints.emplace(world.files.identity(story.places.scripts[id].path), std::move(*found[id]));
      }
    }
  }

  const auto lints_in = [](const ReviewedStory& story, const std::string& identity) {
    const auto found = story.lints.find(identity);
    return found != story.lints.end() ? std::optional(found->second) : std::nullopt;
  };
  Paths changed;
  for (const auto& [path, script] : *world.indexed) {
    if (story_start(script.config, path) != start) {
      continue;
    }
    const std::string identity = world.files.identity(path);
    if (!before || !is_story || lints_in(*before, identity) != lints_in(fresh, identity)) {
      changed.insert(path);
    }
  }
  stories_.erase(start);
  if (is_story) {
    stories_.emplace(start, std::make_shared<ReviewedStory>(std::move(fresh)));
  }
  return changed;
}

std::vector<std::string> Linter::story_starts() const {
  std::vector<std::string> starts;
  starts.reserve(stories_.size());
  for (const auto& [start, story] : stories_) {
    starts.push_back(start);
  }
  return starts;
}

std::vector<Diagnostic> Linter::lints_of(const World& world, const std::string& path, const ScriptModel& script,
                                         const std::stop_token& stop) const {
  std::vector<Diagnostic> lints = link_lints(world, path, script.text, stop);
  find_split_menus(script, lints);
  find_foreign_jumps(script.flow, lints);
  find_duplicate_ids(world.files, path, script.text, copied_ids, lints);
  const auto add = [&](const std::vector<Diagnostic>& more) { lints.insert(lints.end(), more.begin(), more.end()); };
  const auto story = stories_.find(story_start(script.text.config, path).value_or(""));
  if (!wants_flow_lints(script.text.config)) {
    // Nothing that they could find would be shown.
  } else if (story == stories_.end()) {
    // With no start named, another script may run first, and change anything that this one reads.
    const auto changes_game = [&](const auto& other) {
      return other.first != path && other.second.config.editor->path == script.text.config.editor->path &&
             calls_commands(*other.second.digest);
    };
    const bool is_apart =
        !script.text.config.game().variables.empty() && std::ranges::none_of(*world.indexed, changes_game);
    add(lints_alone(path, script,
                    !links.entrances(path).empty() ? Proofs::none
                    : is_apart                     ? Proofs::all
                                                   : Proofs::of_ways,
                    stop));
  } else if (const auto found = story->second->lints.find(world.files.identity(path));
             found != story->second->lints.end()) {
    add(found->second);
  } else {
    add(lints_alone(path, script, Proofs::none, stop));
    note_stray(script.flow, story->second->start_name, lints);
  }
  if (stop.stop_requested()) {
    throw Stopped();
  }
  sort_diagnostics(lints);
  Silence(script.text, script.index.ignores()).filter(lints);
  return lints;
}

bool is_clean_alone(const std::string& path, const ScriptModel& script) {
  std::vector<Diagnostic> lints;
  find_split_menus(script, lints);
  find_foreign_jumps(script.flow, lints);
  find_duplicate_ids({}, path, script.text, {}, lints);
  const Story story = story_of_one(path, script);
  // Where all is reached from the top, an entrance adds nothing.
  return lints.empty() && story.program.start.state.empty() &&
         flow_lints(story, {story.program.start.op}, proves_nothing)[0]->empty();
}

bool Linter::wants(const Config& config, Rule rule) const {
  const std::optional<Severity> severity = config.severity(rule);
  return severity && *severity <= mildest_;
}

bool Linter::wants_flow_lints(const Config& config) const {
  return wants(config, Rule::unreachable) || wants(config, Rule::falls_through) || wants(config, Rule::endless_loop) ||
         wants_proved_lints(config);
}

bool Linter::wants_proved_lints(const Config& config) const {
  return wants(config, Rule::never_heard) || wants(config, Rule::impossible_ending) || wants(config, Rule::closed_menu);
}

// A script that others lead into starts in a state that we do not know, so nothing can be proved of it.
std::vector<Diagnostic> Linter::lints_alone(const std::string& path, const ScriptModel& script, Proofs proofs,
                                            const std::stop_token& stop) const {
  const Story story = story_of_one(path, script);
  std::vector<OpId> starts{story.program.start.op};
  for (const std::string& anchor : links.entrances(path)) {
    starts.push_back(story.program.scenes[script.flow.find_scene(anchor).value_or(0)].start);
  }
  Proof proof;
  return std::move(*findings_in(story, std::move(starts), proofs, proof, stop)[0]);
}

std::vector<Diagnostic> diagnostics_with(const Snapshot& text, const ScriptIndex& index, const KeptLints& background,
                                         std::size_t limit) {
  Shortlist all = gather_diagnostics(text, index, limit);
  if (!background.lints.empty()) {
    // They come last, so that a lint never pushes out one of the script's own errors.
    all.diagnostics.insert(all.diagnostics.end(), background.lints.begin(), background.lints.end());
    all.left_out += background.left_out;
    const bool needs_notice = all.left_out > 0 || all.diagnostics.size() > limit;
    all.left_out += keep_gravest(all.diagnostics, needs_notice ? limit - 1 : limit);
  }
  return with_notice(std::move(all));
}

}  // namespace dlg
