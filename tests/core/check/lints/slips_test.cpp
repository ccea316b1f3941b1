#include "tests/core/check/lints/lint_checks.hpp"

using namespace dlg;

namespace {

std::string tool_codes(std::string_view text) {
  std::string codes;
  for (const Diagnostic& found : Script(text).diagnostics()) {
    codes += info(found.rule).origin == Origin::compiler ? "" : std::string(found.code()) + " ";
  }
  return codes;
}

}  // namespace

TEST_CASE("merge-conflict") {
  CHECK_EQ(tool_codes("<<<<<<< HEAD\nMara: Hi.\nTobin: Ho.\n=======\nMara: Hello.\n>>>>>>> topic\n"),
           "merge-conflict merge-conflict ");
  CHECK_EQ(tool_codes("\xEF\xBB\xBF<<<<<<< HEAD\r\n"), "merge-conflict ");
  CHECK_EQ(tool_codes("<!--\n>>>>>>> topic\n-->"), "merge-conflict ");
  CHECK_EQ(tool_codes("Sign: <<<<<<< this way\n\n<<<<<<<< a\n\n>>>>>> a\n\nTitle\n=======\n"), "");
}

TEST_CASE("a NUL byte is not UTF-8 text, in an editor too") {
  using namespace std::string_literals;
  CHECK_EQ(tool_codes("Mara: Hi.\n\n#\0 \0A\0"s), "not-utf8 ");
  CHECK_EQ(encoding_fault("ab\0c"s)->range.begin, 2);
}

TEST_CASE("missing-space") {
  check_lint("missing-space", {"⟦#The Quay⟧", "⟦##Quay⟧\nMaud waits.", "⟦#the quay⟧", "⟦#Who goes there?⟧", "⟦#港⟧",
                               "⟦-Stay.⟧\n⟦-Go.⟧", "- Stay.\n⟦-Go.⟧", "⟦*Stay.⟧\n⟦*Go.⟧", "⟦1.Stay.⟧",
                               "> ⟦-`Wet?` Stay.⟧", "⟦-=> [Go](#END)⟧", "⟦-stay⟧\n⟦-go⟧", "⟦+Stay.⟧"});
  check_quiet({"#calm Hello.", "#Calm Hello.", "#1 in the charts", "#a #b Hello", "- #Loud Go", "-5 degrees.", "-ish.",
               "+Strength", "--Wait.", "*Stay* here.", "*Stay\nhere* now.", "1.5 litres.", "3.B.1 is the rule.",
               "\\#The Quay", "\\-Stay.", "Mara: -Stay."});
  check_fix("#The Quay\n", "# The Quay\n");
  check_fix("- Stay.\n-Go.", "- Stay.\n- Go.");
  check_fix("-Hola.", "\\-Hola.", Sure::no, 1);
  check_fix("1.Stay.", "1\\.Stay.", Sure::no, 1);
}

TEST_CASE("foreign-mark") {
  check_lint("foreign-mark", {"⟦•⟧ One\n⟦•⟧ Two", "⟦・⟧行く", "⟦＃⟧ 港", "⟦//⟧ TODO", "Mara: Hi. ⟦//⟧ too cold?",
                              "Mara: Hi.\n⟦//⟧ TODO", "⟦<=>⟧ [Shop](#END)", "Go. ⟦==>⟧ [On](#END)"});
  check_quiet({"• • •", "・・・そう。", "Salt • Pepper", "See <https://example.org>", "See https://example.org",
               "a / b", "and//or", "— Who is there?", "Wait- => [On](#END)", "a <=> b", "\\// Not a note."});
  check_fix("/* Too\ncold? */", "<!-- Too\ncold? -->");
  check_fix("•\tOne", "- One");
  check_fix("Mara: Hi. // too cold?\n", "Mara: Hi. <!-- too cold? -->\n");
  check_fix("<=> [Shop](#END)", "=> [Shop](#END)");
}

