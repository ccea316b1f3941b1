#include "core/studio/csv.hpp"
#include "core/studio/sheet.hpp"
#include "core/studio/sheet_writer.hpp"
#include "core/studio/stats.hpp"
#include "tests/core/support/stories.hpp"

using namespace dlg;

namespace {

ScriptStats count(std::string_view script) { return stats_of(figures_of(story_of(script)), 0); }

std::vector<SheetRow> rows_of(std::string_view script) {
  std::vector<SheetRow> rows;
  const Figures figures = figures_of(story_of(script));
  for_each_row(*figures.story().places.scripts[0].model, chances_in(figures, 0),
               [&](const SheetRow& row) { rows.push_back(row); });
  return rows;
}

std::string conditions_of(std::string_view script) {
  std::string conditions;
  for (const SheetRow& row : rows_of(script)) {
    conditions += row.text + "=" + row.condition + ";";
  }
  return conditions;
}

}  // namespace

TEST_CASE("words are counted in any alphabet") {
  const std::vector<std::pair<std::string, std::size_t>> cases{
      {"", 0},
      {"... — !? 🙂", 0},
      {"Don't pay the well-known 1,000.50 toll", 6},
      {"Wait—no…yes--maybe...so", 5},
      {"Quoi\u00A0? « Non »", 2},
      {"Привет, как дела?", 3},
      {"नमस्ते दुनिया", 2},
      {"می\u200Cخواهم بروم", 2},
      {"안녕 하세요", 2},
      {"你好，世界。", 4},
      {"「コーヒー」を3杯、OK？", 8},
      {"𠮷野", 2},
      {"สวัสดีครับ", 2},
      {"བཀྲ་ཤིས་བདེ་ལེགས།", 4},
  };
  for (const auto& entry : cases) {
    CHECK_MESSAGE(count_words(entry.first) == entry.second, entry.first);
  }
}

TEST_CASE("stats count what is played, under whoever turns out to speak it") {
  const ScriptStats stats = count(
      "Up top.\n\n# One\n\nAnn @a: Hello *there*, `\"Hero Full Name\"`. #warm `Wave()`\n\n`Wave()`\n\n"
      "# Two\n\n@a: Bye. => [A long label](#END)\n\nBob: Never said.\n");
  CHECK(stats.total == Tally{4, 8});
  CHECK(stats.speakers == decltype(stats.speakers){{std::nullopt, {1, 2}}, {"Ann", {2, 4}}, {"Bob", {1, 2}}});
  CHECK(stats.scenes == std::vector<Tally>{{1, 2}, {1, 3}, {2, 3}});
  CHECK_EQ(stats.average->words, doctest::Approx(6));
}

TEST_CASE("an average run reads a line each time that it comes round") {
  const ScriptStats stats = count("# A\n\nOne two three.\n\n- `75%` => [Again](#a)\n- `%` Out.\n");
  CHECK_EQ(stats.average->lines, doctest::Approx(5));
  CHECK_EQ(stats.average->words, doctest::Approx(13));
  CHECK_FALSE(count("# A\n\nRound.\n\n=> [Again](#a)\n").average);
}

TEST_CASE("the average run is that of the whole story") {
  const Scripts scripts{{first_name, "One two.\n\n- `25%` => [On](b.dialogue.md)\n- `%`\n"},
                        {"b.dialogue.md", "a b c d\n"}};
  const AverageRun run = average_run(figures_of(story_of(scripts, named_start))).value();
  CHECK_EQ(run.lines, doctest::Approx(1.25));
  CHECK_EQ(run.words, doctest::Approx(3));
}

TEST_CASE("the label of an option that only jumps is a line") {
  const std::string script = "- => [Cross over](#END)\n- Wait.\n";
  CHECK(count(script).total == Tally{2, 3});
  CHECK_EQ(csv_row("f", rows_of(script).at(0)), "f,1,,,Cross over,,,0.5,,option,Cross over,,");
}

TEST_CASE("a row's condition is all that guards its line") {
  CHECK_EQ(
      conditions_of("> `if` `A?`\n>\n> a\n>\n> `elseif` `B?`\n>\n> - `C?` b\n>\n>   `D?` c\n> - d\n>\n> `else`\n>\n"
                    "> e\n\nf `G?` => [On](#END)\n\n`\"H I\"?` g\n"),
      "a=A;b=NOT A AND B AND C;c=NOT A AND B AND C AND D;d=NOT A AND B;e=NOT A AND NOT B;f=;g=\"H I\";");
  CHECK_EQ(conditions_of("> `if`\n>\n> a\n>\n> `else`\n>\n> b\n"), "a=false;b=;");
}

TEST_CASE("a row has its line's tags, and the chance of hearing it at least once") {
  const std::vector<SheetRow> rows = rows_of("# A *b*\n\n- `25%` Ann #x: Hi, `\"n\"`. #mood=sad\n- `%` `Go()`\n");
  REQUIRE_EQ(rows.size(), 1);
  CHECK_EQ(csv_row("f", rows[0]),
           "f,3,A b,Ann,\"Hi, {n}.\",\"#x #mood=sad\",,0.25,,speech,\"Hi, `\"\"n\"\"`. #mood=sad\",,");
  CHECK_EQ(csv_row("f", {.chance = 1e-12}), "f,0,,,,,,1e-12,,speech,,,");
}

TEST_CASE("a cell stays text") {
  for (const std::string start : {"=", "+", "-", "@", "＝", "＋", "－", "＠", " =", "\u3000="}) {
    CHECK_EQ(csv_cell(start + "1"), "\"'" + start + "1\"");
  }
  CHECK_EQ(csv_cell("\t1"), "\"'\t1\"");
  CHECK_EQ(csv_cell("\r1"), "\"'\r1\"");
  CHECK_EQ(csv_cell("=\"a\",b"), "\"'=\"\"a\"\",b\"");
  CHECK_EQ(csv_cell("a;=1"), "\"a;=1\"");
  CHECK_EQ(csv_cell("1-1"), "1-1");
}

TEST_CASE("a cell that starts with a sign is quoted, so that no reader takes the sign for the separator") {
  CHECK_EQ(csv_cell("¿Qué?"), "\"¿Qué?\"");
  CHECK_EQ(csv_cell("Élan"), "Élan");
  CHECK_EQ(csv_cell(""), "");
}
