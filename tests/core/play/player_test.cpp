#include "core/play/player.hpp"

#include <cmath>

#include "core/analysis/analysis.hpp"
#include "core/play/replay_code.hpp"
#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

const PlayInput back{PlayInput::Kind::back};

PlayInput option(std::uint32_t number) { return {.option = number}; }

Player play(std::string_view script, const std::string& game = "", std::uint64_t seed = 7, const WhatIf& what_if = {}) {
  return {world_of(script, game), first_path, {seed, what_if}};
}

// The events of one kind, each with a "!" if luck fixed it.
std::string events_of(const Player& player, PlayEvent::Kind kind) {
  std::string events;
  for (const PlayEvent& event : player.transcript()) {
    if (event.kind == kind) {
      events +=
          (kind == PlayEvent::Kind::draw ? std::to_string(event.number) : event.text) + (event.is_fixed ? "!;" : ";");
    }
  }
  return events;
}

std::string lines_of(const Player& player) {
  std::string lines;
  for (const PlayEvent& event : player.transcript()) {
    if (event.kind == PlayEvent::Kind::line) {
      lines += (event.name.empty() ? "" : event.name + ": ") + event.text + "\n";
    } else if (event.kind == PlayEvent::Kind::back) {
      lines += "(back)\n";
    }
  }
  return lines;
}

const std::string shrine = "- `Pray()` `Buy()` Pray.\n- `Roll()` Roll `\"n\"`.\n- `available?` Again.\n";
const std::string shrine_game =
    "[variables]\nluck = { type = 'number' }\ncoins = { type = 'number', start = 5 }\nn = { type = 'number' "
    "}\n[keys]\navailable = 'available(Pray)'\n"
    "[commands]\nPray = 'once-per-game set luck += D100000'\nBuy = 'once set coins -= 3'\nRoll = 'set n = D100000'\n";

}  // namespace

TEST_CASE("the generator's first numbers never change") {
  Generator generator(0);
  CHECK_EQ(generator.next(), 0xE220A8397B1DCDAF);
  CHECK_EQ(generator.next(), 0x6E789E6AA1B965F4);
  CHECK_EQ(generator.next(), 0x06C45D188009454F);
}

TEST_CASE("a stored replay code always plays the same run") {
  const World world = world_of("`Wet?` Rain.\n\n- `30%` Crow.\n- `%` Owl.\n\nA shrine.\n\n" + shrine, shrine_game);
  for (const auto& [scope, code] :
       {std::pair{Scope::alone, "dd1-580021ba-3dxmpwwf-r1741g7h-437000g4-8v3ncdnc-g2cr30eh-86eecdp2-mw"},
        {Scope::draft,
         "dd2-581bm08c-4y3xpdk6-dbcbkxtp-jzqy9xgr-tr9echm1-p2v3fcx2-tpabkdcr-g0000ewy-4w0021bd-3dxmpwwq-r1741g7s-"
         "437j08k9-mg00042q-6rxb3dc0-0k60r3j9-1ks049t0-83fmmagb"}}) {
    Player first(world, first_path, {.seed = 42, .what_if = {"", {{"coins", "9"}}}, .scope = scope});
    CHECK_FALSE(first.replay(
        std::vector{option(2), back, {.kind = PlayInput::Kind::set, .key = "luck", .value = "3"}, option(2)}));
    CHECK_EQ(replay_code(first.recording()), std::string(code));

    const Recording stored = read_replay_code(code);
    Player again(world, first_path, stored);
    CHECK_FALSE(again.replay(stored.inputs));
    CHECK_EQ(lines_of(again), "Crow.\nA shrine.\nRoll 27861.\n(back)\nRoll 34420.\n");
    CHECK_EQ(lines_of(again), lines_of(first));
  }
}

TEST_CASE("luck fixes a guess, a draw and a roll whatever the seed, and a code keeps it") {
  const World world = world_of("`Wet?` Rain.\n\n- `1%` Crow.\n- `%` Owl.\n\n`Roll()` `\"n\"`\n", shrine_game);
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Player first(world, first_path, {.seed = seed, .luck = {{0, 0}, {1, 0}, {2, 41}}});
    const Player again(world, first_path, read_replay_code(replay_code(first.recording())));
    for (const Player* player : {&first, &again}) {
      CHECK_EQ(lines_of(*player), "Rain.\nCrow.\n42\n");
      CHECK_EQ(events_of(*player, PlayEvent::Kind::guess), "yes!;");
      CHECK_EQ(events_of(*player, PlayEvent::Kind::draw), "1!;");
      CHECK_EQ(events_of(*player, PlayEvent::Kind::command), "n = 42!;");
    }
  }
}

TEST_CASE("luck leaves the other draws as they were, and cannot bring about what is impossible") {
  const World world = world_of("`Wet?` Rain.\n\n- `0%` Crow.\n- `%` Owl.\n\n`Roll()`\n", shrine_game);
  const Player plain(world, first_path, {.seed = 3});
  const Player lucky(world, first_path, {.seed = 3, .luck = {{0, 1}, {1, 0}, {2, 100000}}});
  CHECK_EQ(events_of(lucky, PlayEvent::Kind::guess), "no!;");
  CHECK_EQ(events_of(lucky, PlayEvent::Kind::draw), "2;");
  CHECK_EQ(events_of(lucky, PlayEvent::Kind::command), events_of(plain, PlayEvent::Kind::command));
}