TEST_CASE("a marker with no backticks") {
  const std::string block = "> `if` `Wet?`\n>\n> Rain.\n";
  check_lint("missing-backticks", {block + ">\n> ⟦else⟧\n>\n> Sun.", block + ">\n> ⟦Else:⟧\n> Sun.",
                                   block + "> ⟦elif Cold?⟧\n>\n> Snow.", "> ⟦if Wet?⟧\n>\n> Rain."});
  check_quiet({"> Pay, or\n> else", "> If only?", "> if only", "> Else?", "- else\n- or"});
  check_fix(block + ">\n> else\n>\n> Sun.", block + ">\n> `else`\n>\n> Sun.");
  check_fix(block + "> else\n> Sun.", block + ">\n> `else`\n>\n> Sun.");
}

TEST_CASE("broken-comment") {
  check_lint("broken-comment", {"⟦<!--⟧ note\n\nMara: Hi.", "⟦<!--⟧ a\n\nMara: Hi.\n\n<!-- b -->", "⟦<!—⟧ note —>",
                                "Mara: Hi. ⟦<!--⟧ note", "Mara: Hi. ⟦<!–⟧ note →"});
  check_quiet(
      {"<!-- a\n\nb -->", "<!-- a --> <!-- b -->", "<!-- a <!-- b -->", "Mara: <!-- a --> Hi.", "\\<!-- a", "<3!"});
  check_fix("<!-- note\n\nMara: Hi.", "<!-- note -->\n\nMara: Hi.");
  check_fix("<!-- note —>\n\nMara: Hi.", "<!-- note -->\n\nMara: Hi.");
  check_fix("<!— note —>", "<!-- note -->");
}

TEST_CASE("accidental-scene and accidental-menu") {
  check_lint("accidental-scene",
             {"Maud: Hi.\n⟦---⟧", "Rain falls.\n⟦===⟧", "Maud: Hi\n⟦---⟧", "One\ntwo\n⟦-⟧", "> Maud: “Who?”\n> ⟦---⟧"});
  check_quiet({"The Quay\n---", "Who Goes There?\n===", "Prologue: Rain\n===", "Maud: Hi.\n\n---", "# Maud: Hi."});
  check_fix("Maud: Hi.\n---\n\nOn.", "Maud: Hi.\n\nOn.");
  check_fix("Maud: Hi.\n---\nOn.", "Maud: Hi.\n\nOn.");

  check_lint("accidental-menu", {"⟦1911.⟧ A bad year.", "- Ask.\n\n  ⟦24.⟧ Dezember."});
  check_quiet({"1. Continue", "9. A\n10. B", "01. A\n02. B", "1911\\. A bad year.", "Maud: 1911. A bad year."});
  check_fix("1911. A bad year.", "1911\\. A bad year.");
}

TEST_CASE("tag-in-text") {
  check_lint("tag-in-text", {"Play it in F⟦#minor⟧.", "<color=⟦#ff0000⟧>Run!", "Hi. ⟦#vo=mara_01.ogg⟧", "Hi. ⟦#id=0a1⟧",
                             "Hi. ⟦#line:a1⟧", "Ann ⟦#mood=“sad”⟧: Oh.", "Hi. ⟦#very-sad⟧", "Ann ⟦#line:a1⟧: Hi.",
                             "# In F⟦#minor⟧", "See example.org/⟦#top⟧", "=> [Go ⟦#id=0a1⟧](#END)"});
  check_quiet({"Hi. #calm", "Hi.#calm", "Hi #calm, you.", "Hi. #a#b", "こんにちは#happy", "I write C# at #1.",
               "Play it in F\\#minor.", "Hi. #vo=\"mara_01.ogg\"", "Ann #calm:Oh.", "Hi. \\#id=0a1",
               "=> [Go #loud](#END)", "<a href=\"x#y=1\">Go</a>", "Hi *#calm* there."});
  check_fix("In F#minor.", "In F\\#minor.");
  check_fix("Hi. #vo=mara_01.ogg", "Hi. #vo=\"mara_01.ogg\"");
  check_fix("Hi #id=0a1.", "Hi #id=\"0a1\".");
  check_fix("Hi. #line:a1", "Hi. #line=\"a1\"");
  check_fix("Hi. #very-sad", "Hi. #\"very-sad\"");
  check_fix("Ann #mood=“so sad”: Oh.", "Ann #mood=\"so sad\": Oh.");
}

