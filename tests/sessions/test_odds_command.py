"""`dialogue-lsp odds`."""

import json
import re
import shlex
import shutil

from session import BROKEN_JUMP, HERE, Session

DOCS = HERE.parents[1] / "docs"
GATE = "# Gate\n\n`Open?` => [In](#inside)\n\n=> [Away](#END)\n\n# Inside\n\nWelcome.\n"
GAME = """[variables]
luck = { type = "percent", start = 40 }
name = { type = "text" }
[keys]
Open = 'luck > 50 OR name = "[a=b, c]"'
"""


def chances(entries):
    return {entry["anchor"]: entry["probability"] for entry in entries}


class OddsCommand(Session):
    def odds(self, script, *arguments, status=0):
        result = self.run_command("odds", "-", *arguments, stdin=script.encode())
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def as_json(self, script, *arguments, status=0):
        return json.loads(self.odds(script, "--format", "json", *arguments, status=status).stdout)

    def assert_near(self, got, wanted, what):
        self.assertAlmostEqual(got, wanted, delta=1e-9, msg=what)

    def assert_known(self, story):
        self.save("dialogue-lsp.toml", story["world"])
        odds = self.as_json(story["source"], *story["args"])
        endings = {ending["anchor"]: ending for ending in odds["endings"]}
        for anchor in {*endings, *story["endings"]}:
            wanted = story["endings"].get(anchor, 0)
            for field, value in zip(("probability", "min", "max"), wanted if isinstance(wanted, list) else [wanted]):
                self.assert_near(endings[anchor][field], value, f"{field} of {anchor}")
        for anchor, wanted in story.get("scenes", {}).items():
            self.assert_near(chances(odds["scenes"])[anchor], wanted, anchor)
        options = {option["line"]: option["probability"] for choice in odds["choices"] for option in choice["options"]}
        for line, wanted in story.get("choices", {}).items():
            self.assert_near(options[int(line)], wanted, line)
        self.assert_near(odds["never_ends"], story.get("never_ends", 0), "never_ends")
        self.assertEqual(odds["exact"], story["exact"])
        self.assertEqual(odds["assumptions"], story.get("assumed", odds["assumptions"]))

    def test_stories_with_known_answers(self):
        for story in map(json.loads, (HERE / "stories/known.jsonl").read_bytes().splitlines()):
            with self.subTest(story["id"]):
                self.assert_known(story)

    def test_the_better_of_two_all_but_hopeless_climbs_is_found(self):
        self.save("dialogue-lsp.toml", '[variables]\nn = { type = "number" }\n[keys]\nTop = "n >= 30"\n'
                                       '[commands]\nUp = "set n += 1"\nReset = "set n = 0"\n')
        climb = ("# {0}\n\n- `10%` `Up()`\n- `%` => [Fall](#foot)\n\n> `if` `Top?`\n>\n> - `{1}%` => [Won](#won)\n"
                 "> - `{2}%` => [Lost](#lost)\n> - `%` => [Fall](#foot)\n\n=> [On](#{0})\n\n")
        script = ("# Foot\n\n`Reset()`\n\n- => [Left](#left)\n- => [Right](#right)\n\n" + climb.format("left", 5, 45)
                  + climb.format("right", 50, 50) + "# Lost\n\n=> [End](#END)\n\n# Won\n")
        for ending, wanted in zip(self.as_json(script)["endings"], [(0.5, 0.9), (0.1, 0.5)]):
            self.assert_near(ending["min"], wanted[0], ending)
            self.assert_near(ending["max"], wanted[1], ending)

    def test_the_json_has_every_field(self):
        self.assertEqual(self.as_json("# The *Gate*\n\n- `Luck%` => [Out](#END)\n- `50%` Stay.\n"), {
            "exact": True, "margin": 0, "runs": 0, "assumptions": ["Luck"], "warnings": [], "never_ends": 0,
            "scenes": [{"anchor": "the-gate", "title": "The Gate", "probability": 1}],
            "endings": [{"anchor": "the-gate", "title": "The Gate", "probability": 1, "min": 1, "max": 1}],
            "choices": [{"line": 3, "options": [{"line": 3, "probability": None}, {"line": 4, "probability": None}]}]})

    def test_how_a_file_was_saved_changes_nothing(self):
        script = GATE + "\n- `30%` A\n- `%` B\n"
        for saved in "\ufeff" + script.replace("\n", "\r\n"), script.replace("\n", "\r"), script.rstrip():
            self.assertEqual(self.as_json(saved), self.as_json(script))

    def test_what_if(self):
        self.save("dialogue-lsp.toml", GAME)
        self.save("a.dialogue.md", GATE)
        for arguments, inside in [([], 0), (["--set", "luck=51"], 1), (["--set", "luck=51", "--set", "luck=9"], 0),
                                  (["--set", "name=[a=b, c]"], 1), (["--from", "inside"], 1), (["--from=#inside"], 1)]:
            result = self.run_command("odds", "--format", "json", *arguments, "a.dialogue.md")
            self.assertEqual(chances(json.loads(result.stdout)["endings"])["inside"], inside, arguments)

    def test_bad_usage_names_its_cause(self):
        self.save("dialogue-lsp.toml", GAME)
        self.save("a.md", GATE)
        self.save("latin.md", b"Zo\xeb")
        for arguments, cause in {"": "FILE", "gone.md": "gone.md", ".": "directory", "latin.md": "UTF-8",
                                 "a.md a.md": "a.md", "a.md --format xml": "xml", "a.md --from insid": "inside",
                                 "a.md --set luck": "KEY=VALUE", "a.md --set lick=1": "luck",
                                 "a.md --set luck=101": "0 to 100", "a.md --set Open=yes": "test"}.items():
            result = self.run_command("odds", *arguments.split())
            self.assertEqual((result.returncode, result.stdout), (2, ""), arguments)
            self.assertIn(cause, result.stderr)

    def test_a_folder_of_one_script_and_a_scenes_title_will_do(self):
        self.save("act/a.dialogue.md", GATE.replace("Inside", "The Inside").replace("#inside", "#the-inside"))
        result = self.run_command("odds", ".", "--from", "The Inside", "--format", "json")
        self.assertEqual(chances(json.loads(result.stdout)["scenes"]), {"gate": 0, "the-inside": 1})

    def test_a_part_of_a_name_gets_the_whole_name(self):
        self.save("dialogue-lsp.toml", '[variables]\nhas_lamp = { type = "yesno" }\n[keys]\nNoLamp = "NOT has_lamp"\n')
        self.assertIn("Did you mean has_lamp?", self.odds(GATE, "--set", "lamp=yes", status=2).stderr)
        self.assertNotIn("Did you mean", self.odds(GATE, "--set", "as=yes", status=2).stderr)

    def test_a_command_that_runs_once_can_start_spent(self):
        self.save("dialogue-lsp.toml", '[keys]\nOpen = "available(Knock)"\n[commands]\nKnock = "once"\nWait = ""\n')
        for arguments, chance in ([], 1), (["--set", "Knock()=spent"], 0):
            self.assertEqual(chances(self.as_json(GATE, *arguments)["scenes"])["inside"], chance)
        self.assertIn("takes spent", self.odds(GATE, "--set", "Knock()=yes", status=2).stderr)
        self.assertIn("any number of times", self.odds(GATE, "--set", "Wait()=spent", status=2).stderr)

    def test_a_script_with_errors_gets_its_odds(self):
        result = self.odds(f"{BROKEN_JUMP}\n\n{GATE}", "--format", "json", status=1)
        self.assertIn("-:1:1: error DLG2009", result.stderr)
        self.assertEqual(chances(json.loads(result.stdout)["endings"]), {"gate": 0.5, "inside": 0.5})

    def test_a_key_defined_by_itself_is_an_error_and_counts_as_undescribed(self):
        self.save("dialogue-lsp.toml", '[keys]\nOpen = "NOT Open"\n')
        result = self.odds(GATE, "--format", "json", status=1)
        self.assertRegex(result.stderr, r"dialogue-lsp\.toml:2:\d+: error .*itself")
        self.assertEqual(json.loads(result.stdout)["assumptions"], ["Open"])

    def test_warnings_name_their_lines(self):
        self.save("dialogue-lsp.toml", '[variables]\nnil = { type = "number" }\nlow = { type = "number", start = -1 }')
        draws = ("- `nil%` A\n- `0%` B", "- `Wet?` `low%` A\n- `%` B", "- `nil%` A\n- `20%` B")
        script = "\n\nNext.\n\n".join(draws) + "\n\n=> [Off](b.dialogue.md)\n"
        warnings = self.as_json(script)["warnings"]
        self.assertEqual([(warning["line"], warning["kind"]) for warning in warnings],
                         [(1, "zero-total"), (6, "negative-weight"), (11, "scaled-total"), (14, "other-script")])
        text = self.odds(script).stdout
        for warning in warnings:
            self.assertIn(f"line {warning['line']}: {warning['message']}", text)

    def test_a_negative_weight_stops_the_run(self):
        self.save("dialogue-lsp.toml", '[variables]\nn = { type = "number" }\n[commands]\nRoll = "set n = roll(-1, 2)"')
        script = "# Bank\n\n`Roll()`\n\n- `n%` A\n- `%` B\n\n# Home\n"
        odds = self.as_json(script)
        self.assertAlmostEqual(odds["never_ends"], 0.25)
        self.assertAlmostEqual(chances(odds["endings"])["home"], 0.75)
        self.assertEqual([(warning["line"], warning["kind"]) for warning in odds["warnings"]], [(5, "negative-weight")])
        # Neither a zero nor the weight of a closed option does.
        for harmless in script.replace("`Roll()`", ""), script.replace("`n%`", "`Wet?` `n%`"):
            odds = self.as_json(harmless + "\n`Wet?` Rain.\n", "--set", "Wet=no")
            self.assertEqual((odds["never_ends"], odds["warnings"]), (0, []))

    def test_text_marks_what_was_assumed(self):
        self.assertRegex(self.odds(GATE).stdout, r"(?s)Inside +≈50% +█{10} +worst 0%, best 100%.*described.*: Open\n")
        self.assertNotIn("≈", self.odds(GATE, "--set", "Open=yes").stdout)
        self.assertRegex(self.odds(GATE).stdout, r"Scenes reached\n +Gate +100%\n +Inside +≈50%\n")
        self.assertRegex(self.odds("`Wet?` Rain.\n").stdout, r"^[^≈]*Not described.*: Wet\n")

    def test_json_marks_the_same_figures(self):
        odds = self.as_json(GATE)
        self.assertEqual([[entry.get("assumed") for entry in odds[table]] for table in ("scenes", "endings")],
                         [[None, True], [True, True]])

    def test_text_shows_a_loop_with_no_way_out(self):
        self.assertRegex(self.odds("# A\n\n=> [Again](#a)\n").stdout, r"\(never ends\) +100% +█{20}\n")

    def test_a_writers_control_characters_stay_off_the_terminal(self):
        script = "# A\x1b[2J\x9b\u202e\n\n`K\x1b[2J?` Hi.\n\n=> [x](<b\x1b.md>)\n\n`\x1b[2J`\n"
        self.assertNotRegex(self.odds(script, "--format", "json", status=1).stdout, "[\x1b\x9b]")
        for arguments, status in ([], 1), (["--from", "\x1b[2J"], 2):
            result = self.odds(script, *arguments, status=status)
            self.assertNotRegex(result.stdout + result.stderr, "[\x1b\x9b\u202e]")
        self.assertIn("\x9b\u202e", self.as_json(script, status=1)["scenes"][0]["title"])

    def test_the_manual_shows_the_example_and_its_real_output(self):
        page = (DOCS / "odds.md").read_text(encoding="utf-8")
        shutil.copytree(DOCS / "examples/toll-gate", self.root, dirs_exist_ok=True)
        for name in "the-toll-gate.dialogue.md", "dialogue-lsp.toml":
            self.assertIn((self.root / name).read_text(encoding="utf-8"), page)
        sessions = re.findall(r"^\$ dialogue-lsp (.*?)\n(.*?)^```", page, re.M | re.S)
        self.assertTrue(sessions)
        for command, shown in sessions:
            printed = self.run_command(*shlex.split(command)).stdout
            rounded = [re.sub(r"0\.\d{7,}", lambda long: f"{float(long[0]):.6f}", text) for text in (printed, shown)]
            self.assertIn(rounded[1].removesuffix("…\n"), rounded[0])
