"""A game in its own words: families, parameters in names, ranges and arithmetic."""


from lsp_client import position, span
from session import HERE, Session, capabilities, findings, place, needs_optimizer
from test_code_actions import applied

GAME = """[variables]
logic = { type = "number", start = 2 }
margin = { type = "number" }
"trust_{who}" = { type = "number", start = 1, min = -2, max = 4, for = ["oda", "pim"] }
"asked_{topic}" = { type = "yesno" }

[keys]
Passed = "margin >= 0"
"CanAsk_{topic}" = "NOT asked_{topic}"
"Likes_{x}" = "trust_{x} > 2"
Ambush = "10 + 5 * trust_pim"

[commands]
"Check(skill, dc)" = "set margin = 2D6 + {skill} - dc"
"Trust(who, n)" = "set trust_{who} += n"
"Ask(topic)" = "set asked_{topic} = true"
Roll = "set margin = 2D6 - 1"
"""
SCRIPT = """`Trust("pim", "9")` `Check("logic", "8")` `Ask("sorry")` `Roll()`

`CanAsk_sorry?` Again.

`Likes_pim?` Ann: At `"trust_pim"` and `"CanAsk_more"`.

- `Ambush%` Knives.
- `%` Calm.
"""
SETTINGS = "dialogue-lsp.toml"


