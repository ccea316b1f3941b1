"""Routes, the lints that rest on proofs, expectations, players and sweeps."""

import json
import re
import shutil

from lsp_client import replace
from session import HERE, Session, capabilities, needs_optimizer

SETTINGS, SCRIPT = "dialogue-lsp.toml", "a.dialogue.md"
GAME = """[story]
start = "a.dialogue.md"
[variables]
coins = { type = "number", start = 2 }
mood = { type = "dropdown", choices = ["calm", "cross", "mad"] }
[keys]
Rich = "coins >= 5"
Mad = 'mood = "mad"'
[commands]
"Pay(n)" = "set coins -= n, mood = 'cross'"
[players.keen]
prefer = { clue = 3 }
"""
STORY = """# Inn

- Drink. `Pay("3")`
- Listen. #clue => [Yard](#yard)

`Rich?` Ann: My lord.

`Mad?` Ann: Out!

- `0.001%` => [Cellar](#cellar)
- `%` => [End](#END)

# Yard

=> [End](#END)

# Cellar
"""


class Questions(Session):
    def setUp(self):
        super().setUp()
        self.save_all({SETTINGS: GAME, SCRIPT: STORY})

    def route(self, place, *arguments):
        return json.loads(self.run_command("route", ".", "--to", place, "--format", "json", *arguments).stdout)

    def findings(self, *codes):
        found = json.loads(self.run_command("check", "--format", "json", ".").stdout)
        return [(each["code"], each["message"]) for each in found if each["code"] in codes]

    def failures(self, *expectations):
        self.save(SETTINGS, GAME + "".join(f'[[expect]]\nplace = "{SCRIPT}{each}\n' for each in expectations))
        return [message for _, message in self.findings("failed-expectation", "invalid-config")]

    def test_a_route_fixes_the_luck_that_it_needs(self):
        printed = self.run_well("route", "--to", f"{SCRIPT}#cellar").stdout
        self.assertRegex(printed, r"^Possible.\n +choose Drink.\n +luck +the option at line 10 is drawn \(0.001%\)\n")
        self.assertRegex(self.run_well("play", ".", "--replay", printed.split()[-1]).stdout, r"(?s)\(fixed\).*# Cellar")

    def test_a_reason_names_the_condition_and_the_values(self):
        self.assertEqual(self.route(f"{SCRIPT}:6"), {
            "verdict": "impossible",
            "reason": "At line 6, Rich (coins >= 5) is never true. There, coins is always -1."})
        self.assertIn("mood is “cross”", self.route(f"{SCRIPT}:8")["reason"])
        self.assertEqual(self.route(f"{SCRIPT}:6", "--set", "coins=8")["verdict"], "possible")

    def test_nothing_is_impossible_past_an_undescribed_command(self):
        self.save(SCRIPT, STORY.replace("Drink.", "Drink. `Win()`"))
        route = self.route(f"{SCRIPT}:6")
        self.assertEqual(route["verdict"], "unknown")
        self.assertIn("Win()", route["reason"])
        self.assertEqual([each["line"] for each in self.json_of("route", ".", "--all")["unknown"]], [6])
        self.assertEqual(len(self.findings("never-heard")), 1, "line 8 reads only what is set afterwards")
        self.assertIn("cannot be decided", self.failures(':6"\npossible = false')[0])

    def test_bad_places_are_refused(self):
        for arguments in [[], ["--to", f"{SCRIPT}:2"], ["--to", f"{SCRIPT}#attic"], ["--to", "b.dialogue.md:1"],
                          ["--to", f"{SCRIPT}:0"], ["--to", f"{SCRIPT}:900"], ["--all", "--to", f"{SCRIPT}:1"]]:
            done = self.run_command("route", ".", *arguments)
            self.assertEqual((done.returncode, done.stdout), (2, ""), arguments)

    def test_a_lone_script_is_proved_only_while_no_other_changes_the_game(self):
        self.save(SETTINGS, GAME[GAME.index("[variables]"):])
        self.assertEqual(len(self.findings("never-heard")), 2)
        self.save("b.dialogue.md", '`Pay("-9")`\n')
        self.assertEqual(self.findings("never-heard"), [])

    def test_an_unused_name_is_one_that_no_script_of_the_game_comes_to(self):
        self.save(SETTINGS, GAME.replace("[keys]", 'old = { type = "yesno" }\n"n_{x}" = { type = "number" }\n[keys]\n'
                                         'Old = "NOT old"')
                  .replace("[commands]", '[commands]\n"Up(x)" = "set n_{x} = 1"'))
        self.assertEqual(len(self.findings("unused-name")), 4)
        self.save("deep/b.dialogue.md", '`Old?` `Up("a")`\n')
        self.assertNotIn("unused-name", self.run_well("check", SCRIPT).stdout)

    def test_expectations_that_hold(self):
        self.assertEqual(self.failures('#yard"\nchance = [50, 50]', '#yard"\nchance = [74.5, 76]\nplayer = "keen"',
                                       '#yard"\nalways = "coins = 2"', '#cellar"\npossible = true',
                                       ':6"\npossible = false'), [])

    def test_expectations_that_fail_say_what_is_true(self):
        chance, always, possible, impossible, lost = self.failures(
            '#yard"\nchance = [3, 7]', '#cellar"\nalways = "coins >= 0"', ':6"\npossible = true',
            '#yard"\npossible = false', '#attic"\npossible = true')
        self.assertIn("The chance is 50%, which is outside 3% to 7%.", chance)
        self.assertIn("coins = -1", self.run_well("play", ".", "--replay", re.search(r"dd2\S+", always)[0]).stdout)
        self.assertIn("Rich (coins >= 5) is never true", possible)
        self.assertIn("dd2-", impossible)
        self.assertIn("no scene with the anchor #attic", lost)
        self.assertEqual(self.run_command("check", ".").returncode, 1)
        self.run_well("odds", ".")

    def test_an_expectation_with_a_mistake_does_not_pass(self):
        for claim in ["", "chance = [7, 3]", "chance = 5", 'always = "coin > 1"', 'always = "coins"',
                      'possible = "yes"',
                      "possible = true\nchance = [1, 2]", 'chance = [1, 2]\nplayer = "kean"']:
            self.assertTrue(self.failures(f'#yard"\n{claim}'), claim)

    def test_a_player_and_a_sweep(self):
        self.assertIn("the player “keen”", self.run_well("odds", ".", "--player", "keen").stdout)
        self.assertEqual(self.exported(".", "--player", "keen")[1]["chance"], "0.75")
        self.assertIn("Did you mean keen?", self.run_command("stats", ".", "--player", "keem").stderr)
        self.save(SCRIPT, "`Rich?` => [On](#on)\n\n=> [End](#END)\n\n# On\n")
        self.assertRegex(self.run_well("odds", ".", "--sweep", "coins=3..5").stdout, r"\nOn +0% +0% +100%    █\n")
        swept = self.json_of("odds", ".", "--sweep", "coins=4..5")["values"]
        self.assertEqual([(each["value"], each["endings"][1]["probability"]) for each in swept], [(4, 0), (5, 1)])
        for sweep in "coins=5..3", "coins=1", "coins=0..500", "coin=1..2":
            self.assertEqual(self.run_command("odds", ".", "--sweep", sweep).returncode, 2)

    @needs_optimizer
    def test_the_assize(self):
        shutil.copytree(HERE.parent / "stories/the-assize", self.root, dirs_exist_ok=True)
        (self.root / SCRIPT).unlink()
        tour = self.json_of("route", ".", "--all")
        self.assertEqual((tour["impossible"], tour["unknown"]),
                         ([{"script": "6-the-verdicts.dialogue.md", "line": 17}], []))
        self.assertLessEqual(len(tour["runs"]), 25)
        name = "3-the-household.dialogue.md"
        self.save(name, (self.root / name).read_text("utf-8").replace("`FindHideout()`", ""))
        (_, message), = self.findings("impossible-ending")
        self.assertIn("The Dead Man Sworn", message)


