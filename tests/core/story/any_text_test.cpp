// Half-written scripts are what an editor holds most of the time.

#include <cmath>

#include "core/play/player.hpp"
#include "core/play/replay_code.hpp"
#include "core/studio/sheet.hpp"
#include "core/studio/stats.hpp"
#include "core/studio/story_map.hpp"
#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

std::string draft(Random& random) {
  std::string text = random_story(random);
  for (int count = 0; count < 8; ++count) {
    const std::string scrap =
        random.one_in(2)
            ? random_scraps(random, 3)
            : random.pick({" => [On](b.dialogue.md#scene-1)", " => [On](a.dialogue.md)", " `Roll()` ",
                           " => [`Roll()`](b.dialogue.md#END) `Roll()`", " ![`Roll()`](a.png) ", " `Oops()` "});
    text.insert(text.find_first_of(" \n", random.below(text.size())), scrap);
  }
  return text;
}

void check_figures(const Figures& figures) {
  double total = figures.never_ends().value;
  for (const MapScene& scene : map_of(figures).scenes) {
    CHECK((scene.is_reachable || scene.reached.value == 0));
  }
  for (SceneId scene = 0; scene < figures.story().program.scenes.size(); ++scene) {
    total += figures.ending(scene).value_or(Ending{}).chance.value;
  }
  CHECK_LT(std::abs(total - 1), 1e-9);
  for (ScriptId script = 0; script < figures.story().places.scripts.size(); ++script) {
    std::size_t rows = 0;
    for_each_row(*figures.story().places.scripts[script].model, chances_in(figures, script),
                 [&](const SheetRow& /*row*/) { ++rows; });
    CHECK_EQ(rows, stats_of(figures, script).total.lines);
  }
}

// All that the transcript says was played has a chance, and each line runs all its commands.
void check_transcript(const Player& player, const Figures& figures) {
  const std::vector<PlayEvent>& events = player.transcript();
  for (std::size_t at = 0; at < events.size(); ++at) {
    if (events[at].kind != PlayEvent::Kind::line) {
      continue;
    }
    const StoryScript& script = figures.story().places.scripts[events[at].place.script];
    const std::vector<Line>& lines = script.model->lines.all();
    const auto line =
        std::ranges::find(lines, events[at].place.range, [](const Line& each) { return each.node.range(); });
    REQUIRE(line != lines.end());
    REQUIRE(figures.passed(script.ops[line->step]).may_happen());
    for (std::size_t command = 1; command <= script.calls[line->step].size(); ++command) {
      REQUIRE(events.at(at + command).kind == PlayEvent::Kind::command);
    }
  }
}

}  // namespace

TEST_CASE("any scripts make a story whose odds add up, and whose runs have a chance and replay") {
  for (std::uint32_t seed = 0; seed < test_cases(25); ++seed) {
    Random random(seed);
    const Scripts scripts{{first_name, draft(random)}, {"b.dialogue.md", draft(random)}};
    INFO(scripts.at(first_name), "\n-----\n", scripts.at("b.dialogue.md"));
    const World world = world_of(scripts, random_story_game + named_start);
    const Figures figures = figures_of(link(world, {.path = first_path, .others = {game_path("b.dialogue.md")}}));
    check_figures(figures);

    Player player(world, first_path, {seed});
    for (int turn = 0; turn < 10 && !player.menu().empty(); ++turn) {
      if (const std::uint32_t index = random.below(player.menu().size()); player.menu()[index].is_open) {
        player.give({.option = index + 1});
      }
    }
    check_transcript(player, figures);
    const Recording stored = read_replay_code(replay_code(player.recording()));
    Player again(world, first_path, stored);
    CHECK_FALSE(again.replay(stored.inputs));
    CHECK(std::ranges::equal(again.transcript(), player.transcript(), {}, &PlayEvent::text, &PlayEvent::text));

    for (const auto& [name, text] : scripts) {
      for (const Diagnostic& lint : background_lints(world, game_path(name))) {
        CHECK_LE(lint.range.end, text.size());
      }
    }
  }
}
