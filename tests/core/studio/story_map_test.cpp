#include "core/studio/story_map.hpp"

#include <doctest/doctest.h>

#include "core/studio/map_formats.hpp"
#include "tests/core/support/stories.hpp"

namespace {

constexpr const char* bridge = R"(Mira @mira:

# Bridge

- `25%` => [Cross](#across)
- `%` => [Fall](#river)

# Across

=> [Done](#END)

# Attic

Mira: Dust.

# River

Mira: Cold!
)";

dlg::StoryMap mapped(std::string_view script, const dlg::WhatIf& what_if = {}, const dlg::SolverLimits& limits = {}) {
  return dlg::map_of(figures_of(story_of(script, "", what_if), limits));
}

std::string outline(const dlg::StoryMap& map) {
  std::string text;
  for (const dlg::MapScene& scene : map.scenes) {
    text += (scene.is_start ? ">" : "") + scene.title + " " + (scene.is_reachable ? scene.reached.brief() : "faded") +
            (scene.ends ? " ends " + scene.ends->brief() : "") + "; ";
  }
  for (const dlg::MapRoute& route : map.routes) {
    text += std::to_string(route.from) + "-" + std::to_string(route.to) + " " +
            (route.is_reachable ? route.taken.brief() : "faded") + "; ";
  }
  return text;
}

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("a map has each scene and route with its chance") {
  const dlg::StoryMap map = mapped(bridge);
  CHECK_EQ(outline(map),
           ">Bridge 100%; Across 25% ends 25%; Attic faded; River 75% ends 75%; 0-1 25%; 0-3 75%; 2-3 faded; ");
  CHECK(map.notes.empty());
}

TEST_CASE("what stands above every heading is on the map only if it does something") {
  CHECK_EQ(outline(mapped("")), "");
  CHECK_EQ(outline(mapped("Mira @mira:\n")), "");
  CHECK_EQ(outline(mapped("Hello.\n")), ">(above every heading) 100% ends 100%; ");
  CHECK_EQ(outline(mapped("`Roll()`\n\n# A\n")), ">(above every heading) 100%; A 100% ends 100%; 0-1 100%; ");
  CHECK_EQ(outline(mapped("Hello.\n\n# A\n", {.from = "a"})),
           "(above every heading) faded; >A 100% ends 100%; 0-1 faded; ");
}

TEST_CASE("a map says what its figures rest on") {
  const dlg::StoryMap map = mapped("# A\n\n`Wet?` => [End](#END)\n\n# B\n\n=> [Again](#b)\n", {.from = "a"});
  CHECK_EQ(outline(map), ">A 100% ends ≈50%; B ≈50% ends 0%; 0-1 ≈50%; 1-1 ≈50%; ");
  REQUIRE_EQ(map.notes.size(), 3);
  CHECK_EQ(map.notes[0], "What if: from #a.");
  CHECK_EQ(map.notes[1], "≈ because dialogue-lsp.toml does not describe Wet.");
  CHECK_EQ(map.notes[2], "Runs that never end: ≈50%.");
}

TEST_CASE("a figure that no undescribed key can change has no mark") {
  CHECK_EQ(outline(mapped("# A\n\n- `25%` => [C](#c)\n- `%`\n\n# B\n\n`Wet?` Rain.\n\n# C\n\n`Wet?` Mud.\n\n# D\n")),
           ">A 100%; B 75%; C 100%; D 100% ends 100%; 0-1 75%; 0-2 25%; 1-2 75%; 2-3 100%; ");
  CHECK_EQ(outline(mapped("# A\n\n`Wet?` => [C](#c)\n\n# B\n\n# C\n")),
           ">A 100%; B ≈50%; C 100% ends 100%; 0-1 ≈50%; 0-2 ≈50%; 1-2 ≈50%; ");
  CHECK(mapped("# A\n\n`Wet?` Rain.\n\n# B\n").notes.empty());
}

TEST_CASE("a what-if may start at an anchor with its #") {
  const dlg::StoryMap map = mapped("# A\n\n# B\n", {.from = "#b"});
  CHECK_EQ(outline(map), "A faded; >B 100% ends 100%; 0-1 faded; ");
  CHECK(map.notes == std::vector<std::string>{"What if: from #b."});
}

TEST_CASE("an estimate does not fade a scene that is only rare") {
  const dlg::StoryMap map = mapped("# A\n\n- `0.0001%` => [B](#b)\n- `%` => [End](#END)\n\n# Lost\n\n# B\n", {},
                                   {.states = 1, .runs = 100, .only = dlg::Method::whole});
  CHECK_EQ(outline(map), ">A 100% ends over 96%; Lost faded; B under 4% ends under 4%; 0-2 under 4%; 1-2 faded; ");
  REQUIRE_EQ(map.notes.size(), 1);
  CHECK(map.notes[0].starts_with("An estimate from 100 runs"));
}

TEST_CASE("a story's map has every script, and fades one that nothing leads to") {
  const dlg::World world = world_of({{first_name, "# A\n\n=> [On](b.dialogue.md#b)\n\n=> [End](#END)\n"},
                                     {"b.dialogue.md", "# B\n"},
                                     {"c.dialogue.md", "# C\n\n=> [On](b.dialogue.md#b)\n"}},
                                    named_start);
  const dlg::StoryMap map = dlg::map_of(figures_of(dlg::link(world, {.path = game_path("c.dialogue.md")})));
  CHECK(map.scripts == std::vector<std::string>{"a.dialogue.md", "b.dialogue.md", "c.dialogue.md"});
  CHECK_EQ(outline(map), ">A 100%; B 100% ends 100%; C faded; 0-1 100%; 2-1 faded; ");
}

TEST_CASE("mermaid marks the start, the endings and what is unreachable") {
  CHECK(dlg::to_mermaid(mapped(bridge)).ends_with(R"(
  s0["Bridge<br>start · 100%"]:::start
  s1(["Across<br>25% · ends here 25%"])
  s2["Attic<br>unreachable"]:::unreachable
  s3(["River<br>75% · ends here 75%"])
  s0 -->|"25%"| s1
  s0 -->|"75%"| s3
  s2 -.->|"0%"| s3
)"));
}

TEST_CASE("a writer's words stay text in dot and mermaid") {
  const std::string words = "<b>\"é\" \\N &lt; #1 `x`\u009Bdirection\nTB direction TB\\";
  const dlg::StoryMap map{.scenes = {{.title = words}}, .notes = {words}};
  const std::string in_dot = R"(<b>\"é\" \\N &amp;lt; #1 `x` direction TB direction TB\\)";
  CHECK(holds(dlg::to_dot(map), "s0 [label=\"" + in_dot + "\\n"));
  CHECK(holds(dlg::to_dot(map), "  label=\"" + in_dot + "\\l\""));
  const std::string in_mermaid =
      "#60;b#62;#34;é#34; #92;N #38;lt#59; #35;1 #96;x#96; direction#32;TB direction#32;TB#92;";
  CHECK(holds(dlg::to_mermaid(map), "s0[\"" + in_mermaid + "<br>"));
  CHECK(holds(dlg::to_mermaid(map), "notes>\"" + in_mermaid + "\"]"));
}
