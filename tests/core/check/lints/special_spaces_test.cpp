#include "tests/core/check/lints/lint_checks.hpp"

TEST_CASE("special-space marks the spaces that keep a block from starting") {
  check_lint("special-space",
             {"##⟦\u00A0⟧Over\u00A0the side", "Maud: Hi.\n#⟦\u3000⟧港", "-⟦\u00A0⟧Go.\n-⟦\u00A0⟧Stay.",
              "- Go.\n-⟦\u2003⟧Stay.", "1.⟦\u3000⟧はい", "1.⟦\u00A0\u00A0⟧ Go.", "- Go.\n⟦\u3000⟧- Far.",
              "- Go.\n⟦\u00A0\u00A0-\u00A0⟧Far.", "> -⟦\u00A0⟧Go.", "⟦\u200F⟧# שער", "Hi.\n\n⟦\uFEFF⟧# Two",
              "\uFEFF#⟦\u00A0⟧One", ">⟦\u00A0⟧`if` `Wet?`\n>\n> Hi.", "⟦\u00A0⟧> Hi.", "Hi.\n⟦\u00A0⟧\nHo.",
              "> Hi.\n> ⟦\u3000⟧\n> Ho.", "*Hi.\n-⟦\u00A0⟧Ho.*", "Hi.\\\n-⟦\u00A0⟧Ho."});
}

TEST_CASE("special spaces that do no harm are left alone") {
  check_quiet({"\uFEFF- Go.\n- Stay.", "\uFEFF> Hi.", "\u3000雨が降っていた。", "Maud\u00A0: Bonjour\u00A0!",
               "—\u00A0Bonjour.", "3.\u00A0Mai 1911.", "- \u00A0Go.", "# \u00A0Gate", ">\u00A0Hi.", "\\-\u00A0Hi.",
               "Hi.\n\n\u00A0\n\nHo.", "Hi.\n\u00A0\n\nHo.", "-\u200BHi.", "#######\u00A0Hi.", "\u00A0-5 degrees.",
               "- `50%` -\u00A0Hi.\n- `%` Ho.", "```\n#\u00A0Notes\n```"});
}

TEST_CASE("special-space names the character and what it spoils") {
  const auto message = [](std::string_view text) { return lints_of(dlg::Script(text)).at(0).message(); };
  CHECK_EQ(message("#\u00A0Gate"),
           "Markdown reads a no-break space as text, so this does not start a scene. Use only ordinary spaces here.");
  CHECK(message("-\u3000はい")
            .starts_with("Markdown reads a full-width space as text, so this does not start an option"));
  CHECK(message("Hi.\n\u200B\nHo.").starts_with("Markdown reads an invisible character as text, so this line is not"));
}

TEST_CASE("special spaces become ordinary ones") {
  check_fix("##\u00A0Over\u00A0there\n", "## Over\u00A0there\n");
  check_fix("- Go.\n\u3000-\u3000Far.\n  - Near.", "- Go.\n  - Far.\n  - Near.");
  check_fix("\u200F# שער", "# שער");
  check_fix(">\u00A0`if` `Wet?`\n>\n> Hi.", "> `if` `Wet?`\n>\n> Hi.");
  check_fix("Maud: Hi.\n\u00A0\nHo.", "Maud: Hi.\n \nHo.");
}
