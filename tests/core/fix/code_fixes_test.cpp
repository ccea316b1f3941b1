#include <algorithm>

#include "tests/core/fix/fixed.hpp"

using fixed::check;

TEST_CASE("text after a jump moves before it, or to a new paragraph") {
  check("DLG1003", "> => [a](#END) Bye.\n", {"> Bye. => [a](#END)\n", "> => [a](#END)\n>\n> Bye.\n"});
  check("DLG1003", "- `A?` => [a](#END)\n  Stay.", {"- `A?` => [a](#END)\n\n  Stay.", "- `A?` Stay. => [a](#END)"});
  check("DLG1003", "=> [a](#END).", {"=> [a](#END)"});
}

TEST_CASE("tags without a speaker become one, or the line's") {
  check("DLG1101", "#calm: Hi.", {"#calm Hi."});
  check("DLG1101", "#Élise: Oui.", {"Élise: Oui.", "#Élise Oui."});
  check("DLG1101", "Mira @m: A.\n\n#m: B.", {"Mira @m: A.\n\n@m: B.", "Mira @m: A.\n\n#m B."});
}

TEST_CASE("a code span becomes what it was meant to be") {
  check("DLG1102", "`Play( “x” )`", {"!`Play(\"x\")`", "Play( “x” )"});
  check("DLG1102", "`Pay(5)`", {"`Pay(\"5\")`", "Pay(5)"});
  check("DLG1102", "Hi, `{Name}`.", {"Hi, `\"Name\"`.", "Hi, `Name()`.", "Hi, {Name}."});
  check("DLG1102", "`Rich` Hi.", {"`Rich?` Hi.", "`Rich()` Hi.", "`\"Rich\"` Hi.", "Rich Hi."});
  check("DLG1102", "- Rain `30%`\n- `%` Sun", {"- `30%` Rain\n- `%` Sun", "- Rain 30%\n- `%` Sun"});
  check("DLG1102", "> `if Rich`\n> Hi.", {"> `if` `Rich?`\n>\n> Hi.", "> if Rich\n> Hi."});
  check("DLG1102", "`if` `Rich?` Hi.", {"`Rich?` Hi.", "if `Rich?` Hi."});
  check("DLG1102", "> `if` `A?`\n>\n> a\n> `else`\n> b",
        {"> `if` `A?`\n>\n> a\n>\n> `else`\n>\n> b", "> `if` `A?`\n>\n> a\n> else\n> b"});
}

TEST_CASE("a block's mistyped markers are mended together") {
  const std::string block = "> `if` `A?`\n>\n> a\n>\n> `else`\n>\n> b";
  check("DLG1106", "> if `A?`\n>\n> a\n>\n> else\n>\n> b", {block});
  check("DLG1106", "> If `A?`:\n> a\n> Else\n> b", {block});
  check("DLG1106", "> `if A?`\n>\n> a\n>\n> `else`\n>\n> b", {block});
  check("DLG1106", "> if `A?` a\n>\n> Else we go.", {"> `if` `A?`\n>\n> a\n>\n> Else we go."});
  check("DLG1106", "> `if A?`\n>\n> `else if` `B?`", {"> `if` `A?`\n>\n> `elseif` `B?`"});
  check("DLG1102", "> `if` `A?`\n>\n> `else if` `B?`",
        {"> `if` `A?`\n>\n> `elseif` `B?`", "> `if` `A?`\n>\n> else if `B?`"});
  check("DLG1106", "If `A?` Maud: Hi.", {"`A?` Maud: Hi."});
}

TEST_CASE("a closing word goes, and what follows it leaves the block") {
  const auto first = [](const std::string& text) { return fixed::outcomes("DLG1102", text).at(0); };
  CHECK_EQ(first("> `if` `A?`\n>\n> a\n>\n> `endif`\n\nb"), "> `if` `A?`\n>\n> a\n\nb");
  CHECK_EQ(first("> `if` `A?`\r\n>\r\n> a\r\n> `end if`"), "> `if` `A?`\r\n>\r\n> a");
  CHECK_EQ(first("> `if` `A?`\n>\n> a\n>\n> `endif`\n>\n> b\n>\n> c\n"), "> `if` `A?`\n>\n> a\n\nb\n\nc\n");
  CHECK_EQ(first("- x\n\n  > `if` `A?`\n  >\n  > `fi`\n  > b"), "- x\n\n  > `if` `A?`\n\n  b");
  CHECK_EQ(first("> `if` `A?`\n\n`endif`\n\nb"), "> `if` `A?`\n\nb");
}

