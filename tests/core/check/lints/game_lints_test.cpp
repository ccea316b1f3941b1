#include "tests/core/check/lints/lint_checks.hpp"

namespace {

using namespace dlg;
using Lines = std::vector<std::string>;

const std::string described = R"toml([variables]
coins = { type = "number" }
broken = { type = "what" }
[keys]
Rich = "coins > 5"
"coins > 1" = "coins > 1"
[commands]
"Pay(amount)" = "set coins -= amount"
"door slams" = ""
Broken = "set"
)toml";

// What each fix makes of the script, or adds to the settings.
Lines fixes_in(std::string_view text) {
  const Script script(text, editor_config(described));
  World world;
  world.files.read = [](const std::string&) { return described; };
  const std::string path = "a.dialogue.md";
  Lines lines;
  for (const Fix& fix : fixes_for({path, script.snapshot(), script.index(), world}, lints_of(script).at(0))) {
    const bool is_in_script = fix.other_files.empty();
    lines.push_back(is_in_script ? with_fix(std::string(text), fix) : fix.other_files[0].edits.at(0).text);
    const Script fixed(with_fix(std::string(text), fix),
                       editor_config(is_in_script ? described : apply_edits(described, fix.other_files[0].edits)));
    CHECK(lints_of(fixed).empty());
  }
  return lines;
}

}  // namespace

TEST_CASE("keys and commands are held against what is described") {
  const Config config = editor_config(described);
  check_lint("unknown-key", {"⟦`Wet?`⟧ a ⟦`\"Name\"`⟧\n", "- ⟦`luck%`⟧ a\n- `%` b\n"}, config);
  check_lint("unknown-command", {"⟦`Go()`⟧ ⟦`(\"door\")`⟧\n"}, config);
  check_lint("wrong-type", {"⟦`coins?`⟧ a\n", "- ⟦`Rich%`⟧ a\n- `%` b\n", "⟦`Pay()`⟧ ⟦`Pay(\"all\")`⟧\n"}, config);
  check_quiet(
      {"`Rich?` a `\"coins\"` `Pay(\"2\")` `(\"door slams\")`\n", "- `coins%` a\n- `%` b\n",
       "`broken?` a `Broken(\"x\")`\n", "`coins > 1?` a\n", "<!-- dialogue-lsp: ignore unknown-key -->\n`Wet?` a\n"},
      config);
  check_quiet({"`Wet?` a\n"}, editor_config("[commands]\nGo = ''"));
  check_quiet({"`Go()`\n"}, editor_config("[keys]\nWet = 'true'"));
}

TEST_CASE("a key that was not meant as a name is not also an unknown one") {
  const Config config = editor_config(described);
  check_lint("logic-in-key", {"⟦`coins > 5?`⟧ a\n", "⟦`!Rich?`⟧ a\n", "- ⟦`coins * 2%`⟧ a\n- `%` b\n"}, config);
  check_lint("weight-not-a-number", {"- ⟦`12,5%`⟧ a\n- `%` b\n"}, config);
  check_lint("unknown-key", {"⟦`\"coins > 5\"?`⟧ a\n"}, config);
  check_lint("unknown-key", {"⟦`coins > 5?`⟧ a\n"}, editor_config(described + "[lints]\nlogic-in-key = 'off'\n"));
}

TEST_CASE("an unknown name becomes the nearest that suits, or gets described") {
  CHECK(fixes_in("`rich?` a") == Lines{"`Rich?` a", "\nrich = { type = \"yesno\" }"});
  CHECK(fixes_in("`coin?` a") == Lines{"\ncoin = { type = \"yesno\" }"});
  CHECK(fixes_in("- `coin%` a\n- `%` b") == Lines{"- `coins%` a\n- `%` b", "\ncoin = { type = \"number\" }"});
  CHECK(fixes_in("Hi `\"Hero.Name\"`") == Lines{"\n\"Hero.Name\" = { type = \"text\" }"});
  CHECK(fixes_in("Hi `\"Wet\"`\n\n`Wet?` a") == Lines{"\nWet = { type = \"yesno\" }"});
  CHECK(fixes_in("`\"coins = 77 OR Rich\"?` a") == Lines{"\n\"coins = 77 OR Rich\" = \"coins = 77 OR Rich\""});
  CHECK(fixes_in("`Pya(\"1\")`") == Lines{"`Pay(\"1\")`", "\n\"Pya(value)\" = \"\""});
  CHECK(fixes_in("`(\"door slam\")`") == Lines{"`(\"door slams\")`", "\n\"door slam\" = \"\""});
}
