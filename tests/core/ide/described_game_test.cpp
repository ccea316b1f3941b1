// Hovers and completion, where dialogue-lsp.toml describes the game.

#include <algorithm>

#include "core/ide/completion/settings_offers.hpp"
#include "core/text/unicode.hpp"
#include "tests/core/ide/game.hpp"
#include "tests/core/support/hover.hpp"

namespace {

using namespace dlg::completion;
using Labels = std::vector<std::string>;

const std::string described = R"toml([variables]
roll = { type = "number" }
luck = { type = "percent", start = 40, doc = "From *the* shrine." }
wet = { type = "yesno" }
route = { type = "dropdown", choices = ["forest", "coast"] }
[keys]
High = "roll >= 5 AND NOT (wet OR route = 'coast')"
[commands]
Two = "set roll = D6, roll += D6"
Huge = "set roll = D100000, roll += D100000, roll += D100000, roll += D100000, roll += D100000, roll += D100000"
Wide = "set roll = roll(0, 999999999999999999), wet = chance(30)"
Held = "set luck = 98, luck += D4"
Pray = { does = "once if luck < 50 set luck -= R1", doc = "Kneel." }
"Go(where)" = "set route = where"
"door slams" = ""
)toml";

Game game_with(const std::string& markup) {
  return Game(markup, {}, {.editor = dlg::read_editor_settings("/game/dialogue-lsp.toml", described).settings});
}

// Without padding.
std::string hover_on(const std::string& code) {
  const Game game = game_with("a `‸" + code + "`");
  return dlg::collapse_spaces(dlg::project_hover_at(game.view(), game.cursor, dlg::MarkupKind::plain).value().text);
}

Labels labels_of(const Offer& offer) {
  Labels labels;
  std::ranges::transform(offer.items, std::back_inserter(labels), &Item::label);
  return labels;
}

Offer in_script(const std::string& markup) {
  const Game game = game_with(markup);
  return complete(game.view(), site_at(game.view().snapshot(), game.cursor).value());
}

Labels in_settings(const std::string& markup) {
  const Marked marked(described + markup);
  return labels_of(complete_settings(marked.text, marked.cursor).offer);
}

std::string accepted(const std::string& markup, const std::string& label) {
  Marked marked(described + markup);
  const auto [range, offer] = complete_settings(marked.text, marked.cursor);
  const auto item = std::ranges::find(offer.items, label, &Item::label);
  return item == offer.items.end()
             ? "not offered"
             : marked.text.replace(range.begin, range.size(), item->text).substr(described.size());
}

}  // namespace

TEST_CASE("a command's hover says what it does, and charts what it rolls") {
  check_has(hover_on("Two()"), {"It sets `roll` to a roll from 1 to 6, then adds a roll from 1 to 6 to `roll`.",
                                "| 2 | 2.8% | █▋ | 8 | 13.9% |", "| 7 | 16.7% | ██████████ | | | |", "| 12 | 2.8% |"});
  check_has(hover_on("Huge()"), {"| 6 to 60005 |", "| 240006 to 300005 | 29.7% |"});
  check_has(hover_on("Wide()"), {"| no | 70% |", "| yes | 30% |"});
  check_has(hover_on("Held()"), {"| 99 | 25% |", "| 100 | 75% |"});
  check_has(hover_on("Pray()"), {"Kneel.", "If `luck` is less than 50, it takes a roll from 0 to 1 from `luck`.",
                                 "only once", "Change in luck", "| -1 | 50% |", "held within 0 to 100"});
  check_has(hover_on("Go(\"coast\")"), {"Here `where` is “coast”."});
  check_has(hover_on("Go()"), {"it takes 1 argument, and is given none"});
  check_has(hover_on("(\"door slams\")"), {"It changes no variable."});
}

TEST_CASE("a key's hover gives its type, start and doc") {
  check_has(hover_on("\"luck\""), {"It is a percent (0 to 100) that starts as 40.", "From *the* shrine."});
  check_has(hover_on("\"route\""), {"a dropdown (“forest” or “coast”) that starts as “forest”."});
  check_has(hover_on("\"High\""), {"yes when `roll` is at least 5 and it is not so that (`wet` is yes or `route` is "
                                   "“coast”). It starts as no."});
}

TEST_CASE("a weight's hover says what its key is") {
  const auto hover_in = [](const std::string& markup) {
    const Marked marked(markup);
    const dlg::Script script(marked.text, game_with(markup).view().snapshot().config);
    return dlg::hover_at(script.snapshot(), marked.cursor, dlg::MarkupKind::markdown).value().text;
  };
  check_has(hover_in("- `‸luck%` a\n- `%` b"),
            {"**40%**", "`luck` is a dynamic weight", "It is a percent (0 to 100) that starts as 40.",
             R"(From \*the\* shrine.)"});
  CHECK(hover_in("- `luck%` a\n- `‸%` b").find("shrine") == std::string::npos);
  CHECK(hover_in("- `‸Wit%` a\n- `%` b").find("is a dynamic weight") == std::string::npos);
}