TEST_CASE("a mark moves inside the backticks") {
  check("DLG1102", "- `50`% a\n- `50` b", {"- `50%` a\n- `50%` b", "- 50% a\n- `50` b"});
  check("DLG1102", "`Lit`? Hi.", {"`Lit?` Hi.", "`\"Lit\"`? Hi.", "Lit? Hi."});
  check("DLG1111", "> `if` `Lit`?", {"> `if` `Lit?`"});
}

TEST_CASE("a line with two conditions goes into an if block") {
  CHECK_EQ(fixed::outcomes("DLG1106", "`A?` `B?` Maud: Hi,\nyou.").at(0), "> `if` `A?`\n>\n> `B?` Maud: Hi,\n> you.");
}

TEST_CASE("a fix in a heading never breaks the jumps to it") {
  check("DLG1102", "# `Gate`\n\n=> [a](#gate)", {"# Gate\n\n=> [a](#gate)"});
}

TEST_CASE("a fix never uncovers a speaker who clashes with one far off") {
  const std::string far = "\n\na\n\nb\n\nc\n\n";
  const auto asks = [](const std::string& text) {
    return fixed::listed(fixed::outcomes("DLG1102", text)).find("`Rich?`") != std::string::npos;
  };
  CHECK(asks("A: a" + far + "`Rich` B ##default: d"));
  CHECK_FALSE(asks("A ##default: a" + far + "`Rich` B ##default: d"));
  CHECK(asks("@m: a\n\nMira @m: b" + far + "`Rich` Mira: c"));
  CHECK_FALSE(asks("@m: a" + far + "`Rich` Mira: b" + far + "Mira @m: c"));
  CHECK(asks("`Rich` @m: b" + far + "Mira @m: c"));
  CHECK_FALSE(asks("Mira: a" + far + "`Rich` @m: b" + far + "Mira @m: c"));
}

TEST_CASE("a command leaves a label, and stays under the jump's condition") {
  check("DLG1103", "`A?` => [Go `Pay()`](#END)", {"`A?` `Pay()` => [Go](#END)", "`A?` => [Go](#END)"});
  check("DLG1103", "See [`Pay()` it](x)", {"See `Pay()` [it](x)", "See [it](x)"});
}

TEST_CASE("a missing weight is added") {
  check("DLG1104", "- `60%` a\n- b", {"- `60%` a\n- `%` b", "- `60%` a\n- `40%` b"});
  check("DLG1104", "- `60%` a\n- `A?` b\n-", {"- `60%` a\n- `A?` `%` b\n-", "- `60%` a\n- `A?` `%` b\n- `%`"});
  check("DLG1104", "- `Luck%` a\n- - b", {"- `Luck%` a\n- `%`\n\n  - b"});
  check("DLG1104", "- `Luck%` a\n- 30% b", {"- `Luck%` a\n- `30%` b", "- `Luck%` a\n- `%` 30% b"});
  check("DLG1104", "- `100%` a\n- b", {"- `%` a\n- `%` b", "- `100%` a\n- `%` b"});
}

TEST_CASE("invalid and zero weights are replaced") {
  check("DLG1105", "- `-30%` a\n- `%` b", {"- `30%` a\n- `%` b", "- `%` a\n- `%` b"});
  check("DLG1105", "- `NaN%` a\n- `%` b", {"- `%` a\n- `%` b"});
  check("DLG2010", "- `0%` a\n- `0%` b", {"- `%` a\n- `%` b"});
}

TEST_CASE("a stray condition moves to where it guards") {
  check("DLG1106", "Mara: Hi `Rich?`.", {"`Rich?` Mara: Hi.", "Mara: Hi.", "Mara: Hi Rich?."});
  CHECK_EQ(fixed::outcomes("DLG1106", "Go => [a](#END) `A?`").at(0), "Go `A?` => [a](#END)");
  check("DLG1106", "`A?`\n\nHi.", {"`A?` Hi.", "Hi.", "A?\n\nHi."});
  CHECK_EQ(fixed::outcomes("DLG1106", "> `A?`\n>\n> Hi.").at(0), "> `if` `A?`\n>\n> Hi.");
}

