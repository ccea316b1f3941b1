#include <doctest/doctest.h>

#include <set>

#include "core/lint/linter.hpp"
#include "core/studio/sheet.hpp"
#include "core/syntax/grammar.hpp"
#include "tests/core/studio/sending.hpp"

using namespace dlg;

namespace {

// With each id as `@`.
std::string places_of_ids(const std::string& script) {
  std::string marked = with_ids(script);
  const std::string tag = line_id_tag("");
  for (std::size_t at = marked.find(tag); at != npos; at = marked.find(tag, at)) {
    marked.replace(at, tag.size() + 6, "@");
  }
  return marked;
}

// With no game described, since proofs are slow, and read only the program.
std::string findings_in(const std::string& text) {
  const World world = world_of(text, "");
  const ModelPtr script = world.model(first_path);
  PositionMap positions(script->text, Encoding::utf8);
  std::multiset<std::string> findings;
  for (const Diagnostic& found : diagnostics_with(script->text, script->index, {background_lints(world)})) {
    findings.insert(std::to_string(positions.position(found.range.begin).line + 1) + " " + std::string(found.code()));
  }
  std::string all;
  for (const std::string& finding : findings) {
    all += finding + "\n";
  }
  return all;
}

}  // namespace

TEST_CASE("an id goes after the words, before a jump, and into a label that is only a jump's") {
  CHECK_EQ(places_of_ids("Ann: Hi. #warm  \nBob: *No*<!-- c -->\n"), "Ann: Hi. #warm @  \nBob: *No* @<!-- c -->\n");
  CHECK_EQ(places_of_ids("- Go. `A?` => [On](#END)\n- Stay=>[On](#END)\n"),
           "- Go. @ `A?` => [On](#END)\n- Stay @ =>[On](#END)\n");
  CHECK_EQ(places_of_ids("- `Go()` => [On](#END)\n- Ann: => [Off ](#END)\n"),
           "- `Go()` => [On @](#END)\n- Ann: => [Off @ ](#END)\n");
  CHECK_EQ(places_of_ids("- => [On]\n- => [On][]\n- => [Up][on]\n\n[on]: #END\n"),
           "- => [On @][On]\n- => [On @][On]\n- => [Up @][on]\n\n[on]: #END\n");
  CHECK_EQ(places_of_ids("> One\r\n> two"), "> One\r\n> two @");
}

TEST_CASE("what nobody reads gets no id") {
  const std::string script =
      "# Inn\n\n`Go()`\n\nAnn #old: `Wave()`\n\n- `50%` => [A](#END)\n- `%` => [B](#inn)\n\n=> [On](#inn)\n";
  CHECK_EQ(with_ids(script), script);
}

TEST_CASE("a line that an id would break is left alone, and the others are not") {
  Config config;
  config.compiler = read_compiler_settings("/game/dialogue.toml", "markdown.unmodeled.code-block = 'keep'").settings;
  const ScriptModel script(Script("One.\n\n```\nsign\n```\n\nTwo.\n\n=> [On](#END) Three.\n", config));
  const World world;
  const IdChange ids = IdMakers(world).give_ids(first_path, script);
  CHECK_EQ(ids.added, 2);
  CHECK(ids.unfit == std::set<std::uint32_t>{5, 9});
}

TEST_CASE("ids change no transcript, label, chance, code or finding, and a second run changes nothing") {
  for (std::uint32_t seed = 0; seed < test_cases(150); ++seed) {
    Random random(seed);
    const std::string before = any_script(random);
    if (before.find("<<<<<<<") != npos) {
      continue;
    }
    const std::string after = with_ids(before, random_story_game);
    INFO(seed, "\n", after);
    const World old_world = world_of(before, random_story_game);
    const World world = world_of(after, random_story_game);
    REQUIRE_EQ(with_ids(after, random_story_game), after);
    REQUIRE(link(world, {first_path}).program == link(old_world, {first_path}).program);
    REQUIRE_EQ(random_run(world, first_path, seed), random_run(old_world, first_path, seed));
    CHECK_EQ(findings_in(after), findings_in(before));

    std::vector<std::string> old_sources;
    for_each_row(*old_world.model(first_path), {}, [&](const SheetRow& row) { old_sources.push_back(row.source); });
    std::vector<std::string> sources;
    std::set<std::string> ids;
    for_each_row(*world.model(first_path), {}, [&](const SheetRow& row) {
      sources.push_back(row.source);
      CHECK((row.id.empty() || ids.insert(row.id).second));
    });
    CHECK(sources == old_sources);
    CHECK_EQ(ids.size() + IdMakers(world).give_ids(first_path, *world.model(first_path)).unfit.size(), sources.size());
  }
}
