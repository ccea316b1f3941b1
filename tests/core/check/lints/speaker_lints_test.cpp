#include "tests/core/check/lints/lint_checks.hpp"

using namespace dlg;

namespace {

std::string spoken(std::string_view name, std::size_t times) { return repeat(std::string(name) + ": a\n\n", times); }

}  // namespace

TEST_CASE("merged-speakers") {
  check_lint("merged-speakers",
             {"Mara: Hi.\n⟦Tobin:⟧ Hello.\n⟦Mara #calm:⟧ Bye.", "Rain falls.\n⟦@t:⟧ Hello.", "Маша: Да.\n⟦Пётр:⟧ Нет.",
              "小明: 你好\n⟦小红:⟧ 你好", "> - Mara: Hi.\n>   ⟦\"Old Tobin\":⟧ Hello.", "`Nod()`\n⟦Mara:⟧ Hi.",
              "Mara: Hi.\n⟦Old Tobin:⟧ Ho.\n⟦**Ilse**:⟧ Hm.", "美咲: はい\n⟦健太：⟧いいえ",
              "Mara: Hi.\n`Wet?` ⟦Tobin:⟧ Hello.", "Mara: Hi.\n⟦cat:⟧ Meow.\n\ncat: Purr."});
  check_lint("merged-speakers", {"Mara: Hi.\n⟦cat:⟧ Meow."}, compiler_config("[[speakers]]\nname = 'cat'"));
  check_quiet({"Mara: She had one\nrule: never row at night.", "Mara: Hi.\\\nTobin: Hello.",
               "Mara: Hi.  \nTobin: Hello.", "Mara: I asked\nOld Tobin: he said no.", "Mara: See\nHttps://example.org",
               "Mara: We meet at\n10:30 sharp.", "The sign says\nWarning: ice.", "Mara: Hi.\nTobin\\: a name.",
               "- Mara: Hi.\n- Tobin: Hello.", "> `if` `Wet?`\n> Mara: Hi."});
  CHECK(message_of("Mara: Hi.\nTobin: Hello.", "merged-speakers").find("Mara says") != std::string::npos);
}

TEST_CASE("merged speakers are parted within their quotes and options") {
  check_fix("Mara: Hi.\nTobin: Hello.\n", "Mara: Hi.\n\nTobin: Hello.\n");
  check_fix("Tobin: A.\n\nMara: Hi.\nTobin: Hello.", "Tobin: A.\n\nMara: Hi.\n\nTobin: Hello.", Sure::yes);
  check_fix("> Mara: Hi.\nTobin: Hello.", "> Mara: Hi.\n>\n> Tobin: Hello.");
  check_fix("> a\n>\n> 1. Mara: Hi.\n>    Tobin: Hello.", "> a\n>\n> 1. Mara: Hi.\n>\n>    Tobin: Hello.");
  check_fix("- a\n\t-\tMara: Hi.\n\t\tTobin: Hello.", "- a\n\t-\tMara: Hi.\n\n\t\tTobin: Hello.");
  check_fix("Mara: Hi.\n`Nod()` Old Tobin: Ho.", "Mara: Hi.\n\n\"Old Tobin\": `Nod()` Ho.");
  CHECK_EQ(count_fixes("Mara: Hi.\n@nobody: Hello."), 0);
}

TEST_CASE("unread-speaker") {
  for (const std::string label : {"Old Tobin:",
                                  "Dr. Vale:",
                                  "Jean-Luc:",
                                  "O'Brien:",
                                  "Guard 2:",
                                  "Old man:",
                                  "Captain of the Guard:",
                                  "J.R.:",
                                  "Mara's Mother:",
                                  "**Mara:**",
                                  "***Mara:***",
                                  "**Old Tobin**:",
                                  "Mara (quietly):",
                                  "Mara *(quietly)*:",
                                  "美咲：",
                                  "Mara：",
                                  "アリス（小声）：",
                                  "Старый Пётр:",
                                  "मीरा:",
                                  "Zoe\xCC\x88:",
                                  "“Old Tobin”:",
                                  "Old Tobin @t #calm:",
                                  "Mara#calm:"}) {
    check_lint("unread-speaker", {"⟦" + label + "⟧ Hello."});
  }
  check_lint("unread-speaker", {"`Nod()` ⟦Mara:⟧ Hi.", "- `Wet?` `%` ⟦Old Tobin:⟧ Hi.", "- `%`\n  ⟦Mara:⟧ Hi.",
                                "⟦the old one:⟧ Hi.\n\n\"the old one\": Hi.", "⟦*Mara:⟧ hush*\n\nMara: Hi."});
}

