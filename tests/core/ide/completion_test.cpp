#include "core/ide/completion/completion.hpp"

#include <algorithm>

#include "core/text/unicode.hpp"
#include "tests/core/ide/game.hpp"
#include "tests/core/support/random_text.hpp"

namespace {

using namespace dlg::completion;
using Labels = std::vector<std::string>;

// Follows each test's own text, so that nothing in it is above the cursor.
const std::string known =
    "\n\n# The Gate\n\nMara @m #calm #mood=sad: Hi `\"Name\"`.\n\n`Wet?` Mara: Rain. `Give(\"sword\", \"Bo\")`\n\n"
    "\"Old Tobin\" #\"two words\": Hm. `(\"wave\")`\n\n# 港\n\n美咲: はい\n";

Offer offer_in(const Game& game, bool by_trigger = false) {
  const std::optional<Site> site = site_at(game.view().snapshot(), game.cursor, by_trigger);
  return site ? complete(game.view(), *site) : Offer{};
}

Labels labels_in(const Game& game, bool by_trigger = false) {
  Labels labels;
  std::ranges::transform(offer_in(game, by_trigger).items, std::back_inserter(labels), &Item::label);
  return labels;
}

Labels labels(const std::string& markup) { return labels_in(Game(markup + known)); }

std::string accept_in(const Game& game, const std::string& label, std::string Item::* text = &Item::text) {
  const Items items = offer_in(game).items;
  const auto item = std::ranges::find(items, label, &Item::label);
  if (item == items.end()) {
    return "not offered";
  }
  const dlg::Range range = site_at(game.view().snapshot(), game.cursor)->range;
  const std::string edited = game.view().snapshot().text().replace(range.begin, range.size(), (*item).*text);
  return edited.substr(0, edited.find(known));
}

struct Acceptance {
  std::string markup;
  std::string label;
  std::string result;
};

void check_accepting(std::initializer_list<Acceptance> cases) {
  for (const Acceptance& each : cases) {
    INFO(each.markup);
    CHECK(accept_in(Game(each.markup + known), each.label) == each.result);
  }
}

}  // namespace

TEST_CASE("a speaker is completed wherever a line can start") {
  check_accepting({
      {"‸", "Mara", "Mara: "},
      {"ma‸", "Mara", "Mara: "},
      {"\uFEFFMa‸", "Mara", "\uFEFFMara: "},
      {"Ma‸ Hello", "Mara", "Mara: Hello"},
      {"M‸ra #calm: Hello", "Mara", "Mara #calm: Hello"},
      {"美‸", "美咲", "美咲: "},
      {"Tob‸", "Old Tobin", "\"Old Tobin\": "},
      {"\"Old T‸", "Old Tobin", "\"Old Tobin\": "},
      {"\"Ol‸\"", "Old Tobin", "\"Old Tobin\": "},
      {"> 1. `Wet?` `5%` Ma‸", "Mara", "> 1. `Wet?` `5%` Mara: "},
      {"- a\r\n\r\n  Ma‸", "Mara", "- a\r\n\r\n  Mara: "},
      {"Bo: a\\\nMa‸", "Mara", "Bo: a\\\nMara: "},
      {"- a\n- ‸", "Mara", "- a\n- Mara: "},
      {"@‸", "@m", "@m: "},
      {"Mara @‸: a", "@m", "Mara @m: a"},
  });
  CHECK(labels("Ma‸: a") == Labels{"Mara"});
  CHECK(labels("\"‸") == Labels{"Old Tobin"});
  CHECK(labels("@x: a\n\nBo @‸") == Labels{"@x"});
  CHECK(labels("The‸").empty());
}

TEST_CASE("nothing is offered in speech, or in what is not dialogue") {
  for (const char* markup : {"Mara: Ma‸",
                             "Mara: ‸",
                             "The wind Ma‸",
                             "Mara: a\nMa‸",
                             "Mara: a\n‸",
                             "Mara: (‸)",
                             "Mara: \"‸",
                             "Mara: a/‸",
                             "Mara: me@‸",
                             "Mara: C#‸",
                             "Mara: \\#‸",
                             "Mara: \\=> ‸",
                             "Mara: `Wet?`‸",
                             "`Go()` Ma‸",
                             "#‸",
                             "##‸",
                             "# Ma‸",
                             "# a => ‸",
                             "```\n`‸\n```",
                             "```\nMa‸\n```",
                             "    => ‸",
                             "``‸",
                             "<!-- => ‸ -->",
                             "<!--\n\nMa‸\n-->",
                             "a <!-- b\n`‸ -->",
                             "---\na: #‸\n---",
                             "a|b\n-|-\n`‸|c",
                             "[x](#‸)",
                             "=> [x](#a) ‸",
                             "=> [‸](#a)",
                             "=> ‸[x](#a)",
                             "> `if` `a?`\n>\n> `else` `‸`",
                             "行こう、美‸"}) {
    INFO(std::string(markup));
    const Game game(markup + known);
    CHECK_FALSE(site_at(game.view().snapshot(), game.cursor).has_value());
  }
  CHECK(labels_in(Game(">‸" + known), true).empty());
  CHECK(labels_in(Game("`Wet?`‸" + known), true).empty());
}

