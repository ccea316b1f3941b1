#include <algorithm>
#include <cmath>
#include <map>

#include "core/fix/fix.hpp"
#include "core/play/player.hpp"
#include "tests/core/support/hover.hpp"
#include "tests/core/support/random_text.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

std::vector<Diagnostic> notations_in(const Script& script) {
  std::vector<Diagnostic> found = script.diagnostics();
  std::erase_if(found, [](const Diagnostic& diagnostic) { return diagnostic.rule != Rule::foreign_notation; });
  return found;
}

struct Converted {
  std::string title;
  std::string script;
  std::string settings;
};

// The first notation's last fix, which converts them all.
std::optional<Converted> convert(const std::string& draft, const std::string& settings = "") {
  const std::string path = "file:///game/a.dialogue.md";
  Config config;
  World world;
  if (!settings.empty()) {
    config.editor = read_editor_settings("file:///game/dialogue-lsp.toml", settings).settings;
    world.files.read = [&](const std::string&) { return settings; };
  }
  const Script script(draft, config);
  const std::vector<Fix> fixes =
      fixes_for({path, script.snapshot(), script.index(), world}, notations_in(script).at(0));
  if (fixes.empty()) {
    return std::nullopt;
  }
  const Fix& fix = fixes.back();
  CHECK((fix.other_files.empty() || fix.other_files[0].creates == settings.empty()));
  return Converted{fix.title, apply_edits(draft, fix.edits),
                   fix.other_files.empty() ? settings : apply_edits(settings, fix.other_files[0].edits)};
}

void check_converts(const std::string& draft, const std::string& expected) {
  CHECK_EQ(convert(draft).value_or(Converted{}).script, expected);
}

void check_malformed(const std::string& draft, std::string_view words) {
  check_has(notations_in(Script(draft)).at(0).message(), {"malformed", words});
  CHECK_FALSE(convert(draft));
}

struct Group {
  int weight;
  bool loses;
};

// The rules, by themselves: for each visit, each group's chance, with the after group last.
std::vector<std::vector<double>> model(const std::vector<Group>& groups, bool has_after, int visits) {
  std::vector<std::vector<double>> chances;
  std::map<unsigned, double> pools{{0, 1}};
  for (; visits > 0; --visits) {
    std::vector<double>& now = chances.emplace_back(groups.size() + 1);
    std::map<unsigned, double> next;
    for (auto [written, share] : pools) {
      const bool is_empty = written == (1U << groups.size()) - 1;
      const unsigned lost = is_empty && !has_after ? 0 : written;
      double total = 0;
      for (std::size_t i = 0; i < groups.size(); ++i) {
        total += (lost >> i & 1) != 0 ? 0 : groups[i].weight;
      }
      for (std::size_t i = 0; i < groups.size() && total > 0; ++i) {
        const double chance = (lost >> i & 1) != 0 ? 0 : share * groups[i].weight / total;
        now[i] += chance;
        next[lost | (groups[i].loses ? 1U << i : 0)] += chance;
      }
      now.back() += total == 0 ? share : 0;
      next[lost] += total == 0 ? share : 0;
    }
    pools = next;
  }
  return chances;
}

}  // namespace

TEST_CASE("a randomize line becomes a random choice with the same odds") {
  check_converts("Before.\n:RANDOMIZE: 3 2\nMira: A\nTobin: B\nAfter.\n",
                 "Before.\n\n- `60%` Mira: A\n- `40%` Tobin: B\n\nAfter.\n");
  check_converts(":RANDOMIZE: (80|2) ( 20 | 1 )\r\nA\r\nB\r\nC", "- `80%` A\r\n\r\n  B\r\n- `20%` C");
  check_converts(":RANDOMIZE: 25|1 75|0\nA\n", "- `25%` A\n- `75%`\n");
  check_converts("> :RANDOMIZE: 1 2\n> A\n> B\n", "> - `33.3%` A\n> - `66.6%` B\n");
  check_converts(":RANDOMIZE: 7|2\nA\nB\n", "A\n\nB\n");
  CHECK_EQ(convert(":RANDOMIZE: 1 1 (after)\nA\nB\nC\n")->settings, "");
}

TEST_CASE("a converted list joins neither of its neighbours") {
  check_converts("- a\n\n:RANDOMIZE: 1 1\nA\nB\n\n:RANDOMIZE: 1 1\nC\nD\n\n- b\n",
                 "- a\n\n* `%` A\n* `%` B\n\n+ `%` C\n+ `%` D\n\n- b\n");
}

