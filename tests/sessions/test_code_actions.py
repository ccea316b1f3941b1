"""Quick fixes and refactorings, as a client asks for and applies them."""

import re

from lsp_client import span
from session import DRAW, Session, capabilities, codes, findings

MENU = "# Inn\n\n- Ask\n\n  Mara: No.\n- Leave\n"


def applied(text, edits, encoding="utf-16"):
    codec, size = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}[encoding]
    lines = [line.encode(codec) for line in re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)]
    data = b"".join(lines)
    for edit in reversed(edits):
        start, end = (len(b"".join(lines[:at["line"]])) + size * at["character"]
                      for at in (edit["range"]["start"], edit["range"]["end"]))
        data = data[:start] + edit["newText"].encode(codec) + data[end:]
    return data.decode(codec)


def kinds(actions):
    return sorted({action["kind"] for action in actions})


def created(actions):
    return [change for action in actions for change in action["edit"].get("documentChanges", [])
            if change.get("kind") == "create"]


class CodeActions(Session):
    def editor(self, encodings=None, **workspace_edit):
        offered = capabilities(encodings)
        offered["textDocument"]["codeAction"] = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
        offered["workspace"]["workspaceEdit"] = workspace_edit
        return self.launch().initialize(offered)

    def actions(self, client, uri, where, diagnostics=(), **context):
        return client.about("codeAction", uri, range=where, context={"diagnostics": list(diagnostics), **context})

    def fixes(self, client, uri, code):
        client.wait_until(lambda: code in codes(client.published.get(uri, {}).get("diagnostics", [])))
        found = next(found for found in client.published[uri]["diagnostics"] if found["code"] == code)
        return self.actions(client, uri, found["range"], [found], only=["quickfix"])

    def test_the_likeliest_fix_is_first_and_preferred_and_names_its_diagnostic(self):
        client = self.editor()
        uri = self.open(client, DRAW)
        fixes = self.fixes(client, uri, "DLG3003")
        self.assertEqual([fix.get("isPreferred") for fix in fixes], [True, None, None])
        self.assertEqual(fixes[0]["diagnostics"], client.diagnostics(uri))
        self.assertEqual(applied(DRAW, fixes[0]["edit"]["changes"][uri]),
                         DRAW.replace("50%", "62.5%").replace("30%", "37.5%"))

    def test_a_draft_is_converted_with_a_new_settings_file(self):
        draft = ':RANDOMIZE: 1|1|lose 3\nA\nB\n\n{action "Dig" once set game:depth += 1}\n'
        client = self.editor(documentChanges=True, resourceOperations=["create"])
        uri = self.open(client, draft)
        whole = self.fixes(client, uri, "foreign-notation")[-1]
        self.assertIn("the game must provide Draw1Has1?, Draw1Lose1(), CanDig?, Dig()", whole["title"])
        create, settings, script = whole["edit"]["documentChanges"]
        self.assertEqual(create, {"kind": "create", "uri": uri.rsplit("/", 1)[0] + "/dialogue-lsp.toml"})
        self.save("converted/dialogue-lsp.toml", applied("", settings["edits"]))
        converted = self.open(client, applied(draft, script["edits"]), "converted/a.dialogue.md")
        self.assertEqual(client.diagnostics(converted), [])

    def introduced(self, text, column, name="a.dialogue.md", **context):
        client = self.editor(documentChanges=True, resourceOperations=["create"])
        actions = self.actions(client, self.open(client, text, name), span(0, column, 0, column), **context)
        return [(action["title"], *action["edit"]["documentChanges"]) for action in actions]

    def test_a_first_key_or_command_makes_the_settings_file(self):
        text = '`HasLamp?` Pay up. `Pay("6")`'
        entries = {3: '[variables]\nHasLamp = { type = "yesno" }\n', 29: '[commands]\n"Pay(value)" = ""\n'}
        for column, entry in entries.items():
            (_, create, change), _ = self.introduced(text, column)
            self.assertEqual(create, {"kind": "create", "uri": self.uri("dialogue-lsp.toml")})
            self.assertEqual(applied("", change["edits"]), entry)
        (title, _, change), = self.introduced(text + ' `"Luck"` `("rain")`\n\n- `Luck%` `"Name"`\n- `%`', 14)
        self.assertIn("5 new keys and commands", title)
        self.assertEqual(applied("", change["edits"]), (
            '[variables]\nHasLamp = { type = "yesno" }\nLuck = { type = "number" }\nName = { type = "text" }\n\n'
            '[commands]\n"Pay(value)" = ""\nrain = ""\n'))
        self.assertEqual(self.introduced(text, 3, triggerKind=2), [])

    def test_logic_in_a_key_can_become_its_test(self):
        self.save("dialogue-lsp.toml", '[variables]\nGold = { type = "number" }\n')
        client = self.editor()
        fix, = self.fixes(client, self.open(client, "`Gold > 5?` Rich."), "logic-in-key")
        self.assertIn('"Gold > 5" = "Gold > 5"', fix["edit"]["changes"][self.uri("dialogue-lsp.toml")][0]["newText"])
        self.assertEqual(self.fixes(client, self.open(client, "`!Gold?` Poor."), "logic-in-key"), [])

    def test_a_speaker_joins_the_cast_once(self):
        (title, _, change), = self.introduced('"Old Fenn": Hm.\r\n', 3)
        self.assertEqual(title, "Add “Old Fenn” to the cast in dialogue.toml")
        cast = applied("", change["edits"])
        self.assertEqual(cast, '[[speakers]]\r\nname = "Old Fenn"\r\n')
        self.save("dialogue.toml", cast)
        self.assertEqual(self.introduced('"Old Fenn": Hm.', 3), [])
        (_, change), = self.introduced("Maud: Well?", 4, "act/b.dialogue.md")
        self.assertEqual(applied(cast, change["edits"]), cast + '\r\n[[speakers]]\r\nname = "Maud"\r\n')

    def test_a_cast_that_cannot_be_read_is_left_alone(self):
        self.save("dialogue.toml", "name = Maud")
        self.assertEqual(self.introduced("Maud: Well?", 1, "act/b.dialogue.md"), [])

    def test_a_fix_leaves_an_emoji_whole(self):
        text = "Mara: 😭 => [x](#nope)\n\n# Hope\n"
        for encoding, start, end in ("utf-16", 9, 22), ("utf-8", 11, 24):
            client = self.editor([encoding])
            uri = self.open(client, text)
            fix = self.fixes(client, uri, "DLG2009")[0]
            self.assertEqual(findings(fix["diagnostics"]), [("DLG2009", 0, start, 0, end)])
            self.assertEqual(applied(text, fix["edit"]["changes"][uri], encoding), text.replace("#nope", "#hope"))

    def test_a_fix_inserts_a_lone_carriage_return(self):
        text = "Mara: a\r\r=> [x](#nope)\r"
        client = self.editor()
        uri = self.open(client, text)
        fix, = self.fixes(client, uri, "DLG2009")
        self.assertEqual(fix["diagnostics"][0]["range"]["start"]["line"], 2)
        self.assertEqual(applied(text, fix["edit"]["changes"][uri]), text + "\r# Nope\r")

    def test_a_fix_never_overwrites_a_file(self):
        client = self.editor(documentChanges=True, resourceOperations=["create"])
        uri = self.open(client, "=> [Go](harbour.dialogue.md#quay)\n")
        self.assertEqual(created(self.fixes(client, uri, "missing-script")),
                         [{"kind": "create", "uri": self.uri("harbour.dialogue.md")}])
        stale = client.published[uri]["diagnostics"]
        self.save("harbour.dialogue.md", "Precious words.\n")
        self.assertEqual(created(self.actions(client, uri, span(0, 0, 0, 0), stale, only=["quickfix"])), [])

    def test_nothing_is_offered_that_the_client_cannot_apply(self):
        client = self.editor(documentChanges=True)
        self.assertEqual(self.fixes(client, self.open(client, "=> [Go](harbour.dialogue.md)\n"), "missing-script"), [])
        client = self.start()
        self.assertIsNone(self.actions(client, self.open(client, DRAW), span(0, 0, 0, 0)))

    def test_a_lint_from_the_background_has_its_fix(self):
        text = "- => [a](#a)\n- => [b](#b)\n\n# A\n\nWon.\n\n# B\n\nLost.\n"
        client = self.editor(documentChanges=True)
        uri = self.open(client, text)
        change, = self.fixes(client, uri, "falls-through")[0]["edit"]["documentChanges"]
        self.assertEqual(change["textDocument"], {"uri": uri, "version": client.published[uri]["version"]})
        self.assertEqual(applied(text, change["edits"]), text.replace("# B", "=> [End](#END)\n\n# B"))

    def test_only_chooses_kinds_and_their_children(self):
        client = self.editor()
        uri = self.open(client, MENU.replace("Ask", "Ask  her"))
        for only, expected in [(None, ["quickfix", "refactor.extract", "refactor.rewrite"]),
                               (["refactor"], ["refactor.extract", "refactor.rewrite"]),
                               (["refactor.extract", "quickfix"], ["quickfix", "refactor.extract"]),
                               (["source"], ["source.lineIds"]), (["sour", "refac"], [])]:
            self.assertEqual(kinds(self.actions(client, uri, span(2, 6, 2, 6), only=only)), expected)

    def test_speech_has_no_actions_and_foreign_diagnostics_do_no_harm(self):
        client = self.editor()
        uri = self.open(client, MENU)
        foreign = [{"range": span(4, 2, 4, 6), "message": "Spelling", **code} for code in ({}, {"code": 7})]
        self.assertEqual(self.actions(client, uri, span(4, 4, 4, 4), foreign, triggerKind=2), [])
        self.assertEqual(self.actions(client, uri, span(99, 0, 99, 0)), [])
        self.assertTrue(self.actions(client, uri, span(4, 4, 4, 4), foreign, triggerKind=1))
