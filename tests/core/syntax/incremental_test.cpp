#include <algorithm>

#include "tests/core/support/marked.hpp"
#include "tests/core/support/random_text.hpp"
#include "tests/core/support/same_as_fresh.hpp"

using namespace dlg;

namespace {

// Five numbers a token, each start relative to the one before, as editors hold them.
std::vector<std::array<std::uint32_t, 5>> relative(const std::vector<Token>& tokens, Position previous = {}) {
  std::vector<std::array<std::uint32_t, 5>> steps;
  for (const auto& [start, size, type, modifier] : tokens) {
    steps.push_back({start.line - previous.line, start.column - (start.line == previous.line ? previous.column : 0),
                     size, static_cast<std::uint32_t>(type), static_cast<std::uint32_t>(modifier)});
    previous = start;
  }
  return steps;
}

bool token_change_is_right(const Snapshot& before, const Snapshot& after) {
  auto steps = relative(tokens_in(before, {0, before.size()}, Encoding::utf16));
  if (const auto change = token_change(before, after, Encoding::utf16)) {
    const auto inserted = relative(change->inserted, change->previous_start);
    const auto at = steps.erase(steps.begin() + change->first, steps.begin() + change->first + change->removed);
    steps.insert(at, inserted.begin(), inserted.end());
  }
  return steps == relative(tokens_in(after, {0, after.size()}, Encoding::utf16));
}

void edit_at_random(Random& random, std::string text, const Config& config, int edits) {
  Script script(text, config);
  for (; edits > 0; --edits) {
    const Offset begin = random.one_in(20) ? 0 : random.below(text.size() + 1);
    const Offset size = random.one_in(2) ? 0 : random.below(random.one_in(10) ? 300 : 8);
    const Range range{begin, std::min(begin + size, length(text))};
    const std::string typed = random_scraps(random, random.below(random.one_in(10) ? 30 : 3));
    INFO("bytes ", range.begin, " to ", range.end, " became «", typed, "» in «", text.substr(0, 3000), "»");
    const Snapshot before = script.snapshot();
    script.edit(range, typed);
    const std::string edited = std::string(text).replace(range.begin, range.size(), typed);
    REQUIRE(script.snapshot().text() == edited);
    REQUIRE_EQ(difference_from_fresh(script), "");
    REQUIRE(token_change_is_right(before, script.snapshot()));
    text = edited;
  }
}

struct Work {
  std::size_t parsed_bytes;
  std::size_t chunks_noted;
};

Work type_after(Script& script, std::string_view landmark, std::string_view typed) {
  const std::string text = script.snapshot().text();
  const auto at = static_cast<Offset>(text.find(landmark, text.size() / 2) + landmark.size());
  const Work before{script.parsed_bytes(), script.index().chunks_noted()};
  script.edit({at, at}, typed);
  CHECK_EQ(difference_from_fresh(script), "");
  return {script.parsed_bytes() - before.parsed_bytes, script.index().chunks_noted() - before.chunks_noted};
}

}  // namespace

TEST_CASE("after any edit, a script equals a fresh parse") {
  const Config keeps_all = compiler_config(
      "[[speakers]]\nname = 'Tobin'\nid = 'x'\n[markdown.unmodeled]\ntable = 'keep'\ncode-block = 'keep'\n"
      "link-reference-definition = 'keep'\nraw-html = 'ignore'\n");
  for (std::uint32_t seed = 0; seed < test_cases(60); ++seed) {
    Random random(seed);
    const std::string text = seed % 4 == 0 ? sound_script(3) : random_scraps(random, random.below(120));
    edit_at_random(random, (seed % 7 == 0 ? "---\n" : "") + text, seed % 5 == 0 ? keeps_all : Config{}, 40);
  }
}

TEST_CASE("so does one that spans many windows") {
  for (std::uint32_t seed = 0; seed < std::max(1U, test_cases(1) / 20); ++seed) {
    Random random(seed);
    edit_at_random(random, sound_script(100) + random_scraps(random, 1500) + sound_script(100), {}, 6);
  }
}

TEST_CASE("typing reparses a few lines, and rewording touches no table") {
  Script script(sound_script(300));
  for (const std::string_view landmark : {"The road", "Nobody", "Then we", "[Ba"}) {
    const Work work = type_after(script, landmark, "x");
    CHECK_LT(work.parsed_bytes, 200);
    CHECK_EQ(work.chunks_noted, 0);
  }
  for (const auto& [landmark, typed] : {std::pair{"Mir", "r"}, {"# Scene", "s"}, {"`5", "5"}, {"north", "\n\n"}}) {
    const Work work = type_after(script, landmark, typed);
    CHECK_LT(work.parsed_bytes, 200);
    CHECK_LE(work.chunks_noted, 3);
  }
}

TEST_CASE("one huge list or if block costs no more") {
  for (const std::string& text :
       {repeat("- `%` Mira: Some words.\n", 2000), "> `if` `Wet?`\n" + repeat(">\n> Some words.\n", 2000)}) {
    Script script(text);
    const Work work = type_after(script, "Some", "x");
    CHECK_LT(work.parsed_bytes, 200);
    CHECK_EQ(work.chunks_noted, 0);
  }
}

TEST_CASE("typing in front matter leaves the script below it alone") {
  Script script("---\ntitle: x\n---\n" + sound_script(100));
  const std::size_t before = script.parsed_bytes();
  script.edit({11, 11}, "y");
  CHECK_LT(script.parsed_bytes() - before, 200);
}

TEST_CASE("labels never run out where chunks keep being added") {
  Script script("# A\n\nfirst\n\n=> [a](#nope)\n\n[r]: #a\n\n- `10%` a\n- `10%` [r]\n");
  for (int i = 0; i < 600; ++i) {
    script.edit({12, 12}, i % 2 == 0 ? "# A\n\n" : "Mira @m" + std::to_string(i) + ": hi\n\n");
  }
  CHECK_EQ(difference_from_fresh(script), "");
}

TEST_CASE("both halves of a list are checked again when an edit parts them") {
  Script script("- `50%` a\n- `50%` b\n");
  script.edit({10, 10}, "# A\n- `50%` c\n");
  CHECK_EQ(difference_from_fresh(script), "");
}

TEST_CASE("a snapshot outlives edits") {
  Script script(sound_script(50));
  const Snapshot before = script.snapshot();
  script.replace("gone");
  CHECK_EQ(before.text(), sound_script(50));
  CHECK_EQ(script.snapshot().text(), "gone");
}

TEST_CASE("an editor may cut a surrogate pair in two and mend it") {
  Script script("a😀b");
  script.edit({{0, 2}, {0, 3}}, Encoding::utf16, "\xED\xB8\x81");
  CHECK_EQ(script.snapshot().text(), "a😁b");
  script.edit({{0, 2}, {0, 2}}, Encoding::utf16, "-");
  CHECK_EQ(count_columns(script.snapshot().text(), Encoding::utf16), 5);
  script.edit({{0, 2}, {0, 3}}, Encoding::utf16, "");
  CHECK_EQ(script.snapshot().text(), "a😁b");
}