TEST_CASE("a negative weight stops a run, unless a dd1 code recorded it") {
  const World world = world_of("- `n%` a\n- `%` b\n\nAfter.\n", "[variables]\nn = { type = 'number', start = -1 }\n");
  const Player player(world, first_path, {});
  CHECK(player.transcript().back().kind == PlayEvent::Kind::stop);
  CHECK_FALSE(player.has_ended());
  CHECK_EQ(lines_of(player), "");
  const Player old(world, first_path, {.scope = Scope::alone});
  CHECK(old.has_ended());
  CHECK_EQ(lines_of(old), "After.\n");
}

TEST_CASE("a speaker with only a command has an empty line") {
  CHECK_EQ(lines_of(play("Alice: `Wave()`\n\n`Wave()`\n")), "Alice: \n");
}

TEST_CASE("commands run in the order in which they are written, wherever they stand in a line") {
  const std::string game = "[variables]\nn = { type = 'number' }\n[commands]\n'Put(x)' = 'set n = x'\n";
  for (const std::string line :
       {"a *`Put(\"1\")`* [`Put(\"3\")`](b.png) `Put(\"2\")`", "`Put(\"1\")` `Wave()` `Put(\"2\")` => [On](#b)",
        "- `Put(\"1\")` Mira: `Put(\"2\")`"}) {
    Player player = play(line + "\n\n# B\n", game);
    player.replay(std::vector{option(1)});
    INFO(line);
    CHECK(player.has_ended());
    CHECK(events_of(player, PlayEvent::Kind::command).starts_with("n = 1;"));
    CHECK(events_of(player, PlayEvent::Kind::command).ends_with("n = 2;"));
  }
}

TEST_CASE("speech plays with its speaker, its values and its spaces made one") {
  const std::string game = "[variables]\nn = { type = 'number' }\n[commands]\nUp = 'set n += 1'\n";
  CHECK_EQ(lines_of(play(
               "@m: `\"n\"`  `Up()` #soft *then*\n`\"n\"`, `\"Who\"`.\n\nMira @m ##default: a\n\nb\n\n`Up()`\n", game)),
           "Mira: 0 then 1, {Who}.\nMira: a\nMira: b\n");
}

TEST_CASE("Back restores the state and once, but neither once-per-game nor the sequence") {
  Player player = play(shrine, shrine_game);
  player.give(option(1));
  const std::optional<std::string> luck = player.value_of("luck");
  player.give(back);
  CHECK(player.value_of("luck") == luck);
  CHECK(player.value_of("coins") == "5");
  CHECK_FALSE(player.menu()[2].is_open);
  player.give(option(1));
  CHECK(player.value_of("luck") == luck);
  CHECK(player.value_of("coins") == "2");

  player.replay(std::vector{back, option(2)});
  const std::optional<std::string> rolled = player.value_of("n");
  player.replay(std::vector{back, option(2)});
  CHECK(player.value_of("n") != rolled);
}

TEST_CASE("an input that does not fit changes nothing") {
  Player player = play("- a\n- `Wet?` b\n", "", 1, {"", {{"Wet", "no"}}});
  for (const PlayInput& wrong : {option(0), option(2), option(3), back}) {
    CHECK_THROWS_AS(player.give(wrong), PlayMistake);
  }
  CHECK(player.recording().inputs.empty());
  player.give({.kind = PlayInput::Kind::set, .key = "Wet", .value = "yes"});
  player.give(option(2));
  CHECK_EQ(lines_of(player), "b\n");
}

TEST_CASE("after an edit, a run is replayed as far as it fits") {
  Player first = play("- a\n- b\n\nx\n\n- c\n- d\n");
  first.replay(std::vector{option(2), option(2)});
  Player moved_and_reworded = play("- new\n- a\n- b\n\nx\n\n- c\n- dd\n");
  CHECK_FALSE(moved_and_reworded.replay(first.recording().inputs));
  CHECK_EQ(lines_of(moved_and_reworded), "b\nx\ndd\n");
  CHECK(play("- a\n- b\n\nx\n\n- c\n- e\n- f\n").replay(first.recording().inputs) ==
        "The run stops fitting this script at input 2 of 2. The menu at line 6 no longer has the option that was "
        "chosen, or is not the menu that was answered.");
}

TEST_CASE("a replay can be stopped between two inputs") {
  Player player = play("# A\n\n- => [Again](#a)\n");
  const std::stop_source stop;
  CHECK_FALSE(
      player.replay(std::vector(3, option(1)), {.after_each = [&] { stop.request_stop(); }, .stop = stop.get_token()}));
  CHECK_EQ(player.recording().inputs.size(), 1);
}

