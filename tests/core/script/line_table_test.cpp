#include "core/script/script_model.hpp"
#include "core/syntax/reading.hpp"
#include "tests/core/support/marked.hpp"

using namespace dlg;

namespace {

// With a "-" before an option's label, and in brackets where it is not spoken.
std::string table_of(std::string_view text) {
  const ScriptModel script{Script(text)};
  std::string table;
  for (const Line& line : script.lines.all()) {
    const std::optional<std::string> speaker = script.lines.speaker_of(line);
    const std::string words = plain_text(line.words(script.flow));
    table += std::string(line.option ? "-" : "") + (speaker ? *speaker + ":" : "") +
             (line.is_spoken() ? words : "(" + words + ")") + ";";
  }
  return table;
}

}  // namespace

TEST_CASE("the table of lines has speech and narration, under whoever turns out to speak") {
  CHECK_EQ(table_of("Dusk *falls*.\n\n# A\n\n@m: Hi. => [On](#a)\n\nMira @m: `Wave()`\n\n`Wave()`\n\n=> [End](#END)\n"),
           "Dusk falls.;Mira:Hi.;Mira:;");
  CHECK_EQ(table_of(""), "");
}

TEST_CASE("the table of lines has the labels of a menu, but not a draw's jumps") {
  CHECK_EQ(table_of("- => [Cross](#END)\n- `Wet?` Bo: Wait.\n\n  Rain.\n\n  => [Out](#END)\n-\n"),
           "-(Cross);-Bo:Wait.;Rain.;");
  CHECK_EQ(table_of("- `50%` => [Cross](#END)\n- `%` Wait.\n"), "Wait.;");
  CHECK_EQ(table_of("- Outer.\n  - => [Inner](#END)\n- => [Last](#END)\n"), "-Outer.;-(Inner);-(Last);");
}

TEST_CASE("the lines from a scene's start are those below its heading") {
  const ScriptModel script{Script("a\n\n# B\n\nb\n\nc\n\n# D\n")};
  CHECK_EQ(script.lines.from(script.flow.scenes[0].start).size(), 3);
  CHECK_EQ(script.lines.from(script.flow.scenes[1].start).size(), 2);
  CHECK(script.lines.from(script.flow.scenes[2].start).empty());
}
