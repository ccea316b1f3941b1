"""A script of a story to which no route leads from the start."""

from lsp_client import insert
from session import place
from story_session import GAME, NOTHING_LEADS_HERE, QUAY, StorySession

ASIDE = "\n# Aside\n\nAnn: Hello. => [Up](sub/b.dialogue.md#tower)\n\n=> [End](#END)\n\n# Attic\n\nAnn: Dust.\n"


class Strays(StorySession):
    def setUp(self):
        super().setUp()
        self.aside = self.save("c.dialogue.md", ASIDE)

    def faded(self, *paths):
        return [(found["path"], place(found)[0], "Nothing leads to this script from" in found["message"])
                for found in self.json_of("check", *paths) if found["code"] == "unreachable"]

    def test_its_lines_have_the_chance_zero(self):
        for paths in [], ["c.dialogue.md"]:
            self.assertEqual([row["chance"] for row in self.exported(*paths) if row["file"] == "c.dialogue.md"],
                             ["0", "0"])
        counted, = self.json_of("stats", "c.dialogue.md")["files"]
        self.assertEqual((counted["words"], counted["average"]["words"]), (2, 0))

    def test_odds_print_the_whole_story_and_its_scenes_at_zero(self):
        odds = self.json_of("odds", "c.dialogue.md")
        self.assertEqual({scene["anchor"]: scene["probability"] for scene in odds["scenes"]},
                         {"quay": 1, "street": 0.5, "tower": 0.125, "aside": 0, "attic": 0})
        self.assertEqual([warning["kind"] for warning in odds["warnings"]], ["unreached-script"])
        self.assertEqual(self.json_of("odds", "a.dialogue.md")["warnings"], [])

    def test_check_says_so_once_and_finds_the_rest_from_its_top(self):
        for paths in [], ["c.dialogue.md"]:
            self.assertEqual(self.faded(*paths), [("c.dialogue.md", 1, True), ("c.dialogue.md", 7, False)])
        first = self.json_of("check", "c.dialogue.md")[0]
        self.assertEqual(first["severity"], 4)
        self.assertIn("a.dialogue.md", first["message"])

    def test_a_jump_that_no_run_meets_does_not_lead_there(self):
        self.save("c.dialogue.md", "Ann: Hello.\n")
        self.save("d.dialogue.md", "=> [On](c.dialogue.md)\n")
        self.assertEqual(self.faded(), [("c.dialogue.md", 0, True), ("d.dialogue.md", 0, True)])
        self.save("a.dialogue.md", QUAY + "* `Wet?` => [Fly](d.dialogue.md)\n")
        self.assertEqual(self.faded(), [])

    def test_there_is_none_without_a_start(self):
        self.save("dialogue-lsp.toml", GAME)
        self.assertEqual(self.faded(), [("c.dialogue.md", 7, False)])
        self.assertEqual([row["chance"] for row in self.exported("c.dialogue.md")], ["1", "0"])

    def test_it_plays_from_its_top_and_takes_its_jumps(self):
        self.assertRegex(self.run_well("play", "c.dialogue.md", "--choose", "").stdout,
                         r"^Seed \d+\n\n# Aside\nAnn: Hello\.\n\n# Tower\n")
        self.begin()
        run = self.ask("play", self.aside)
        self.assertEqual([event["text"] for event in run["transcript"] if event["kind"] == "scene"], ["Aside", "Tower"])
        self.assertEqual(self.ask("play", self.aside, code=run["code"]), run)

    def test_the_editor_says_so_until_a_jump_leads_there(self):
        self.begin(self.quay, self.aside)
        self.assertEqual(self.lenses(self.aside), [NOTHING_LEADS_HERE] * 2)
        self.await_codes(self.client, self.aside, ["unreachable", "DLG2016", "unreachable"])
        self.client.change(self.quay, insert(7, 0, "* => [Fly](c.dialogue.md)\n"))
        self.assertEqual(self.lenses(self.aside)[0], "reached in 33.3% of runs")
        self.await_codes(self.client, self.aside, ["DLG2016", "unreachable", "unreachable"])
