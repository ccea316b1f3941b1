"""dialogue.toml, on disk and in the editor."""

from lsp_client import insert
from session import CHANGED, CREATED, DELETED, Session, codes, findings

NEEDS_MIRA = "@m: Hello.\n"
MIRA = '[[speakers]]\nname = "Mira"\nid = "m"\n'
UNNAMED = ["DLG2007"]


class Configuration(Session):
    def test_the_nearest_file_counts_with_or_without_a_workspace(self):
        self.save("dialogue.toml", MIRA)
        self.save("other/dialogue.toml", "")
        for client in self.start(), self.start(root=None):
            for name, expected in ("a.md", []), ("act 1/港/a.md", []), ("other/deep/a.md", UNNAMED):
                self.assertEqual(codes(client.diagnostics(self.open(client, NEEDS_MIRA, name))), expected)

    def test_with_a_watcher_scripts_follow_the_file(self):
        client = self.start()
        uri = self.open(client, NEEDS_MIRA, "act/a.dialogue.md")
        self.await_codes(client, uri, UNNAMED)
        for name, text, event, expected in [
            ("dialogue.toml", MIRA, CREATED, []),
            ("act/dialogue.toml", "", CREATED, UNNAMED),
            ("act/dialogue.toml", MIRA, CHANGED, []),
            ("act/dialogue.toml", "", CHANGED, UNNAMED),
            ("act/dialogue.toml", None, DELETED, []),
            ("dialogue.toml", None, DELETED, UNNAMED),
        ]:
            if text is None:
                (self.root / name).unlink()
            else:
                self.save(name, text)
            self.watched(client, self.uri(name), event)
            self.await_codes(client, uri, expected)

    def test_an_event_may_name_only_the_folder(self):
        self.save("act/dialogue.toml", MIRA)
        client = self.start()
        uri = self.open(client, NEEDS_MIRA, "act/a.dialogue.md")
        self.await_codes(client, uri, [])
        (self.root / "act").rename(self.root / "moved")
        self.watched(client, self.uri("act"), DELETED)
        self.await_codes(client, uri, UNNAMED)

    def test_without_a_watcher_the_file_is_read_on_open_and_save(self):
        client = self.start(watcher=False)
        uri = self.open(client, NEEDS_MIRA)
        self.await_codes(client, uri, UNNAMED)
        self.save("dialogue.toml", MIRA)
        client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
        self.await_codes(client, uri, [])
        self.save("dialogue.toml", "")
        self.open(client, "")
        self.await_codes(client, uri, UNNAMED)
        self.save("dialogue.toml", MIRA)
        self.assertEqual(self.check(client, NEEDS_MIRA), [])
        (self.root / "dialogue.toml").unlink()
        client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
        self.await_codes(client, uri, UNNAMED)

    def test_the_editors_text_counts_until_it_is_closed(self):
        settings = self.save("dialogue.toml", "")
        client = self.start()
        uri = self.open(client, NEEDS_MIRA)
        self.await_codes(client, uri, UNNAMED)
        client.open(settings, MIRA, "toml")
        self.await_codes(client, uri, [])
        client.wait_for("workspace/inlayHint/refresh")
        self.watched(client, settings, CHANGED)
        self.assertEqual(self.check(client, NEEDS_MIRA), [])
        client.close(settings)
        self.await_codes(client, uri, UNNAMED)

    def test_a_syntax_error_keeps_the_last_good_meaning(self):
        client = self.start()
        settings = self.open(client, MIRA, "dialogue.toml")
        self.assertEqual(client.diagnostics(settings), [])
        client.change(settings, insert(3, 0, 'tags = ["🎲", cook]'))
        self.assertEqual(findings(client.diagnostics(settings)), [("invalid-config", 3, 14, 3, 18)])
        self.assertEqual(self.check(client, NEEDS_MIRA), [])

    def test_a_mistake_on_disk_is_shown_in_that_file_and_scripts_are_still_checked(self):
        settings = self.save("dialogue.toml", MIRA + "colour = 1\n")
        client = self.start()
        self.assertEqual(codes(self.check(client, NEEDS_MIRA + "\n#\n")), ["DLG2002"])
        self.await_codes(client, settings, ["invalid-config"])
        self.assertEqual(findings(client.published[settings]["diagnostics"]), [("invalid-config", 3, 0, 3, 6)])
        (self.root / "dialogue.toml").unlink()
        self.watched(client, settings, DELETED)
        self.await_codes(client, settings, [])

    def test_a_file_that_is_not_utf8_says_where(self):
        settings = self.save("dialogue.toml", b'[[speakers]]\nname = "Zo\xeb"\n')
        client = self.start()
        self.assert_serves(client)
        self.await_codes(client, settings, ["not-utf8"])
        self.assertEqual(findings(client.published[settings]["diagnostics"]), [("not-utf8", 1, 10, 1, 11)])

    def test_a_conflict_points_to_the_configured_speaker(self):
        settings = self.save("dialogue.toml", MIRA)
        (found,) = self.check(self.start(), "Tobin @m: Hello.\n")
        self.assertEqual((found["code"], found["relatedInformation"][0]["location"]["uri"]), ("DLG2004", settings))

    def test_settings_files_are_not_read_as_scripts(self):
        client = self.start()
        for name in "dialogue.toml", "dialogue-lsp.toml":
            uri = self.open(client, "#\n# - `50%` Mira: hi\n", name)
            self.assertEqual(client.diagnostics(uri), [])
            self.assertIsNone(client.at("hover", uri, 1, 6))
            self.assertFalse((client.about("semanticTokens/full", uri) or {}).get("data"))

    def test_each_root_has_its_own_speakers(self):
        self.save("a/dialogue.toml", MIRA)
        self.save("b/dialogue.toml", MIRA.replace('"m"', '"mira"'))
        first, second = ({"uri": self.uri(name), "name": name} for name in "ab")
        client = self.launch().initialize(workspaceFolders=[first], rootUri=first["uri"])
        for added, removed in ([second], []), ([], [first]):
            client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": removed}})
            for name, expected in ("a/x.dialogue.md", []), ("b/x.dialogue.md", UNNAMED):
                self.assertEqual(codes(client.diagnostics(self.open(client, NEEDS_MIRA, name))), expected)
                client.close(self.uri(name))