TEST_CASE("a group that is lost needs entries, which take no name twice and keep the file's comments") {
  const Converted converted =
      *convert(":RANDOMIZE: (55|1|keep) (45|1|lose)\nA\nB\n", "# Ours.\n[commands]\nDraw1Lose2 = '' # Mine.\n");
  CHECK_EQ(converted.script, "- `55%` A\n- `Draw2Has2?` `45%` `Draw2Lose2()`\n\n  B\n");
  check_has(converted.settings, {"# Ours.", "# Mine.", "Draw2Has2 = { type = \"yesno\", start = true }"});
  check_has(converted.title, {"the game must provide Draw2Has2?, Draw2Lose2()"});
}

TEST_CASE("on each visit, a converted randomize line has the odds that its rules give") {
  constexpr int visits = 5;
  for (std::uint32_t seed = 0; seed < test_cases(15); ++seed) {
    Random random(seed);
    std::vector<Group> groups(1 + random.below(3));
    const bool has_after = random.one_in(3);
    std::string line = ":RANDOMIZE:";
    std::string lines;
    std::string scenes = "\n# Other\n\n=> [End](#END)\n";
    for (std::size_t i = 0; i < groups.size() + (has_after ? 1 : 0); ++i) {
      if (i < groups.size()) {
        groups[i] = {1 + static_cast<int>(random.below(300)), !random.one_in(3)};
      }
      line += i < groups.size() ? " (" + std::to_string(groups[i].weight) + (groups[i].loses ? "|1|lose)" : ")")
                                : random.pick({" after", " (1|after)", " (after|1)"});
      lines += "`Last?` => [Go](#g" + std::to_string(i) + ")\n";
      scenes += "\n# G" + std::to_string(i) + "\n\n=> [End](#END)\n";
    }
    std::string draft = "# Hall\n\n`Visit()`\n\n";
    draft.append(line).append("\n").append(lines).append("\n=> [Again](#hall)\n").append(scenes);
    const Converted converted =
        convert(
            draft,
            "[variables]\nleft = { type = 'number' }\n[keys]\nLast = 'left = 0'\n[commands]\nVisit = 'set left -= 1'\n")
            .value();
    INFO(draft, converted.script, converted.settings);
    const auto expected = model(groups, has_after, visits);
    for (int visit = 1; visit <= visits; ++visit) {
      const Odds odds =
          figures_of(story_of(converted.script, converted.settings, {"", {{"left", std::to_string(visit)}}})).odds();
      for (std::size_t i = 0; i + 3 < odds.scenes.size(); ++i) {
        CHECK_LT(std::abs(odds.scenes[i + 3].reached.value - expected[visit - 1][i]), 1e-9);
      }
    }
  }
}

TEST_CASE("tags become one menu, which returns to itself while there is something to press") {
  check_converts("Mira: Look. {action \"Buy rope\" once if game:coins >= 3 set game:coins -= 3} Well?\n",
                 "Mira: Look.\n\n- `CanBuyRope?` Buy rope `BuyRope()`\n- Go on.\n\nMira: Well?\n");
  check_converts(
      "# Dig\n\n{action\"Dig\" set game:n += 1}\n\n{reveal \"Note: look\" set game:f = true}A *key*.{endreveal}\n",
      "# Dig\n\n### Dig 2\n\n- Dig `Dig()` => [Back](#dig-2)\n- Note\\: look `NoteLook()`\n\n  A *key*.\n\n  => "
      "[Back](#dig-2)\n- Go on.\n");
  const Converted nested = *convert("- Stay.\n\n  {action \"Dig\" set game:n += 1}\n");
  CHECK_EQ(nested.script, "- Stay.\n\n  - Dig `Dig()`\n  - Go on.\n");
  check_has(nested.title, {"plays once"});
}

TEST_CASE("a line's condition becomes an if block around its words and its menu") {
  check_converts("`Rich?` Mira: Look. {action \"Buy\"} Well?\n",
                 "> `if` `Rich?`\n>\n> Mira: Look.\n>\n> - Buy\n> - Go on.\n>\n> Mira: Well?\n");
  check_converts("> a\n>\n`Rich?` {action \"Buy\"}\n> b\n",
                 "> a\n>\n\n> `if` `Rich?`\n>\n> - Buy\n> - Go on.\n\n> b\n");
  check_converts("- a\n\n  `Rich?` {action \"Buy\"}\n\n  {action \"Dig\"}\n",
                 "- a\n\n  > `if` `Rich?`\n  >\n  > - Buy\n  > - Go on.\n\n  - Dig\n  - Go on.\n");
  check_converts("`Rich?` Mira ##default: {action \"Buy\"}",
                 "> `if` `Rich?`\n>\n> Mira ##default:\n>\n> - Buy\n> - Go on.");
  check_has(convert("`Rich?` {action \"Buy\"}\n").value().title, {"plays once"});
  CHECK_FALSE(convert("`Rich?` {action \"Buy\"}\\\nMira: Everybody hears this.\n"));
}