TEST_CASE("a loop that never asks is stopped") {
  const std::string game =
      "[variables]\nn = { type = 'number' }\n[keys]\nOn = 'n >= 0'\n[commands]\nUp = 'set n += 1'\n";
  for (const auto& [script, most_events] : {std::pair{"# A\n\n- `%` a\n- `%` b\n\n=> [a](#a)\n", 5},
                                            {"# A\n\n`On?` => [a](#a)\n", 5},
                                            {"# A\n\n`Up()` `On?` => [a](#a)\n", 50000}}) {
    const Player player = play(script, game);
    CHECK(player.transcript().back().kind == PlayEvent::Kind::stop);
    CHECK_LT(player.transcript().size(), most_events);
  }
}

TEST_CASE("on random stories, many seeded runs agree with the exact odds") {
  constexpr int runs = 400;
  for (std::uint32_t seed = 100; seed < 100 + test_cases(10); ++seed) {
    Random random(seed);
    const std::string script = random_story(random);
    INFO(script);
    World world = world_of(script, random_story_game);
    const ModelPtr model = world.model(first_path);
    world.files.recall = [&](const std::string& /*path*/) { return ModelPtr(model); };
    const Program program = link(world, {first_path}).onward_program();
    const Odds exact = Analysis(program).scenes_and_endings();
    if (exact.never_ends.value > 0) {
      continue;
    }
    std::map<std::string, double> ended;
    for (std::uint64_t run = 0; run < runs; ++run) {
      Player player(world, first_path, {run});
      while (!player.menu().empty()) {
        if (const std::uint32_t index = random.below(player.menu().size()); player.menu()[index].is_open) {
          player.give(option(index + 1));
        }
      }
      REQUIRE(player.has_ended());
      ended[player.transcript().back().text] += 1.0 / runs;
    }
    for (SceneId scene = 0; scene < exact.scenes.size(); ++scene) {
      const double chance = exact.scenes[scene].ends.value;
      CHECK_LE(std::abs(ended[model->flow.scenes[scene].title()] - chance),
               4.5 * std::sqrt(chance * (1 - chance) / runs) + 0.005);
    }
  }
}

TEST_CASE("a command shows each variable once, as it ends up") {
  const Player player = play("`Throw()`\n",
                             "[variables]\nroll = { type = 'number' }\nn = { type = 'number' }\n"
                             "[commands]\nThrow = 'set roll = 1, n += 1, roll += 5'\n");
  CHECK_EQ(player.transcript()[0].text, "roll = 6, n = 1");
}

TEST_CASE("with a named start, play takes a jump to another script, and Back returns over it") {
  const Scripts scripts{{first_name, "- Go. `Buy()` => [On](b.dialogue.md#far)\n- Stay.\n\nHome.\n"},
                        {"b.dialogue.md", "Near.\n\n# Far\n\n`\"coins\"` left.\n\n- Rest.\n"}};
  const World world = world_of(scripts, shrine_game + named_start);
  Player player(world, game_path("b.dialogue.md"), {});
  player.give(option(1));
  CHECK_EQ(player.story().places.scripts[player.menu().at(0).place.script].name, "b.dialogue.md");
  CHECK_FALSE(player.missed_jump());
  CHECK_FALSE(player.replay(std::vector{back, option(2)}));
  CHECK_EQ(lines_of(player), "Go.\n2 left.\n(back)\nStay.\nHome.\n");
  CHECK(player.value_of("coins") == "5");

  Player alone(world_of(scripts, shrine_game), first_path, {});
  alone.give(option(1));
  CHECK_EQ(lines_of(alone), "Go.\nHome.\n");
  CHECK(alone.missed_jump());

  Player old(world, first_path, {.scope = Scope::alone});
  old.give(option(1));
  CHECK_EQ(lines_of(old), "Go.\nHome.\n");
}

TEST_CASE("a recording knows its story under another name, and lends another story only its seed") {
  const std::string script = "# Gate\n\nWho goes there?\n\n- A friend.\n- A foe.\n";
  Player first = play(script, "", 9, {"gate"});
  first.give(option(2));
  const Recording stored = read_replay_code(replay_code(first.recording()));

  Player renamed(world_of(Scripts{{"z.dialogue.md", script}}), game_path("z.dialogue.md"), stored);
  CHECK_FALSE(renamed.replay(stored.inputs));
  CHECK_EQ(lines_of(renamed), lines_of(first));

  Player other(world_of("Tea?\n\n- Yes.\n- No.\n"), first_path, stored);
  CHECK(other.is_of_another_story());
  CHECK(other.replay(stored.inputs) == another_story);
  CHECK_EQ(other.recording().seed, 9);
  CHECK_EQ(lines_of(other), "Tea?\n");
}

TEST_CASE("a choice is not made at a new menu that only has the same options") {
  const std::string asked = "# Inn\n\nAle?\n\n- Yes.\n- No.\n";
  Player first = play(asked);
  first.give(option(1));
  Player edited = play("# Gate\n\nAre you the thief?\n\n- Yes.\n- No.\n\n" + asked);
  CHECK(edited.replay(first.recording().inputs)
            .value()
            .ends_with("The menu at line 5 is not the menu that was answered."));
}
