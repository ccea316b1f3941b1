#include <algorithm>
#include <set>

#include "tests/core/check/lints/lint_checks.hpp"
#include "tests/core/support/random_text.hpp"
#include "tests/core/support/same_as_fresh.hpp"

using namespace dlg;

namespace {

std::string slipped_block(Random& random) {
  return random.pick({"Tobin: Hi.",
                      "Tobin: Hi.\n\nTobin: Ho.\n\nTobin: Hm.",
                      "Tobbin: Hi.",
                      "tobin #sad: Hi.",
                      "cat: Meow.",
                      "Mara: Hi.\nTobin: Hello.",
                      "`Wet?` Mara: Hi\ncat @c: Meow.",
                      "Mara: Hi.\ncat: Meow.",
                      "Old Tobin: Hi.",
                      "Mara: Hi.\n`Nod()` **Dr. Vale:** Ho.",
                      "**Mara:** Hi.",
                      "*cat: meow*",
                      "`Nod()` Mara (low): Hi.",
                      "美咲：はい",
                      "[Go](#gate)",
                      "Run -> [Go](#gaet)",
                      "=> [Gate]()",
                      "*=> [Go](#gate)*",
                      "**Run! => [Go](#END)**",
                      "Oh :[ no",
                      "HasLamp? Tobin: Hi. Pay(\"6\")",
                      "<!-- softly --> Ilse: Stay.",
                      "<!-- a --> Stay.\nGo.",
                      "<!-- dialogue-lsp: ignore open-bracket similar-speaker merged-lists -->",
                      "-\u00A0Go.\n\u3000- Stay.",
                      "So.\n\u00A0\n#\u3000Gate",
                      "-Stay.",
                      "• One",
                      "Mara: Hi.  \nCome in.",
                      "In F#minor. #id=0a1",
                      "美咲: **待って。**行くな。",
                      "Mara: `Nod()`",
                      "1911. A bad year.",
                      "??? : Who?",
                      "\"Tobin\u200B\": Hm.",
                      "- 70% a\n- 30% b",
                      "- `12,5%` a\n- `1/3%` b",
                      "- `60%` a\n- `40%` b\n- `%` c",
                      "- `50%` a\n- `%` b\n\n- `50%` c\n- `%` d",
                      "- Ask.\n    - Mara: North.\n    - => [Go](#gate)"});
}

std::string with_margins(std::string_view text, const std::string& first, const std::string& rest) {
  return first + with_ending(text, "\n" + rest);
}

std::string slipped_blocks(Random& random, int depth) {
  std::string text;
  for (std::uint32_t count = 1 + random.below(4); count > 0; --count) {
    const std::uint32_t shape = depth == 0 ? 0 : random.below(9);
    const std::string inner = shape < 5 ? slipped_block(random) : slipped_blocks(random, depth - 1);
    text += shape < 5    ? inner
            : shape == 5 ? with_margins("`if` `Wet?`\n\n" + inner, "> ", "> ")
            : shape == 6 ? with_margins(inner, "> ", "> ")
            : shape == 7 ? with_margins("Pick.\n\n" + inner, "+\t", "\t")
                         : with_margins(inner, "1. ", "   ");
    text += count > 1 ? "\n\nSo.\n\n" : "";
  }
  return text;
}

std::string slipped_script(Random& random) {
  const std::string ending = random.pick({"\n", "\r\n", "\r"});
  return with_ending("# Gate\n\n" + slipped_blocks(random, 2), ending);
}

std::ptrdiff_t errors_in(const Script& script) {
  return std::ranges::count(script.diagnostics(), Severity::error, &Diagnostic::severity);
}

// A fix can bring a new speaker in, and with them findings elsewhere, so we look only where this one was.
bool is_left(const Diagnostic& lint, const Fix& fix, const Script& fixed) {
  Range moved = lint.range;
  for (const TextEdit& edit : fix.edits) {
    const Offset growth = length(edit.text) - edit.range.size();
    moved.begin += edit.range.end <= lint.range.begin ? growth : 0;
    moved.end += edit.range.begin < lint.range.end ? growth : 0;
  }
  return std::ranges::any_of(lints_of(fixed), [&](const Diagnostic& found) {
    return found.rule == lint.rule && found.range.begin < moved.end && moved.begin < found.range.end;
  });
}

}  // namespace

TEST_CASE("a lint's fix removes its finding and adds no error") {
  std::set<Rule> fixed_rules;
  for (std::uint32_t seed = 0; seed < test_cases(80); ++seed) {
    Random random(seed);
    const std::string text = slipped_script(random);
    const Script script(text);
    for (const Diagnostic& lint : lints_of(script)) {
      for (const Fix& fix : fixes_of(script, lint)) {
        const Script fixed(with_fix(text, fix));
        INFO(fix.title, " made «", fixed.snapshot().text(), "» of «", text, "»");
        REQUIRE_FALSE(is_left(lint, fix, fixed));
        REQUIRE_LE(errors_in(fixed), errors_in(script));
        fixed_rules.insert(lint.rule);
      }
    }
  }
  CHECK_EQ(fixed_rules.size(), 21);
}

TEST_CASE("in scraps too, a certain fix adds no error") {
  for (std::uint32_t seed = 0; seed < test_cases(150); ++seed) {
    Random random(seed);
    std::string text;
    for (int i = 0; i < 6; ++i) {
      text += random_scraps(random, random.below(4));
      text += slipped_block(random);
    }
    const Script script(text);
    for (const Diagnostic& lint : lints_of(script)) {
      for (const Fix& fix : fixes_of(script, lint)) {
        const Script fixed(with_fix(text, fix));
        INFO(fix.title, " made «", fixed.snapshot().text(), "» of «", text, "»");
        REQUIRE((!fix.is_certain || errors_in(fixed) <= errors_in(script)));
      }
    }
  }
}

TEST_CASE("after any edit, the lints are those of a fresh parse") {
  for (std::uint32_t seed = 0; seed < test_cases(20); ++seed) {
    Random random(seed);
    Script script(slipped_script(random));
    for (int edits = 0; edits < 25; ++edits) {
      const Offset size = script.snapshot().size();
      const Offset begin = random.below(size + 1);
      const Offset end = std::min(size, begin + random.below(random.one_in(4) ? 60 : 2));
      script.edit({begin, end},
                  random.one_in(2) ? random.pick({"", "b", "\n", "%"}) : "\n\n" + slipped_block(random) + "\n\n");
      INFO(script.snapshot().text());
      REQUIRE_EQ(difference_from_fresh(script), "");
    }
  }
}
