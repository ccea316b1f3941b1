#include "core/ide/rename/rename.hpp"

#include <algorithm>

#include "core/syntax/symbol.hpp"
#include "tests/core/ide/marked_game.hpp"
#include "tests/core/support/flow_shape.hpp"
#include "tests/core/support/random_story.hpp"

namespace {

using namespace dlg::renaming;

GameFiles changed(const std::vector<dlg::FileChange>& changes) {
  GameFiles files;
  for (const dlg::FileChange& change : changes) {
    files[MarkedGame::name_of(change.file)] = apply_edits(change.file.text(), change.edits);
  }
  return files;
}

std::string listed(const GameFiles& files) {
  std::string list;
  for (const auto& [name, text] : files) {
    list.append("«").append(name).append("» ").append(text).append("\n");
  }
  return list;
}

GameFiles renamed(const GameFiles& files, std::string_view name) {
  const MarkedGame game(files);
  REQUIRE(game.mention());
  return changed(rename(game.world, *game.mention(), name));
}

void check_rename(const GameFiles& files, std::string_view name, const GameFiles& expected) {
  CHECK_EQ(listed(renamed(files, name)), listed(expected));
}

void check_script(const std::string& markup, std::string_view name, const std::string& expected) {
  check_rename({{"a.md", markup}}, name, {{"a.md", expected}});
}

void check_refused(const GameFiles& files, std::string_view name, const char* reason) {
  INFO(listed(files), name);
  CHECK_THROWS_WITH_AS(renamed(files, name), doctest::Contains(reason), Refusal);
}

void check_moves(const GameFiles& files, const GameFiles& from_to, const GameFiles& expected) {
  std::vector<Move> moves;
  for (const auto& [from, to] : from_to) {
    moves.push_back({MarkedGame::path_of(from), MarkedGame::path_of(to)});
  }
  CHECK_EQ(listed(changed(follow_moves(MarkedGame(files).world, moves))), listed(expected));
}

std::multiset<dlg::Rule> rules_broken(const dlg::Script& script) {
  std::multiset<dlg::Rule> rules;
  for (const dlg::Diagnostic& diagnostic : script.diagnostics()) {
    rules.insert(diagnostic.rule);
  }
  return rules;
}

}  // namespace

TEST_CASE("renaming a scene changes its heading and every jump to it") {
  check_rename({{"a.md", "# Gate\r\n\r\n=> [Gate](#gate)\r\n"},
                {"x/b.md", "# Gate\n\n=> [x](#gate)\n\n=> [x](../a.md#g‸ate \"Title\")"},
                {"c.md", "=> [x](a.md#gates)"}},
               " The 港, Ω! ",
               {{"a.md", "# The 港, Ω!\r\n\r\n=> [Gate](#the-港-ω)\r\n"},
                {"x/b.md", "# Gate\n\n=> [x](#gate)\n\n=> [x](../a.md#the-港-ω \"Title\")"}});
  check_script("# A‸-b\n\n=> [x](<#a-b>) [x](#a\\-b) [x](&#35;a-b) [y] [x][y]\n\n[y]:\n  <#a&#45;b>\n[z]: #b", "C",
               "# C\n\n=> [x](<#c>) [x](#c) [x](#c) [y] [x][y]\n\n[y]:\n  <#c>\n[z]: #b");
}

TEST_CASE("a heading keeps its form, its tags and its calls") {
  check_script("## G‸ate #dark `Dim()` ##\n\n=> [x](#gate--)", "Door", "## Door #dark `Dim()` ##\n\n=> [x](#door--)");
  check_script("> *Old* g‸ate\n> ---\n\n=> [x](#old-gate)", "**New** door",
               "> **New** door\n> ---\n\n=> [x](#new-door)");
  check_script("Two\nli‸nes\n===", "One", "One\n===");
  check_script("\xEF\xBB\xBF# G‸ate\n\n=> [x](#gate)", "GATE!", "\xEF\xBB\xBF# GATE!\n\n=> [x](#gate)");
  const MarkedGame game(GameFiles{{"a.md", "# The *gate* #dark\n\n=> [‸x](#the-gate-)"}});
  CHECK_EQ(current_name(game.world, *game.mention()), "The *gate*");
}

