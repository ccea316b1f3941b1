#include <algorithm>

#include "core/ide/navigation/occurrences.hpp"
#include "tests/core/ide/marked_game.hpp"

namespace {

using namespace dlg::navigation;
using Found = std::map<std::string, std::vector<dlg::Range>>;

void check_marks(const GameFiles& files, Found found) {
  for (const auto& [name, markup] : files) {
    const Marked expected(markup);
    CHECK_EQ(name + ": " + mark(expected.text, found[name]), name + ": " + mark(expected.text, expected.ranges));
  }
}

void check_definition(const GameFiles& files) {
  const MarkedGame game(files);
  REQUIRE(game.mention());
  const std::optional<dlg::FileRanges> found = definition_of(game.world, *game.mention());
  check_marks(files, found ? Found{{MarkedGame::name_of(found->file), found->ranges}} : Found{});
}

// Highlights are the references in the cursor's own file.
void check_references(const GameFiles& files) {
  const MarkedGame game(files);
  const std::optional<Mention> mention = game.mention();
  REQUIRE(mention);
  Found found;
  for_each_reference(game.world, *mention, true,
                     [&](const dlg::FileRanges& file) { found[MarkedGame::name_of(file.file)] = file.ranges; });
  check_marks(files, found);
  CHECK(std::ranges::equal(highlights_of(*mention), found[MarkedGame::name_of(mention->file)], {}, &Occurrence::range));
}

}  // namespace

TEST_CASE("a jump leads to its scene from any part of it") {
  for (const std::string jump : {"‸=> [Go](#the-gate)", "=> [G‸o](#the-gate)", "=> [Go](#the-gate)‸",
                                 "=> [Go](<#the‸-gate>)", "=> [Go](#the\\-g‸ate)", "=> [G‸o][g]\n\n[g]: #the-gate",
                                 "[g]: #the&#45;ga‸te", "See [th‸is](#the-gate).", "=> [G‸o](./a.md#the-gate)"}) {
    check_definition({{"a.md", jump + "\n\n## ⟦The *gate*⟧ ##\n\n# The gate\n"}});
  }
  check_definition({{"x/a.md", "=> [G‸o](../b.md#港)"}, {"b.md", "Hi.\r\n\r\n⟦港⟧\r\n==\r\n"}});
  check_definition({{"a.md", "=> [G‸o](b.md)"}, {"b.md", "⟦⟧# Gate"}});
}

TEST_CASE("some jumps lead nowhere") {
  for (const std::string target : {"#END", "#nope", "b.md#gate", "#inner", "%zz"}) {
    check_definition({{"a.md", "# End\n\n- # Inner\n\n=> [G‸o](" + target + ")"}});
  }
  for (const std::string text : {"‸", "Mira: H‸i.", "#‸", "=> [x‸]()", "=> [x‸](-R:)", "![x‸](a.png)",
                                 "[x‸](https://example.com/#a)", "Mira ##def‸ault: Hi."}) {
    CHECK_FALSE(MarkedGame({{"a.md", text}}).mention());
  }
}

TEST_CASE("a speaker is defined in the settings, else where the script introduces them") {
  const std::string toml = "[[speakers]]\nname = \"⟦Mira⟧\"\n";
  check_definition({{"a.md", "Mira‸: Hi."}, {"dialogue.toml", toml}});
  check_definition({{"a.md", "@‸m: Hi."}, {"dialogue.toml", "speakers = [{ name = 'Mira', id = '⟦m⟧' }]"}});
  check_definition({{"a.md", "Hi #age‸ there."}, {"dialogue.toml", "[[speakers]]\nname='M'\ntags=['⟦age⟧=30']"}});
  check_definition({{"a.md", "@‸m: Hi.\n\nMira ⟦@m⟧: Yes."}});
  check_definition({{"a.md", "⟦Zoë⟧: Hi.\n\nZo‸ë: Yes."}});
  check_definition({{"a.md", "`⟦Wet⟧?` Hi.\n\n`W‸et?` => [x](#y)"}});
}

TEST_CASE("references to a scene") {
  check_references({{"a.md", "# ⟦Ga‸te⟧\n\n=> [x](⟦#gate⟧)\n\n⟦=> [y]⟧\n\n[y]: ⟦#gate⟧\n\n# Gate"},
                    {"x/b.md", "# Gate\n\n=> [x](#gate)\n\n=> [x](⟦../a.md#gate⟧)"}});
  check_references({{"a.md", "# Gate\n\n=> [x](#gate)\n\n# ⟦Ga‸te⟧"}});
  check_references({{"a.md", "=> [x](⟦#E‸ND⟧)\n\n=> [x](⟦#END⟧)"}, {"b.md", "=> [x](#END)"}});
}

TEST_CASE("references to a speaker take in their id, and stop at other settings") {
  check_references({{"dialogue.toml", "[[speakers]]\nname = \"⟦Mi‸ra⟧\"\nid = \"m\""},
                    {"a.md", "⟦Mira⟧ @m: Mira.\n\n⟦\"Mira\"⟧: Hi."},
                    {"x/b.md", "⟦@m⟧: Hi."},
                    {"y/dialogue.toml", ""},
                    {"y/c.md", "Mira: Hi."}});
  check_references(
      {{"a.md", "Guard ⟦@‸g⟧: Hi.\n\n⟦@g⟧: Go."}, {"b.md", "Guard ⟦@g⟧: Hi."}, {"c.md", "Gardener @g: Hi."}});
}

TEST_CASE("references to tags, keys and commands") {
  check_references({{"a.md", "# Gate ⟦#mood⟧\n\nMira ⟦#mood⟧=s‸ad: Hi⟦#\"mood\"⟧ #x=mood \\#mood"}});
  check_references({{"a.md", "- `⟦Luck⟧?` `⟦Lu‸ck⟧%` `\"⟦Luck⟧\"` `Luck()`"}, {"b.md", "> `if` `\"⟦Luck⟧\"?`"}});
  check_references({{"a.md", "`⟦Pay⟧(\"‸1\")` `(\"Pay\")`\n\n> Hi `⟦Pay⟧(\"1\",\n> \"2\")`"}});
}

TEST_CASE("keys and commands lead into dialogue-lsp.toml, and out of it") {
  const std::string file = "dialogue-lsp.toml";
  check_definition({{"a.md", "`w‸et?` a"}, {file, "keys.A = 'wet'\nvariables.⟦wet⟧ = { type = 'yesno' }"}});
  check_definition({{file, "[commands]\n\"⟦Pay⟧(n)\" = ''\nB = 'if available(P‸ay)'"}});
  check_references({{"a.md", "`⟦n⟧?` a"},
                    {file,
                     "[variables]\n⟦n⟧.type = 'yesno'\n⟦n⟧.start = true\n[commands]\n"
                     "\"A(n)\" = 'set game:⟦‸n⟧ = n' # n"}});
  check_references({{"a.md", "`⟦ra‸in⟧()` `(\"⟦rain⟧\")`"}, {file, "[commands.⟦rain⟧]\ndoes = ''"}});
}