TEST_CASE("tags and their values") {
  check_accepting({
      {"Mara #‸", "calm", "Mara #calm"},
      {"Mara #c‸x: a", "calm", "Mara #calm: a"},
      {"Mara: a #t‸", "two words", "Mara: a #\"two words\""},
      {"# A #\"two ‸\"", "two words", "# A #\"two words\""},
      {"Mara #mood=‸", "sad", "Mara #mood=sad"},
      {"Mara ##‸: a", "default", "Mara ##default: a"},
  });
  CHECK(labels("Mara #ca‸: a") == Labels{"calm", "mood", "two words"});
  CHECK(labels("Mara: a ##‸").empty());
}

TEST_CASE("a jump is completed from any point in it") {
  const std::string link = "[The Gate](#the-gate)";
  check_accepting({
      {"a <!-- ` --> `\"<!--\"` =>‸", link, "a <!-- ` --> `\"<!--\"` => " + link},
      {"=>‸", link, "=> " + link},
      {"Mara: Go => Th‸", link, "Mara: Go => " + link},
      {"=> [Th‸]", link, "=> " + link},
      {"=> [‸", "[The end](#END)", "=> [The end](#END)"},
      {"=> [x](‸)", "#港", "=> [x](#港)"},
      {"=> [x](‸", "#END", "=> [x](#END)"},
      {"- => [x](#‸", "the-gate", "- => [x](#the-gate)"},
      {"=> [a [b] `\"c\"`](#t‸ypo)", "the-gate", "=> [a [b] `\"c\"`](#the-gate)"},
      {"=> [x](<#‸", "港", "=> [x](<#港>)"},
      {"# a \\[b \\#c\n\n=> ‸", "[a \\[b \\#c](#a-b-c)", "# a \\[b \\#c\n\n=> [a \\[b \\#c](#a-b-c)"},
  });
  CHECK(accept_in(Game("# $1\n=>‸"), "[$1](#1)", &Item::snippet) == "# $1\n=> [${1:\\$1}](#1)");
}

TEST_CASE("other scripts, their scenes and their names") {
  const auto game = [](const std::string& markup) {
    return Game(markup, {{"/game/act 2/b.dialogue.md", "# Far\n\nZed @z: `Boom()`"}, {"/c.dialogue.md", "# Up"}});
  };
  CHECK(labels_in(game("=> [x](‸)")) == Labels{"#END", "../c.dialogue.md", "act 2/b.dialogue.md"});
  CHECK(accept_in(game("=> [x](ac‸#far)"), "act 2/b.dialogue.md") == "=> [x](<act 2/b.dialogue.md#far>)");
  CHECK(accept_in(game("=> [x](<act 2/b.dialogue.md#‸>)"), "far") == "=> [x](<act 2/b.dialogue.md#far>)");
  CHECK(labels_in(game("=> [x](../c.dialogue.md#‸)")) == Labels{"up"});
  CHECK(labels_in(game("=> [x](none.dialogue.md#‸)")).empty());
  CHECK(labels_in(game("‸")) == Labels{"Zed"});
  CHECK(labels_in(game("`‸")) == Labels{"Boom()"});
}

TEST_CASE("after an arrow, a part of its title finds a scene of another script") {
  const auto game = [](const std::string& markup) {
    return Game(markup, {{"/game/act 2.dialogue.md", "# Over the Side\n\n# Over the side\n\n# Home"}});
  };
  const std::string link = "[Over the Side](<act 2.dialogue.md#over-the-side>)";
  const Labels always{"[The end](#END)", "[act 2](<act 2.dialogue.md>)"};
  CHECK(labels_in(game("=> ‸")) == always);
  CHECK(labels_in(game("=> over‸")) == Labels{always[0], link, always[1]});
  CHECK(accept_in(game("=> [Side‸]"), link) == "=> " + link);
  CHECK(offer_in(game("=> H‸")).is_partial);
}

TEST_CASE("the space after an arrow fits every link alike") {
  const Items items = offer_in(Game("=>‸" + known)).items;
  CHECK(items.size() == 3);
  CHECK(std::ranges::all_of(items, [](const Item& item) { return item.filter.starts_with(' '); }));
  CHECK(labels_in(Game("=> [‸]" + known), true).size() == 3);
  CHECK(labels_in(Game("[‸]" + known), true).empty());
}

