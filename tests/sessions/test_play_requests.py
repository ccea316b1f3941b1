"""The request `dialoguedown/play`, and the lenses that start a run."""

from lsp_client import insert, replace, span
from session import INVALID_PARAMS, Session, capabilities

GAME = """[variables]
coins = { type = "number", start = 5 }
has_rope = { type = "yesno" }
[commands]
Buy = "set coins -= 3, has_rope = true"
"""
SHOP = """# Shop

Mira: You have `"coins"` coins 😀.

- Buy the rope. `Buy()`
- Leave.

# Cliff

- `25%` Wind: A gust.
- `75%` Wind: A lull.

Mira: Well?

- `has_rope?` Climb.
- Go home.
"""


def kinds(run):
    return [event["kind"] for event in run["transcript"]]


def values(run):
    return {entry["name"]: entry.get("value") for entry in run["state"]}


class PlayRequests(Session):
    def begin(self, text=SHOP, **params):
        self.save("dialogue-lsp.toml", GAME)
        self.client = self.launch("--stdio").initialize(capabilities(), **params)
        self.script = self.open(self.client, text)
        self.document = {"textDocument": {"uri": self.script}}

    def play(self, **params):
        return self.client.request("dialoguedown/play", {**self.document, **params})

    def refusal(self, **params):
        response = self.client.call("dialoguedown/play", {**self.document, **params})
        self.assert_error(response, INVALID_PARAMS)
        return response["error"]["message"]

    def test_a_new_run_plays_to_the_first_menu(self):
        self.begin()
        run = self.play(seed="18446744073709551615")
        self.assertEqual(run["seed"], "18446744073709551615")
        self.assertEqual(kinds(run), ["scene", "line"])
        self.assertEqual(run["transcript"][1],
                         {"kind": "line", "uri": self.script, "range": span(2, 0, 2, 34), "name": "Mira",
                          "text": "You have 5 coins 😀."})
        self.assertEqual(run["story"], self.script)
        self.assertEqual([(option["number"], option["label"]) for option in run["options"]],
                         [(1, "Buy the rope."), (2, "Leave.")])
        self.assertEqual(run["state"], [{"name": "coins", "type": "number", "value": "5", "choices": []},
                                        {"name": "has_rope", "type": "yesno", "value": "no", "choices": ["yes", "no"]}])
        self.assertFalse(run["canGoBack"])

    def test_a_speaker_with_no_words_has_a_line_with_no_text(self):
        self.begin("Alice: `Wave()`\n\n`Wave()`\n")
        self.assertEqual([event for event in self.play()["transcript"] if event["kind"] == "line"],
                         [{"kind": "line", "uri": self.script, "range": span(0, 0, 0, 15), "name": "Alice"}])

    def test_a_negative_weight_stops_the_run_and_back_still_works(self):
        self.begin("- Buy. `Buy()` `Buy()`\n- Leave.\n\nMira: Well?\n\n- `coins%` A\n- `%` B\n\nMira: After.\n")
        run = self.play(choose=1)
        self.assertEqual((kinds(run)[-1], run["options"]), ("stop", []))
        self.assertIn("negative", run["transcript"][-1]["text"])
        run = self.play(code=self.play(code=run["code"], back=True)["code"], choose=2)
        self.assertEqual(kinds(run)[-1], "ending")

    def test_the_code_alone_gives_the_same_run(self):
        self.begin()
        run = self.play(code=self.play(choose=1)["code"], choose=1)
        self.assertEqual((kinds(run)[-1], run["options"]), ("ending", []))
        self.assertEqual(self.play(code=run["code"]), run)

    def test_a_draw_has_its_odds_and_only_the_winners_words(self):
        self.begin()
        run = self.play(choose=2)
        draw = run["transcript"][kinds(run).index("draw")]
        self.assertEqual(draw["odds"], [{"open": True, "probability": 0.25, "percent": "25%"},
                                        {"open": True, "probability": 0.75, "percent": "75%"}])
        self.assertEqual(["gust" in str(run), "lull" in str(run)], [draw["number"] == 1, draw["number"] == 2])

    def test_back_restores_the_state_and_marks_what_it_undid(self):
        self.begin()
        bought = self.play(choose=1)
        self.assertEqual(values(bought), {"coins": "2", "has_rope": "yes"})
        run = self.play(code=bought["code"], back=True)
        self.assertEqual(values(run), {"coins": "5", "has_rope": "no"})
        self.assertEqual(kinds(run), [*kinds(bought), "back"])
        self.assertEqual([event["kind"] for event in run["transcript"] if not event.get("undone")],
                         ["scene", "line", "back"])

    def test_a_change_of_state_opens_an_option(self):
        self.begin()
        run = self.play(choose=2)
        self.assertEqual([option["open"] for option in run["options"]], [False, True])
        self.assertIn("has_rope", self.refusal(code=run["code"], choose=1))
        run = self.play(code=run["code"], change={"key": "has_rope", "value": "yes"})
        self.assertEqual([option["open"] for option in run["options"]], [True, True])

    def test_a_reroll_or_a_seed_starts_over_from_the_same_start(self):
        self.begin()
        first = self.play(**{"from": "#cliff", "set": {"coins": 9}, "choose": 2})
        for params in {"reroll": True}, {"seed": "7"}:
            run = self.play(code=first["code"], **params)
            self.assertNotEqual(run["seed"], first["seed"])
            self.assertEqual((run["from"], run["set"], run["canGoBack"]), ("cliff", {"coins": "9"}, False))

    def test_only_a_new_run_takes_the_what_if(self):
        self.begin()
        before = self.play()
        self.client.request("dialoguedown/whatIf", {**self.document, "from": "cliff", "set": {"coins": 1}})
        self.assertEqual(self.play(code=before["code"]), before)
        for params, scene, coins in ({}, "Cliff", "1"), ({"from": "shop"}, "Shop", "1"), ({"set": {}}, "Cliff", "5"):
            run = self.play(**params)
            self.assertEqual((run["transcript"][0]["text"], values(run)["coins"]), (scene, coins))

    def test_an_edit_is_replayed_as_far_as_it_fits(self):
        self.begin()
        code = self.play(code=self.play(choose=1)["code"], choose=1)["code"]
        self.client.change(self.script, insert(2, 6, "Hello. "))
        run = self.play(code=code)
        self.assertEqual(run["transcript"][1]["text"], "Hello. You have 5 coins 😀.")
        self.assertEqual((kinds(run)[-1], run.get("misfit")), ("ending", None))

        self.client.change(self.script, replace(4, 16, 4, 23, ""))
        run = self.play(code=code)
        self.assertIn("input 2 of 2", run["misfit"])
        self.assertEqual(len(run["options"]), 2)
        self.assertEqual(self.play(code=code, choose=2), run)

    def test_last_leaves_out_the_start_of_the_transcript(self):
        self.begin()
        whole = self.play(choose=1)
        self.assertEqual(self.play(code=whole["code"], last=2),
                         {**whole, "transcript": whole["transcript"][-2:], "omitted": len(whole["transcript"]) - 2})

    def test_what_cannot_be_played_is_refused_with_the_reason(self):
        self.begin()
        code = self.play()["code"]
        for params, reason in [
            ({"seed": "-1"}, "whole number"), ({"seed": "18446744073709551616"}, "whole number"),
            ({"code": "hello"}, "not a replay code"), ({"code": code[:-3]}, "damaged"),
            ({"from": "nowhere"}, "nowhere"), ({"choose": 0}, "no option 0"), ({"back": True}, "no earlier menu"),
            ({"change": {"key": "coins", "value": "many"}}, "coins"), ({"choose": 1, "back": True}, "at most one"),
            ({"code": code, "from": "cliff"}, "its own start"), ({"seed": "1", "reroll": True}, "its own seed"),
            ({"textDocument": {"uri": self.uri("other.dialogue.md")}}, "open script"),
        ]:
            with self.subTest(params):
                self.assertIn(reason, self.refusal(**params))

    def test_only_a_client_that_names_a_command_gets_lenses_to_play_from(self):
        for options, anchors in (None, []), ({"playCommand": 3}, []), ({"playCommand": "my.play"}, ["shop", "cliff"]):
            self.begin(SHOP + "\n# Shop\n\nMira: No jump can name this one.\n", initializationOptions=options)
            commands = [lens["command"] for lens in self.client.about("codeLens", self.script)]
            self.assertEqual([command for command in commands if command["command"]],
                             [{"title": "Play from here", "command": "my.play", "arguments": [self.script, anchor]}
                              for anchor in anchors])
