"""Lenses, the story's odds in hovers and hints, and what-ifs."""

from lsp_client import encode, insert, replace, span
from session import CANCELLED, CONTENT_MODIFIED, INVALID_PARAMS, Session, capabilities

GAME = """[variables]
roll = { type = "number" }
luck = { type = "percent", start = 40, doc = "From the shrine." }
[keys]
High = "roll >= 5"
[commands]
Roll = "set roll = D6"
Wander = "set roll += R1000, roll -= R1000"
"""
GATE = """# Gate

Guard: Roll for it. `Roll()`

`High?` => [In](#yard)

=> [Home](#END)

# Yard

- `luck%` => [Win](#END)
- `%` Cook: Down you go.

# Cellar

Cook: Mind the step.
"""
# The walk has no bounds, so the solver uses up its whole budget, which takes seconds.
SLOW_TO_SOLVE = "# Moor\n\n`Wander()`\n\n`High?` => [Home](#END)\n\n=> [On](#moor)\n"
LENSES = ["reached in 100% of runs · ends here 66.7%", "reached in 33.3% of runs · ends here 13.3%",
          "reached in 20% of runs · ends here 20%"]


class StoryOdds(Session):
    def begin(self, text=GATE, game=GAME):
        self.save("dialogue-lsp.toml", game)
        offered = capabilities()
        offered["workspace"]["codeLens"] = {"refreshSupport": True}
        offered["textDocument"]["hover"]["contentFormat"] = ["plaintext"]
        self.client = self.launch("--stdio", "--log-level", "debug").initialize(offered)
        self.script = self.open(self.client, text)
        self.document = {"textDocument": {"uri": self.script}}

    def lenses(self):
        return [lens["command"]["title"] for lens in self.client.about("codeLens", self.script)]

    def hover(self, line, character):
        return self.client.at("hover", self.script, line, character)["contents"]["value"]

    def hints(self):
        return [hint["label"] for hint in self.client.about("inlayHint", self.script, range=span(0, 0, 99, 0))]

    def suppose(self, **what_if):
        return self.client.call("dialoguedown/whatIf", {**self.document, **what_if})

    def solves(self):
        return self.client.log().count("Solving ")

    def test_lenses_follow_edits_and_only_a_change_that_matters_is_solved(self):
        self.begin()
        self.assertEqual(self.lenses(), LENSES)
        self.client.change(self.script, insert(2, 7, "Now. "))
        self.assertEqual(self.lenses(), LENSES)
        self.client.change(self.script, replace(2, 0, 2, 5, "\nWatchman"))
        self.assertEqual(self.lenses(), LENSES)
        self.assertEqual([lens["range"]["start"]["line"] for lens in self.client.about("codeLens", self.script)],
                         [0, 9, 14])
        self.assertEqual(self.solves(), 1)
        self.client.change(self.script, replace(11, 3, 11, 7, "70"))
        self.assertEqual(self.lenses()[2], "reached in 10% of runs · ends here 10%")
        self.assertEqual(self.solves(), 2)

    def test_nothing_is_solved_until_it_is_asked_for(self):
        self.begin()
        self.assertRegex(self.hover(10, 4), r"(?s)^40% chance \(2 in 5\).*luck = 40")
        self.assertEqual(self.hints(), ["→ 40%", "→ 60%"])
        self.assertNotIn("In this script", self.hover(10, 4))
        self.assertEqual(self.solves(), 0)
        self.lenses()
        self.assertRegex(self.hover(10, 4), r"(?s)^40% .*draw is reached in 33.3% of runs, and this option in 13.3%")

    def test_a_condition_gives_its_chance_and_its_test(self):
        self.begin()
        self.assertRegex(self.hover(4, 2), r"(?s)^33.3% chance that `High` is true.*`roll` is at least 5")

    def test_a_heading_gives_the_worst_and_best_and_what_was_assumed(self):
        self.begin("# A\n\n- => [b](#b)\n- Stay\n\n`Wet?` => [x](other.dialogue.md)\n\n`Wet?` => [b](#b)\n\n"
                   "=> [e](#END)\n\n# B\n")
        self.assertRegex(self.hover(0, 2), r"(?s)≈25% of runs end here.*worst it is 0%.*best 100%.*passed over.*`Wet`")
        self.assertIn("passed over", self.hover(5, 11))

    def test_a_weight_that_commands_change_has_the_odds_of_the_first_arrival(self):
        self.begin(GATE.replace("luck%", "roll%"))
        self.assertRegex(self.hover(10, 4), "^0% chance with the starting values")
        self.assertEqual(self.hints(), ["→ 5.5%", "→ 94.5%"])
        self.assertRegex(self.hover(10, 4), "^5.5% chance when a run first comes here")

    def test_a_weight_leads_with_the_odds_that_a_described_condition_leaves(self):
        self.begin("# A\n\n- `High?` `75%` Rich.\n- `20%` Poor.\n- `5%` Ruined.\n")
        self.assertRegex(self.hover(3, 4), "^80% chance")
        self.assertEqual(self.hints()[-2:], ["→ 80%", "→ 20%"])
        # The condition now holds in a third of runs.
        self.client.change(self.script, insert(1, 0, "`Roll()`\n"))
        self.assertRegex(self.hover(4, 4), "^60% chance")
        self.assertEqual(self.hints(), ["→ 25%", "→ 60%", "→ 15%"])

    def test_a_weight_beside_an_undescribed_condition_names_its_case_until_that_is_fixed(self):
        self.begin("# A\n\n- `Wet?` `300%` Soaked.\n- `80%` Damp.\n- `20%` Dry.\n")
        self.assertEqual(self.hints()[1], "→ 20% if Wet")
        self.assertIn("Wet", self.hover(3, 4).split("\n")[0])
        self.suppose(set={"Wet": False})
        self.assertRegex(self.hover(3, 4), "^80% chance")
        self.assertNotIn("Wet", "".join(self.hints()))
        self.suppose(set={"Wet": True})
        self.assertEqual(self.hints(), ["→ 75%", "→ 20%", "→ 5%"])

    def test_a_long_script_gets_its_lenses_and_then_its_details(self):
        self.begin(GATE + "\nCook: And another.\n" * 2100)
        self.assertEqual(self.lenses(), LENSES)
        self.assertRegex(self.hover(4, 2), "^33.3%")

    def test_a_change_of_settings_asks_for_new_lenses(self):
        self.begin()
        self.lenses()
        self.client.open(self.uri("dialogue-lsp.toml"), GAME.replace(">= 5", ">= 4"), "toml")
        self.client.wait_for("workspace/codeLens/refresh")
        self.assertEqual(self.lenses()[0], "reached in 100% of runs · ends here 50%")

    def test_a_waiting_request_can_be_cancelled_outdated_or_closed(self):
        self.begin()
        for interruption, code in [
            (lambda asked: {"method": "$/cancelRequest", "params": {"id": asked}}, CANCELLED),
            (lambda _: self.client.change_message(self.script, insert(0, 0, "# First\n\n")), CONTENT_MODIFIED),
            (lambda _: {"method": "textDocument/didClose", "params": self.document}, CONTENT_MODIFIED),
        ]:
            self.client.change(self.script, {"text": GATE})
            self.assertEqual(self.lenses(), LENSES)
            self.client.change(self.script, {"text": SLOW_TO_SOLVE})
            asked = self.client.next_id()
            # In one write, so that no pause of ours can give the solver the time that it needs.
            self.client.write(encode({"id": asked, "method": "textDocument/codeLens", "params": self.document})
                              + encode(interruption(asked)))
            self.assert_error(self.client.response(asked), code)

    def test_a_what_if_is_set_refused_and_cleared(self):
        self.begin()
        state = {**self.document, "story": self.script, "from": "yard", "set": {"luck": "75"}, "notes": []}
        self.assertEqual(self.suppose(**{"from": "#yard", "set": {"luck": 75}})["result"], state)
        self.assertEqual(self.client.wait_for("dialoguedown/whatIfChanged")["params"], state)
        self.client.wait_for("workspace/codeLens/refresh")
        self.assertRegex(self.hover(10, 4), "^75% chance")
        for misfit in {"from": "nowhere"}, {"set": {"luck": 101}}, {"set": {"High": True}}, {"set": {"luck": []}}:
            self.assert_error(self.suppose(**misfit), INVALID_PARAMS)
        self.assertEqual(self.lenses()[2], "reached in 25% of runs · ends here 25% · what-if")
        self.suppose()
        self.assertEqual(self.lenses(), LENSES)

    def test_a_what_if_that_stops_fitting_is_dropped_aloud(self):
        self.begin()
        self.suppose(**{"from": "cellar"})
        self.client.wait_for("dialoguedown/whatIfChanged")
        self.client.change(self.script, replace(13, 0, 14, 0, ""))
        self.assertEqual(self.lenses(), [LENSES[0], "reached in 33.3% of runs · ends here 33.3%"])
        dropped = self.client.wait_for("dialoguedown/whatIfChanged")["params"]
        self.assertEqual((dropped.get("from"), dropped["set"]), (None, {}))
        self.assertIn(dropped["reason"], self.client.wait_for("window/showMessage")["params"]["message"])

    def test_a_lone_scripts_what_if_ends_when_it_is_closed(self):
        self.begin()
        self.suppose(set={"luck": 75})
        self.client.close(self.script)
        self.client.open(self.script, GATE)
        self.assertEqual(self.lenses(), LENSES)

    def test_the_same_works_through_commands(self):
        self.begin(GATE + "\n`Wet?` Cook: Drips.\n")

        def run(name, **params):
            self.assertIn(name, self.client.server["executeCommandProvider"]["commands"])
            arguments = [{**self.document, **params}]
            return self.client.request("workspace/executeCommand", {"command": name, "arguments": arguments})

        state = run("dialogue-lsp.whatIf", set={"Wet": True})
        options = run("dialogue-lsp.whatIfOptions")
        self.assertEqual(options["current"], state)
        self.assertEqual(options["scenes"][1], {"anchor": "yard", "title": "Yard", "from": "yard"})
        self.assertEqual({key["name"]: (key["type"], key.get("start")) for key in options["keys"]},
                         {"roll": ("number", "0"), "luck": ("percent", "40"), "Wet": ("condition", None)})
        self.assertRegex(self.hover(17, 2), "^100% chance")
        self.assert_error(self.client.call("workspace/executeCommand", {"command": "other"}), INVALID_PARAMS)
