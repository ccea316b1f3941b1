"""The flow lints and the lints across files, which come after a pause in typing."""

from lsp_client import insert, replace
from session import CHANGED, Session, capabilities, codes, findings, place

SIDE_DOOR = "# Gate\n\n=> [End](#END)\n\n# Side door\n\nMira: Psst.\n"
LOST = "Mira: Hello.\n\n=> [Go](lost.dialogue.md)\n"
NO_SCRIPT = ["DLG2016", "missing-script"]


class BackgroundLints(Session):
    def next_publish(self, client, uri, change):
        client.change(uri, change)
        return client.diagnostics(uri)

    def test_an_entrance_from_another_script_reaches_a_scene(self):
        target = self.save("b.dialogue.md", SIDE_DOOR)
        client = self.start()
        self.await_codes(client, target, ["unreachable"])
        self.watched(client, self.save("a.dialogue.md", "=> [In](b.dialogue.md#side-door)\n"), CHANGED)
        self.await_codes(client, target, [])
        client.open(target, SIDE_DOOR)
        self.open(client, "Nothing.\n", "a.dialogue.md")
        self.await_codes(client, target, ["unreachable"])

    def test_unreachable_text_fades_where_the_client_can(self):
        for fades in True, False:
            declared = capabilities()
            if fades:
                declared["textDocument"]["publishDiagnostics"]["tagSupport"] = {"valueSet": [1, 2]}
            client = self.launch().initialize(declared)
            uri = self.open(client, SIDE_DOOR)
            self.await_codes(client, uri, ["unreachable"])
            (found,) = client.published[uri]["diagnostics"]
            self.assertEqual((found["severity"], found.get("tags")), (4, [1] if fades else None))

    def test_they_move_with_the_text_and_go_with_it(self):
        client = self.start()
        uri = self.open(client, LOST)
        self.await_codes(client, uri, NO_SCRIPT)
        for change, expected in [
            (insert(0, 0, "🎲\n\n"), (4, 0, 4, 25)),
            (insert(4, 0, "Mira: 🎲 "), (4, 9, 4, 34)),
            (insert(4, 15, "ne"), (4, 9, 4, 36)),
            ({"text": "\n🎲\n\nMira: Hello.\n\nMira: 🎲 => [Gone](lost.dialogue.md)\n"}, (5, 9, 5, 36)),
        ]:
            found = self.next_publish(client, uri, change)
            self.assertEqual(findings(found), [(code, *expected) for code in NO_SCRIPT])
        self.assertEqual(self.next_publish(client, uri, replace(5, 0, 6, 0, "")), [])

    def test_the_same_lints_are_not_published_again(self):
        client = self.start()
        uri, later = self.open(client, LOST), self.open(client, "")
        self.await_codes(client, uri, NO_SCRIPT)
        self.next_publish(client, uri, insert(0, 0, "\n"))
        del client.published[uri]
        client.change(later, insert(0, 0, LOST))
        self.await_codes(client, later, NO_SCRIPT)
        self.assertNotIn(uri, client.published)

    def test_the_cap_counts_them_too(self):
        client = self.start()
        for jumps in 600, 1200:
            uri = self.open(client, "=> [Go](lost.dialogue.md)\n\n" * jumps + "#\n")
            left_out = f"{2 * jumps + 1 - 999:,} more"
            client.wait_until(lambda: left_out in client.diagnostics(uri)[-1]["message"])
            found = client.diagnostics(uri)
            self.assertEqual(len(found), 1000)
            self.assertIn("DLG2002", codes(found))

    def test_they_work_without_a_workspace_and_for_a_document_that_is_no_file(self):
        client = self.start(root=None)
        self.save("b.dialogue.md", SIDE_DOOR)
        self.await_codes(client, self.open(client, "=> [Go](b.dialogue.md#gale)"), ["DLG2016", "missing-scene"])
        for uri in "untitled:Untitled-1", "vscode-vfs://host/game/a.dialogue.md":
            client.open(uri, f"{LOST}\n{SIDE_DOOR}")
            self.await_codes(client, uri, ["DLG2016", "unreachable"])

    def test_an_ignore_comment_silences_one(self):
        client = self.start()
        uri = self.open(client, f"<!-- dialogue-lsp: ignore missing-script -->\n\n=> [Go](gone.dialogue.md)\n\n{LOST}")
        self.await_codes(client, uri, ["DLG2016", *NO_SCRIPT])
        self.assertEqual(place(client.published[uri]["diagnostics"][-1])[0], 6)