TEST_CASE("a styled name loses its emphasis, unasked only if it speaks elsewhere") {
  check("DLG1107", "***Zoë***: *Hi*.", {"Zoë: *Hi*."});
  check("DLG1107", "**Zoë**: Hi.\n\nZoë: Bye.", {"!Zoë: Hi.\n\nZoë: Bye."});
}

TEST_CASE("branches are put in order") {
  check("DLG1108", "> `if` `A?`\n>\n> a\n\n> `else`\n>\n> b", {"!> `if` `A?`\n>\n> a\n>\n> `else`\n>\n> b"});
  check("DLG1108", "> Note.\n\n> `elseif` `A?`", {"> Note.\n\n> `if` `A?`"});
  check("DLG1109", "- x\n\n  > `if` `A?`\n  >\n  > `if` `B?`",
        {"- x\n\n  > `if` `A?`\n  >\n  > `elseif` `B?`", "- x\n\n  > `if` `A?`\n\n  > `if` `B?`"});
  check("DLG1109", "> `if` `A?`\n>\n> `else`\n>\n> c\n>\n> `elseif` `B?`\n>\n> b",
        {"> `if` `A?`\n>\n> `elseif` `B?`\n>\n> b\n>\n> `else`\n>\n> c",
         "> `if` `A?`\n>\n> `else`\n>\n> c\n\n> `if` `B?`\n>\n> b"});
  check("DLG1109", "> `if` `A?`\n>\n> `else`\n>\n> `else`\n>\n> b", {"> `if` `A?`\n>\n> `else`\n>\n> b"});
  check("DLG1112", "> `if` `A?`\n>\n> `else` `B?`", {"> `if` `A?`\n>\n> `elseif` `B?`", "> `if` `A?`\n>\n> `else`"});
}

TEST_CASE("a marker is parted from its text, at any margin") {
  check("DLG1110", "> `if` `A?` 美咲: 行こう\n", {"!> `if` `A?`\n>\n> 美咲: 行こう\n"});
  check("DLG1110", "1.\t> `if` `A?`\n\t> a", {"!1.\t> `if` `A?`\n\t>\n\t> a"});
  check("DLG1110", "\xEF\xBB\xBF>- > `if` `A?` a", {"!\xEF\xBB\xBF>- > `if` `A?`\n>   >\n>   > a"});
  check("DLG1110", "> `if` `A?`\n> a\n> `else`\n> b", {"!> `if` `A?`\n>\n> a\n>\n> `else`\n>\n> b"});
  check("DLG1110", "> `if` `A?` and `B?`", {"> `if` `A?`\n>\n> and `B?`"});
  check("DLG1110", "> `if` `A?`:\n> a", {"> `if` `A?`\n>\n> a", "> `if` `A?`\n>\n> :\n> a"});
}

TEST_CASE("a marker gets the condition that was meant") {
  check("DLG1111", "> `if` Rich\n> a", {"> `if` `Rich?`\n>\n> a"});
  check("DLG1111", "> `if`\n> `Rich?`", {"> `if` `Rich?`"});
  check("DLG1111", "> `if` `A?`\n>\n> `elseif`\n> Oh no.", {"> `if` `A?`\n>\n> `else`\n>\n> Oh no."});
  check("DLG1111", "> `if`", {});
}

TEST_CASE("an arrow gets its link, or becomes text") {
  check("DLG1113", "=> the gate\n# The Gate", {"=> [The Gate](#the-gate)\n# The Gate", "\\=> the gate\n# The Gate"});
  check("DLG1113", "=> [Bye] (#END)", {"=> [Bye](#END)", "\\=> [Bye] (#END)"});
  check("DLG1113", "> =>\n> [a](#END)", {"> => [a](#END)", "> \\=>\n> [a](#END)"});
}

