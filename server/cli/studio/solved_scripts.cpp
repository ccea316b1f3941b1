#include "server/cli/studio/solved_scripts.hpp"

#include <map>
#include <utility>

#include "server/cli/check/report.hpp"
#include "server/cli/loaded_story.hpp"
#include "server/cli/terminal.hpp"
#include "server/files/disk_project.hpp"
#include "server/files/script_loader.hpp"

namespace server {
namespace {

using Taker = std::function<void(const SolvedScript&)>;

// Solved when its first script is handed over.
class SharedStory {
 public:
  explicit SharedStory(dlg::Story story) : story_(std::move(story)) {
    for (const dlg::NamedScript& script : story_.flow.scripts) {
      ids_.emplace(script.name, ids_.size());
    }
  }

  const dlg::Flow& flow() const { return story_.flow; }

  std::optional<dlg::ScriptId> find(const std::string& name) const {
    const auto entry = ids_.find(name);
    return entry != ids_.end() ? std::optional(entry->second) : std::nullopt;
  }

  void hand_over(const std::string& path, dlg::ScriptId script, const Taker& take) {
    const bool is_first = !odds_;
    if (is_first) {
      odds_ = dlg::solve_story(story_, {.extremes = false, .details = true});
    }
    if (odds_ && odds_->details) {
      take({path, story_.flow, script, *odds_, *odds_->details, is_first});
    }
  }

 private:
  dlg::Story story_;
  std::map<std::string, dlg::ScriptId> ids_;
  std::optional<dlg::StoryOdds> odds_;
};

class SolvingReport : public Report {
 public:
  explicit SolvingReport(const Taker& take) : take_(take) {}

  void add(const CheckedFile& file) override {
    complain_of_errors(file);
    if (file.script == nullptr) {
      return;
    }
    const auto& settings = file.script->config.editor;
    std::optional<SharedStory>& story = story_of(settings);
    const auto script = story ? story->find(name_in_story(*settings, file_uri(file.path).key())) : std::nullopt;
    if (story && script) {
      story->hand_over(file.path, *script, take_);
    } else {
      SharedStory({dlg::flow_of(*file.script), {}}).hand_over(file.path, 0, take_);
    }
  }

  void finish() override {}

 private:
  std::optional<SharedStory>& story_of(const std::shared_ptr<const dlg::EditorSettings>& settings) {
    const auto [entry, is_new] = stories_.try_emplace(settings->path);
    const dlg::Project disk = disk_project(dlg::Encoding::utf8);
    if (auto flow = is_new ? dlg::story_flow(*settings, story_finder(disk, settings)) : std::nullopt) {
      entry->second.emplace(dlg::Story(std::move(*flow), {}));
    }
    return entry->second;
  }

  const Taker& take_;
  // By settings file. Nothing for one that names no start.
  std::map<std::string, std::optional<SharedStory>> stories_;
};

}  // namespace

std::vector<std::string> SolvedScript::caveats() const {
  std::vector<std::string> sentences;
  if (!details.exact) {
    sentences.emplace_back("An estimate from simulated runs: the story is too large to solve exactly.");
  }
  if (!odds.assumptions.empty()) {
    sentences.push_back("Assumes even odds for what dialogue-lsp.toml does not describe: " +
                        printable_list(odds.assumptions));
  }
  return sentences;
}

int for_each_solved_script(const std::vector<std::string>& paths,
                           const std::function<void(const SolvedScript&)>& take) {
  SolvingReport report(take);
  return check_into(report, {paths});
}

int for_whole_story(const std::string& path, const std::function<void(const SolvedScript&)>& take) {
  LoadedStory loaded = load_story({.path = path, .follow = true});
  SharedStory story(std::move(loaded.story));
  for (dlg::ScriptId script = 0; script < story.flow().scripts.size(); ++script) {
    story.hand_over(story.flow().scripts[script].name, script, take);
  }
  return loaded.status;
}

}  // namespace server
