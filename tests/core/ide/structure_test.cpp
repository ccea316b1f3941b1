#include "core/ide/structure/document_links.hpp"
#include "core/ide/structure/outline.hpp"
#include "core/ide/structure/regions.hpp"
#include "core/ide/structure/scene_search.hpp"
#include "tests/core/ide/game.hpp"
#include "tests/core/support/random_text.hpp"

namespace {

using Texts = std::vector<std::string>;

std::string folds(std::string_view text) {
  const dlg::Script script(text);
  std::string found;
  for (const dlg::Fold& fold : dlg::folds_of(script.snapshot(), dlg::regions_of(script.snapshot()))) {
    found += std::to_string(fold.first_line) + "-" + std::to_string(fold.last_line) + (fold.is_comment ? "c " : " ");
  }
  return found;
}

}  // namespace

TEST_CASE("the outline nests scenes by level") {
  const Marked marked("a\n\n⟦# *One* #tag\n\n⟦### Two\n\n- # Not\n- b⟧\n\n⟦> ## Three⟧⟧\n\n#\n\nc\n\n⟦Four\n===⟧\n\n");
  std::vector<dlg::Range> ranges;
  Texts titles;
  for (const dlg::Section& section : dlg::outline(dlg::Script(marked.text).snapshot())) {
    ranges.push_back(section.whole);
    titles.push_back(std::string(section.depth, '.') + section.title);
  }
  CHECK(titles == Texts{"One", ".Two", ".Three", "Four"});
  std::vector<dlg::Range> expected = marked.ranges;
  expected[2].begin += 2;
  CHECK(mark(marked.text, ranges) == mark(marked.text, expected));
}

TEST_CASE("what folds") {
  CHECK(folds("---\na: b\n---\n# A\n\nb\n\n## B\nc\n\n\n# C\n") == "0-2 3-8 7-8 ");
  CHECK(folds("- a\n\n  b\n\n- c\n  - d\n  - e\n\nf") == "0-2 4-6 5-6 ");
  CHECK(folds("> `if` `a?`\r>\r> b\r>\r> `else`\r>\r> c\r\rd") == "0-2 4-6 ");
  CHECK(folds("<!--\na\n-->\n\n```\nb\n```\n") == "0-2c 4-6 ");
  CHECK(folds("").empty());
}

TEST_CASE("a selection grows from the word to the script") {
  const Game game("a\n\n# S\n\n- b\n- Mara: c `\"Zoë‸ Name\"`\n");
  const dlg::Snapshot& snapshot = game.view().snapshot();
  Texts steps;
  for (const dlg::Range range : dlg::selections_at(snapshot, dlg::regions_of(snapshot), game.cursor)) {
    steps.push_back(snapshot.text(range));
  }
  const std::string line = "Mara: c `\"Zoë Name\"`";
  CHECK(steps == Texts{"Zoë", "Zoë Name", "`\"Zoë Name\"`", line, "- " + line, "- b\n- " + line,
                       "# S\n\n- b\n- " + line, snapshot.text()});
}

TEST_CASE("in any text folds nest, and so do sections") {
  Random random(5);
  for (std::uint32_t i = 0; i < test_cases(300); ++i) {
    const std::string text = random_scraps(random, 30);
    INFO(text);
    const dlg::Script script(text);
    const std::vector<dlg::Fold> all = dlg::folds_of(script.snapshot(), dlg::regions_of(script.snapshot()));
    for (auto outer = all.begin(); outer != all.end(); ++outer) {
      REQUIRE(outer->first_line < outer->last_line);
      for (auto later = outer + 1; later != all.end(); ++later) {
        REQUIRE((later->first_line > outer->last_line || later->last_line <= outer->last_line));
      }
    }
    for (const dlg::Section& section : dlg::outline(script.snapshot())) {
      REQUIRE((section.whole.contains(section.heading) && !section.title.empty()));
    }
  }
}

TEST_CASE("scenes are found by any part of their title, the closest first") {
  const Game game("# Great Ape\n# The Gate\n# Élan", {{"/b.dialogue.md", "# Gate\n# Gatehouse\n#"}});
  const auto search = [&](std::string_view query) {
    Texts titles;
    for (const dlg::FoundScene& found : dlg::search_scenes(game.world, query)) {
      titles.push_back(found.scene.title);
    }
    return titles;
  };
  CHECK(search("gate") == Texts{"Gate", "Gatehouse", "The Gate", "Great Ape"});
  CHECK(search("#the-gate") == Texts{"The Gate"});
  CHECK(search("él") == Texts{"Élan"});
  CHECK(search("").size() == 5);
}

TEST_CASE("only links that lead somewhere are links") {
  const Game game(
      "# A\n=> [x](#a)\n\n=> [x](../b.dialogue.md#far) [x](https://example.org) [x](command:quit) [x](#END) "
      "[x]() [x](-R:) [x](%zz) ![x](none.png) [x](#nope) [x](../b.dialogue.md#nope) [x](../b.dialogue.md)",
      {{"/b.dialogue.md", "\n\n# Far"}});
  Texts links;
  for (const dlg::DocumentLink& link : dlg::document_links(game.view())) {
    links.push_back(link.destination + (link.line ? ":" + std::to_string(*link.line) : ""));
  }
  CHECK(links == Texts{"/game/a.dialogue.md:0", "/b.dialogue.md:2", "https://example.org", "/b.dialogue.md"});
}
