"""Playing across scripts, in the terminal and through `dialoguedown/play`."""

import re
import shutil

from lsp_client import span
from session import HERE, Session
from story_session import GAME, StorySession


def headings(printed):
    return re.findall(r"^# (.*)$", printed, re.M)


def scenes(run):
    return [event["text"] for event in run["transcript"] if event["kind"] == "scene" and not event.get("undone")]


class TheAssize(Session):
    def test_it_plays_to_a_verdict_and_again_from_its_code(self):
        shutil.copytree(HERE.parent / "stories/the-assize", self.root / "assize")
        opening, widow_after_all_not, prentice, doctor, accuse_the_prentice = "1,2", "1,back", "2,3,6", "4,5", "4"
        answers = ",".join([opening, widow_after_all_not, prentice, *[doctor] * 7, accuse_the_prentice])
        printed = self.run_well("play", "assize", "--seed", "1", "--choose", answers).stdout
        self.assertEqual(headings(printed), [
            "The Malt Steep", "The Square", "The Widow's Kitchen", "Questions for Oda",
            "The Lock-Up", "Questions for Pim", "Questions for Pim", "The Square",
            *["The Dispensary", "Questions for Lisle", "The Square"] * 7, "The Moot Hall", "Saturday"])
        self.assertIn("[back to the menu at line 13 of assize/2-the-town.dialogue.md]", printed)
        # Back gave the widow's hour back.
        self.assertEqual(re.findall(r"allows you (\d) more", printed), list("87654321"))
        self.assertRegex(printed, r"(?s)Pim: Thank you for coming, sir\.\n.*The end \(Saturday\)\n.*trust_pim = 2")
        self.assertNotRegex(printed, "warning|continue")
        code, = re.findall(r"^Replay code (dd2-\S+)$", printed, re.M)
        for path in "assize", "assize/5-the-court.dialogue.md":
            self.assertEqual(self.run_well("play", path, "--replay", code).stdout, printed)


class InTheTerminal(StorySession):
    def play(self, *arguments):
        return self.run_well("play", "--seed", "1", *arguments).stdout

    def test_any_script_plays_the_story_from_its_start_and_the_state_goes_along(self):
        for path in ".", "a.dialogue.md", "sub/b.dialogue.md":
            printed = self.play(path, "--set", "lamp=yes", "--choose", "1")
            self.assertEqual(headings(printed), ["Quay", "Street", "Tower"])
            self.assertIn("line 10 of sub/b.dialogue.md]", printed)
            self.assertNotRegex(printed, r"warning|\[story\]|--follow")

    def test_follow_starts_at_the_script_and_takes_its_jumps(self):
        self.assertEqual(headings(self.play("--follow", "sub/b.dialogue.md", "--choose", "")), ["Street"])
        self.save("dialogue-lsp.toml", GAME)
        printed = self.play("--follow", "a.dialogue.md", "--choose", "1")
        self.assertEqual(headings(printed), ["Quay", "Street"])
        code = printed.split()[-1]
        self.assertEqual(self.run_well("play", "--follow", "a.dialogue.md", "--replay", code).stdout, printed)

    def test_with_no_start_a_jump_is_passed_over_and_a_note_says_how_to_take_it(self):
        self.save("dialogue-lsp.toml", GAME)
        printed = self.play("a.dialogue.md", "--choose", "1")
        self.assertEqual(headings(printed), ["Quay"])
        for words in "warning at line 6: ", "passed over", "[story]", "--follow", "The end (Quay)":
            self.assertIn(words, printed)
        self.assertNotIn("dialogue-lsp play", printed)
        self.assertNotIn("[story]", self.play("a.dialogue.md", "--choose", "2"))

    def test_a_folder_of_scripts_with_no_start_is_refused(self):
        self.save("dialogue-lsp.toml", GAME)
        self.assertIn("2 scripts", self.run_command("play", ".").stderr)
        self.assertEqual(headings(self.play("sub", "--choose", "")), ["Street"])


class InTheEditor(StorySession):
    def test_one_run_crosses_scripts_and_each_place_names_its_own(self):
        self.save("sub/b.dialogue.md", "# Street\n\nBob: Wet here.\n\n- Swim.\n- Sink.\n")
        self.begin(self.street)
        first = self.ask("play", self.street, seed="1")
        self.assertEqual((scenes(first), first["story"]), (["Quay"], self.settings))
        self.assertEqual([option["uri"] for option in first["options"]], [self.quay] * 2)
        run = self.ask("play", self.quay, code=first["code"], choose=1)
        self.assertEqual(run["transcript"][-1], {"kind": "line", "uri": self.street, "range": span(2, 0, 2, 14),
                                                 "name": "Bob", "text": "Wet here."})
        self.assertEqual([event["uri"] for event in run["transcript"]],
                         [self.quay] * (len(run["transcript"]) - 2) + [self.street] * 2)
        self.assertEqual([option["uri"] for option in run["options"]], [self.street] * 2)
        self.assertFalse({"continuation", "offer"} & run.keys())
        back = self.ask("play", self.street, code=run["code"], back=True)
        self.assertEqual((scenes(back), back["options"]), (["Quay"], first["options"]))

    def test_a_run_starts_at_any_scene_or_at_the_what_ifs(self):
        self.begin()
        for start, wanted in ("tower", "Tower"), ("sub/b.dialogue.md#tower", "Tower"), ("sub/b.dialogue.md", "Street"):
            self.assertEqual(scenes(self.ask("play", self.quay, start=start)), [wanted])
        self.ask("whatIf", self.street, start="tower")
        self.assertEqual(scenes(self.ask("play", self.quay)), ["Tower"])
        self.assertEqual(scenes(self.ask("play", self.street, start="")), ["Quay"])

    def test_with_no_start_it_offers_one_and_the_run_goes_on_in_the_story(self):
        self.save("dialogue-lsp.toml", GAME)
        self.begin(self.quay)
        first = self.ask("play", self.quay, seed="1")
        self.assertNotIn("offer", first)
        run = self.ask("play", self.quay, code=first["code"], choose=1)
        self.assertEqual((scenes(run), run["story"]), (["Quay"], self.quay))
        actions = self.client.about("codeAction", self.quay, range=span(5, 8, 5, 8), context={"diagnostics": []})
        self.assertIn(run["offer"]["edit"], [action.get("edit") for action in actions])
        self.assertIn("Start the story", run["offer"]["title"])
        self.apply(run["offer"]["edit"])
        run = self.ask("play", self.quay, code=run["code"])
        self.assertEqual((scenes(run), run["story"]), (["Quay", "Street"], self.settings))
        self.assertFalse({"misfit", "offer"} & run.keys())

    def test_a_jump_to_no_script_brings_no_offer(self):
        self.save("dialogue-lsp.toml", GAME)
        self.path_of(self.street).unlink()
        self.begin(self.quay)
        run = self.ask("play", self.quay, choose=1)
        self.assertIn("warning", [event["kind"] for event in run["transcript"]])
        self.assertNotIn("offer", run)
