"""`[story] start`: the odds of a whole story in the editor and on the command line."""

import csv
import io
import json
import shutil

from lsp_client import insert, replace, span
from session import CHANGED, CREATED, DELETED, HERE, Session, capabilities

START = '[story]\nstart = "a.dialogue.md"\n'
GAME = """[variables]
lamp = { type = "yesno" }
luck = { type = "percent" }
[commands]
Take = "set lamp = true, luck += 80"
"""
# A quarter of runs take the lamp, and half go on.
QUAY = """# Quay

- `25%` Ann: A lamp! `Take()`
- `%` Ann: Nothing.

* => [Dive](sub/b.dialogue.md#street)
* => [Home](#END)
"""
STREET = """# Street

`lamp?` => [In](#tower)

=> [Up](#END)

# Tower

- `luck%` Ann: The bell rings twice.
- `%` Ann: Silence.
"""
WHOLE = ["reached in 50% of runs · ends here 37.5%", "reached in 12.5% of runs · ends here 12.5%"]
ALONE = ["reached in 100% of runs · ends here 100%", "reached in 0% of runs · ends here 0%"]
LEFT_OUT = [lens + " · this script alone" for lens in ALONE]


class StoryStart(Session):
    def setUp(self):
        super().setUp()
        self.settings = self.save("dialogue-lsp.toml", START + GAME)
        self.quay = self.save("a.dialogue.md", QUAY)
        self.street = self.save("sub/b.dialogue.md", STREET)


