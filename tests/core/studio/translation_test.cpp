#include "core/studio/translation.hpp"

#include <doctest/doctest.h>

#include "core/studio/draft.hpp"
#include "core/text/unicode.hpp"
#include "tests/core/studio/sending.hpp"

using namespace dlg;

namespace {

std::vector<SheetRow> rows_in(const ScriptModel& script) {
  std::vector<SheetRow> rows;
  for_each_row(script, {}, [&](const SheetRow& row) { rows.push_back(row); });
  return rows;
}

// For a script of one line. Gives the copy, or else why the line was left.
std::string translated(const std::string& script, const std::string& translation) {
  const World world = world_of(script);
  const SheetRow row = rows_in(*world.model(first_path)).at(0);
  const TranslatedStory story = translate(world, {first_path}, {{row.id, {{row.source, translation}}}});
  return story.untranslated.empty() ? story.files.at(first_name) : story.untranslated[0].message;
}

std::string any_words(Random& random) {
  std::string words;
  for (std::uint32_t count = 1 + random.below(6); count > 0; --count) {
    words += random.pick(
        {"Note", "é",   "愛",    ":",       ": ",   "#",   "#tag", "##default", "#line=x", "=>",    "=> [a](#END)",
         "- ",   "+ ",  "1. ",   "2)",      "> ",   "# ",  "---",  "===",       "\n\n",    "\r\n",  "    ",
         "\t",   "`",   "`50%`", "`if`",    "`A?`", "```", "\\",   "\\#",       "&amp;",   "&#35;", "<!--",
         "-->",  "<b>", "<div>", "<a@b.c>", "[",    "]",   "![",   "(",         "[x]: y",  "|",     "| - |",
         "@id",  "\"",  " * ",   " _ ",     " ~~ ", " ",   "!"});
  }
  return words;
}

}  // namespace

TEST_CASE("a translation keeps its emphasis, and the calls, tags and links of its original") {
  CHECK_EQ(translated("Ann: Hi, `\"Name\"`. #warm #line=a", "`\"Name\"` : **salut** *à* 2 * 3"),
           "Ann: `\"Name\"` : **salut** *à* 2 \\* 3 #warm #line=a");
  CHECK_EQ(translated("Hi #warm there #line=a", "Note: #warm #cold"), "Note\\: #warm \\#cold #line=a");
  CHECK_EQ(translated("See [this](a.png). #line=a", "Vois![ça](a.png) [non](b)"),
           "Vois\\![ça](a.png) \\[non\\](b) #line=a");
  CHECK_EQ(translated("No. \\#1&nbsp;#line=a", "n° \\#1&nbsp;!"), "n° \\#1&nbsp;! #line=a");
  CHECK_EQ(translated("- `A?` => [Go #line=a](#END)", "- Va: [vite]"), "- `A?` => [- Va: \\[vite\\] #line=a](#END)");
}

TEST_CASE("a translation whose calls differ leaves the original") {
  const std::string script = "`Pay(\"1\",\"2\")` `Go()` Hi, `\"Name\"`. #line=a";
  CHECK_EQ(translated(script, "`\"Name\"` `Pay(\"1\", \"2\")` `Go()`"),
           "`\"Name\"` `Pay(\"1\", \"2\")` `Go()` #line=a");
  CHECK_EQ(translated(script, "`Pay(\"1\",\"2\")` `Go()` `“Name”`"), "The translation of a loses `\"Name\"`.");
  CHECK_EQ(translated(script, "`Pay(\"1\",\"2\")` `Go()` `\"Nom\"`"),
           "The translation of a has `\"Nom\"` in place of `\"Name\"`.");
  CHECK_EQ(translated(script, "`Pay(\"1\",\"2\")` `Go()` `\"Name\"` `Go()`"), "The translation of a adds `Go()`.");
  CHECK_EQ(translated(script, "`Go()` `Pay(\"1\",\"2\")` `\"Name\"`"),
           "The translation of a has its commands in another order.");
}

TEST_CASE("with any text as a translation, the copy has the same flow and odds, and plays that very text") {
  for (std::uint32_t seed = 0; seed < test_cases(60); ++seed) {
    Random random(seed);
    const std::string script = with_ids(random_story(random), random_story_game);
    const World world = world_of(script, random_story_game);
    const ModelPtr original = world.model(first_path);
    std::vector<SheetRow> expected = rows_in(*original);
    Catalog catalog;
    for (SheetRow& row : expected) {
      std::string calls;
      std::string queries;
      for (const NodeRef node : nodes_in_passage(row.origin->passage(original->flow))) {
        calls += node.is(Kind::query) || node.is(Kind::command) ? std::string(node.source()) + " " : "";
        queries += node.is(Kind::query) ? "{" + std::string(node.value()) + "} " : "";
      }
      if (const std::string words = any_words(random);
          !trim(words).empty() && row.source.find_first_of("\\&") == npos) {
        catalog[row.id].push_back({row.source, calls + words});
        row.text = collapse_spaces(queries + words);
      } else {
        catalog[row.id].push_back({row.source, row.source + " "});
      }
    }
    const TranslatedStory story = translate(world, {first_path}, catalog);
    INFO(seed, "\n", story.files.at(first_name));
    CHECK_EQ(story.untranslated.empty() ? "" : story.untranslated[0].message, "");

    const World copy = world_of(story.files.at(first_name), random_story_game);
    CHECK(link(copy, {first_path}).program == link(world, {first_path}).program);
    const std::vector<SheetRow> rows = rows_in(*copy.model(first_path));
    REQUIRE_EQ(rows.size(), expected.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      CHECK_EQ(rows[i].id + rows[i].speaker + ": " + rows[i].text,
               expected[i].id + expected[i].speaker + ": " + expected[i].text);
    }
  }
}

TEST_CASE("a draft plays as its story does, with the same codes, and holds no comment") {
  std::uint32_t refused = 0;
  for (std::uint32_t seed = 0; seed < test_cases(100); ++seed) {
    Random random(seed);
    const std::string script =
        "---\nnote: secret\n---\n\n<!-- secret -->\n\nHi <!-- secret --> [there](secret 'secret').\n\n"
        "[a]: secret\n\n```\nsecret\n```\n\n" +
        any_script(random);
    INFO(seed, "\n", script);
    const World world = world_of(script, std::string("# secret\n") + random_story_game + "[lints]\n");
    const Story story = link(world, {first_path});
    if (script.find("<<<<<<<") != npos || !story.places.scripts[0].flow().unread.empty()) {
      continue;
    }
    Draft draft;
    try {
      draft = draft_of(story, Scope::story);
    } catch (const std::invalid_argument&) {
      // Scraps can read otherwise without the ignored block that they touch.
      ++refused;
      continue;
    }
    for (const auto& [place, text] : draft.files) {
      CHECK_EQ(text.find("secret"), npos);
    }
    CHECK_EQ(random_run(bundle_world(draft.files), bundled_path(draft.start), seed),
             random_run(world, first_path, seed));
  }
  CHECK_LE(refused, 1 + test_cases(100) / 20);
}
