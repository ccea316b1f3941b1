"""A command that the settings do not describe may change any variable, so figures that turn on one are marked."""

import json

from session import Session
from story_session import START

GAME = """[variables]
lamp = { type = "yesno" }
luck = { type = "percent" }
[commands]
Take = "set lamp = true"
Drop = "set lamp = false"
"Bless(amount)" = "set luck += amount"
Faulty = "set lamp = D6"
Wave = ""
"""
GATE = "# Gate\n\n- => [Home](#END)\n- Go on.\n\n# Yard\n\n{}\n\n`lamp?` => [In](#tower)\n\n=> [Out](#END)\n\n# Tower\n"
COMMAND_LINE = 8


class UndescribedCommands(Session):
    def setUp(self):
        super().setUp()
        self.save("dialogue-lsp.toml", GAME.replace('Faulty = "set lamp = D6"\n', ""))

    def odds(self, script):
        self.save("a.dialogue.md", script)
        return json.loads(self.run_command("odds", "a.dialogue.md", "--format", "json").stdout)

    def marked(self, odds):
        return [[entry["anchor"] for entry in odds[table] if entry.get("assumed")] for table in ("scenes", "endings")]

    def assert_doubted(self, odds):
        self.assertTrue(odds["exact"])
        self.assertEqual(self.marked(odds), [["tower"], ["yard", "tower"]])
        self.assertEqual([(ending["probability"], ending["min"], ending["max"]) for ending in odds["endings"]],
                         [(0.5, 0, 1), (0.5, None, None), (0, None, None)])
        warning, = odds["warnings"]
        self.assertEqual((warning["kind"], warning["line"]), ("undescribed-command", COMMAND_LINE))
        return warning["message"]

    def test_a_misspelt_misfitting_or_faulty_one_marks_what_it_could_change(self):
        self.save("dialogue-lsp.toml", GAME)
        for command, name in [("Tkae()", "Tkae"), ('Take("it")', "Take"), ('Bless("much")', "Bless"),
                              ("Faulty()", "Faulty"), ('("door slams")', "door slams")]:
            with self.subTest(command):
                self.assertIn(name, self.assert_doubted(self.odds(GATE.format(f"`{command}`"))))

    def test_so_does_a_paragraph_that_is_dropped_at_a_limit(self):
        self.assertIn("paragraph", self.assert_doubted(self.odds(GATE.format("`Take()`" + " word" * 7000))))

    def test_a_weight_that_reads_a_variable_counts_too(self):
        odds = self.odds(GATE.format("`Tkae()`").replace("`lamp?` => [In](#tower)",
                                                         "- `luck%` => [In](#tower)\n- `%` No."))
        self.assertIn("Tkae", self.assert_doubted(odds))

    def test_nothing_is_marked_where_it_cannot_matter(self):
        for script in [
            GATE.format("`Wave()`"),
            GATE.format("`Tkae()` `Drop()`"),
            GATE.format("Ann: Hello.") + "\n`Tkae()`\n",
            GATE.format("Ann: Hello.").replace("=> [Home]", "`Tkae()` Home. => [Home]"),
            GATE.format("`Tkae()`").replace("`lamp?` => [In](#tower)", "- `50%` => [In](#tower)\n- `%` No."),
        ]:
            with self.subTest(script):
                odds = self.odds(script)
                self.assertEqual((self.marked(odds), odds["warnings"]), ([[], []], []))
                self.assertNotIn(None, [ending["min"] for ending in odds["endings"]])
                self.assertIn("Solved exactly,", self.run_well("odds", "a.dialogue.md").stdout)

    def test_a_variable_that_is_only_sometimes_set_afresh_is_still_in_doubt(self):
        self.assertIn("Tkae", self.assert_doubted(self.odds(GATE.format("`Tkae()`\n\n- `50%` `Drop()`\n- `%` No."))))

    def test_the_text_and_the_lenses_carry_the_mark(self):
        uri = self.save("a.dialogue.md", GATE.format("`Tkae()`"))
        printed = self.run_well("odds", "a.dialogue.md").stdout
        self.assertRegex(printed, r"(?s)Gate +50% .*worst 0%, best 100%\n +Yard +≈50% [█ ]*\n +Tower +≈0% *\n.*Tkae")
        self.assertNotIn("Solved exactly,", printed)
        client = self.start()
        client.open(uri, GATE.format("`Tkae()`"))
        self.assertEqual([lens["command"]["title"] for lens in client.about("codeLens", uri)],
                         ["reached in 100% of runs · ends here 50%", "reached in 50% of runs · ends here ≈50%",
                          "reached in ≈0% of runs · ends here ≈0%"])

    def test_the_doubt_crosses_scripts_and_the_warning_names_the_commands_own(self):
        self.save("dialogue-lsp.toml", START + GAME)
        self.save("b.dialogue.md", GATE.format("Ann: Hello."))
        odds = self.odds("# Quay\n\n`Tkae()`\n\n=> [On](b.dialogue.md)\n")
        self.assertEqual(self.marked(odds), [["tower"], ["yard", "tower"]])
        self.assertEqual([(each["kind"], each["script"], each["line"]) for each in odds["warnings"]],
                         [("undescribed-command", "a.dialogue.md", 3)])
