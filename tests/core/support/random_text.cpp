#include "tests/core/support/random_text.hpp"

#include <array>
#include <cstdlib>

using namespace std::string_view_literals;

std::string random_scraps(Random& random, std::size_t count) {
  // clang-format off
  static constexpr auto scraps = std::to_array<std::string_view>({
      "\n", "\n", "\n", "\n\n", "\n\n", "\n\n", "\r\n", "\r", "  \n", "\\\n", " ", " ", "  ", "    ", "\t",
      "\n- ", "\n- ", "\n  - ", "\n1. ", "\n* ", "- ", "\n> ", "\n> ", "\n>\n> ", ">", "\n> > ", "\n> - ",
      "\n# A", "\n# B", "\n## A #t", "#", "\n===", "\n---", "---\n", "\n...", "\n***", "\n```", "~~~", "\n<div>", "<b>",
      "<!--", "-->", "<!-- a -- b -->", "<http://a.b>", "a|b", "\n-|-", "|", "\\|", "[", "]", "(", ")", "![", "](#a)",
      "\n[r]: #a", "\n[R]: <#b> \"t", "\"", "[r]", "[go][r]", "[s]:", "\n[s]:\n  #END", "*", "**", "_", "~~", "`", "``", "\\",
      "&amp;", "&#32;", "&", "word", "é", "😭", "\0"sv, "\xFF", "\xEF\xBB\xBF", ":",
      "Mira: ", "\n\nMira @m: ", "\n\nTobin @m: ", "\n\nMira @x: ", "\n\n@m: ", "\n\nTobin ##default: ", "\n\nMira ##default: ",
      "\n\nMira: ", "#tag", "##loud", "=>", "=> [Go](#a)", "=> [](#b)", "=> [End](#END)", "=> [Far](far.dialogue.md#a)",
      "`if` `Wet?`", "`elseif` `Cold?`", "`else`", "\n\n> `if` `Wet?`\n>\n> ", "\n>\n> `else`\n>\n> ", "`Wet?` ", "`\"Wet\"`",
      "`Nod()`", "`Pay(\"a\", \"b\")`", "`50%` ", "\n- `50%` ", "\n- `%` ", "\n- `0%` ", "\n- `Wet?` `Wet%` ", "\n- `-1%` ",
      "\n\n<!-- dialogue-lsp: ignore merged-speakers -->\n", "\nTobin: "});
  // Each is just past a limit.
  static const std::array<std::string, 5> excesses{
      "\n" + std::string(101, '>'), std::string(65, '|'), std::string(513, '*') + "a", "\n-|-\n-|-|-\n-|-\n-|-|-\n-|-\n",
      "\n\n[r]: #" + std::string(1024, 'a')};
  // clang-format on
  std::string text;
  for (; count > 0; --count) {
    text += random.one_in(400) ? excesses.at(random.below(excesses.size())) : random.pick(scraps);
  }
  return text;
}

std::string sound_script(std::size_t scenes) {
  std::string text = "Mira @m #cast: Good evening.\n\n";
  for (std::size_t i = 0; i < scenes; ++i) {
    text += "# Scene " + std::to_string(i) +
            "\n\nMira: The road north is cold.\n\n"
            "- `50%` Tobin: Nobody came back.\n- `%` Tobin: Somebody *did*.\n\n"
            "> `if` `Brave?`\n>\n> Mira: Then we ride.\n>\n> `else`\n>\n> => [Back](#scene-" +
            std::to_string(i / 2) + ")\n\n";
  }
  return text;
}

std::uint32_t test_cases(std::uint32_t usual) {
#ifndef NDEBUG
  // Under a sanitizer, a case takes up to ninety times as long.
  usual = (usual + 5) / 6;
#endif
  const char* scale = std::getenv("DIALOGUE_LSP_TEST_SCALE");
  return scale == nullptr ? usual : usual * static_cast<std::uint32_t>(std::stoul(scale));
}