class Families(Session):
    def setUp(self):
        super().setUp()
        self.save_all({SETTINGS: GAME, "a.dialogue.md": SCRIPT,
                       "b.dialogue.md": '`Trust("pim", "1")` `asked_old?` Hm.'})
        self.script = self.uri("a.dialogue.md")

    def editor(self):
        offered = capabilities()
        offered["workspace"]["workspaceEdit"] = {"documentChanges": False}
        offered["textDocument"]["codeAction"] = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
        client = self.launch().initialize(offered)
        client.open(self.script, SCRIPT)
        return client

    @staticmethod
    def at(text, part):
        before = text[:text.index(part) + 1].split("\n")
        return len(before) - 1, len(before[-1])

    def rename(self, name, part, new_name):
        line, column = self.at((self.root / name).read_text(), part)
        return self.editor().call("textDocument/rename", {
            "textDocument": {"uri": self.uri(name)}, "position": position(line, column), "newName": new_name})

    def assert_renames(self, name, part, new_name, old, new):
        changes = self.rename(name, part, new_name)["result"]["changes"]
        for file in SETTINGS, "a.dialogue.md", "b.dialogue.md":
            text = (self.root / file).read_text()
            self.assertEqual(applied(text, changes.get(self.uri(file), [])), text.replace(old, new))

    def test_the_figures_and_a_run(self):
        chances = {row["text"]: float(row["chance"]) for row in self.exported("a.dialogue.md")}
        self.assertEqual((chances["Again."], chances["Knives."]), (0, 0.3))
        printed = self.run_well("play", "a.dialogue.md", "--seed", "1").stdout
        self.assertIn("At 4 and yes.", printed)
        self.assertRegex(printed, r'Check\("logic", "8"\)\W+margin = -?\d\W*\n')
        self.save("a.dialogue.md", '`Check("logic", "8")` `Passed?` => [On](#on)\n\n=> [End](#END)\n\n# On\n')
        self.assertAlmostEqual(self.json_of("odds", "a.dialogue.md")["endings"][1]["probability"], 26 / 36)

    def test_a_what_if_takes_members_that_are_used_and_keeps_to_their_range(self):
        self.run_well("odds", "a.dialogue.md", "--set", "asked_sorry=yes", "--set", "trust_oda=-2")
        for setting, reason in ("trust_oda=5", "from -2 to 4"), ("asked_sory=yes", "asked_sorry"), ("Ambush=3", "5 *"):
            self.assertIn(reason, self.run_command("odds", "a.dialogue.md", "--set", setting).stderr)

    def test_a_call_that_names_no_variable_is_found_at_its_argument(self):
        client = self.editor()
        uri = self.open(client, '`Check("logik", "8")` `Trust("odda", "1")`\n\n`Likes_ann?` `Check("Passed", "1")`',
                        "c.dialogue.md")
        found = client.diagnostics(uri)
        self.assertEqual([(code, line, column) for code, line, column, *_ in findings(found)], [
            ("wrong-type", 0, 7), ("wrong-type", 0, 29), ("unknown-key", 2, 0), ("wrong-type", 2, 20)])
        self.assertIn("no variable is named “logik”. Did you mean logic?", found[0]["message"])
        fix, = client.request("textDocument/codeAction", {
            "textDocument": {"uri": uri}, "range": span(0, 31, 0, 31),
            "context": {"diagnostics": [], "only": ["quickfix"]}})
        self.assertEqual([(*place(edit), edit["newText"]) for edit in fix["edit"]["changes"][uri]],
                         [(0, 30, 0, 34, "oda")])

    def test_arguments_and_keys_complete_from_the_family(self):
        client = self.editor()
        client.request("workspace/symbol", {"query": ""})

        def offered(text):
            uri = self.open(client, text + "`", f"{len(text)}.dialogue.md")
            return {item["label"].strip('"') for item in client.at("completion", uri, 0, len(text))["items"]}

        self.assertEqual(offered('`Trust("'), {"oda", "pim"})
        self.assertEqual(offered('`Ask("'), {"sorry", "more", "old"})
        self.assertLessEqual({"logic", "trust_oda"}, offered('A `Check("'))
        self.assertNotIn("Passed", offered('Ab `Check("'))
        self.assertLessEqual({"Likes_oda?", "CanAsk_old?"}, offered("`"))

    def test_hovers(self):
        client = self.editor()
        for part, words in [("Trust(", "adds `n` to `trust_pim`"), ("Check(", "`2D6 + logic - dc`"), ("Roll(", "16.7%"),
                            ("CanAsk_sorry", "yes when `asked_sorry` is no"), ('trust_pim"', "a number (-2 to 4)"),
                            ("Ambush", "It starts as 15")]:
            hover = client.at("hover", self.script, *self.at(SCRIPT, part))
            self.assertIn(words, hover["contents"]["value"].replace("\\", ""))

    def test_a_rename_reaches_arguments_members_and_their_kin(self):
        self.assert_renames("a.dialogue.md", "pim", "tom", "pim", "tom")
        self.assert_renames("a.dialogue.md", 'trust_pim"', "trust_tom", "pim", "tom")
        self.assert_renames(SETTINGS, 'pim"]', "tom", "pim", "tom")
        self.assert_renames("a.dialogue.md", "CanAsk_sorry", "CanAsk_grief", "sorry", "grief")
        self.assert_renames(SETTINGS, "logic", "wit", "logic", "wit")
        self.assert_renames(SETTINGS, "trust_{who}", "faith_{who}", "trust_", "faith_")

    def test_a_rename_that_would_change_the_game_is_refused(self):
        for part, name in ("pim", "oda"), ("sorry", "old"), ('trust_pim"', "faith"), ("logic", "margin"):
            self.assertIn("error", self.rename("a.dialogue.md", part, name), name)

    def test_references_and_the_definition(self):
        client = self.editor()
        found = client.at("references", self.script, *self.at(SCRIPT, "pim"), context={"includeDeclaration": True})
        self.assertEqual(len(found), 5)
        self.assertIn("'line': 4,", str(client.at("definition", self.script, *self.at(SCRIPT, "sorry"))))

    @needs_optimizer
    def test_the_assize_in_its_own_words_has_the_same_odds(self):
        plain, own = (self.json_of("odds", str(folder / "the-assize"), "--set", "hours_left=2")
                      for folder in (HERE.parent / "stories", HERE.parents[1] / "docs/examples"))
        self.assertTrue(plain["exact"] and own["exact"])
        for before, after in zip(plain["scenes"] + plain["endings"], own["scenes"] + own["endings"]):
            for field in "probability", "min", "max":
                self.assertAlmostEqual(before.get(field, 0), after.get(field, 0), delta=1e-9)