TEST_CASE("a jump stays with the first of two equal headings") {
  check_script("# G‸ate\n\n# Gate\n\n=> [x](#gate)", "Door", "# Door\n\n# Gate\n\n=> [x](#door)");
  check_script("# Gate\n\n# G‸ate\n\n=> [x](#gate)", "Door", "# Gate\n\n# Door\n\n=> [x](#gate)");
}

TEST_CASE("a scene's rename is refused with the reason") {
  const GameFiles files{{"a.md", "G‸ate\n===\n\n# The yard\n"}};
  check_refused(files, "the Yard?", "“The yard” on line 4");
  check_refused(files, " ", "empty");
  check_refused(files, "a\nb", "one line");
  check_refused(files, "?!", "No jump could reach");
  check_refused(files, "Room #b", "tag");
  check_refused(files, "`Go()` on", "code");
  check_refused(files, "1. Start", "other Markdown");
  check_refused(files, "# Start", "other Markdown");
  check_refused({{"a.md", "=> [x](#E‸ND)"}}, "Fin", "ends the run");
  check_refused({{"a.md", "=> [x](#no‸pe)"}}, "Fin", "no scene");
}

TEST_CASE("a speaker gains and loses quotes") {
  check_script("Mi‸ra @m: Mira?\n\n- \"Mira\" #a: Hi.", "Old Tobin",
               "\"Old Tobin\" @m: Mira?\n\n- \"Old Tobin\" #a: Hi.");
  check_script("\"Old T‸obin\": Hi.", "美咲", "美咲: Hi.");
  check_script("Mi‸ra: Hi.", "\"Jean-Luc\"", "\"Jean-Luc\": Hi.");
  check_rename({{"a.md", "Mi‸ra: Hi."}}, "Mira", {});
}

