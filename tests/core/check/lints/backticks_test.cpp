#include "tests/core/check/lints/lint_checks.hpp"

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