TEST_CASE("a broken jump that names a scene is written out") {
  const auto first = [](const std::string& jump, const dlg::World& world = {}) {
    return fixed::outcomes("DLG1113", "# The Shop\n" + jump, world).at(0).substr(11);
  };
  for (const char* jump : {"=> The Shop", "=> #the-shop", "=> [The Shop]", "=> [[The Shop]]", "=>(#the-shop)"}) {
    CHECK_EQ(first(jump), "=> [The Shop](#the-shop)");
  }
  for (const char* jump : {"=> [Go](#The Shop)", "=> [Go](The Shop)", "=> [Go] (#the-shop)", "=> (Go)[#the-shop]",
                           "=> (#the-shop)[Go]", "=> [Go](#the-shop", "=> [Go][#the-shop]", "=> [Go]#the-shop"}) {
    CHECK_EQ(first(jump), "=> [Go](#the-shop)");
  }
  CHECK_EQ(first("=> The Shop <!-- why -->"), "=> [The Shop](#the-shop) <!-- why -->");
  CHECK_EQ(first("=> [Go](act 2.dialogue.md#Old Mill)"), "=> [Go](<act 2.dialogue.md#old-mill>)");
  CHECK_EQ(first("so a => b"), "so a \\=> b");
  dlg::World world;
  world.open.emplace("/game/b.dialogue.md", dlg::Script("# Over the Side").snapshot());
  CHECK_EQ(first("=> Over", world), "=> [Over the Side](b.dialogue.md#over-the-side)");
}

TEST_CASE("ignored Markdown plays, or becomes a comment") {
  check("DLG1114", "a\n\n    b\n    c", {"a\n\nb\nc"});
  check("DLG1114", "a\n\n***\n\nb", {"a\n\nb", "a\n\n<!-- *** -->\n\nb"});
  const dlg::Script script("a|b\n-|-\n", compiler_config("mode = \"best-effort\"\r\n"));
  dlg::World world;
  world.files.read = [&](const std::string& /*path*/) { return script.snapshot().config.compiler->text; };
  const dlg::FileChange change = fixed::fixes(script, script.diagnostics().at(0), world).back().other_files.at(0);
  CHECK_EQ(dlg::apply_edits(change.file.text(), change.edits),
           "mode = \"best-effort\"\r\n\r\n[markdown.unmodeled]\r\ntable = \"keep\"\r\n");
}

TEST_CASE("doubled spaces become one, or stay for good") { check("DLG1116", "a \t b", {"!a b", "a &nbsp;&nbsp;b"}); }

TEST_CASE("a heading gets an anchor of its own") {
  check("DLG2001", "# 港 #a\n# 港 #b\n# 港 2 #c", {"# 港 #a\n# 港 3 #b\n# 港 2 #c"});
  check("DLG2002", "# Scene 1\n\n##\n\na", {"# Scene 1\n\n## Scene 2\n\na", "# Scene 1\n\na"});
  check("DLG2002", "# ???", {"# Scene 1 ???"});
  check("DLG2015", "- a\n\n  # B\n  b", {"- a\n\n# B\nb", "- a\n\n  B\n\n  b", "- a\n\n  <!-- B -->\n  b"});
  check("DLG2015", "- a\n  # B\n- c", {"- a\n\n  B\n- c", "- a\n  <!-- B -->\n- c"});
}

TEST_CASE("names and ids are brought to agree") {
  check("DLG2003", "@m: a\n\nMira: b\n\nMira @m: c",
        {"Mira @m: a\n\nMira: b\n\nMira @m: c", "@m: a\n\nMira: b\n\nMira: c"});
  check("DLG2004", "Mira @m: a\n\nMria @m: b", {"Mira @m: a\n\nMira @m: b", "Mira @m: a\n\nMria: b"});
  check("DLG2004", "\"Old T\" @t: a\n\nTia @t: b", {"\"Old T\" @t: a\n\nTia: b", "\"Old T\" @t: a\n\n\"Old T\" @t: b"});
  check("DLG2005", "Mira @m: a\n\nMira @x: b", {"Mira @m: a\n\nMira @m: b", "Mira @m: a\n\nMira: b"});
  check("DLG2006", "A ##default: a\n\nB ##default: b", {"A ##default: a\n\nB: b", "A: a\n\nB ##default: b"});
  check("DLG2007", "Mira: a\n\n@m: b", {"Mira: a\n\nMira @m: b"});
  check("DLG2007", "T @tobin: a\n\n@tobn: b\n\n@tobn: c",
        {"T @tobin: a\n\n@tobin: b\n\n@tobin: c", "T @tobin: a\n\nTobn @tobn: b\n\n@tobn: c"});
}

TEST_CASE("an unknown reserved tag") {
  check("DLG2008", "A ##defualt: a", {"A ##default: a", "A #defualt: a"});
  check("DLG2008", "a ##calm", {"a #calm", "a \\##calm"});
}