TEST_CASE("prose with a colon is no speaker") {
  check_quiet({"She had one rule: never row at night.",
               "One thing: run.",
               "Chapter One: The Ford",
               "Day 3: Rain.",
               "Dear Mara: I am well.",
               "It's Mara: she is back.",
               "No. Listen: go.",
               "At 10:30 we leave.",
               "Room 12:30",
               "The Three Rules:",
               "- Iron Sword: 30 gold",
               "**Note:** this is a draft.",
               "*Later: the ford*",
               "New Quest: Find the oar",
               "See Https://example.org",
               "Oh No :(",
               "P.S.: Write soon.",
               "Old Tobin\\: a name.",
               "Mara: Old Tobin: that was him.",
               "`Nod()` then: nothing.",
               "`\"Name\"`: you.",
               "她只有一条规矩：夜里不划船。",
               "他说：走吧。",
               "答えは：ない。",
               "注意：危险",
               "Она сказала: иди.",
               "Er sagte nur: Geh.",
               "**Mara**: The compiler warns of this one.",
               "# Old Tobin: A Life"});
}

TEST_CASE("what is in a speaker's way is moved") {
  check_fix("Old Tobin: Hi.", "\"Old Tobin\": Hi.");
  check_fix("Old Tobin: Hi.", "Old Tobin\\: Hi.", Sure::no, 1);
  check_fix("“Old Tobin” @t: Hi.", "\"Old Tobin\" @t: Hi.");
  check_fix("Mara: A.\n\n**Mara:** Hi.", "Mara: A.\n\nMara: Hi.", Sure::yes);
  check_fix("Mara: A.\n\n*Mara: hush*", "Mara: A.\n\nMara: *hush*");
  check_fix("Mara (quietly): Hi.", "Mara: (quietly) Hi.");
  check_fix("美咲：こんにちは", "美咲: こんにちは");
  check_fix("`Wet?` `Nod()` `Bow()` Dr. Vale: Hi.", "`Wet?` \"Dr. Vale\": `Nod()` `Bow()` Hi.");
  check_fix("- `%`\n  Mara: Hi.", "- `%` Mara: Hi.");
}

TEST_CASE("similar-speaker") {
  for (const auto& [common, slip] : {std::pair{"Tobin", "Tobbin"},
                                     {"Tobin", "tobin"},
                                     {"Tobin", "TOBIN"},
                                     {"Tobin", "Tboin"},
                                     {"Tobin", "Tobn"},
                                     {"Tobin", "T0bin"},
                                     {"Zoë", "Zoe"},
                                     {"Bob", "Bbo"},
                                     {"Пётр", "Петр"},
                                     {"Guard1", "Gaurd1"},
                                     {"\"Old Tobin\"", "\"Old Tobim\""}}) {
    check_lint("similar-speaker", {spoken(common, 3) + "⟦" + slip + "⟧: b"});
  }
  for (const auto& [common, other] : {std::pair{"Guard1", "Guard2"},
                                      {"Guard", "Guard2"},
                                      {"Guard12", "Guard21"},
                                      {"GuardA", "GuardB"},
                                      {"\"Guard I\"", "\"Guard II\""},
                                      {"Tim", "Tom"},
                                      {"A", "B"},
                                      {"小明", "小红"},
                                      {"田中太郎", "田中次郎"},
                                      {"Tobin", "Robyn"},
                                      {"Mara", "Mira @mira"}}) {
    check_quiet({spoken(common, 9) + other + ": b"});
  }
  check_quiet({spoken("Mara", 2) + "Mira: b", spoken("Mara", 5) + spoken("Mira", 2)});
  check_quiet({spoken("Mara", 9) + "Mira: b"}, compiler_config("[[speakers]]\nname = 'Mira'"));
  check_fix(spoken("Tobin", 3) + "Tobbin #sad: b", spoken("Tobin", 3) + "Tobin #sad: b");
  check_fix(spoken("Tobin", 3) + "tobin: b", spoken("Tobin", 3) + "Tobin: b", Sure::yes);
  check_fix(spoken("Tobin", 6) + spoken("Tobn", 2), spoken("Tobin", 8), Sure::no, 1);
}

TEST_CASE("a name that is the id of someone in the cast is taken for a slip") {
  Config config;
  config.compiler = read_compiler_settings("", "[[speakers]]\nname = 'Old Fenn'\nid = 'fenn'\n").settings;
  check_lint("similar-speaker", {"⟦Fenn⟧: Hm."}, config);
  check_quiet({"@fenn: Hm.", "\"Old Fenn\": Hm.", "Fenn @young: Hm."}, config);
}

TEST_CASE("lints follow the cast as it is edited elsewhere") {
  Script script("Tobbin: a\ncat: b\n\n" + spoken("Tobin", 2));
  const auto count_after = [&](Range range, std::string_view text) {
    script.edit(range, text);
    return lints_of(script).size();
  };
  const Offset end = script.snapshot().size();
  CHECK_EQ(count_after({end, end}, "Tobin: a"), 1);
  CHECK_EQ(count_after({end, end + 5}, "cat"), 1);
  CHECK_EQ(count_after({10, 11}, "b"), 0);
  CHECK_EQ(count_after({10, 11}, "c"), 1);
  CHECK_EQ(count_after({end, end + 3}, "dog"), 0);
}
