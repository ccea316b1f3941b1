#include "tests/core/ide/game.hpp"
#include "tests/core/support/hover.hpp"

namespace {

std::string shown(const Game& game, dlg::MarkupKind kind = dlg::MarkupKind::markdown) {
  return dlg::project_hover_at(game.view(), game.cursor, kind).value_or(dlg::Hover{}).text;
}

}  // namespace

TEST_CASE("a jump shows the opening of its scene") {
  CHECK(shown(Game(
            "=> [x‸](#gate)\n# Gate\nMara: Hi `\"Name\"`.\n\n- `Wet?` Go => [On](#END)\n- `Run()`\n# Next\nNo.")) ==
        "**Gate** on line 2\n\n**Mara**: Hi {Name}.\n\n• `Wet?` Go → On\n\n• `Run()`");
  CHECK(shown(Game("=‸> [x](#a)\n# A\n" + repeat("b\n\n", 9)), dlg::MarkupKind::plain) ==
        "A on line 2\n\nb\n\nb\n\nb\n\nb\n\nb\n\n…");
  check_has(shown(Game("=> [x](#‸a)\n# A\n## B\nc")), {"runs on into B"});
  check_has(shown(Game("=> [x](#‸END)")), {"ends the run"});
  for (const char* odd : {"=> [‸x](#nope)", "=> [‸x]()\n#", "=> [‸x](-R:)", "=> [‸x](%zz)", "[‸x](#a)\n# A"}) {
    CHECK(shown(Game(odd)).empty());
  }
}

TEST_CASE("a jump shows a scene of another script") {
  const auto to = [](const std::string& target) {
    return shown(Game("=> [‸x](" + target + ")", {{"/b.dialogue.md", "First.\n# Far\nSecond."}}));
  };
  CHECK(to("../b.dialogue.md#far") == "**Far** in `../b.dialogue.md`\n\nSecond.");
  CHECK(to("../b.dialogue.md") == "The start of `../b.dialogue.md`\n\nFirst.");
  check_has(to("../b.dialogue.md#near"), {"no scene `#near`"});
  check_has(to("../b.dialogue.md#END"), {"ends the run"});
  check_has(to("b.dialogue.md#far"), {"No script"});
}

TEST_CASE("a speaker's hover joins all that is said of them") {
  const dlg::Config config = compiler_config("[[speakers]]\nname = 'Mara'\ndefault = true\ntags = ['age=30']");
  CHECK(shown(Game("Mara @m: a\n\n@‸m #calm: b\n\nMara: c\n\nd\n\n`Go()`\n\nBo #loud: e",
                   {{"/b.dialogue.md", "Mara: f"}}, config)) ==
        "**Mara** `@m`\n\nTags: `#age=30` `#calm`\n\n4 lines in this script. Also speaks in 1 other script.\n\n"
        "The default speaker, who says every line that names nobody (1 here).\n\nConfigured in `dialogue.toml`.");
  CHECK(shown(Game("B‸o: a\n\nb")) == "**Bo**\n\n1 line in this script.");
}

TEST_CASE("keys and commands say how the project uses them") {
  check_has(shown(Game("`‸Wet?` => [a](#END)\n\n`\"Wet\"`", {{"/b.dialogue.md", "`Wet?` a"}})),
            {"`Wet` is a condition", "2 times in this script, and once in 1 other script", "once as a value"});
  check_has(shown(Game("`Give(\"‸a\")` `Give(\"b\")` `Give(\"b\")`")),
            {"`Give(\"a\")` is a command", "3 times", "as `Give(\"b\")`."});
  check_has(shown(Game("`(\"‸wave\")`")), {"default command", "once"});
}

TEST_CASE("a writer's words stay text in a scene's opening") {
  check_has(shown(Game("=> [‸x](#a-b)\n# a \\*b\n\"$x\": \\[c](d) \\<i> ``\"`\"``")),
            {R"(**a \*b**)", R"(**\$x**)", R"(\[c\](d) \<i> {\`})"});
}
