"""Editing dialogue-lsp.toml, and from a script into it."""

from lsp_client import insert, position
from session import Session, capabilities, place

GAME = '[variables]\ncoins = { type = "number" } # gold\n'


class DescribedGame(Session):
    def setUp(self):
        super().setUp()
        self.save("dialogue-lsp.toml", GAME)
        declared = capabilities()
        declared["workspace"]["workspaceEdit"] = {"documentChanges": False}
        declared["textDocument"]["codeAction"] = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
        self.client = self.launch().initialize(declared)
        self.settings = self.open(self.client, GAME, "dialogue-lsp.toml")

    def test_describing_a_key_edits_the_unsaved_buffer(self):
        self.client.change(self.settings, insert(0, 0, "# unsaved\n"))
        uri = self.open(self.client, "`Wet?` Drip.", "a.dialogue.md")
        cursor = {"start": position(0, 2), "end": position(0, 2)}
        action, = self.client.request("textDocument/codeAction", {
            "textDocument": {"uri": uri}, "range": cursor, "context": {"diagnostics": [], "only": ["quickfix"]}})
        edit, = action["edit"]["changes"][self.settings]
        self.assertEqual((*place(edit), edit["newText"]), (2, 34, 2, 34, '\nWet = { type = "yesno" }'))

    def test_completion_in_a_rule_that_is_still_open(self):
        self.client.change(self.settings, insert(2, 0, '[commands]\n"😭" = "set co'))
        item, = self.client.at("completion", self.settings, 3, 14)["items"]
        self.assertEqual((item["label"], *place(item["textEdit"])), ("coins", 3, 12, 3, 14))

    def test_a_completions_documentation_is_plain_text(self):
        self.save("inn/dialogue-lsp.toml", '[variables]\nale = { type = "number", doc = "In *pints*." }\n')
        uri = self.open(self.client, "You have ``.", "inn/a.dialogue.md")
        item, = self.client.at("completion", uri, 0, 10)["items"]
        self.assertEqual((item["detail"], item["documentation"]),
                         ("query, number", "It is a number that starts as 0.\n\nIn *pints*."))

    def test_a_rename_starts_in_the_file(self):
        uri = self.open(self.client, 'You have `"coins"`.', "a.dialogue.md")
        self.assertEqual(set(self.client.at("rename", self.settings, 1, 1, newName="gold")["changes"]),
                         {uri, self.settings})