TEST_CASE("a jump goes to the nearest scene, or to a new one") {
  check("DLG2009", "# The Gate\n=> [a](#The%20Gate)", {"!# The Gate\n=> [a](#the-gate)"});
  check("DLG2009", "# The Gate\n=> [a][r]\n\n[r]: #The-Gate", {"!# The Gate\n=> [a](#the-gate)\n\n[r]: #The-Gate"});
  check("DLG2009", "# Gate\n=> [a](<#Gate>)", {"!# Gate\n=> [a](<#gate>)"});
  check("DLG2009", "## Gate\n=> [a](#fate)", {"## Gate\n=> [a](#gate)", "## Gate\n=> [a](#fate)\n\n## Fate\n"});
  check("DLG2009", "- => [Old Mill](#old-mill)\n- b\n",
        {"- => [Old Mill](#old-mill)\n- b\n\n=> [End](#END)\n\n# Old Mill\n"});
  check("DLG2009", "Mara: 😭 => [x](#nope)", {"Mara: 😭 => [x](#nope)\n\n# Nope\n"});
  check("DLG2009", "- => [x](#nope)\n\n\t", {"- => [x](#nope)\n\n\t\n# Nope\n"});
  check("DLG2009", "=> [x](#nope)\n\n```\nopen", {});
}

TEST_CASE("in a file with mixed endings, new last lines end as the line above them does") {
  CHECK_EQ(fixed::outcomes("DLG2009", "a\n\n=> [x](#nope)\r").at(0), "a\n\n=> [x](#nope)\r\r# Nope\r");
}

TEST_CASE("the nearest scene is sought among all, and in other scripts") {
  std::string scenes = "# Zebra crossing\n";
  for (int number = 0; number < 100; ++number) {
    scenes += "# M" + std::to_string(number) + "\n";
  }
  CHECK(fixed::outcomes("DLG2009", scenes + "=> [a](#aebra-crossing)").at(0).ends_with("(#zebra-crossing)"));
  dlg::World world;
  world.open.emplace("/game/act 2.dialogue.md", dlg::Script("# Mill").snapshot());
  CHECK_EQ(fixed::outcomes("DLG2009", "=> [a](#mill)", world).at(0), "=> [a](<act 2.dialogue.md#mill>)");
}

TEST_CASE("a jump that only seems to leave the script") {
  check("DLG2016", "# Gate\n=> [a](gate)", {"!# Gate\n=> [a](#gate)"});
  check("DLG2016", "# Gate\n=> [a](act.dialogue.md#gate)", {"!# Gate\n=> [a](#gate)"});
  check("DLG2016", "# Gate\n=> [a](other.dialogue.md#gate)", {});
}

TEST_CASE("an option gets a label") {
  check("DLG2017", "# A \\* B\n- => [](#a--b)", {"# A \\* B\n- => [A \\* B](#a--b)"});
  check("DLG2017", "- a\n-\n- b", {"- a\n- b", "- a\n- Continue\n- b"});
  check("DLG2017", "- `Pay()`", {"- Continue `Pay()`"});
}

TEST_CASE("a fix that joins two blocks answers for all of both") {
  // Without the option, the quotes are one, and its `else` is no marker.
  check("DLG2017", "> a\n-\nb\n>\n> `else`\n>\n> c", {"> a\n- Continue\nb\n>\n> `else`\n>\n> c"});
  const auto titles = [](const std::string& text, dlg::Rule rule) {
    const dlg::Script script(text);
    const std::vector<dlg::Diagnostic> found = script.diagnostics();
    std::string all;
    for (const dlg::Fix& fix : fixed::fixes(script, *std::ranges::find(found, rule, &dlg::Diagnostic::rule))) {
      all += fix.title + ". ";
    }
    return all;
  };
  for (const std::size_t distance : {0, 5, 40}) {
    const std::string lines = repeat("> b\n>\n", distance);
    CHECK_EQ(titles("> `if` `A?`\n>\n> a\n\n> `else`\n>\n" + lines + "> b", dlg::Rule::branch_without_if),
             "Join it to the if block above. ");
    CHECK_EQ(titles("> `if` `A?`\n>\n> a\n-\n> b\n>\n" + lines + "> `if` `B?`", dlg::Rule::empty_label).find("Remove"),
             std::string::npos);
    // Without the rule, each pair of lists is one list, which asks for A in two roles.
    const std::string options = repeat("- b\n", distance + 1);
    for (const std::string& text :
         {"- `A?` a\n\n***\n\n" + options + "- `\"A\"`", "- `A?` a\n" + options + "\n***\n\n- `\"A\"`"}) {
      CHECK_EQ(titles(text, dlg::Rule::ignored_markdown), "Make it a comment. ");
    }
  }
}

