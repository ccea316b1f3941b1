#include <algorithm>

#include "tests/core/support/flow_shape.hpp"
#include "tests/core/support/random_story.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

std::string shape(std::string_view text) { return flow_shape(Script(text).snapshot()); }

const Scripts acts{
    {first_name, "# Gate\n\n- `25%` => [In](town/b.dialogue.md#inn)\n- `%` => [Out](c.dialogue.md#END)\n"},
    {"town/b.dialogue.md", "Street.\n\n# Inn\n\n=> [Up](../c.dialogue.md)\n"},
    {"c.dialogue.md", "Bed.\n"},
    {"stray.dialogue.md", "# Draft\n\n`Wet?` => [Up](c.dialogue.md)\n"}};

// Its scripts in order, with those that no run comes to in brackets.
std::string scripts_of(const Story& story) {
  std::string names;
  for (ScriptId id = 0; id < story.places.scripts.size(); ++id) {
    const std::string name = story.places.scripts[id].name.substr(0, story.places.scripts[id].name.find('.'));
    names += id < story.onward.scripts ? name + " " : "(" + name + ") ";
  }
  return names;
}

std::string replaced(std::string text, std::string_view before, std::string_view after) {
  return text.replace(text.find(before), before.size(), after);
}

}  // namespace

TEST_CASE("play resumes after a list or an if block, even from an empty arm") {
  CHECK_EQ(shape("- `25%`\n- `%` b\n\nc\n"), " >0\ndraw 0.25 >1 0.75 >2\nline 0 >end\nline 0 >1");
  CHECK_EQ(shape("> `if` `A?`\n>\n> `elseif`\n>\n> a\n>\n> `else`\n>\n> b\n\nc\n"),
           " >0\nif k0? >1 >2\nline 0 >end\nline 0 >1");
}

TEST_CASE("a line's condition covers its commands and jumps") {
  CHECK_EQ(shape("# A\n\n`X?` a `Go()` `Y?` => [a](#a)\n"), " >0\nif k0? >1 >end\nline 1 >2\nif k1? >0 >end");
}

TEST_CASE("a jump to another script, to nowhere or inside emphasis is passed over") {
  CHECK_EQ(shape("=> [a](b.dialogue.md)\n\n=> [a](#nope)\n\n*=> [a](#END)*\n\nb\n"), " >0\nline 0 >1\nline 0 >end");
}

TEST_CASE("random stories have no error") {
  for (std::uint32_t seed = 0; seed < test_cases(30); ++seed) {
    Random random(seed);
    const std::string story = random_story(random);
    INFO(story);
    CHECK_EQ(std::ranges::count(Script(story).diagnostics(), Severity::error, &Diagnostic::severity), 0);
  }
}

TEST_CASE("a scope says where a run starts, and which scripts are held") {
  const World world = world_of(acts, named_start);
  const auto held = [&](const std::string& name, Scope scope) {
    return scripts_of(link(world, {.path = game_path(name), .scope = scope}));
  };
  CHECK_EQ(held("c.dialogue.md", Scope::story), "a town/b c ");
  CHECK_EQ(held("c.dialogue.md", Scope::draft), "a town/b c ");
  CHECK_EQ(held("stray.dialogue.md", Scope::story), "a town/b c (stray) ");
  CHECK_EQ(held("stray.dialogue.md", Scope::draft), "stray c (a) (town/b) ");
  CHECK_EQ(held("town/b.dialogue.md", Scope::following), "town/b c (a) ");
  CHECK_EQ(held(first_name, Scope::alone), "a ");
  CHECK_EQ(scripts_of(story_of(acts)), "a ");
  CHECK_EQ(scripts_of(link(world_of(acts), {.path = first_path, .scope = Scope::following})), "a town/b c ");
  CHECK_THROWS_AS(held("missing.dialogue.md", Scope::story), WhatIfMistake);
}

TEST_CASE("a story's odds run through its scripts, and are 0 in one that nothing leads to") {
  const Figures figures = figures_of(link(world_of(acts, named_start), {game_path("stray.dialogue.md")}));
  std::string chances;
  for (SceneId scene = 0; scene < figures.story().program.scenes.size(); ++scene) {
    const std::optional<Ending> ending = figures.ending(scene);
    chances += figures.scene(scene).text() + (ending ? "/" + ending->chance.text() : "") + " ";
  }
  CHECK_EQ(chances, "100% 100%/75% 0% 25% 25%/25% 0% 0%/0% ");
  CHECK_EQ(warnings_of(figures), "unreached-script ");
}

