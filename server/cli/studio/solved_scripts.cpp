#include "server/cli/studio/solved_scripts.hpp"

#include "server/cli/solved_story.hpp"

namespace server {
namespace {

class ScriptReport : public Report {
 public:
  explicit ScriptReport(const std::function<void(const CheckedFile&)>& take) : take_(take) {}

  void add(const CheckedFile& file) override {
    complain_of_errors(file);
    if (file.script) {
      take_(file);
    }
  }

  void finish() override {}

 private:
  const std::function<void(const CheckedFile&)>& take_;
};

struct GivenStory {
  std::vector<std::string> scripts;
  // It is solved when the first of them comes.
  std::optional<dlg::Figures> figures;
};

}  // namespace

int for_each_solved_script(CommandWorld& files, const std::vector<std::string>& paths, const std::string& player,
                           StoryQuestion question, const std::function<void(const SolvedScript&)>& take) {
  const Inputs inputs = find_inputs(paths);
  // By their starts.
  std::map<std::string, GivenStory> stories;
  for (const Input& input : inputs.files) {
    if (const std::optional<std::string> start = files.story_of(input.uri.key())) {
      stories[*start].scripts.push_back(input.uri.key());
    }
  }
  return for_each_script(files, inputs, [&](const CheckedFile& file) {
    GivenStory alone;
    const std::optional<std::string> start = files.story_of(*file.script);
    GivenStory& story = start ? stories[*start] : alone;
    const bool opens_story = !story.figures;
    if (opens_story) {
      story.figures = solved(
          dlg::link(files.world(), {.path = *file.script, .what_if = {.player = player}, .others = story.scripts}),
          question);
    }
    take({file.path, *story.figures, story.figures->story().places.find(*file.script).value(), opens_story});
  });
}

int for_each_script(CommandWorld& files, const Inputs& inputs, const std::function<void(const CheckedFile&)>& take) {
  ScriptReport report(take);
  return check_into(report, files, inputs, {});
}

}  // namespace server
