// Any bytes as dialogue-lsp.toml: every range is real, and a story that uses all that it describes has sound odds.

#include <cmath>
#include <string>

#include "core/analysis/analysis.hpp"
#include "core/analysis/figures.hpp"
#include "core/check/script.hpp"
#include "core/text/unicode.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using namespace dlg;
using fuzz::require;

constexpr double tolerance = 1e-9;
constexpr std::size_t most_options = 8;

// A run leaves the loop at every turn with a fair chance, so that a simulation is short.
std::string script_for(const Game& game) {
  std::string script = "# Hub\n\n- `25%` => [Out](#END)\n- `%` Stay.\n\nWhat now?\n\n";
  std::size_t commands = 0;
  for (const auto& [name, command] : game.written().commands) {
    if (++commands > most_options) {
      break;
    }
    std::string arguments;
    for (std::size_t parameter = 0; parameter < command.parameters.size(); ++parameter) {
      arguments += parameter == 0 ? "\"1\"" : ", \"3\"";
    }
    script += "- Do it. `" +
              (is_rule_word(command.name) ? command.name + "(" + arguments : "(\"" + command.name + '"') + ")`\n";
  }
  std::size_t keys = 0;
  script += "\nAnd then:\n\n";
  for (const std::string& key : game.written().listed_keys) {
    if (++keys <= most_options) {
      script += "- `" + key + (game.sort_of(key) == Sort::whole ? "%`" : "?` `%`") + " => [On](#last)\n";
    }
  }
  return script + "- `%` => [Again](#hub)\n\n# Last\n\nThe end.\n";
}

void check_odds(const Figures& figures) {
  double total = figures.never_ends().value;
  for (SceneId scene = 0; scene < figures.story().program.scenes.size(); ++scene) {
    const double reached = figures.scene(scene).value;
    require(reached >= 0 && reached <= 1, "a scene's chance is no probability");
    if (const std::optional<Ending> ending = figures.ending(scene)) {
      const auto [least, most] = ending->extremes.value_or(Extent{0, 1});
      require(least >= 0 && most <= 1 &&
                  (ending->chance.interval || (least <= ending->chance.value && ending->chance.value <= most)),
              "an ending's odds are out of order");
      total += ending->chance.value;
    }
  }
  require(!figures.odds().is_exact() || std::abs(total - 1) < tolerance, "the endings do not add up to 1");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto [settings, diagnostics] =
      read_editor_settings("dialogue-lsp.toml", std::string(fuzz::as_text(data, size)));
  const auto check_range = [size](Range range) {
    require(range.begin <= range.end && range.end <= size, "a range leaves the file");
  };
  for (const Diagnostic& diagnostic : diagnostics) {
    check_range(diagnostic.range);
    require(!first_invalid_byte(diagnostic.message()), "a message is not UTF-8");
  }
  if (!settings) {
    return 0;
  }
  for (const Mention& mention : settings->game->written().mentions) {
    check_range(mention.range);
  }
  const std::string path = "/a.dialogue.md";
  World world;
  world.open.emplace(path, Script(script_for(*settings->game), {.editor = settings}).snapshot());
  const auto story = std::make_shared<StudiedStory>(link(world, {.path = path, .scope = Scope::alone}));
  const Program program = story->onward_program();
  Analysis analysis(program, {.states = 300, .transitions = 1500, .work = 300'000, .runs = 10});
  analysis.with_extremes();
  check_odds({story, std::make_shared<Odds>(analysis.with_details())});
  return 0;
}
