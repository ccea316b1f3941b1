"""`dialogue-lsp stats` and `export`, and the maps that `odds` prints."""

import csv
import io
import json

from session import BROKEN_JUMP, Session, needs_optimizer

STORY = '# Inn\n\nAnn: Good "evening", you. #warm\n\n- `25%` 李: 你好。\n- `%` =1+1\n\n# Road\n\n`Wet?` Ann: Rain.\n'


class Studio(Session):
    def output(self, *arguments, script="", status=0):
        result = self.run_command(*arguments, stdin=script.encode())
        self.assertEqual(result.returncode, status, result.stderr)
        self.errors = result.stderr
        return result.stdout

    def stats(self, *paths, **options):
        return json.loads(self.output("stats", *paths, "--format", "json", **options))

    def test_stats_of_a_folder(self):
        self.save("a.dialogue.md", STORY)
        self.save("sub/b.dialogue.md", "# Loop\n\nRound again.\n\n=> [On](#loop)\n")
        self.save("sub/dialogue.toml", '[[speakers]]\nname = "Ann"\ndefault = true\n')
        stats = self.stats(".")
        self.assertEqual((stats["lines"], stats["words"]), (5, 9))
        self.assertEqual([tuple(speaker.values()) for speaker in stats["speakers"]],
                         [("Ann", 3, 6), ("李", 1, 2), (None, 1, 1)])
        first, second = stats["files"]
        self.assertEqual(first["scenes"], [{"anchor": "inn", "title": "Inn", "lines": 3, "words": 6},
                                           {"anchor": "road", "title": "Road", "lines": 1, "words": 1}])
        self.assertEqual(first["average"], {"lines": 2.5, "words": 4.75, "exact": True, "assumptions": ["Wet"]})
        self.assertIsNone(second["average"]["words"])
        self.assertRegex(self.output("stats", "."), "(?s)reads ≈4.8 words.*describe: Wet.*never end.*All 2 scripts")

    def test_a_label_that_is_only_a_jump_is_a_line(self):
        self.save("dialogue.toml", '[[speakers]]\nname = "Ann"\ndefault = true\n')
        self.save("a.dialogue.md", "- => [Cross *now*](#END)\n- Wait. => [Unread](#END)\n- `Wet?` => [Swim](#on)\n\n"
                                   "# On\n\n- `50%` => [Unread](#END)\n- `%` Bob: `Wave()`\n\n"
                                   "Bob:\n\nBob: => [Unread](#END)\n")
        self.assertEqual([(row["line"], row["speaker"], row["text"], row["condition"], round(float(row["chance"]) * 12))
                          for row in self.exported()],
                         [("1", "", "Cross now", "", 5), ("2", "Ann", "Wait.", "", 5), ("3", "", "Swim", "Wet", 2)])
        stats = self.stats(".")
        self.assertEqual([tuple(speaker.values()) for speaker in stats["speakers"]], [(None, 2, 3), ("Ann", 1, 1)])
        self.assertAlmostEqual(stats["files"][0]["average"]["words"], 17 / 12)

    @needs_optimizer
    def test_an_estimate_says_so(self):
        script = "".join(f"- `Key{n}?` `%` Word.\n" for n in range(24))
        self.assertFalse(self.stats("-", script=script)["files"][0]["average"]["exact"])
        self.output("export", "-", script=script)
        self.assertIn("Some figures are estimates", self.errors)

    def test_the_sheet_is_the_same_however_the_script_is_saved(self):
        for text in (STORY, "\ufeff" + STORY.replace("\n", "\r\n"), STORY.replace("\n", "\r").rstrip()):
            self.save("=a.dialogue.md", text)
            sheet = self.output("export", ".")
            self.assertTrue(sheet.startswith("\ufefffile,line,scene,speaker,text,tags,condition,chance,id,"))
            self.assertEqual((sheet.count("\r\n"), sheet.count("\n")), (5, 5))
            self.assertEqual([row[:8] for row in csv.reader(io.StringIO(sheet))][1:], [
                ["'=a.dialogue.md", "3", "Inn", "Ann", 'Good "evening", you.', "#warm", "", "1"],
                ["'=a.dialogue.md", "5", "Inn", "李", "你好。", "", "", "0.25"],
                ["'=a.dialogue.md", "6", "Inn", "", "'=1+1", "", "", "0.75"],
                ["'=a.dialogue.md", "10", "Road", "Ann", "Rain.", "", "Wet", "0.5"]])
            self.assertIn("Wet", self.errors)

    def test_errors_and_statuses_are_those_of_check(self):
        self.save("good.dialogue.md", "Ann: Fine.\n")
        self.save("broken.dialogue.md", BROKEN_JUMP)
        self.save("latin.dialogue.md", b"Caf\xe9\n")
        self.save("game/dialogue-lsp.toml", "[variables\n")
        for path in ("broken.dialogue.md", "latin.dialogue.md", "game", "missing.dialogue.md"):
            status = self.run_command("check", path).returncode
            self.assertNotEqual(status, 0)
            for command in ("stats", "export"):
                with self.subTest(command=command, path=path):
                    self.assertIn("Ann", self.output(command, path, "good.dialogue.md", status=status))
                    self.assertIn(path, self.errors)

    def test_an_empty_script_has_nothing_to_count(self):
        self.assertEqual(self.stats("-")["files"][0]["average"]["words"], 0)
        self.assertEqual(self.output("export", "-").count("\n"), 1)

    def test_odds_prints_maps(self):
        script = "# Inn\x1b\n\n- `25%` => [On](#road)\n- `%` => [Stay](#END)\n\n# Road\n"
        for form, start in (("dot", "digraph"), ("mermaid", "flowchart")):
            drawn = self.output("odds", "-", "--format", form, script=script)
            self.assertRegex(drawn, f"(?s){start}.*Road.*25%")
            self.assertNotIn("\x1b", drawn)