TEST_CASE("a jump to a missing script or scene is passed over, and named") {
  const Story story = story_of(
      {{first_name, "=> [a](gone.dialogue.md)\n\n=> [a](b.dialogue.md#gone)\n\n# On\n"}, {"b.dialogue.md", "b\n"}},
      named_start);
  CHECK(story.places.unjoined == std::vector{game_path("gone.dialogue.md")});
  const Figures figures = figures_of(story);
  CHECK_EQ(figures.scene(1).text(), "100%");
  CHECK_EQ(warnings_of(figures), "other-script other-script ");
}

TEST_CASE("a script of another game is not joined") {
  World world = world_of(acts, named_start);
  const Config other{.editor = read_editor_settings(game_path("town/dialogue-lsp.toml"), "").settings};
  world.open.emplace(game_path("town/b.dialogue.md"), Script("# Inn\n", other).snapshot());
  CHECK(link(world, {first_path}).places.unjoined == std::vector{game_path("town/b.dialogue.md")});
}

TEST_CASE("a script is read once, however many jumps and paths lead to it") {
  World world =
      world_of({{first_name, "- => [a](b.dialogue.md)\n- => [a](./b.dialogue.md)\n- => [a](same/b.dialogue.md)\n"},
                {"b.dialogue.md", "=> [Back](a.dialogue.md)\n"}},
               named_start);
  int reads = 0;
  world.files.read = [&, read = world.files.read](const std::string& path) {
    ++reads;
    return read(path);
  };
  world.files.identity = [](const std::string& path) {
    return path == game_path("same/b.dialogue.md") ? game_path("b.dialogue.md") : path;
  };
  const Story story = link(world, {first_path});
  CHECK_EQ(scripts_of(story), "a b ");
  CHECK(story.places.detours.empty());
  CHECK_EQ(reads, 2);
}

TEST_CASE("the program changes only with what can change a chance") {
  const std::string script = "# A\n\n`Roll()`\n\n- `40%` Mira: a\n- `High?` `%` b `Pay(\"1\")`\n\n=> [End](#END)\n";
  const std::string game = random_story_game;
  const Program program = story_of(script, game).onward_program();
  const auto survives_in_script = [&](std::string_view before, std::string_view after) {
    return story_of(replaced(script, before, after), game).onward_program() == program;
  };
  const auto survives_in_game = [&](std::string_view before, std::string_view after) {
    return story_of(script, replaced(game, before, after)).onward_program() == program;
  };
  CHECK(survives_in_script("# A\n", "First.\n\n# Another\n\n<!-- x -->\n\nNew.\n"));
  CHECK(survives_in_script("`40%` Mira: a", "`40.0%` Tobin: *so* it #goes `\"Gold\"`\n\n  More."));
  CHECK(survives_in_script("`Roll()`", "Mira: Look. `Roll()` `Undescribed()`\n\nAfter."));
  CHECK(survives_in_script("(#END)\n", "(#END)\n\nNever.\n"));
  CHECK(survives_in_game("[keys]", "# A comment.\n\n[lints]\nunreachable = 'off'\n[keys]"));
  CHECK(survives_in_game("start = 3", "start = 3, doc = 'Words.'"));

  CHECK_FALSE(survives_in_script("40%", "41%"));
  CHECK_FALSE(survives_in_script("High?", "Rich?"));
  CHECK_FALSE(survives_in_script("Pay(\"1\")", "Pay(\"2\")"));
  CHECK_FALSE(survives_in_script("`Roll()`", "Roll."));
  CHECK_FALSE(survives_in_script("#END", "#a"));
  CHECK_FALSE(survives_in_game("start = 3", "start = 4"));
  CHECK_FALSE(survives_in_game("roll >= 3", "roll >= 2"));
  CHECK_FALSE(survives_in_game("D4", "D6"));
  CHECK_FALSE(survives_in_game("\"percent\"", "\"number\""));
  CHECK_FALSE(survives_in_game("Roll = \"", "Roll = \"once "));
  CHECK_FALSE(story_of(script, game, {"", {{"Luck", "0"}}}).onward_program() == program);
}

TEST_CASE("the onward program is the same from every script, even one that nothing leads to") {
  const World world = world_of(acts, named_start);
  for (const auto& [name, text] : acts) {
    CHECK(link(world, {game_path(name)}).onward_program() == link(world, {first_path}).onward_program());
  }
}
