#include "server/cli/studio/solved_scripts.hpp"

#include "server/cli/check/report.hpp"
#include "server/cli/solved_story.hpp"
#include "server/cli/terminal.hpp"

namespace server {
namespace {

using Taker = std::function<void(const SolvedScript&)>;

class SolvingReport : public Report {
 public:
  SolvingReport(CommandWorld& files, const Inputs& inputs, std::string player, StoryQuestion question,
                const Taker& take)
      : files_(files), player_(std::move(player)), question_(question), take_(take) {
    for (const Input& input : inputs.files) {
      if (const std::optional<std::string> start = files.story_of(input.uri.key())) {
        stories_[*start].scripts.push_back(input.uri.key());
      }
    }
  }

  void add(const CheckedFile& file) override {
    complain_of_errors(file);
    if (!file.script) {
      return;
    }
    GivenStory alone;
    const std::optional<std::string> start = files_.story_of(*file.script);
    GivenStory& story = start ? stories_[*start] : alone;
    const bool opens_story = !story.figures;
    if (opens_story) {
      story.figures = solved(
          dlg::link(files_.world(), {.path = *file.script, .what_if = {.player = player_}, .others = story.scripts}),
          question_);
    }
    take_({file.path, *story.figures, story.figures->story().places.find(*file.script).value(), opens_story});
  }

  void finish() override {}

 private:
  struct GivenStory {
    std::vector<std::string> scripts;
    // It is solved when the first of them comes.
    std::optional<dlg::Figures> figures;
  };

  CommandWorld& files_;
  std::string player_;
  StoryQuestion question_;
  const Taker& take_;
  // By their starts.
  std::map<std::string, GivenStory> stories_;
};

}  // namespace

std::vector<std::string> caveats_of(const dlg::Figures& figures) {
  std::vector<std::string> sentences;
  if (!figures.odds().details->are_chances_exact()) {
    sentences.emplace_back(
        "Some figures are estimates from simulated runs: the story is too large to solve them exactly.");
  }
  const std::vector<std::string> keys = figures.assumptions();
  if (!keys.empty()) {
    sentences.push_back("Assumes even odds for what dialogue-lsp.toml does not describe: " + printable_list(keys));
  }
  if (std::vector<std::string> gaps = figures.undescribed(); gaps.size() > keys.size()) {
    gaps.erase(gaps.begin(), gaps.begin() + std::ssize(keys));
    sentences.push_back("Assumes no change to any variable from what dialogue-lsp.toml does not describe: " +
                        printable_list(gaps));
  }
  return sentences;
}

int for_each_solved_script(CommandWorld& files, const std::vector<std::string>& paths, const std::string& player,
                           StoryQuestion question, const Taker& take) {
  const Inputs inputs = find_inputs(paths);
  SolvingReport report(files, inputs, player, question, take);
  return check_into(report, files, inputs, {});
}

}  // namespace server
