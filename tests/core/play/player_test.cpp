#include "core/play/player.hpp"

#include <cmath>

#include "core/odds/story_odds.hpp"
#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

const PlayInput back{PlayInput::Kind::back};

PlayInput option(std::uint32_t number) { return {.option = number}; }

Player play(std::string_view script, const std::string& game = "", std::uint64_t seed = 7, const WhatIf& what_if = {}) {
  return {story_of(script, game).flow, seed, what_if};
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
  const std::string script = "`Wet?` Rain.\n\n- `30%` Crow.\n- `%` Owl.\n\nA shrine.\n\n" + shrine;
  Player first = play(script, shrine_game, 42, {"", {{"coins", "9"}}});
  CHECK_FALSE(first.replay(
      std::vector{option(2), back, {.kind = PlayInput::Kind::set, .key = "luck", .value = "3"}, option(2)}));
  const std::string code = "dd1-580021ba-3dxmpwwf-r1741g7h-437000g4-8v3ncdnc-g2cr30eh-86eecdp2-mw";
  CHECK_EQ(replay_code(first.recording()), code);

  const Recording stored = read_replay_code(code);
  Player again = play(script, shrine_game, stored.seed, stored.what_if);
  CHECK_FALSE(again.replay(stored.inputs));
  CHECK_EQ(lines_of(again), "Crow.\nA shrine.\nRoll 27861.\n(back)\nRoll 34420.\n");
  CHECK_EQ(lines_of(again), lines_of(first));
}

TEST_CASE("a damaged code says where") {
  const std::string code = replay_code({123456789, {"gate"}, {{.option = 2, .options = 3, .label = 99}}});
  CHECK_EQ(read_replay_code(" DD1" + code.substr(3, 12) + "\n" + code.substr(15)).seed, 123456789);
  for (std::size_t at = 4; at < code.size(); ++at) {
    std::string damaged = code;
    damaged[at] = damaged[at] == '7' ? '8' : '7';
    const std::string where = "group " + std::to_string((at - 4) / 9 + 1);
    CHECK_THROWS_WITH_AS(read_replay_code(damaged), doctest::Contains(where.c_str()), DamagedCode);
    CHECK_THROWS_AS(read_replay_code(code.substr(0, at)), DamagedCode);
  }
  CHECK_THROWS_WITH_AS(read_replay_code("dd2" + code.substr(3)), doctest::Contains("version 2"), DamagedCode);
  CHECK_THROWS_AS(read_replay_code(""), DamagedCode);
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
  const std::vector<StateEntry> before = player.state();
  player.give(back);
  CHECK(player.state()[0].value == before[0].value);
  CHECK(player.state()[1].value == "5");
  CHECK_FALSE(player.menu()[2].is_open);
  player.give(option(1));
  CHECK(player.state()[0].value == before[0].value);
  CHECK(player.state()[1].value == "2");

  player.replay(std::vector{back, option(2)});
  const std::optional<std::string> rolled = player.state()[2].value;
  player.replay(std::vector{back, option(2)});
  CHECK(player.state()[2].value != rolled);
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
        "chosen.");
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
    const Story story = story_of(script, random_story_game);
    const StoryOdds exact = *solve_story(story);
    std::vector<double> ended(story.flow.scenes.size());
    for (int run = 0; run < runs && exact.never_ends == 0; ++run) {
      Player player(story.flow, run);
      while (!player.menu().empty()) {
        if (const std::uint32_t index = random.below(player.menu().size()); player.menu()[index].is_open) {
          player.give(option(index + 1));
        }
      }
      ended.at(player.ending().value()) += 1.0 / runs;
    }
    for (const EndingOdds& ending : exact.never_ends == 0 ? exact.endings : std::vector<EndingOdds>()) {
      CHECK_LE(std::abs(ended[ending.scene] - ending.probability),
               4.5 * std::sqrt(ending.probability * (1 - ending.probability) / runs) + 0.005);
    }
  }
}

TEST_CASE("a command shows each variable once, as it ends up") {
  const Player player = play("`Throw()`\n",
                             "[variables]\nroll = { type = 'number' }\nn = { type = 'number' }\n"
                             "[commands]\nThrow = 'set roll = 1, n += 1, roll += 5'\n");
  CHECK_EQ(player.transcript()[0].text, "roll = 6, n = 1");
}

TEST_CASE("a jump to another script is remembered with its state until the next choice, and again after Back") {
  Player player = play("`Buy()` => [On](b.dialogue.md)\n\n`Pray()`\n\n- Stay.\n- Go.\n", shrine_game);
  player.give(option(1));
  CHECK(player.departures().empty());
  player.give(back);
  REQUIRE_EQ(player.departures().size(), 1);
  CHECK_EQ(player.story().shown_value("coins", player.departures()[0].state), "2");
  CHECK_EQ(player.story().shown_value("luck", player.departures()[0].state), "0");
}