TEST_CASE("a converted action changes the state in the order that is written, with types from its literals") {
  const Converted converted = *convert(
      "{action \"Go\" if NOT game:f set game:a = 5, game:b = game:a, game:a += 2, game:t = \"x\", game:f = 1}\n");
  Player player(world_of(converted.script, converted.settings), first_path, {.seed = 1});
  player.give({.option = 1});
  std::string state;
  for (const Settable& entry : player.settables()) {
    state += entry.name + "=" + *player.value_of(entry.name) + " ";
  }
  CHECK_EQ(state, "f=yes a=7 b=5 t=x ");
  CHECK_FALSE(player.menu().at(0).is_open);
}

TEST_CASE("what is malformed is named, and offered no fix") {
  check_malformed(":RANDOMIZE: 1|2 1\nA\nB\n\nC\n", "too few lines");
  check_malformed(":RANDOMIZE: lots 1\nA\nB\n", "“lots” is no number");
  check_malformed(":RANDOMIZE: 0 0\nA\nB\n", "no weight above 0");
  check_malformed("{action \"Roll\" set game:n = D6}\n", "no dice");
  check_malformed("{action \"Go\" set game:n = 1\n", "no closing }");
  check_malformed("{reveal \"A\"}a {reveal \"B\"}b{endreveal}{endreveal}\n", "reveal inside a reveal");
  check_malformed("{reveal \"A\" set game:n = 1}a\n", "left open");
  check_malformed("{reveal \"A\" set game:n += 1}a{endreveal}\n", "= only");
}

TEST_CASE("code, links and ordinary braces are left alone") {
  CHECK(notations_in(Script("`{action \"A\"}` [{action \"A\"}](a.png) \\{action \"A\"} {actionable} say :RANDOMIZE: "
                            "1\n\n```\n:RANDOMIZE: 1\n```\n"))
            .empty());
}

TEST_CASE("hovers give the odds as groups are lost, and a tag in plain words") {
  check_has(hover("‸:RANDOMIZE: (55|1|keep) (30|1|lose) 15\nA\nB\nC\n"),
            {"First visit", "55%", "2 lost", "78.6%", "21.4%"});
  check_has(hover("‸:RANDOMIZE: 1|1|lose after|0\nA\n"), {"(nothing)", "the after group plays every time"});
  check_has(hover("{act‸ion \"Buy\" if game:coins >= 3 set game:coins -= 3}\n"), {"**Buy**", "is at least 3"});
  check_has(hover("‸:RANDOMIZE: 1 1\nA\n"), {"malformed: it has too few lines"});
}

TEST_CASE("no conversion loses a word or adds a DLG finding") {
  for (std::uint32_t seed = 0; seed < test_cases(40); ++seed) {
    Random random(seed);
    std::string draft = ":RANDOMIZE: 1 1\nA\nB\n\n";
    int words = 0;
    for (int i = 0; i < 14; ++i) {
      const std::string word = "w" + std::to_string(words++) + "w";
      draft += random.pick({"\n", "\n", "\n\n", " ", "\n- ", "\n> ", "\n\n- `%` ", "\\\n", "\nMira: ", "\n\n`A?` "});
      draft += random.pick({":RANDOMIZE: 2|1|lose 1|0\n", ":RANDOMIZE: 5|2\n", "{action \"Go\" set game:n += 1} ",
                            "{reveal \"See\"}", "{endreveal}", "", "- "}) +
               word;
    }
    const std::string converted = convert(draft).value().script;
    INFO(draft, "\nbecame\n", converted);
    for (int i = 0; i < words; ++i) {
      CHECK(converted.find("w" + std::to_string(i) + "w") != std::string::npos);
    }
    const std::vector<Diagnostic> before = Script(draft).diagnostics();
    for (const Diagnostic& found : Script(converted).diagnostics()) {
      CHECK((info(found.rule).origin != Origin::compiler ||
             std::ranges::count(before, found.rule, &Diagnostic::rule) > 0));
    }
  }
}
