#include "core/story/settable.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

using Settings = std::vector<WhatIf::Setting>;

const std::string town = "# Inn\n\nAle.\n\n# Yard\n\nMud.\n\n# Well\n\nWater.\n";

Scripts with_town(const std::string& text, const std::string& name = "b.dialogue.md") {
  return {{first_name, "# Gate\n\n=> [On](" + name + ")\n\n# Well\n"}, {name, text}};
}

// The script and the title of the scene at which runs start.
std::string start_of(const Story& story) {
  const StepRef start = story.places.step_of(story.program.start.op);
  return story.places.scripts[start.script].name + " " + story.places.scene(story.places.scene_of(start)).title();
}

}  // namespace

TEST_CASE("a what-if may start at a scene of any script") {
  const auto from = [](const std::string& name) { return start_of(story_of(with_town(town), named_start, {name})); };
  CHECK_EQ(from(""), "a.dialogue.md ");
  CHECK_EQ(from("yard"), "b.dialogue.md Yard");
  CHECK_EQ(from("Yard"), "b.dialogue.md Yard");
  CHECK_EQ(from("#well"), "a.dialogue.md Well");
  CHECK_EQ(from("b.dialogue.md#well"), "b.dialogue.md Well");
  CHECK_EQ(from("b.dialogue.md"), "b.dialogue.md ");
  CHECK_THROWS_WITH_AS(from("yrad"), doctest::Contains("Did you mean yard?"), WhatIfMistake);
  CHECK_THROWS_WITH_AS(from("c.dialogue.md#yard"), doctest::Contains("no script"), WhatIfMistake);
  CHECK_THROWS_WITH_AS(story_of(with_town(town), "", {"b.dialogue.md#yard"}), doctest::Contains("No start is named"),
                       WhatIfMistake);
}

TEST_CASE("a scene that several other scripts have must be named in full") {
  const Scripts scripts{{first_name, "- => [b](b.dialogue.md)\n- => [c](c.dialogue.md)\n"},
                        {"b.dialogue.md", town},
                        {"c.dialogue.md", town}};
  CHECK_THROWS_WITH_AS(story_of(scripts, named_start, {"inn"}),
                       doctest::Contains("b.dialogue.md#inn or c.dialogue.md#inn"), WhatIfMistake);
}

TEST_CASE("a pin finds its scene again after edits and renames") {
  const WhatIf pinned = story_of(with_town(town), named_start, {"yard"}).what_if;
  CHECK_EQ(pinned.from, "b.dialogue.md#yard");
  const auto after = [&](const Scripts& scripts) { return story_of(scripts, named_start, pinned); };
  CHECK(after(with_town(town)).what_if == pinned);
  CHECK_EQ(after(with_town("# Inn\n\nAle.\n\n# Court\n\nMud.\n\n# Well\n")).what_if.from, "b.dialogue.md#court");
  CHECK_EQ(start_of(after(with_town("# New\n\n# Inn\n\n# Yard\n\nDust.\n"))), "b.dialogue.md Yard");
  CHECK_EQ(start_of(after(with_town("# Court\n\nMud.\n\n# Well\n"))), "b.dialogue.md Court");
  CHECK_EQ(start_of(after(with_town(town, "z.dialogue.md"))), "z.dialogue.md Yard");
  CHECK_THROWS_AS(after(with_town("# Inn\n\nAle.\n\n# Well\n\nWater.\n")), WhatIfMistake);
}

TEST_CASE("a pin holds while its scene's title is typed afresh") {
  WhatIf what_if{"yard"};
  for (const std::string title : {"Yard", "Y", "", "Inn", "Inner court"}) {
    const Story story = story_of(with_town("# Inn\n\nAle.\n\n# " + title + "\n\nMud.\n"), named_start, what_if);
    CHECK_EQ(story.program.start.op, story.program.scenes[2].start);
    what_if = story.what_if;
  }
  CHECK_EQ(what_if.from, "b.dialogue.md#inner-court");
}

TEST_CASE("a setting follows the rename of its variable, key or command") {
  const auto game = [](const std::string& variable, const std::string& command) {
    return "[variables]\nn = { type = 'number' }\n" + variable + " = { type = 'number' }\n[commands]\n" + command +
           " = 'once set n = 1'\n";
  };
  const Settings settings{{"coins", "3"}, {"Wet", "yes"}, {"Pray()", "spent"}};
  const Story before = story_of("`Wet?` `\"coins\"`\n", game("coins", "Pray"), {"", settings});
  const auto after = [&](const std::string& script, const std::string& toml) {
    std::string keys;
    for (const auto& [key, value] : renamed_settings(before, story_of(script, toml))) {
      keys.append(key).append("=").append(value).append(" ");
    }
    return keys;
  };
  CHECK_EQ(after("`Wet?` `\"gold\"`\n", game("gold", "Pray")), "gold=3 Wet=yes Pray()=spent ");
  CHECK_EQ(after("`Wet?` `\"coins\"`\n", game("gold", "Pray")), "gold=3 Wet=yes Pray()=spent ");
  CHECK_EQ(after("`Damp?` a\n", game("coins", "Pray")), "coins=3 Damp=yes Pray()=spent ");
  CHECK_EQ(after("`Wet?` a\n", game("coins", "Kneel")), "coins=3 Wet=yes Kneel()=spent ");
  CHECK_EQ(after("`Damp?` a\n\n`Cold?` b\n", game("coins", "Pray")), "coins=3 Wet=yes Pray()=spent ");
  CHECK_EQ(after("a\n", game("coins", "Pray")), "coins=3 Wet=yes Pray()=spent ");
}

TEST_CASE("a setting is overwritten if a command sets it afresh before anything reads it") {
  const auto overwrites = [](const std::string& script, const std::string& from = "") {
    return overwrites_in(
        story_of(script,
                 "[variables]\nn = { type = 'number' }\nm = { type = 'number' }\n[keys]\nHigh = 'n > 3'\n"
                 "[commands]\nRoll = 'set n = D6'\nAdd = 'set n += 1'\nCopy = 'set m = n'\n"
                 "First = 'once set n = 0'\nMaybe = 'if m > 0 set n = 0'\n",
                 {from, {{"n", "5"}}}));
  };
  const std::string asks = "\n\n# Ask\n\n`High?` a\n";
  const std::vector<Overwrite> found = overwrites("Hello.\n\n`Roll()`" + asks);
  REQUIRE_EQ(found.size(), 1);
  CHECK_EQ(found[0].step.step, 2);
  CHECK(found[0].message.starts_with("The command Roll overwrites n before"));
  for (const std::string script : {"`First()`", "`Add()` `Roll()`", "- `Roll()`\n- `First()`"}) {
    CHECK_MESSAGE(overwrites(script + asks).size() == 1, script);
  }
  for (const std::string script :
       {"`Add()`", "`Maybe()`", "`Copy()` `Roll()`", "`High?` a\n\n`Roll()`", "`Wet?` `Roll()`"}) {
    CHECK_MESSAGE(overwrites(script + asks).empty(), script);
  }
  CHECK(overwrites("`Roll()`" + asks, "ask").empty());
}
