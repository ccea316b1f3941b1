#include "server/cli/studio/solved_scripts.hpp"

#include "server/cli/check/report.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

class SolvingReport : public Report {
 public:
  explicit SolvingReport(const std::function<void(const SolvedScript&)>& take) : take_(take) {}

  void add(const CheckedFile& file) override {
    complain_of_errors(file);
    if (file.script == nullptr) {
      return;
    }
    const dlg::Story story(dlg::flow_of(*file.script), {});
    const std::optional<dlg::StoryOdds> odds = dlg::solve_story(story, {.extremes = false, .details = true});
    if (odds && odds->details) {
      take_({file.path, story.flow, *odds->details, odds->assumptions});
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
  if (!assumptions.empty()) {
    sentences.push_back("Assumes even odds for what dialogue-lsp.toml does not describe: " +
                        printable_list(assumptions));
  }
  return sentences;
}

int for_each_solved_script(const std::vector<std::string>& paths,
                           const std::function<void(const SolvedScript&)>& take) {
  SolvingReport report(take);
  return check_into(report, {paths});
}

}  // namespace server
