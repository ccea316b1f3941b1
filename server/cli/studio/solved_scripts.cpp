#include "server/cli/studio/solved_scripts.hpp"

#include "server/cli/check/report.hpp"
#include "server/cli/loaded_story.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

void solve(const std::string& path, const dlg::Story& story, const std::function<void(const SolvedScript&)>& take) {
  const std::optional<dlg::StoryOdds> odds = dlg::solve_story(story, {.extremes = false, .details = true});
  if (odds && odds->details) {
    take({path, story.flow, *odds, *odds->details});
  }
}

class SolvingReport : public Report {
 public:
  explicit SolvingReport(const std::function<void(const SolvedScript&)>& take) : take_(take) {}

  void add(const CheckedFile& file) override {
    complain_of_errors(file);
    if (file.script != nullptr) {
      solve(file.path, dlg::Story(dlg::flow_of(*file.script), {}), take_);
    }
  }

  void finish() override {}

 private:
  const std::function<void(const SolvedScript&)>& take_;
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
  const LoadedStory loaded = load_story({.path = path, .follow = true});
  solve(loaded.input.path.string(), loaded.story, take);
  return loaded.status;
}

}  // namespace server
