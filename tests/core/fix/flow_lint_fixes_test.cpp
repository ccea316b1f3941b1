#include "tests/core/fix/fixed.hpp"

TEST_CASE("a reply that splits a menu is indented") {
  fixed::check("split-menu", "- Ask.\n\nMaud: No.\n\nShe spits.\n\n- Go.\n",
               {"- Ask.\n\n  Maud: No.\n\n  She spits.\n\n- Go.\n"});
  fixed::check("split-menu", "> 1. Ask.\n>\n> Maud: No.\n>\n> 2. Go.\n",
               {"> 1. Ask.\n>\n>    Maud: No.\n>\n> 2. Go.\n"});
}

TEST_CASE("a jump from Ink or Twine is rewritten") {
  fixed::check("foreign-jump", "-> the_shop\n\n# The Shop\n", {"=> [the shop](#the-shop)\n\n# The Shop\n"});
  fixed::check("foreign-jump", "-> a_b\n\n# A_B\n", {"=> [a_b](#a_b)\n\n# A_B\n"});
  fixed::check("foreign-jump", "Maud: Bye!-> END", {"Maud: Bye! => [The end](#END)"});
  fixed::check("foreign-jump", "# Inn\r\n\r\n- [[Stay | Inn]]\r\n", {"# Inn\r\n\r\n- => [Stay](#inn)\r\n"});
}
