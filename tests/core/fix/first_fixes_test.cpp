#include "tests/core/fix/fixed.hpp"

namespace {

void check_first(std::string_view code, const std::string& text, std::string_view expected) {
  for (const std::string_view ending : {"\n", "\r\n"}) {
    const std::vector<std::string> outcomes = fixed::outcomes(code, fixed::with_ending(text, ending));
    CHECK_EQ(outcomes.empty() ? "no fix" : outcomes[0], fixed::with_ending(expected, ending));
  }
}

}  // namespace

TEST_CASE("a weight with a misplaced backtick is mended, and not given a second weight") {
  for (const std::string typed : {"`70`%", "`70%", "70%`", "'70%'", "`70` %", "`70`", "70％"}) {
    check_first("DLG1104", "- " + typed + " Sun.\n- `30%` Rain.\n", "- `70%` Sun.\n- `30%` Rain.\n");
  }
  check_first("DLG1104", "- `Luck`% Sun.\n- `%` Rain.\n", "- `Luck%` Sun.\n- `%` Rain.\n");
  check_first("DLG1102", "- `70`% Sun.\n- `30% Rain.\n", "- `70%` Sun.\n- `30%` Rain.\n");
  check_first("DLG1102", "- `70% Sun. `Shine()`\n- `%` Rain.\n", "- `70%` Sun. `Shine()`\n- `%` Rain.\n");
}

TEST_CASE("an if block without its > becomes a whole one") {
  const std::string whole = "> `if` `Wet?`\n>\n> Rain.\n>\n> `else`\n>\n> Sun.\n\nOn.\n";
  for (const char* code : {"DLG1102", "DLG1106"}) {
    check_first(code, "`if` `Wet?`\n\nRain.\n\n`else`\n\nSun.\n\nOn.\n", whole);
    check_first(code, "`if` `Wet?`\nRain.\n`else`\nSun.\n\nOn.\n", whole);
    check_first(code, "`if` `Wet?`\n\n> Rain.\n>\n> `else`\n>\n> Sun.\n\nOn.\n", whole);
    check_first(code, "`if` `Wet?`\n\nRain.\n\nOn.\n", "> `if` `Wet?`\n>\n> Rain.\n\nOn.\n");
    check_first(code, "`if` `Wet?`\n\nRain.\n\nMud.\n\n`endif`\n\nOn.\n",
                "> `if` `Wet?`\n>\n> Rain.\n>\n> Mud.\n\nOn.\n");
    check_first(code, "- Go.\n\n  `if` `Wet?`\n\n  - A\n  - B\n", "- Go.\n\n  > `if` `Wet?`\n  >\n  > - A\n  > - B\n");
    check_first(code, "`if` `Wet?`\n\n# Next\n", "> `if` `Wet?`\n\n# Next\n");
    check_first(code, "`if` `Wet?` Rain.\n", "`Wet?` Rain.\n");
  }
}

TEST_CASE("a tag after a jump with no words before it goes into the label") {
  CHECK(message_of("- => [Go](#END) #loud", "DLG1003").find("into the label") != std::string::npos);
  CHECK(message_of("- Go. => [Go](#END) #loud", "DLG1003").find("before the =>") != std::string::npos);
  fixed::check("DLG1003", "- => [Go](#END) #loud\n", {"- => [Go #loud](#END)\n"});
  fixed::check("DLG1003", "- => [Go](#END) `Pay()` #loud\n", {"- `Pay()` => [Go #loud](#END)\n"});
}

TEST_CASE("an arrow after words may be speech, so its fix is not certain") {
  fixed::check("link-without-arrow", "Sign: Exit -> [the gate](#END)", {"Sign: Exit => [the gate](#END)"});
  fixed::check("link-without-arrow", "- -> [the gate](#END)", {"!- => [the gate](#END)"});
}

TEST_CASE("a jump to a scene that only looks like its anchor gets that scene, and no twin") {
  const auto check = [](const std::string& title, const std::string& written, const std::string& anchor,
                        const char* difference) {
    const std::string heading = "# " + title + "\n\n";
    fixed::check("DLG2009", heading + "=> [Go](#" + written + ")", {"!" + heading + "=> [Go](#" + anchor + ")"});
    CHECK(message_of(heading + "=> [Go](#" + written + ")", "DLG2009").find(difference) != std::string::npos);
  };
  check("Cafe\u0301", "café", "cafe\u0301", "an accent");
  check("Café", "cafe\u0301", "café", "an accent");
  check("Quoi\u00A0?", "quoi", "quoi\u00A0", "no-break or other special space (U+00A0)");
  check("Le\u00A0pont", "le-pont", "le\u00A0pont", "no-break");
  check("G\u0430te", "gate", "g\u0430te", "another alphabet or keyboard (U+0430)");
  check("Ga\u00ADte", "gate", "ga\u00ADte", "invisible character (U+00AD)");
}

TEST_CASE("a blank fragment is a label, as the compiler has it") { check_codes("- &#32;\n- b", {}); }
