#include <doctest/doctest.h>

#include "core/fix/fix.hpp"
#include "core/lint/link_lints.hpp"
#include "core/lint/linter.hpp"
#include "tests/core/support/stories.hpp"

namespace dlg {
namespace {

using Texts = std::map<std::string, std::string>;
using Words = std::vector<std::string>;

constexpr const char* here = "/game/a.dialogue.md";
constexpr const char* gate = "# Gate\n\n=> [End](#END)\n";

World project_of(const Texts& files) {
  Scripts scripts;
  for (const auto& [path, text] : files) {
    scripts.emplace(path.substr(game_path("").size()), text);
  }
  return world_of(scripts);
}

Words lints_in(const Texts& files) {
  Words codes;
  const World world = project_of(files);
  for (const Diagnostic& lint : link_lints(world, here, Script(files.at(here)).snapshot())) {
    codes.emplace_back(lint.code());
  }
  CHECK(all_links_arrive(world, here, *world.digest(here)) == codes.empty());
  return codes;
}

Texts game_with(const std::string& target) {
  return {{here, "Mira: 🎲 => [Go](" + target + ")\r\n"},
          {"/game/act 2/ford.dialogue.md", gate},
          {"/game/harbour.dialogue.md", gate}};
}

// The files after each fix of the one lint, which must then be gone.
std::vector<Texts> outcomes(const Texts& files) {
  const World world = project_of(files);
  const Script script(files.at(here));
  const std::string path = here;
  std::vector<Texts> all;
  for (const Fix& fix :
       fixes_for({path, script.snapshot(), script.index(), world}, link_lints(world, path, script.snapshot()).at(0))) {
    CHECK_FALSE(fix.is_certain);
    Texts& fixed = all.emplace_back(files);
    fixed[here] = apply_edits(fixed[here], fix.edits);
    for (const FileChange& change : fix.other_files) {
      CHECK(change.creates != files.contains(change.file.path));
      fixed[change.file.path] = apply_edits(change.file.text(), change.edits);
    }
    CHECK(lints_in(fixed).empty());
  }
  return all;
}

TEST_CASE("a jump to what is there, or to what is no script of ours, is left alone") {
  for (const std::string target :
       {"harbour.dialogue.md", "harbour.dialogue.md#", "harbour.dialogue.md#END", "./harbour.dialogue.md#gate",
        "<../game/act 2/ford.dialogue.md#gate>", "https://example.com/b.dialogue.md#x", "//example.com/b.dialogue.md",
        "res://b.dialogue.md", "/b.dialogue.md", "map.png", "notes.md#x", "-R:", "%zz", ""}) {
    CAPTURE(target);
    CHECK(lints_in(game_with(target)).empty());
  }
}

TEST_CASE("a missing script becomes the nearest one, or is created") {
  CHECK(lints_in(game_with("harbor.dialogue.md#gate")) == Words{"missing-script"});
  const std::vector<Texts> fixed = outcomes(game_with("harbor.dialogue.md#gate"));
  REQUIRE(fixed.size() == 2);
  CHECK(fixed[0] == game_with("harbour.dialogue.md#gate"));
  CHECK(fixed[1].at("/game/harbor.dialogue.md") == "# Gate\r\n");
  for (const std::string target : {"ford.dialogue.md", "<ford.dialogue.md>", "act%202/ford.dialogue.md"}) {
    CHECK(outcomes(game_with(target)).at(0).at(here) == game_with("<act 2/ford.dialogue.md>").at(here));
  }
}

TEST_CASE("a script that has come to exist is not created") {
  const Script script("=> [Go](new.dialogue.md)");
  const std::string path = here;
  const Diagnostic lint = link_lints({}, path, script.snapshot()).at(0);
  const World world{.files = {.exists = [](const std::string& /*path*/) { return true; }}};
  CHECK(fixes_for({path, script.snapshot(), script.index(), world}, lint).empty());
}

TEST_CASE("a missing scene becomes the nearest one, or is added") {
  CHECK(lints_in(game_with("harbour.dialogue.md#gale")) == Words{"missing-scene"});
  const std::vector<Texts> fixed = outcomes(game_with("harbour.dialogue.md#gale"));
  REQUIRE(fixed.size() == 2);
  CHECK(fixed[0] == game_with("harbour.dialogue.md#gate"));
  CHECK(fixed[1].at("/game/harbour.dialogue.md").starts_with(std::string(gate) + "\n# Gale\n"));
  CHECK(outcomes(game_with("a.dialogue.md#gale")).size() == 1);
}

TEST_CASE("one limit holds for a script's diagnostics and its kept lints, and counts what both left out") {
  const auto shown_with = [](std::string_view text, const KeptLints& background, std::size_t limit) {
    const Script script(text);
    return diagnostics_with(script.snapshot(), script.index(), background, limit);
  };
  const std::string script(repeat("=>\n\n", 1500) + "`x`\n");
  const KeptLints background = keep_lints(std::vector<Diagnostic>(7, {Rule::unreachable, {0, 1}}), 4);
  const std::vector<Diagnostic> shown = shown_with(script, background, 4);
  REQUIRE_EQ(shown.size(), 4);
  CHECK_EQ(shown[0].code(), "DLG1113");
  CHECK_EQ(shown[2].code(), "DLG1102");
  CHECK(shown[3].message().starts_with("1,505 more"));

  const KeptLints one{{{Rule::unreachable, {0, 1}}}};
  CHECK_EQ(shown_with("a =>", one, 2).back().code(), "DLG1113");
  CHECK(shown_with("a => =>", one, 2).back().message().starts_with("2 more"));
}

TEST_CASE("kept lints follow an edit") {
  const auto after = [](Range replaced, Offset inserted) {
    KeptLints kept{{{Rule::unreachable, {10, 20}}}};
    kept.follow(replaced, inserted);
    return kept.lints.empty() ? std::nullopt : std::optional(kept.lints[0].range);
  };
  CHECK(after({10, 10}, 3) == Range{13, 23});
  CHECK(after({20, 20}, 3) == Range{10, 20});
  CHECK(after({12, 14}, 5) == Range{10, 23});
  CHECK(after({5, 15}, 1) == Range{6, 11});
  CHECK(after({15, 25}, 9) == Range{10, 15});
  CHECK_FALSE(after({10, 20}, 4).has_value());
}

}  // namespace
}  // namespace dlg