class QuestionsInTheEditor(Session):
    def setUp(self):
        super().setUp()
        self.game = GAME + f'[[expect]]\nplace = "{SCRIPT}#cellar"\nchance = [0, 1]\n' \
                           f'[[expect]]\nplace = "{SCRIPT}:6"\nalways = "coins < 9"\n'
        self.save_all({SETTINGS: self.game, SCRIPT: STORY})
        offered = capabilities()
        offered["workspace"]["workspaceEdit"] = {"documentChanges": False}
        self.client = self.launch().initialize(offered)
        self.script, self.settings = self.open(self.client, STORY, SCRIPT), self.uri(SETTINGS)

    def shown(self, uri):
        return [each["code"] for each in self.client.published.get(uri, {}).get("diagnostics", [])]

    def test_an_expectation_follows_the_unsaved_script(self):
        self.client.wait_until(lambda: self.shown(self.script) == ["never-heard"] * 2)
        self.client.change(self.script, replace(9, 3, 9, 8, "40"))
        self.client.wait_until(lambda: self.shown(self.settings) == ["failed-expectation"])
        self.client.change(self.script, replace(9, 3, 9, 5, "1"))
        self.client.wait_until(lambda: not self.shown(self.settings))

    def test_renames_follow(self):
        def edits(changes):
            return [edit["newText"] for edit in changes["changes"][self.settings]]

        self.assertEqual(edits(self.client.at("rename", self.script, 16, 3, newName="Vault")), [f'"{SCRIPT}#vault"'])
        moved = self.client.request("workspace/willRenameFiles", {
            "files": [{"oldUri": self.script, "newUri": self.uri("b.dialogue.md")}]})
        self.assertEqual(edits(moved), ['"b.dialogue.md"', '"b.dialogue.md#cellar"', '"b.dialogue.md:6"'])
        self.assertEqual(edits(self.client.at("rename", self.settings, 3, 1, newName="gold")), ["gold"] * 4)

    def test_completion(self):
        self.client.request("workspace/symbol", {"query": ""})
        for typed, label in [("place = ", f"{SCRIPT}#yard"), ("player = ", "keen"), ('always = "', "Rich"),
                             ("", "chance")]:
            text = f"{self.game}[[expect]]\n{typed}"
            self.client.open(self.settings, text)
            items = self.client.at("completion", self.settings, text.count("\n"), len(typed))["items"]
            self.assertIn(label, [item["label"] for item in items])
            self.client.close(self.settings)

    def test_play_to_here_and_a_player_as_a_what_if(self):
        about = {"textDocument": {"uri": self.script}}
        run = self.client.request("dialoguedown/play", {**about, "to": {"uri": self.script, "line": 16}})
        self.assertEqual([event["kind"] for event in run["transcript"] if event.get("fixed")], ["draw"])
        self.assertEqual(run["transcript"][-1]["text"], "Cellar")
        refused = self.client.call("dialoguedown/play", {**about, "to": {"uri": self.script, "line": 5}})
        self.assertIn("No run comes to line 6. At line 6, Rich", refused["error"]["message"])
        self.assertEqual(self.client.request("dialoguedown/whatIfOptions", about)["players"], ["keen"])
        self.assertEqual(self.client.request("dialoguedown/whatIf", {**about, "player": "keen"})["player"], "keen")
        self.assertIn("reached in 75%", self.client.about("codeLens", self.script)[1]["command"]["title"])
