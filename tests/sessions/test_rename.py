"""Renaming names and moving files."""

from lsp_client import insert, position
from session import Session, capabilities, place

REQUEST_FAILED = -32803
CAST = '[[speakers]]\nname = "Mira" # the cook\n'


class Rename(Session):
    def start_with(self, document_changes):
        declared = capabilities()
        declared["workspace"]["workspaceEdit"] = {"documentChanges": document_changes}
        return self.launch().initialize(declared)

    def edits(self, answer):
        return {uri[len(self.root.as_uri()) + 1:]: [(*place(edit), edit["newText"]) for edit in edits]
                for uri, edits in answer["changes"].items()}

    def assert_refused(self, client, uri, line, column, name, reason):
        params = {"textDocument": {"uri": uri}, "position": position(line, column), "newName": name}
        response = client.call("textDocument/rename", params)
        self.assert_error(response, REQUEST_FAILED)
        self.assertIn(reason, response["error"]["message"])

    def test_a_scene_is_renamed_from_a_jump_in_another_script(self):
        self.save("a.dialogue.md", "\ufeff# The gate\r\n")
        client = self.start_with(document_changes=False)
        uri = self.open(client, "Mara: 😭 => [x](a.dialogue.md#the-gate)", "b.dialogue.md")
        prepared = client.at("prepareRename", uri, 0, 32)
        self.assertEqual((prepared["placeholder"], *place(prepared)), ("The gate", 0, 16, 0, 38))
        self.assertEqual(self.edits(client.at("rename", uri, 0, 32, newName="Old door")),
                         {"a.dialogue.md": [(0, 2, 0, 10, "Old door")], "b.dialogue.md": [(0, 30, 0, 38, "old-door")]})

    def test_edits_name_the_version_that_they_are_for(self):
        closed = self.save("b.dialogue.md", "`Wet?` Drip.")
        client = self.start_with(document_changes=True)
        uri = self.open(client, "`Wet?` Drop.", "a.dialogue.md")
        client.change(uri, insert(0, 0, "\n"))
        answer = client.at("rename", uri, 1, 2, newName="Raining")
        self.assertEqual([change["textDocument"] for change in answer["documentChanges"]],
                         [{"uri": uri, "version": client.versions[uri]}, {"uri": closed, "version": None}])

    def test_a_rename_onto_a_used_anchor_is_refused(self):
        client = self.start()
        uri = self.open(client, "# Gate\n\n# Gate\n\n# Yard\n\n=> [Go](#gate)\n\nHello.")
        self.assert_refused(client, uri, 4, 3, "gate", "line 1")
        self.assertIsNone(client.at("prepareRename", uri, 8, 2))

    def test_a_speaker_is_renamed_under_one_dialogue_toml(self):
        for game in ("one", "two"):
            self.save(f"{game}/dialogue.toml", CAST)
            self.save(f"{game}/a.dialogue.md", "Mira: Hi.")
        client = self.start_with(document_changes=False)
        settings = self.open(client, CAST, "one/dialogue.toml")
        self.assertEqual(self.edits(client.at("rename", settings, 1, 9, newName="Old Mira")),
                         {"one/dialogue.toml": [(1, 8, 1, 12, "Old Mira")],
                          "one/a.dialogue.md": [(0, 0, 0, 4, '"Old Mira"')]})
        client.change(settings, insert(0, 0, "[\n"))
        self.assert_refused(client, self.open(client, "Mira: Hi.", "one/b.dialogue.md"), 0, 0, "Ilse", "cannot be read")

    def test_jumps_and_images_follow_a_moved_script_or_folder(self):
        self.save("a.dialogue.md", "=> [Go](act/b.dialogue.md#gate)")
        self.save("act/b.dialogue.md", "# Gate\n\n=> [Back](../a.dialogue.md)")
        self.save("c.dialogue.md", "![Map](art/map.png)")
        self.save("art/map.png", "")
        client = self.start_with(document_changes=False)

        def move(old, new):
            files = [{"oldUri": self.uri(old), "newUri": self.uri(new)}]
            return client.request("workspace/willRenameFiles", {"files": files})

        self.assertEqual(self.edits(move("act/b.dialogue.md", "é.dialogue.md")),
                         {"a.dialogue.md": [(0, 8, 0, 25, "é.dialogue.md")],
                          "act/b.dialogue.md": [(2, 10, 2, 26, "a.dialogue.md")]})
        self.assertEqual(self.edits(move("act", "act 2")),
                         {"a.dialogue.md": [(0, 8, 0, 30, "<act 2/b.dialogue.md#gate>")]})
        self.assertIsNone(move("music", "songs"))
        self.assertIsNone(move("art/other.png", "other.png"))
        self.assertEqual(self.edits(move("art/map.png", "chart.png")), {"c.dialogue.md": [(0, 7, 0, 18, "chart.png")]})
        self.assertEqual(self.edits(move("art", "pictures")), {"c.dialogue.md": [(0, 7, 0, 18, "pictures/map.png")]})
        self.assertEqual(self.edits(move("c.dialogue.md", "act/c.dialogue.md")),
                         {"c.dialogue.md": [(0, 7, 0, 18, "../art/map.png")]})