TEST_CASE("unread-emphasis") {
  check_lint("unread-emphasis", {"美咲: ⟦**待って。**⟧行くな。", "彼は⟦*「待て」*⟧と言った。",
                                 "Mara: ⟦**Wait **⟧for me.", "Mara: ⟦~~No!~~⟧Yes.", "美咲: ⟦_待って。_⟧行くな。"});
  check_quiet({"美咲: **待って**。行くな。", "Mara: **Wait.** Go.", "2 * 3 * 4", "f*** you, s*** head", "a* and b*",
               "^_^ Hi ^_^", "has_lamp. Or has_oil.", "\\*\\*Wait.\\*\\*Go"});
  check_fix("美咲: **待って。**行くな。", "美咲: **待って**。行くな。");
  check_fix("彼は*「待て」*と言った。", "彼は「*待て*」と言った。");
  check_fix("Mara: **Wait **for me.", "Mara: **Wait** for me.");
}

TEST_CASE("empty-speech") {
  check_lint("empty-speech", {"- ⟦#loud => [Go](#END)⟧", "⟦Alice: `Wave()`⟧", "⟦Alice: => [Go](#END)⟧", "⟦#music⟧",
                              "- ⟦Alice: `Wave()`⟧", "- ⟦&#32;⟧"});
  check_quiet({"`Wave()`", "- => [Go #loud](#END)", "Alice: `Wave()` Hi.", "Alice: `\"Name\"`", "Alice: ![](a.png)",
               "Alice @a #calm:", "Alice: ", "Alice: &nbsp;", "Alice: …", "- `Pay()`"});
  CHECK(message_of("- #loud => [Go](#END)", "empty-speech").find("blank button") != std::string::npos);
  CHECK(message_of("- Alice: => [Go](#END)", "empty-speech").find("empty box") != std::string::npos);
  check_fix("- #loud => [Go](#END)", "- => [Go #loud](#END)");
  check_fix("Alice: `Wave()`", "`Wave()`");
  check_fix("`Wet?` Alice: => [Go](#END)", "`Wet?` => [Go](#END)");
  CHECK_EQ(count_fixes("Alice @a: `Wave()`"), 0);
}

TEST_CASE("lost-speaker") {
  check_lint("lost-speaker", {"Mara: Hi.  \n⟦Come in.⟧", "- Mara: Hi.   \n  ⟦Come in.⟧"});
  check_quiet({"Mara: Hi.\nCome in.", "Mara: Hi.\\\nThe door opens.", "Rain.  \nWind.", "Mara: Hi.  \n`Nod()`",
               "Mara: Hi.  \n\nCome in."});
  check_fix("Mara: Hi.  \nCome in.", "Mara: Hi.\nCome in.");
  check_fix("Mara #calm: Hi.  \nCome in.", "Mara #calm: Hi.  \nMara: Come in.", Sure::no, 1);
}

TEST_CASE("a label that opens several lines is a name in any language") {
  for (const std::string label : {"???:", "Le garde :", "Le garde\u00A0:", "پیر مرد:", "the old one:"}) {
    const std::string line = "⟦" + label + "⟧ Halt.\n\n";
    check_lint("unread-speaker", {line + line});
    check_quiet({label + " Halt."});
  }
  check_lint("unread-speaker", {"⟦MR. FINCH:⟧ Halt.", "⟦علی\u200Cرضا:⟧ سلام", "⟦\u200Fmara:⟧ Hi.",
                                repeat("⟦le garde :⟧ « Halte ! »\n\n", 3)});
  check_quiet({repeat("Il dit : « Va. »\n\n", 2), repeat("She said: Go.\n\n", 4), repeat("他说：走吧。\n\n", 4),
               repeat("- Iron sword: 30 gold\n", 4), repeat("Her one rule at sea was this: Row.\n\n", 4)});
  check_fix("\u200FMara: Hi.", "Mara: Hi.");
  check_fix("علی\u200Cرضا: سلام", "\"علی\u200Cرضا\": سلام");
}

