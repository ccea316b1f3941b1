"""The story map's request, and its text formats."""

import json
import re
import subprocess

from lsp_client import HANG_SECONDS, insert, replace
from session import INVALID_PARAMS, Session, place
from story_session import StorySession

METHOD = "dialoguedown/storyMap"
BRIDGE = """# Bridge 🌉

- `25%` => [Cross](#across)
- `%` => [Fall](#river)

# Across

=> [Done](#END)

# Attic

# River

Mira: Cold!
"""
TITLE = '<script>"Zoë" & \\N &lt; #1 `x` \\'
HEADING = r'# \<script>"Zoë" & \\N \&lt; \#1 \`x\` \\'


class StoryMap(Session):
    def begin(self, text=BRIDGE):
        self.client = self.start()
        self.script = self.open(self.client, text)
        self.document = {"textDocument": {"uri": self.script}}

    def map(self):
        return self.client.request(METHOD, self.document)

    def test_scenes_and_routes_have_their_chances(self):
        self.begin()
        found = self.map()
        self.assertEqual(found["scenes"][1], {
            "anchor": "across", "title": "Across", "uri": self.script, "start": False, "reachable": True,
            "range": {"start": {"line": 5, "character": 0}, "end": {"line": 5, "character": 8}},
            "reached": {"probability": 0.25, "figure": "25%"}, "ends": {"probability": 0.25, "figure": "25%"}})
        self.assertEqual([(scene["start"], scene["reachable"], "ends" in scene) for scene in found["scenes"]],
                         [(True, True, False), (False, True, True), (False, False, False), (False, True, True)])
        self.assertEqual([(route["from"], route["to"], route["taken"]["figure"], route["reachable"])
                          for route in found["routes"]],
                         [(0, 1, "25%", True), (0, 3, "75%", True), (2, 3, "0%", False)])
        self.assertEqual(place(found["scenes"][0]), (0, 0, 0, 11))
        self.assertEqual(found["notes"], [])

    def test_titles_places_and_odds_follow_edits(self):
        self.begin()
        self.map()
        self.client.change(self.script, insert(5, 8, "!"))
        self.client.change(self.script, insert(1, 0, "\n\n"))
        across = self.map()["scenes"][1]
        self.assertEqual((across["title"], place(across)), ("Across!", (7, 0, 7, 9)))
        self.client.change(self.script, replace(4, 3, 4, 5, "40"))
        self.assertEqual(self.map()["scenes"][1]["reached"]["figure"], "40%")

    def test_a_what_if_moves_the_start_and_is_said(self):
        self.begin()
        self.client.request("dialoguedown/whatIf", {**self.document, "from": "attic"})
        found = self.map()
        self.assertEqual([scene["title"] for scene in found["scenes"] if scene["start"]], ["Attic"])
        self.assertEqual([scene["title"] for scene in found["scenes"] if scene["reachable"]], ["Attic", "River"])
        self.assertEqual(found["notes"], ["What if: from #attic."])

    def test_an_empty_script_has_an_empty_map_and_a_closed_one_has_none(self):
        self.begin("")
        self.assertEqual(self.map(), {"scenes": [], "routes": [], "notes": []})
        self.client.close(self.script)
        self.assert_error(self.client.call(METHOD, self.document), INVALID_PARAMS)

    def test_graphviz_draws_a_writers_words_as_typed(self):
        self.save("odd.dialogue.md", f"{HEADING}\n\n`Wet?` => [Out](#END)\n\n# Dry\n\nMira: Good.\n")
        written = self.run_command("odds", "odd.dialogue.md", "--format", "dot")
        drawn = subprocess.run(["dot", "-Tjson"], input=written.stdout.encode(), capture_output=True,
                               timeout=HANG_SECONDS)
        self.assertEqual(drawn.returncode, 0, drawn.stderr)
        graph = json.loads(drawn.stdout)
        words = [[step["text"].strip() for step in part["_ldraw_"] if step["op"] == "T"]
                 for part in [*graph["objects"], *graph["edges"], graph]]
        self.assertEqual(words, [[TITLE, "start · 100% · ends here ≈50%"], ["Dry", "≈50% · ends here ≈50%"], ["≈50%"],
                                 ["≈ because dialogue-lsp.toml does not describe Wet."]])


class OfAWholeStory(StorySession):
    def test_every_script_is_drawn_whichever_is_asked_about(self):
        aside = self.save("c.dialogue.md", "# Aside\n\n=> [Up](sub/b.dialogue.md#tower)\n")
        self.begin(self.street)
        self.lenses()
        self.client.change(self.street, insert(0, 0, "\n"))
        found = self.ask("storyMap", self.street)
        self.assertEqual([(scene["uri"], scene["script"], scene["title"], place(scene)[0], scene["reached"]["figure"],
                           scene["start"], scene["reachable"]) for scene in found["scenes"]],
                         [(self.quay, "a.dialogue.md", "Quay", 0, "100%", True, True),
                          (self.street, "sub/b.dialogue.md", "Street", 1, "50%", False, True),
                          (self.street, "sub/b.dialogue.md", "Tower", 7, "12.5%", False, True),
                          (aside, "c.dialogue.md", "Aside", 0, "0%", False, False)])
        self.assertEqual([(route["from"], route["to"], route["taken"]["figure"], route["reachable"])
                          for route in found["routes"]],
                         [(0, 1, "50%", True), (1, 2, "12.5%", True), (3, 2, "0%", False)])
        self.assertEqual(found["notes"], [])
        for closed in self.quay, aside:
            self.assertEqual(self.ask("storyMap", closed), found)

    def test_graphviz_gets_a_cluster_for_each_script(self):
        written = self.run_well("odds", ".", "--format", "dot").stdout
        drawn = subprocess.run(["dot", "-Tjson"], input=written.encode(), capture_output=True, timeout=HANG_SECONDS)
        self.assertEqual(drawn.returncode, 0, drawn.stderr)
        parts = json.loads(drawn.stdout)["objects"]
        self.assertEqual({part["label"]: [parts[node]["label"].split("\\n")[0] for node in part["nodes"]]
                          for part in parts if part["name"].startswith("cluster")},
                         {"a.dialogue.md": ["Quay"], "sub/b.dialogue.md": ["Street", "Tower"]})

    def test_mermaid_gets_a_subgraph_for_each_script(self):
        written = self.run_well("odds", ".", "--format", "mermaid").stdout
        groups = re.findall(r"subgraph (.*?)\n(.*?)\n *end\n", written, re.S)
        self.assertEqual([re.findall("Quay|Street|Tower|dialogue", scenes) for _, scenes in groups],
                         [["Quay"], ["Street", "Tower"]])
        self.assertRegex(groups[1][0], "sub.*b.*dialogue")