TEST_CASE("a key in two roles gets another for its conditions") {
  check("DLG2018", "`Gold?` You have `\"Gold\"`.", {"`HasGold?` You have `\"Gold\"`."});
  check("DLG2018", "- `Hero.luck?` `5%` a\n- `Hero.luck%` b\n- `Hero.luck?` `%` c\n- `Wet?` `%` d",
        {"- `Hero.HasLuck?` `5%` a\n- `Hero.luck%` b\n- `Hero.HasLuck?` `%` c\n- `Wet?` `%` d"});
  check("DLG2018", "- `Gold?` Pay `\"Gold\"`.\n- Go.", {"- `HasGold?` Pay `\"Gold\"`.\n- Go."});
  check("DLG2018", "`Gold?` `\"Gold\"` `\"HasGold\"`", {});

  const auto settings_after = [](const std::string& variable) {
    const std::string text = "[variables]\n" + variable + "\n";
    const dlg::Script script("`Gold?` You have `\"Gold\"`.",
                             {.editor = dlg::read_editor_settings("/game/dialogue-lsp.toml", text).settings});
    const std::vector<dlg::Diagnostic> found = script.diagnostics();
    const std::vector<dlg::Fix> fixes =
        fixed::fixes(script, *std::ranges::find(found, dlg::Rule::key_in_two_roles, &dlg::Diagnostic::rule),
                     {.files = {.read = [&](const std::string& /*path*/) { return std::optional(text); }}});
    return fixes.empty() ? "declined" : fixes[0].other_files.at(0).edits.at(0).text;
  };
  CHECK_EQ(settings_after("Gold = { type = 'number' }"), "\n[keys]\nHasGold = \"Gold > 0\"\n");
  CHECK_EQ(settings_after("Gold = { type = 'text' }"), "\n[keys]\nHasGold = \"Gold != ''\"\n");
  CHECK_EQ(settings_after("Gold = { type = 'yesno' }"), "declined");
}

TEST_CASE("a deep list moves to a scene of its own") {
  check("DLG3002", "- a\n  - b\n    - c\n      - d\n",
        {"- a\n  - b\n    - c\n\n      => [c](#c)\n\n# c\n\n- d\n\n=> [End](#END)\n"});
}

TEST_CASE("weights are scaled with their odds kept") {
  check("DLG3003", "9. `50%` a\n10. `30%` b",
        {"9. `62.5%` a\n10. `37.5%` b", "9. `50%` a\n10. `30%` b\n11. `%`", "9. `50%` a\n10. `50%` b"});
  const auto scaled = [](const std::string& text) { return fixed::outcomes("DLG3003", text).at(0); };
  CHECK_EQ(scaled("- `1%`\n- `1%`\n- `1%`"), "- `33.33%`\n- `33.33%`\n- `33.33%`");
  CHECK_EQ(scaled("- `200%`\n- `0.000002%`\n- `0%`"), "- `99.999999%`\n- `0.000001%`\n- `0%`");
  CHECK_EQ(scaled("- `50%`\n- `50%`\n- `50%`\n- `%`"), "- `33.34%`\n- `33.34%`\n- `33.34%`\n- `%`");
}

TEST_CASE("a lone option gets company, or becomes a line") {
  check("DLG3004", "> * `30%` a\n>\n>   b", {"> * `30%` a\n>\n>   b\n> * `%`", "> a\n>\n> b"});
  check("DLG3004", "- a\n  - `A?` `100%` b", {"- a\n\n  `A?` b"});
}

TEST_CASE("a scene that falls through is ended, above the next one's comments") {
  check("falls-through", "- => [a](#a)\n- => [b](#b)\n# A\nWon.\n<!-- sad -->\n# B\nLost.",
        {"- => [a](#a)\n- => [b](#b)\n# A\nWon.\n\n=> [End](#END)\n\n<!-- sad -->\n# B\nLost."});
}
