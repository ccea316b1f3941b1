#include "tests/core/fix/fixed.hpp"
#include "tests/core/lints/lint_checks.hpp"

TEST_CASE("missing-backticks") {
  check_lint("missing-backticks", {"⟦HasLamp?⟧ Maud: Hi.", "⟦'has_lamp?'⟧ Maud: Hi.", "- Pay. ⟦Pay(\"6\")⟧ ⟦Roll()⟧",
                                   "Maud: Pay up. ⟦`Pay(\"6\", \"(a)\")⟧", "Maud: ⟦Roll()`⟧ Go."});
  check_quiet({"Really? Maud: she said so.", "McKay? Tell: me.", "HasLamp? What a name.", "Call print() twice.",
               "Her friend(s) left (\"early\").", "You have {coins}.", "Type \\`Roll()\\`.", "Üb()"});
  const dlg::Config game = editor_config(
      "[variables]\ncoins = { type = 'number' }\nReady = { type = 'yesno' }\nhas_lamp = { type = 'yesno' "
      "}\n[commands]\npay = ''\n");
  check_lint("missing-backticks", {"You have ⟦{coins}⟧.", "⟦has_lamp?⟧ It is lit.", "⟦Ready?⟧ Maud: Go.", "⟦pay()⟧"},
             game);
  check_quiet({"Ready? Go.", "A {gap}."}, game);
  check_fix("'HasLamp?' Maud: Hi.", "`HasLamp?` Maud: Hi.");
  check_fix("Maud: Pay up. `Pay(\"6\")\n", "Maud: Pay up. `Pay(\"6\")`\n");
}

TEST_CASE("a reply that splits a menu is indented") {
  fixed::check("split-menu", "- Ask.\n\nMaud: No.\n\nShe spits.\n\n- Go.\n",
               {"- Ask.\n\n  Maud: No.\n\n  She spits.\n\n- Go.\n"});
  fixed::check("split-menu", "> 1. Ask.\n>\n> Maud: No.\n>\n> 2. Go.\n",
               {"> 1. Ask.\n>\n>    Maud: No.\n>\n> 2. Go.\n"});
}

TEST_CASE("a name that is the id of someone in the cast is taken for a slip") {
  dlg::Config config;
  config.compiler = dlg::read_compiler_settings("", "[[speakers]]\nname = 'Old Fenn'\nid = 'fenn'\n").settings;
  check_lint("similar-speaker", {"⟦Fenn⟧: Hm."}, config);
  check_quiet({"@fenn: Hm.", "\"Old Fenn\": Hm.", "Fenn @young: Hm."}, config);
}
