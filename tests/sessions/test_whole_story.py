"""A story in several files: `--follow`, and the notes without it."""

import json
import re
import shlex
import shutil

from session import HERE, Session

DOCS = HERE.parents[1] / "docs"
ACTS = ["1-the-quay.dialogue.md", "2-the-street.dialogue.md", "3-the-tower.dialogue.md"]
GAME = """[variables]
coins = { type = "number", start = 9 }
[keys]
Broke = "coins <= 7"
[commands]
Pay = "set coins -= 1"
"""
SHOP = "# Shop\n\n- Buy. `Pay()`\n- Leave.\n\n=> [On](sub/b.dialogue.md#road)\n"


class WholeStory(Session):
    def write(self, **scripts):
        for name, text in scripts.items():
            self.save(f"{name}.dialogue.md", text)

    def odds(self, *arguments):
        return self.json_of("odds", *arguments)

    def endings(self, *arguments):
        return {(ending["script"], ending["anchor"]): round(ending["probability"], 9)
                for ending in self.odds("--follow", "a.dialogue.md", *arguments)["endings"]}

    def refusal(self, *arguments):
        result = self.run_command(*arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        return result.stderr

    def copy_the_example(self, with_start=False):
        shutil.copytree(DOCS / "examples/the-bell-diver", self.root, dirs_exist_ok=True)
        if not with_start:
            settings = (self.root / "dialogue-lsp.toml").read_text(encoding="utf-8")
            self.save("dialogue-lsp.toml", settings[settings.index("[variables]"):])


class Following(WholeStory):
    def test_the_example_has_the_odds_of_its_acts_pasted_into_one_file(self):
        self.copy_the_example()
        pasted = "\n".join((self.root / act).read_text(encoding="utf-8") for act in ACTS)
        self.write(one=re.sub(r"\(\d[\w-]+\.dialogue\.md#", "(#", pasted))
        for what_if in [], ["--from", "the-harbour", "--set", "shillings=9"]:
            joined, one = self.odds("--follow", ACTS[0], *what_if), self.odds("one.dialogue.md", *what_if)
            self.assertEqual((joined["exact"], joined["warnings"], len(joined["endings"])), (True, [], 5))
            for table in "scenes", "endings":
                wanted = {entry["anchor"]: entry for entry in one[table]}
                for entry in joined[table]:
                    self.assertIn(entry.pop("script"), ACTS)
                    for field, value in wanted.pop(entry["anchor"]).items():
                        self.assertAlmostEqual(entry[field], value, delta=1e-9)
                self.assertFalse(any(entry["probability"] for entry in wanted.values()))

        joined, one, apart = (self.exported(*paths) for paths in (["--follow", ACTS[0]], ["one.dialogue.md"], ACTS))
        self.assertEqual([{**row, "chance": 0} for row in joined], [{**row, "chance": 0} for row in apart])
        for row, wanted in zip(joined, one):
            self.assertAlmostEqual(float(row["chance"]), float(wanted["chance"]), delta=1e-8)
            self.assertGreater(float(row["chance"]), 0)

    def test_the_manual_shows_real_output(self):
        self.copy_the_example(with_start=True)
        page = (DOCS / "several-files.md").read_text(encoding="utf-8")
        shown = re.findall(r"```console\n\$ dialogue-lsp ([^\n]*)\n(.*?)```", page, re.S)
        self.assertTrue(shown)
        for command, output in shown:
            result = self.run_well(*shlex.split(command))
            for part in output.split("…\n"):
                self.assertIn(part, result.stdout + result.stderr)

    def test_scripts_may_loop_and_share_anchors(self):
        self.save("dialogue-lsp.toml", GAME)
        self.write(a="# Hub\n\n`Broke?` => [Out](#out)\n\n=> [Go](sub/b.dialogue.md)\n\n# Out\n")
        self.save("sub/b.dialogue.md",
                  "`Pay()`\n\n- `50%` => [Back](../a.dialogue.md#hub)\n- `%` => [Out](#out)\n\n# Out\n")
        self.assertEqual(self.endings(), {("a.dialogue.md", "out"): 0.25, ("sub/b.dialogue.md", "out"): 0.75})
        self.assertEqual(self.odds("--follow", "a.dialogue.md")["choices"][0],
                         {"script": "sub/b.dialogue.md", "line": 3,
                          "options": [{"line": 3, "probability": 0.5}, {"line": 4, "probability": 0.5}]})
        drawn = self.run_well("odds", "--follow", "a.dialogue.md", "--format", "dot").stdout
        self.assertIn(r's2 [label="(above every heading)\n100%"]', drawn)
        self.assertEqual(re.findall(r'(s\d -> s\d) \[label=" (.*?)"', drawn),
                         [("s0 -> s1", "25%"), ("s0 -> s2", "100%"), ("s2 -> s0", "50%"), ("s2 -> s3", "75%")])

    def test_a_script_is_one_script_under_any_path(self):
        self.write(a="# A\n\n- `50%` => [Again](loop/a.dialogue.md#a)\n- `%` Done.\n")
        (self.root / "loop").symlink_to(".")
        self.assertEqual(self.endings(), {("a.dialogue.md", "a"): 1})

    def test_a_jump_may_end_the_run_or_find_an_empty_script(self):
        self.write(a="# A\n\n- => [End](b.dialogue.md#END)\n- => [Top](b.dialogue.md)\n\n# Never\n", b="")
        self.assertEqual(self.endings(),
                         {("a.dialogue.md", "a"): 0.5, ("a.dialogue.md", "never"): 0, ("b.dialogue.md", ""): 0.5})

    def test_a_jump_that_finds_nothing_is_passed_over(self):
        self.write(a="=> [x](gone.dialogue.md)\n\n=> [x](b.dialogue.md#b)\n", b="# B\n\n=> [x](a.dialogue.md#nope)\n")
        self.assertEqual(self.endings(), {("b.dialogue.md", "b"): 1})
        warnings = self.odds("--follow", "a.dialogue.md")["warnings"]
        self.assertEqual([(each["script"], each["line"], each["kind"]) for each in warnings],
                         [("a.dialogue.md", 1, "other-script"), ("b.dialogue.md", 3, "other-script")])
        self.assertIn("a.dialogue.md#nope, gone.dialogue.md",
                      self.run_well("export", "--follow", "a.dialogue.md").stderr)

    def test_a_key_of_a_later_script_can_be_fixed(self):
        self.write(a="`Dry?` Sun.\n\n=> [x](b.dialogue.md)\n", b="# B\n\n`Wet?` => [End](#END)\n\n# C\n")
        self.assertEqual(self.endings("--set", "Wet=yes"), {("b.dialogue.md", "b"): 1, ("b.dialogue.md", "c"): 0})
        self.assertEqual(self.endings("--from", "c")["b.dialogue.md", "c"], 1)

    def test_errors_in_a_later_script_count(self):
        self.write(a="=> [x](b.dialogue.md)\n", b="=> [x](#nope)\n")
        result = self.run_command("odds", "--follow", "a.dialogue.md")
        self.assertEqual(result.returncode, 1)
        self.assertIn("b.dialogue.md:1:1: error DLG2009", result.stderr)

    def test_refusals(self):
        self.write(a=SHOP, **{"sub/b": "# Road\n"})
        self.save("sub/dialogue-lsp.toml", GAME)
        for command in "odds", "export", "play":
            self.assertRegex(self.refusal(command, "--follow", "a.dialogue.md"),
                             "a.dialogue.md has no dialogue-lsp.toml and sub/b.dialogue.md has sub/dialogue-lsp.toml")
            self.assertRegex(self.refusal(command, "--follow", "."), "2 scripts.*such as a.dialogue.md")
        self.assertIn("one script", self.refusal("export", "--follow", "a.dialogue.md", "sub"))


class OneScriptAtATime(WholeStory):
    def test_the_notes_name_what_is_left_out(self):
        self.copy_the_example()
        for command in "odds", "export":
            self.assertRegex(self.run_well(command, ACTS[1]).stderr, f"come from {ACTS[0]}.*\n.*jumps to {ACTS[2]}")
            self.assertRegex(self.run_well(command, "--follow", ACTS[1]).stderr, f"^.*come from {ACTS[0]}.*\n$")
            self.assertEqual(self.run_well(command, "--follow", ACTS[0]).stderr, "")
        self.assertNotIn('"script"', json.dumps(self.odds(ACTS[1])))

    def test_scripts_without_settings_are_searched_where_they_are_named(self):
        self.write(a=SHOP, alone="Hello. [A link](sub/b.dialogue.md)\n", **{"sub/b": "# Road\n"})
        self.assertIn("sub/b.dialogue.md: note on the chances: They leave out the runs that come from a.dialogue.md,",
                      self.run_well("export").stderr)
        self.assertEqual(self.run_well("odds", "alone.dialogue.md").stderr, "")

    def test_the_map_notes_a_way_out(self):
        self.copy_the_example()
        self.assertIn(f"the jump from The Slipway to {ACTS[1]}#over-the-side, met in 66.7% of runs",
                      self.run_well("odds", ACTS[0], "--format", "dot").stdout)