class InTheEditor(StoryStart):
    def begin(self, *open_scripts, watcher=True):
        offered = capabilities(watcher=watcher)
        offered["workspace"]["codeLens"] = {"refreshSupport": True}
        offered["workspace"]["workspaceEdit"] = {"documentChanges": True, "resourceOperations": ["create"]}
        offered["textDocument"]["hover"]["contentFormat"] = ["plaintext"]
        offered["textDocument"]["codeAction"] = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
        self.client = self.launch("--stdio", "--log-level", "debug").initialize(offered)
        for uri in open_scripts:
            self.client.open(uri, {self.quay: QUAY, self.street: STREET}[uri])

    def lenses(self, uri=None):
        return [lens["command"]["title"] for lens in self.client.about("codeLens", uri or self.street)]

    def hover(self, line, character, uri=None):
        return self.client.at("hover", uri or self.street, line, character)["contents"]["value"].replace("`", "")

    def settings_messages(self, count):
        def messages():
            return [found["message"] for found in self.client.published.get(self.settings, {}).get("diagnostics", [])]

        self.client.wait_until(lambda: len(messages()) == count)
        return messages()

    def test_a_later_script_has_the_odds_of_the_whole_story(self):
        self.begin(self.street)
        self.assertEqual(self.lenses(), WHOLE)
        self.assertRegex(self.hover(6, 3), r"(?s)reached in 12.5% of runs.*Runs start in a.dialogue.md")
        self.assertIn("25% chance that lamp is true", self.hover(2, 2))
        self.assertIn("In the whole story, this draw is reached in 12.5% of runs, and this option in 10%",
                      self.hover(8, 4))
        hints = self.client.about("inlayHint", self.street, range=span(0, 0, 99, 0))
        self.assertEqual([hint["label"] for hint in hints], ["→ 80%", "→ 20%"])

    def test_open_scripts_share_one_solve(self):
        self.begin(self.quay, self.street)
        self.assertEqual(self.lenses(), WHOLE)
        self.assertEqual(self.lenses(self.quay), ["reached in 100% of runs · ends here 50%"])
        self.client.change(self.quay, insert(3, 11, "Oh. "))
        self.assertEqual(self.lenses(), WHOLE)
        self.assertEqual(self.client.log().count("Solving "), 1)

    def test_an_unsaved_edit_to_another_script_counts_until_that_is_closed(self):
        self.begin(self.quay, self.street)
        self.assertEqual(self.lenses(), WHOLE)
        self.client.change(self.quay, replace(2, 3, 2, 5, "50"))
        self.client.wait_for("workspace/codeLens/refresh")
        self.assertEqual(self.lenses()[1], "reached in 25% of runs · ends here 25%")
        self.client.change(self.quay, replace(5, 30, 5, 36, "tower"))
        self.assertEqual(self.lenses(),
                         ["reached in 0% of runs · ends here 0%", "reached in 50% of runs · ends here 50%"])
        self.client.close(self.quay)
        self.assertEqual(self.lenses(), WHOLE)

    def test_a_change_on_disk_counts(self):
        for watcher in True, False:
            self.save("a.dialogue.md", QUAY)
            self.begin(self.street, watcher=watcher)
            self.assertEqual(self.lenses(), WHOLE)
            self.save("a.dialogue.md", "# Quay\n")
            if watcher:
                self.watched(self.client, self.quay, CHANGED)
            else:
                self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.street}})
            self.assertEqual(self.lenses(), LEFT_OUT)
            self.assertIn("No jumps lead here from a.dialogue.md", self.hover(0, 3))

    def test_unsaved_settings_count_for_closed_scripts(self):
        self.save("dialogue-lsp.toml", "")
        self.begin(self.street)
        self.client.open(self.settings, START + GAME, "toml")
        self.assertEqual(self.lenses(), WHOLE)

    def test_a_file_as_people_save_it_joins_the_story(self):
        settings = START.replace('"a.', '"./é 1/../é 1/幕.') + GAME
        self.save("dialogue-lsp.toml", "\ufeff" + settings.replace("\n", "\r\n"))
        self.save("é 1/幕.dialogue.md", "\ufeff" + QUAY.replace("sub/", "../sub/").replace("\n", "\r\n").rstrip())
        self.begin(self.street)
        self.assertEqual(self.lenses(), WHOLE)

    def test_a_script_of_another_game_is_passed_over(self):
        self.save("sub/dialogue-lsp.toml", GAME)
        self.begin(self.quay, self.street)
        self.assertEqual(self.lenses(self.quay), ["reached in 100% of runs · ends here 100%"])
        self.assertIn("finds no such script or scene in this game", self.hover(5, 8, self.quay))
        self.assertEqual(self.lenses(), ALONE)

    def test_a_warning_stays_in_its_own_script(self):
        self.save("a.dialogue.md", "=> [x](gone.dialogue.md)\n\n=> [x](sub/b.dialogue.md)\n")
        self.begin()
        self.client.open(self.street, "=> [x](#b)\n\n# B\n")
        self.assertEqual(self.lenses(), ["reached in 100% of runs · ends here 100%"])
        self.assertNotIn("⚠", self.hover(0, 4))

    def test_a_what_if_sets_the_start_of_the_story_or_starts_at_a_scene(self):
        self.begin(self.quay, self.street)

        def suppose(uri, **what_if):
            self.client.request("dialoguedown/whatIf", {"textDocument": {"uri": uri}, **what_if})

        suppose(self.street, set={"lamp": True})
        self.assertEqual(self.lenses()[1], "reached in 50% of runs · ends here 50% · what-if")
        suppose(self.street, **{"from": "tower"})
        self.assertEqual(self.lenses()[1], "reached in 100% of runs · ends here 100% · what-if")
        suppose(self.quay, **{"from": "quay"})
        self.assertEqual(self.lenses(self.quay), ["reached in 100% of runs · ends here 50% · what-if"])

    def test_the_map_shows_one_script_and_notes_the_routes_to_others(self):
        self.begin(self.quay, self.street)
        self.lenses()
        self.client.change(self.street, insert(0, 0, "\n"))
        street, quay = (self.client.request("dialoguedown/storyMap", {"textDocument": {"uri": uri}})
                        for uri in (self.street, self.quay))
        self.assertEqual([(scene["title"], scene["range"]["start"]["line"], scene["reached"]["figure"], scene["start"])
                          for scene in street["scenes"]], [("Street", 1, "50%", True), ("Tower", 7, "12.5%", False)])
        self.assertEqual([(route["from"], route["to"], route["taken"]["figure"]) for route in street["routes"]],
                         [(0, 1, "12.5%")])
        self.assertEqual(street["notes"], ["From Quay in a.dialogue.md to Street: 50% of runs."])
        self.assertEqual((quay["routes"], quay["notes"]),
                         ([], ["From Quay to Street in sub/b.dialogue.md: 50% of runs."]))

    def test_without_a_start_a_heading_says_what_is_left_out_and_a_jump_offers_one(self):
        self.save("dialogue-lsp.toml", GAME)
        self.begin(self.quay, self.street)
        self.assertEqual(self.lenses(), ALONE)
        # It waits for the index.
        self.client.request("workspace/symbol", {"query": ""})
        self.assertRegex(self.hover(0, 3), r"come from \.\./a\.dialogue\.md.*start under \[story\]")

        def offers():
            actions = self.client.about("codeAction", self.quay, range=span(5, 8, 5, 8), context={"diagnostics": []})
            return [action for action in actions if action["title"].startswith("Start the story")]

        (change,), = (offer["edit"]["documentChanges"] for offer in offers())
        self.assertEqual((change["textDocument"]["uri"], [edit["newText"] for edit in change["edits"]]),
                         (self.settings, ["\n" + START]))
        self.client.open(self.settings, GAME + "\n" + START, "toml")
        self.assertEqual((self.lenses(), offers()), (WHOLE, []))

    def test_the_start_follows_its_script_when_that_moves(self):
        self.begin()

        def edits(old, new):
            files = [{"oldUri": self.uri(old), "newUri": self.uri(new)}]
            changes = self.client.request("workspace/willRenameFiles", {"files": files})["documentChanges"]
            return [change["edits"] for change in changes if change["textDocument"]["uri"] == self.settings]

        self.assertEqual(edits("a.dialogue.md", 'sub/"1".dialogue.md'),
                         [[{"range": span(1, 8, 1, 23), "newText": r'"sub/\"1\".dialogue.md"'}]])
        self.assertEqual(edits("sub", "later"), [])

    def test_a_missing_start_is_reported_for_as_long_as_it_is_missing(self):
        for opened in [], [self.street], [self.settings]:
            (self.root / "a.dialogue.md").unlink(missing_ok=True)
            self.begin()
            for uri in opened:
                self.client.open(uri, STREET if uri == self.street else START + GAME)
            self.assertIn("There is no script at “a.dialogue.md”", self.settings_messages(1)[0])
            self.watched(self.client, self.save("a.dialogue.md", QUAY), CREATED)
            self.settings_messages(0)
            (self.root / "a.dialogue.md").unlink()
            self.watched(self.client, self.quay, DELETED)
            self.settings_messages(1)


