#include "core/fix/refactor/refactorings.hpp"

#include "tests/core/fix/fixed.hpp"
#include "tests/core/support/flow_shape.hpp"

namespace {

using enum dlg::RefactoringKind;

std::string refactored(dlg::RefactoringKind wanted, std::string_view markup,
                       dlg::Trigger trigger = dlg::Trigger::asked) {
  const Marked marked(markup);
  for (const auto& [kind, change] : dlg::refactorings_at(dlg::Script(marked.text).snapshot(), marked.cursor, trigger)) {
    if (kind == wanted) {
      return dlg::apply_edits(marked.text, change.edits);
    }
  }
  return "declined";
}

void check_extraction(std::string_view markup, std::string_view expected) {
  for (const std::string_view ending : {"\n", "\r\n", "\r"}) {
    CHECK_EQ(refactored(extract_scene, fixed::with_ending(markup, ending)), fixed::with_ending(expected, ending));
  }
  CHECK_EQ(flow_shape(dlg::Script(expected).snapshot()), flow_shape(dlg::Script(Marked(markup).text).snapshot()));
}

}  // namespace

TEST_CASE("a menu turns into a random choice, and back") {
  CHECK_EQ(refactored(to_random, "- ‸a\n  - x\n  - y\n- `A?` b"), "- `%` a\n  - x\n  - y\n- `A?` `%` b");
  CHECK_EQ(refactored(to_random, "- a\n‸  - x\n  - y\n- b"), "- a\n  - `%` x\n  - `%` y\n- b");
  CHECK_EQ(refactored(to_menu, "- `5%` a\n- `A?` `%` b‸"), "- a\n- `A?` b");
  CHECK_EQ(refactored(to_menu, "- ‸`5%`\n\n  a\n- `%`\n  b"), "- a\n- b");
  CHECK_EQ(refactored(to_menu, "- ‸`5%` 1. a\n- `%` b"), "declined");
  CHECK_EQ(refactored(to_menu, "- ‸`5%` `A?` a\n- `%` b"), "declined");
  CHECK_EQ(refactored(to_random, "‸a\n\n- b\n- c"), "declined");
}

TEST_CASE("odds are made even") {
  CHECK_EQ(refactored(even_odds, "- ‸`5%` a\n- `Luck%` b\n- `%` c"), "- `%` a\n- `%` b\n- `%` c");
  CHECK_EQ(refactored(even_odds, "- ‸`%` a\n- `%` b"), "declined");
}

TEST_CASE("autos are written out where one number can stand for them") {
  CHECK_EQ(refactored(write_autos, "- ‸`25%` a\n- `%` b\n- `%` c"), "- `25%` a\n- `37.5%` b\n- `37.5%` c");
  CHECK_EQ(refactored(write_autos, "- ‸`A?` `%` a\n- `%` b\n- `%` c"), "- `A?` `33.33%` a\n- `33.33%` b\n- `33.33%` c");
  CHECK_EQ(refactored(write_autos, "- ‸`A?` `25%` a\n- `%` b"), "declined");
  CHECK_EQ(refactored(write_autos, "- ‸`Luck%` a\n- `%` b"), "declined");
}

TEST_CASE("an extracted body goes on where the option did") {
  check_extraction("# A\n- ‸Ask *her*.\n\n  b\n- c\n# Ask her\nd",
                   "# A\n- Ask *her*.\n\n  => [Ask her 2](#ask-her-2)\n- c\n# Ask her\nd\n\n=> [End](#END)\n\n"
                   "# Ask her 2\n\nb\n\n=> [Ask her](#ask-her)\n");
  check_extraction("## A\n- ‸港\n\n  b\n- c\n\nd\n",
                   "## A\n- 港\n\n  => [港](#港)\n- c\n\n## A, continued\n\nd\n\n=> [End](#END)\n\n"
                   "## 港\n\nb\n\n=> [A, continued](#a-continued)\n");
  check_extraction("# A\n> -\t‸Go\n>\t- x\n>\n>\t  y\n>\n> => [Again](#a)\n",
                   "# A\n> -\tGo\n>\n>\t=> [Go](#go)\n>\n> => [Again](#a)\n\n# Go\n\n- x\n\n  y\n\n=> [Again](#a)\n");
  check_extraction("- ‸Go\n\n  b => [Bye](#END)", "- Go\n\n  => [Go](#go)\n\n# Go\n\nb => [Bye](#END)\n");
}

TEST_CASE("extraction is declined where the flow or the speakers would change") {
  CHECK_EQ(refactored(extract_scene, "- a\n  - ‸b\n\n    c\n\n  No heading can stand here."), "declined");
  CHECK_EQ(refactored(extract_scene, "- ‸a\n\n  Mira @m: b\n\n@m: c\n\nMira: d"), "declined");
  CHECK_EQ(refactored(extract_scene, "- ‸a\n\n  # B"), "declined");
  CHECK_EQ(refactored(extract_scene, "- ‸a\n\n  b\n\n<!-- never closed"), "declined");
  CHECK_EQ(refactored(extract_scene, "- ‸a\n\n  => [b](#END)"), "declined");
}

TEST_CASE("a moving cursor gets only what is near and cheap") {
  const std::string padding = repeat("\n\nSome more words to play.", 2000);
  const auto moved = dlg::Trigger::cursor_moved;
  CHECK_NE(refactored(extract_scene, "- ‸a\n\n  b\n- c", moved), "declined");
  CHECK_EQ(refactored(to_random, "- a\n\n  ‸b\n- c", moved), "declined");
  CHECK_NE(refactored(to_random, "- ‸a\n\n  b\n- c" + padding, moved), "declined");
  CHECK_EQ(refactored(extract_scene, "- ‸a\n\n  b\n- c" + padding, moved), "declined");
  CHECK_NE(refactored(extract_scene, "- ‸a\n\n  b\n- c" + padding), "declined");
  CHECK_EQ(refactored(to_random, "- ‸a" + repeat("\n- One option of very many.", 2000), moved), "declined");
}