TEST_CASE("names in dialogue.toml follow, and its comments stay") {
  const std::string toml =
      "# Cast\r\n[[speakers]]\r\nname = \"Mi\\u0072a\" # Mira\r\nid = 'm'\r\n"
      "tags = [\"age=30\", 'age=3', { name = \"age\", value = \"age\" }]\r\n";
  const auto with = [&](const std::string& from, const std::string& to) {
    return std::string(toml).replace(toml.find(from), from.size(), to);
  };
  check_rename({{"dialogue.toml", toml}, {"a.md", "Mi‸ra: Hi."}, {"y/dialogue.toml", ""}, {"y/b.md", "Mira: Hi."}},
               "A\\b", {{"dialogue.toml", with("Mi\\u0072a", "A\\\\b")}, {"a.md", "\"A\\b\": Hi."}});
  check_rename({{"dialogue.toml", with("'m'", "'‸m'")}, {"x/a.md", "@m: Hi."}}, "@mira",
               {{"dialogue.toml", with("'m'", "'mira'")}, {"x/a.md", "@mira: Hi."}});
  check_rename({{"dialogue.toml", toml}, {"a.md", "Hi #a‸ge=old"}}, "#o'clock",
               {{"dialogue.toml",
                 with(R"("age=30", 'age=3', { name = "age")", R"("o'clock=30", "o'clock=3", { name = "o'clock")")},
                {"a.md", "Hi #\"o'clock\"=old"}});
  check_refused({{"dialogue.toml", toml}, {"a.md", "Hi #a‸ge"}}, "a=b", "dialogue.toml");
  check_refused({{"dialogue.toml", toml}, {"a.md", "Z‸oë: Hi."}}, "Mira", "dialogue.toml already has a speaker");
  check_refused({{"dialogue.toml", toml + "["}, {"a.md", "Mi‸ra: Hi."}}, "Ilse", "cannot be read");
}

TEST_CASE("an id that the settings do not give is each script's own") {
  check_rename({{"a.md", "Guard @‸g: Hi."}, {"b.md", "Gardener @g: Hi.\n\nHugo @h: Hi."}, {"c.md", "Guard @g: Hi."}},
               "h", {{"a.md", "Guard @h: Hi."}, {"c.md", "Guard @h: Hi."}});
  check_refused({{"a.md", "Guard @‸g: Hi.\n\nHugo @h: Hi."}}, "h", "already has an id");
}

TEST_CASE("tags, keys and commands") {
  check_script("Hi #\"a ‸b\"c #\"a b\" c", "x", "Hi #\"x\"c #x c");
  check_script("- `L‸uck?` ` Luck %` `\"Luck\"`\n- `\"Luck\"%` Luck", "50",
               "- `50?` ` \"50\" %` `\"50\"`\n- `\"50\"%` Luck");
  check_script("> `Has\r\n> coin?` Hi `\"Has c‸oin\"` `\"Has coin\"\r\n> ?`", "Is rich",
               "> `Is rich?` Hi `\"Is rich\"` `\"Is rich\"\r\n> ?`");
  check_script("`P‸ay(\"Pay\",\n\"2\")` `Pay()` `(\"Pay\")`", "Zahl", "`Zahl(\"Pay\",\n\"2\")` `Zahl()` `(\"Pay\")`");
  check_script("`(\"it r‸ains\")`", "it snows", "`(\"it snows\")`");
}

TEST_CASE("a symbol's rename is refused with the reason") {
  check_refused({{"a.md", "Mi‸ra: Hi."}, {"x/b.md", "Zoë: Hi."}}, "Zoë", "x/b.md already has a speaker called “Zoë”");
  check_refused({{"a.md", "Mi‸ra: Hi."}}, "The \"Cook\"", "double quote");
  check_refused({{"a.md", "Mi‸ra: Hi."}}, "The *cook*", "Markdown");
  check_refused({{"a.md", "Mira @‸m: Hi."}}, "m 2", "cannot be an id");
  check_refused({{"a.md", "Mira #‸a: Hi."}}, "##default", "reserved");
  check_refused({{"a.md", "`W‸et?` Hi `\"Dry\"`"}}, "Dry", "already has a key");
  check_refused({{"a.md", "`G‸o()`"}}, "2go", "cannot name a command");
}

TEST_CASE("moving scripts keeps the jumps to and from them") {
  const GameFiles files{{"a.md", "=> [x](./x/b.md#b) [y]\n\n=> [z]\n\n[z]: <x/c.md>\n[y]: x/b.md#b"},
                        {"x/b.md", "=> [x](../a.md#a)\n\n=> [x](c.md#c)\n\n=> [x](#b) ![x](c.png)"},
                        {"x/c.md", "=> [x](../xy/d.md)"}};
  check_moves(files, {{"x/b.md", "b (2).md"}},
              {{"a.md", "=> [x](<./b (2).md#b>) [y]\n\n=> [z]\n\n[z]: <x/c.md>\n[y]: <b (2).md#b>"},
               {"x/b.md", "=> [x](a.md#a)\n\n=> [x](x/c.md#c)\n\n=> [x](#b) ![x](c.png)"}});
  check_moves(files, {{"x", "y/(z"}},
              {{"a.md", "=> [x](./y/\\(z/b.md#b) [y]\n\n=> [z]\n\n[z]: <y/(z/c.md>\n[y]: y/\\(z/b.md#b"},
               {"x/b.md", "=> [x](../../a.md#a)\n\n=> [x](c.md#c)\n\n=> [x](#b) ![x](c.png)"},
               {"x/c.md", "=> [x](../../xy/d.md)"}});
  check_moves(files, {{"notes.txt", "x/notes.txt"}}, {});
}

TEST_CASE("moving scripts and folders keeps the images and plain links that name a file") {
  const std::string no_files = " ![x](mara_happy) [sighs](quietly) [x](/a.png) [x](https://a.b/c) => [x](mailto:a)";
  const GameFiles files{{"a.md", "![x](art/a.png 'T') [x](notes.txt#top) ![y]" + no_files + "\n\n[y]: ./art/a.png"},
                        {"b.md", "![x](my%20art/b.png) ![x](<my art/b.png>) [x](c.dialogue.md) [x](%2)"},
                        {"c.dialogue.md", ""},
                        {"art/a.png", ""},
                        {"my art/b.png", ""},
                        {"notes.txt", ""}};
  check_moves(files, {{"a.md", "x/a.md"}},
              {{"a.md", "![x](../art/a.png 'T') [x](../notes.txt#top) ![y]" + no_files + "\n\n[y]: ../art/a.png"}});
  check_moves(files, {{"my art", "our art"}},
              {{"b.md", "![x](our%20art/b.png) ![x](<our art/b.png>) [x](c.dialogue.md) [x](%2)"}});
  check_moves(files, {{"c.dialogue.md", "d.dialogue.md"}},
              {{"b.md", "![x](my%20art/b.png) ![x](<my art/b.png>) [x](d.dialogue.md) [x](%2)"}});
  check_moves(files, {{"b.md", "x/b.md"}, {"my art", "x/my art"}, {"c.dialogue.md", "x/c.dialogue.md"}}, {});
}

TEST_CASE("every rename leaves the flow and the odds as they were, and adds no diagnostic") {
  std::uint32_t renames = 0;
  for (std::uint32_t seed = 0; seed < test_cases(60); ++seed) {
    Random random(seed);
    const std::string text = random_story(random);
    const dlg::Script before(text);
    std::vector<dlg::NodeRef> names;
    for (const dlg::ChunkRef chunk : before.snapshot().chunks) {
      std::ranges::copy_if(chunk.nodes(), std::back_inserter(names), [](dlg::NodeRef node) {
        const bool is_scene = node.is(dlg::Kind::heading) || (node.is(dlg::Kind::link) && node.value() != "#END");
        return is_scene || dlg::symbol_kind(node);
      });
    }
    for (int round = 0; round < 4 && !names.empty(); ++round) {
      const dlg::NodeRef node = names[random.below(names.size())];
      const bool needs_identifier = node.is(dlg::Kind::speaker_id) || node.is(dlg::Kind::command);
      const std::string name = needs_identifier ? random.pick({"Ærø", "灯台", "x_1"})
                                                : random.pick({"Ærø", "灯台", "Far Shore", "12", "Jean-Luc", "O'Hara"});
      const std::string markup = std::string(text).insert(node.range().begin, "‸");
      INFO("seed ", seed, ", to ", name, ":\n", markup);
      const dlg::Script after(renamed({{"a.md", markup}}, name).at("a.md"));
      REQUIRE_NE(after.snapshot().text(), text);
      REQUIRE_EQ(flow_shape(after.snapshot()), flow_shape(before.snapshot()));
      REQUIRE(std::ranges::includes(rules_broken(before), rules_broken(after)));
      ++renames;
    }
  }
  CHECK_GT(renames, test_cases(100));
}

TEST_CASE("a rename reaches the entries and rules of dialogue-lsp.toml") {
  const std::string file = "dialogue-lsp.toml";
  const std::string rules =
      "[variables]\nn = { type = 'number' } # n\n[commands]\n\"Pay(sum)\" = 'if n > 0 set n -= sum'\n";
  const GameFiles game{{"a.md", "a `\"‸n\"`"}, {file, rules}};
  check_rename(game, "Hero.Gold",
               {{"a.md", "a `\"Hero.Gold\"`"},
                {file,
                 "[variables]\n\"Hero.Gold\" = { type = 'number' } # n\n[commands]\n"
                 "\"Pay(sum)\" = 'if Hero.Gold > 0 set Hero.Gold -= sum'\n"}});
  check_refused(game, "my gold", "could not spell");
  check_refused(game, "and", "could not spell");
  check_refused(game, "sum", "parameter");
  check_refused({{"a.md", "a `\"‸n\"`"}, {file, rules + "B = 'set n +'"}}, "m", "Mend it first");
  check_refused({{file, "variables.‸a.type = 'yesno'\nkeys.B = 'a = yes'"}}, "yes", "meaning would change");
  check_rename(
      {{"a.md", "`(\"rain\")`"}, {file, "commands.ra‸in = ''\nkeys.A = \"available(rain)\""}}, "it rains",
      {{"a.md", "`(\"it rains\")`"}, {file, "commands.\"it rains\" = ''\nkeys.A = \"available(\\\"it rains\\\")\""}});
  check_refused({{"a.md", "`rain()`"}, {file, "commands.ra‸in = ''"}}, "it rains", "cannot name a command");
}