TEST_CASE("described names are offered where their type suits") {
  CHECK(labels_of(in_script("> `if` `‸`")) == Labels{"High?", "wet?"});
  Labels weights = labels_of(in_script("- `%` a\n- `‸` b"));
  std::erase_if(weights, [](const std::string& label) { return !label.ends_with('%'); });
  CHECK(weights == Labels{"%", "100%", "luck%", "roll%"});
  CHECK(labels_of(in_script("`Go(‸)`")) == Labels{"\"forest\"", "\"coast\""});
  CHECK(labels_of(in_script("`(‸)`")) == Labels{"(\"door slams\")"});
  const Items items = in_script("a `‸`").items;
  const auto find = [&](const char* label) {
    return items.at(std::ranges::find(items, label, &Item::label) - items.begin());
  };
  CHECK_EQ(find("Go(\"where\")").snippet, "Go(\"${1:where}\")`");
  CHECK_EQ(find("\"luck\"").detail, "query, percent");
  CHECK_EQ(find("\"luck\"").documentation, "It is a percent (0 to 100) that starts as 40.\n\nFrom *the* shrine.");
  check_has(find("Pray()").documentation, {"Kneel.", "If `luck` is less than 50"});
  check_has(find("High?").documentation, {"yes when `roll` is at least 5"});
  CHECK_EQ(find("(\"door slams\")").documentation, "It changes no variable.");
}

TEST_CASE("after an arrow, the next scene comes first and the present one last") {
  CHECK(labels_of(in_script("# A\n\n# B\n\n=> ‸\n\n# C")) ==
        Labels{"[C](#c)", "[A](#a)", "[The end](#END)", "[B](#b)"});
}

TEST_CASE("completion inside dialogue-lsp.toml") {
  CHECK(in_settings("X = \"‸\"") == Labels{"once", "once-per-game", "if", "set"});
  CHECK(in_settings("X = \"set ‸") == Labels{"luck", "roll", "route", "wet"});
  CHECK(in_settings("X = { does = 'set roll = 1, wet = ‸' }") ==
        Labels{"true", "false", "wet", "chance(50)", "pick()"});
  CHECK(in_settings("\"X(n)\" = 'set roll -= ‸'") == Labels{"n", "luck", "roll", "D6", "R6", "roll(1, 6)", "pick()"});
  CHECK(in_settings("X = 'if wet ‸'") == Labels{"AND", "OR", "set"});
  CHECK(in_settings("X = \"if route != \\\"‸\\\"\"") == Labels{"forest", "coast"});
  CHECK(in_settings("[‸]") == Labels{"variables", "keys", "commands", "lints", "story", "players", "expect"});
  for (const char* nowhere : {"# ‸", "X = { doc = '‸' }", "X = 'set'‸", "Ne‸"}) {
    CHECK(in_settings(nowhere).empty());
  }
  CHECK_EQ(accepted("X = 'if NOT H‸i set'", "High"), "X = 'if NOT High set'");
  CHECK_EQ(accepted("X = \"if available(‸)\"", "\"door slams\""), "X = \"if available(\\\"door slams\\\")\"");
  CHECK_EQ(accepted("[lints]\nunk‸", "unknown-key"), "[lints]\nunknown-key = ");
  CHECK_EQ(accepted("[lints]\nwrong-type = ‸", "off"), "[lints]\nwrong-type = \"off\"");
  CHECK_EQ(accepted("[variables.a]\ntype = \"n‸", "number"), "[variables.a]\ntype = \"number\"");
  CHECK_EQ(accepted("[variables]\na = { t‸ = 'age' }", "type"), "[variables]\na = { type = 'age' }");
}

TEST_CASE("an entry's doc goes with it inside dialogue-lsp.toml") {
  const Marked marked(described + "X = 'set ‸'");
  const Item luck = complete_settings(marked.text, marked.cursor).offer.items.at(0);
  CHECK_EQ(luck.detail, "percent");
  CHECK_EQ(luck.documentation, "From *the* shrine.");
}

TEST_CASE("an offer in dialogue-lsp.toml holds the cursor, wherever the file is cut") {
  const std::string text = described + "A = \"\"\"\nset \\u00e9\"\"\"\n[[x.'y'.]]\n= , } ] b = [ { c = '''";
  for (dlg::Offset cursor = 0; cursor <= text.size(); ++cursor) {
    for (const std::string& file : {text, text.substr(0, cursor), text.substr(cursor) + text}) {
      const dlg::Range range = complete_settings(file, cursor).range;
      CHECK((range.touches(cursor) && range.end <= file.size()));
    }
  }
}
