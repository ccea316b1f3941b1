"""What a replay code knows of its story and its menus, and the codes of version 1."""

import re

from lsp_client import replace
from session import Session
from story_session import START, StorySession

GAME = START + """[variables]
coins = { type = "number", start = 5 }
debt = { type = "number", start = -1 }
[commands]
Roll = "set coins += D6"
"""
SHOP = """# Shop

- Gamble. `Roll()`
- Leave.

=> [On](b.dialogue.md#road)

Ann: Still here, with `"coins"`.

- `50%` Ann: Heads.
- `%` Ann: Tails.

* Stay.
* Go.
"""
BANK = """# Bank

- `debt%` Ann: Owing.
- `%` Ann: Clear.

Ann: Next. `Roll()`

* Count `"coins"`.
* Go.

`Wet?` Ann: Rain.
"""
# These were printed by a release that wrote version 1, as were the transcripts below. Never make them anew.
SHOP_CODE = "dd1-1c0021bj-3dxmpwwf-r16w105a-ah60010a-5ah60c1r-ajw0y01d-4gv"
BANK_CODE = "dd1-0c264rbm-edc0040z-n31vaxq7-884"
DOORS = "# Hall\n\n- Red door.\n- Blue door.\n- Green door.\n\nAnn: Through.\n"


def spoken(printed):
    """Without the notes and the menus."""
    return [line for line in printed.splitlines() if line and not line.startswith(" ")]


class VersionOne(Session):
    def setUp(self):
        super().setUp()
        self.save_all({"dialogue-lsp.toml": GAME, "a.dialogue.md": SHOP, "b.dialogue.md": "# Road\n\nBob: Far away.\n",
                       "c.dialogue.md": BANK})

    def test_a_jump_to_another_script_is_still_passed_over(self):
        printed = self.run_well("play", "a.dialogue.md", "--replay", SHOP_CODE).stdout
        self.assertEqual(spoken(printed), [
            "Seed 11", "# Shop", "> 1", "Gamble.", "Ann: Still here, with 9.", "Ann: Heads.",
            "> back", "> 1", "Gamble.", "Ann: Still here, with 11.", "Ann: Tails.", "> 2", "Go.",
            "The end (Shop)", f"Replay code {SHOP_CODE}"])
        self.assertIn("[state: coins = 11, debt = -1]", printed)

    def test_a_negative_weight_is_still_passed_over(self):
        printed = self.run_well("play", "c.dialogue.md", "--replay", BANK_CODE).stdout
        self.assertEqual(spoken(printed), ["Seed 3", "# Bank", "Ann: Next.", "> 1", "Count 6.", "The end (Bank)",
                                           f"Replay code {BANK_CODE}"])
        self.assertIn("[Wet is undescribed, so a coin decides: no]", printed)

    def test_the_editor_replays_one_and_goes_on_in_version_one(self):
        client = self.start()
        document = {"textDocument": {"uri": self.open(client, SHOP, "a.dialogue.md")}}
        run = client.request("dialoguedown/play", {**document, "code": SHOP_CODE})
        self.assertEqual((run["code"], run["transcript"][-1]["text"], run.get("misfit")), (SHOP_CODE, "Shop", None))
        run = client.request("dialoguedown/play", {**document, "code": SHOP_CODE, "back": True})
        self.assertRegex(run["code"], "^dd1-")
        self.assertEqual([option["label"] for option in run["options"]], ["Stay.", "Go."])


class AChoice(Session):
    def replay(self, edited):
        """Chooses the blue door, edits the script, and replays."""
        self.save("a.dialogue.md", DOORS)
        code = self.run_well("play", "a.dialogue.md", "--choose", "2").stdout.split()[-1]
        self.assertRegex(code, "^dd2-")
        self.save("a.dialogue.md", edited)
        result = self.run_command("play", "a.dialogue.md", "--replay", code)
        return result.returncode, re.findall(r"^> \d+\n(.*)$", result.stdout, re.M)

    def test_survives_edits_that_leave_its_menu_known(self):
        for old, new, chosen in [
            ("- Red door.\n- Blue door.", "- Blue door.\n- Red door.", "Blue door."),
            ("Blue door", "Azure gate", "Azure gate."),
            ("- Red", "- Black door.\n- Red", "Blue door."),
            ("- Red door.\n", "", "Blue door."),
            ("# Hall\n", "# Lobby\n\nAnn: A new line.\n", "Blue door."),
        ]:
            self.assertEqual(self.replay(DOORS.replace(old, new)), (0, [chosen]), new)

    def test_stops_the_run_rather_than_go_to_another_menu_or_option(self):
        for old, new in [
            ("door", "hatch"),
            ("# Hall\n", "# Hall\n\n- Tea.\n- Coffee.\n- Water.\n\nAnn: Now choose.\n"),
            ("- Blue door.\n", ""),
        ]:
            self.assertEqual(self.replay(DOORS.replace(old, new)), (2, []), new)


class ItsStory(StorySession):
    def other_story(self):
        self.save("other/dialogue-lsp.toml", START.replace("a.d", "hall.d"))
        return self.save("other/hall.dialogue.md", DOORS)

    def test_the_terminal_refuses_a_code_from_another_story(self):
        self.other_story()
        code = self.run_well("play", ".", "--choose", "2").stdout.split()[-1]
        result = self.run_command("play", "other", "--replay", code)
        self.assertEqual(result.returncode, 2)
        self.assertIn("another story", result.stderr)
        self.assertNotIn("Through", result.stdout)

    def test_the_editor_stops_it_at_the_first_menu(self):
        other = self.other_story()
        self.begin()
        run = self.ask("play", other, code=self.ask("play", self.quay, choose=2)["code"])
        self.assertIn("another story", run["misfit"])
        self.assertEqual((len(run["options"]), run["canGoBack"]), (3, False))

    def assert_plays_on(self, uri, before):
        run = self.ask("play", uri, code=before["code"])
        self.assertNotIn("misfit", run)
        self.assertEqual(*([(event["kind"], event.get("range", {}).get("start")) for event in each["transcript"]]
                           for each in (run, before)))

    def test_it_survives_renames_of_scripts(self):
        self.begin()
        runs = self.ask("play", self.quay, choose=1), self.ask("play", self.quay, start="tower")
        self.move(self.street, "later/c.dialogue.md")
        first = self.move(self.quay, "opening.dialogue.md")
        for run in runs:
            self.assert_plays_on(first, run)

    def test_it_survives_a_new_title_for_its_starting_scene(self):
        self.begin(self.quay, self.street)
        runs = self.ask("play", self.quay, choose=1), self.ask("play", self.quay, start="tower")
        self.client.change(self.quay, replace(0, 2, 0, 6, "Harbour"))
        self.apply(self.client.at("rename", self.street, 6, 3, newName="Belfry"))
        for run in runs:
            self.assert_plays_on(self.quay, run)
