#include "core/play/replay_code.hpp"

#include <doctest/doctest.h>

#include <limits>

using namespace dlg;

namespace {

constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

const Recording old_run{.seed = 123456789,
                        .what_if = {"gate", {{"coins", "3"}}},
                        .inputs = {{.option = 2, .marks = ChoiceMarks{3, 99}}, {PlayInput::Kind::back}},
                        .scope = Scope::alone};

const Recording new_run{
    .seed = largest,
    .what_if = {"", {{"coins", "3"}, {"Name", ""}}, ScenePin{"town/é.dialogue.md", "inn", 2, 300, 16383}},
    .inputs = {{.option = 200, .marks = ChoiceMarks{201, 99, 16383, 127, 5}},
               {PlayInput::Kind::back},
               {.kind = PlayInput::Kind::set, .key = "Name", .value = "Zoë"}},
    .scope = Scope::following,
    .luck = {{0, 1}, {700, largest}},
    .story = StoryMarks{12345, {1, 2'000'000}}};

}  // namespace

TEST_CASE("a code holds the whole of a recording, in either version") {
  CHECK(replay_code(old_run).starts_with("dd1-"));
  CHECK(replay_code(new_run).starts_with("dd2-"));
  for (const Recording& run : {old_run, new_run, Recording{.scope = Scope::story, .story = StoryMarks{}}}) {
    const std::string code = replay_code(run);
    CHECK(read_replay_code(code) == run);
    CHECK(read_replay_code(" DD" + code.substr(2, 7) + "\n" + code.substr(9)) == run);
  }
}

TEST_CASE("a damaged code says where") {
  for (const std::string& code : {replay_code(old_run), replay_code(new_run)}) {
    for (std::size_t at = 4; at < code.size(); ++at) {
      std::string damaged = code;
      damaged[at] = damaged[at] == '7' ? '8' : '7';
      const std::string where = "group " + std::to_string((at - 4) / 9 + 1);
      CHECK_THROWS_WITH_AS(read_replay_code(damaged), doctest::Contains(where.c_str()), DamagedCode);
      CHECK_THROWS_AS(read_replay_code(code.substr(0, at)), DamagedCode);
    }
    CHECK_THROWS_WITH_AS(read_replay_code("dd3" + code.substr(3)), doctest::Contains("version 3"), DamagedCode);
  }
  CHECK_THROWS_AS(read_replay_code(""), DamagedCode);
}