TEST_CASE("configured speakers, ids and tags") {
  const dlg::Config config = compiler_config("[[speakers]]\nname = 'Jean-Luc'\nid = 'j'\ntags = ['rank=1st']");
  CHECK(accept_in(Game("Jean-‸", {}, config), "Jean-Luc") == "\"Jean-Luc\": ");
  CHECK(labels_in(Game("@‸", {}, config)) == Labels{"@j"});
  CHECK(accept_in(Game("a #rank=‸", {}, config), "1st") == "a #rank=\"1st\"");
}

TEST_CASE("keys and commands") {
  check_accepting({
      {"`‸", "Wet?", "`Wet?`"},
      {"`W‸` Mara: a", "Wet?", "`Wet?` Mara: a"},
      {"`W‸ Mara: `Go()`", "Wet?", "`Wet?` Mara: `Go()`"},
      {"Mara: `\"N‸\"`!", "\"Name\"", "Mara: `\"Name\"`!"},
      {"`(‸)`", "(\"wave\")", "`(\"wave\")`"},
      {"`(‸)", "(\"wave\")", "`(\"wave\")`"},
      {"`G‸`", R"(Give("", ""))", R"(`Give("", "")`)"},
      {"`G‸x(\"a\")`", "Give", "`Give(\"a\")`"},
      {"`Give(‸)`", "\"sword\"", "`Give(\"sword\")`"},
      {"`Give(\"a,b\", \"‸", "\"Bo\"", R"(`Give("a,b", "Bo")`)"},
      {"`\" a\"?` b\n\n`‸`", "\" a\"?", "`\" a\"?` b\n\n`\" a\"?`"},
  });
  CHECK(accept_in(Game("`‸`" + known), R"(Give("", ""))", &Item::snippet) == R"(`Give("${1}", "${2}")`)");
  CHECK(labels("> `if` `We‸?`") == Labels{"Wet?", "Name?"});
  CHECK(labels("=> [`‸`](#a)") == Labels{"\"Name\""});
}

TEST_CASE("only the markers that can come next") {
  const auto markers = [](const std::string& markup) { return labels_in(Game(markup)); };
  CHECK(markers("> `‸`") == Labels{"if"});
  CHECK(markers("- a\n\n  > `if`\n  >\n  > `‸") == Labels{"elseif", "else"});
  CHECK(markers("> `if`\n>\n> a\n>\n> `el‸`") == Labels{"elseif", "else"});
  CHECK(markers("> `if`\n>\n> > `‸`") == Labels{"if"});
  CHECK(markers("> `if`\n>\n> `else`\n>\n> `‸`").empty());
  CHECK(markers("> a\n>\n> `‸`").empty());
  CHECK(markers("`‸`").empty());
  CHECK(accept_in(Game("> `‸`"), "if", &Item::snippet) == "> `if` `${1:Key}?`");
}

TEST_CASE("a weight fills the remainder") {
  const auto weights = [](const std::string& markup) { return labels_in(Game(markup)); };
  CHECK(weights("- `50%` a\n- `‸\n- `12.5%` b") == Labels{"37.5%", "%"});
  CHECK(weights("- `1%` a\n  - `60%` b\n  - `3‸%` c") == Labels{"40%", "%"});
  CHECK(weights("- `50%` a\n- `%` b\n- `‸`") == Labels{"%", "50%"});
  CHECK(weights("- `100%` a\n- `‸`") == Labels{"%"});
  CHECK(weights("- `Luck%` a\n- `‸`") == Labels{"%", "\"Luck\"", "Luck%"});
  CHECK(weights("- `50%` a\n- `50%` `‸`").empty());
  check_accepting({{"- `70%` a\n- `Wet?` `‸` b", "30%", "- `70%` a\n- `Wet?` `30%` b"}});
}

TEST_CASE("a long list is cut by what is typed") {
  std::string scenes;
  for (int i = 0; i < 1200; ++i) {
    scenes += "\n# Scene " + std::to_string(i);
  }
  const Offer all = offer_in(Game("=> [x](#‸)" + scenes));
  CHECK((all.is_partial && all.items.size() == max_items && all.items.front().label == "END"));
  CHECK(labels_in(Game("=> [x](#1199‸)" + scenes)) == Labels{"scene-1199"});
}

TEST_CASE("at any place in any text, an edit holds the cursor and stays on its line") {
  Random random(4);
  for (std::uint32_t i = 0; i < test_cases(150); ++i) {
    const std::string text = random_scraps(random, 12);
    INFO(text);
    Game game(text);
    for (game.cursor = 0; game.cursor <= text.size(); ++game.cursor) {
      const bool is_place = game.cursor == text.size() || dlg::character_start(text, game.cursor) == game.cursor;
      if (const auto site = is_place ? site_at(game.view().snapshot(), game.cursor) : std::nullopt) {
        REQUIRE((site->range.touches(game.cursor) && site->range.end <= text.size()));
        REQUIRE(dlg::count_line_endings(dlg::slice(text, site->range)) == 0);
        REQUIRE(complete(game.view(), *site).items.size() <= max_items);
      }
    }
  }
}