TEST_CASE("accidental-speaker") {
  const Config cast = compiler_config("[[speakers]]\nname = 'Mara'\n[[speakers]]\nname = 'Note'");
  check_lint("accidental-speaker", {"⟦Warning:⟧ The bridge is out.", "⟦Danger:⟧ the bridge is out."}, cast);
  check_lint("accidental-speaker", {"⟦https:⟧//example.org is down.", "⟦C:⟧\\Games is full."});
  check_quiet({"Guard: Halt.", "Mara: and then?", "Note: la.", "Robot: beep.\n\nRobot: boop.", "Warning @w: Hi.",
               "\"Warning\": Hi.", "Warning\\: the bridge is out."},
              cast);
  check_quiet({"Warning: the bridge is out.", "Mara: // Hi"}, editor_config("[lints]\nforeign-mark = 'off'"));
  check_fix("https://example.org is down.", "https\\://example.org is down.");
}

TEST_CASE("names that look the same are one speaker's, however seldom they speak") {
  check_lint("similar-speaker", {"Zoë: Hi.\n\n⟦\"Zoe\u0308\"⟧: Ho.", "⟦M\u0430ra⟧: Hi.\n\nMara: Ho.",
                                 "\"Old Fenn\": Hi.\n\n⟦\"Old\u00A0Fenn\"⟧: Ho."});
  check_lint("similar-speaker", {"⟦\"Zoe\u0308\"⟧: Ho."}, compiler_config("[[speakers]]\nname = 'Zoë'"));
  check_quiet({"Zoë: Hi.\n\nZoe: Ho.", "Мара: Да.\n\nMara: Ho."});
  CHECK(message_of("Zoë: Hi.\n\n\"Zoe\u0308\": Ho.", "similar-speaker").find("an accent") != std::string::npos);
  check_fix("Zoë: Hi.\n\n\"Zoe\u0308\": Ho.", "Zoë: Hi.\n\nZoë: Ho.", Sure::yes);
  check_fix("Zoë: Hi.\n\nZoe\u0308: Ho.", "Zoë: Hi.\n\nZoë: Ho.", Sure::yes);
}

TEST_CASE("weights in quotes, or with one backtick") {
  check_lint("weight-without-backticks", {"⟦- '70%' Sun.⟧", "⟦- “70%” Sun.⟧\n- \"30%\" Rain.",
                                          "⟦- ‘70%’ Sun.⟧\n- Rain.", "⟦- `70% Sun.⟧\n- `30% Rain."});
  check_quiet({"- '100% sure'\n- '50% sure'", "- \"100%\" sure.", "- '70s music"});
  check_fix("- '70%' Sun.\n- Rain.", "- `70%` Sun.\n- `%` Rain.");
  check_fix("- ´Luck%´ Sun.\n- `30% Rain.", "- `Luck%` Sun.\n- `30%` Rain.");
}

TEST_CASE("the lines of a :RANDOMIZE: block are not merged speakers") {
  check_lint("foreign-notation", {"⟦:RANDOMIZE: 1 1⟧\nMara: Hi.\nTobin: Hello."});
}

TEST_CASE("an argument that goes into a dropdown must be one of its choices") {
  const Config game = editor_config(R"toml(
[variables]
accused = { type = "dropdown", choices = ["nobody", "lorne", "oda"] }
note = { type = "text" }
[commands]
"Accuse(who)" = "set accused = who"
"Confirm(who)" = "if accused = who set note = 'yes'"
"Jot(words)" = "set note = words"
)toml");
  check_lint("wrong-type", {"`Accuse(⟦\"lrone\"⟧)`", "`Confirm(⟦\"Oda\"⟧)`"}, game);
  check_quiet({"`Accuse(\"lorne\")`", "`Jot(\"lrone\")`"}, game);
  const Script script("`Accuse(\"lrone\")`", game);
  CHECK_EQ(with_fix(script.snapshot().text(), fixes_of(script, lints_of(script).at(0)).at(0)), "`Accuse(\"lorne\")`");
}