class OnTheCommandLine(StoryStart):
    def output(self, *arguments):
        result = self.run_command(*arguments)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout.lstrip("\ufeff")

    def endings(self, *arguments):
        endings = json.loads(self.output("odds", "--format", "json", *arguments))["endings"]
        return {ending["anchor"]: round(ending["probability"], 9) for ending in endings}

    def test_odds_are_the_storys_from_any_of_its_scripts(self):
        for script in "a.dialogue.md", "sub/b.dialogue.md":
            self.assertEqual(self.endings(script), {"quay": 0.5, "street": 0.375, "tower": 0.125})
        self.assertEqual(self.endings("sub/b.dialogue.md", "--follow"), {"street": 1, "tower": 0})
        self.assertEqual(self.endings("sub/b.dialogue.md", "--from", "Tower"), {"street": 0, "tower": 1})
        self.assertEqual(self.endings("sub/b.dialogue.md", "--set", "lamp=yes")["tower"], 0.5)

    def test_a_script_that_the_story_never_reaches_is_taken_alone(self):
        self.save("c.dialogue.md", "# Aside\n\nHello. => [x](sub/b.dialogue.md)\n")
        self.assertEqual(self.endings("c.dialogue.md"), {"aside": 1})
        self.assertIn("c.dialogue.md,3,Aside,,Hello.,,,1\r\n", self.output("export"))

    def test_a_script_of_another_game_is_passed_over(self):
        self.save("sub/dialogue-lsp.toml", GAME)
        self.assertEqual(self.endings("a.dialogue.md"), {"quay": 1})

    def test_export_and_stats_keep_to_the_scripts_that_are_named(self):
        rows = csv.DictReader(io.StringIO(self.output("export", "sub")))
        self.assertEqual([(row["file"], row["line"], row["chance"]) for row in rows],
                         [("sub/b.dialogue.md", "9", "0.1"), ("sub/b.dialogue.md", "10", "0.025")])
        counted, = json.loads(self.output("stats", "--format", "json", "sub"))["files"]
        self.assertEqual([(scene["title"], scene["words"]) for scene in counted["scenes"]],
                         [("Street", 0), ("Tower", 5)])
        self.assertAlmostEqual(counted["average"]["words"], 0.1 * 4 + 0.025)
        self.assertIn("Of this script, an average run of the story reads 0.4 words", self.output("stats", "sub"))

    def test_play_keeps_to_one_script(self):
        self.assertIn("The end (Street)", self.output("play", "sub/b.dialogue.md", "--choose", ""))

    def test_the_example_gives_what_following_its_first_script_gives(self):
        shutil.copytree(HERE.parents[1] / "docs/examples/the-bell-diver", self.root / "diver")
        first = "diver/1-the-quay.dialogue.md"
        self.assertEqual(self.output("export", "diver"), self.output("export", "--follow", first))
        self.assertEqual(self.output("odds", "diver/3-the-tower.dialogue.md"), self.output("odds", "--follow", first))

    def test_a_wrong_start_is_an_error_that_names_its_cause(self):
        self.save("other/dialogue-lsp.toml", "")
        self.save("other/c.dialogue.md", "")
        causes = {
            'start = "a.dialogue.md"': "Move it under [story]",
            '[story]\nstrat = "a.dialogue.md"': "Did you mean “start”",
            "[story]\nstart = 1": "must be text in quotes",
            '[story]\nstart = ""': "This is empty",
            '[story]\nstart = "a"': "is not a script",
            '[story]\nstart = "a.dialogue.md#quay"': "with no scene after it",
            f'[story]\nstart = "{self.root}/a.dialogue.md"': "Write the path from this file",
            "[story]\nstart = 'sub\\b.dialogue.md'": "with / between folders",
            '[story]\nstart = "other/c.dialogue.md"': "does not take its settings from this file",
        }
        for settings, cause in causes.items():
            self.save("dialogue-lsp.toml", settings)
            result = self.run_command("odds", "sub/b.dialogue.md")
            self.assertEqual(result.returncode, 1, settings)
            self.assertIn(cause, result.stderr)
            self.assertIn("Tower", result.stdout)
