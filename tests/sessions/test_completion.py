"""Completion over the wire. What is offered where is tested in core."""

from awkward import awkward_inputs
from session import OPTIMIZED, Session, capabilities, columns, place


class Completion(Session):
    def items(self, client, uri, line, column, **params):
        return client.at("completion", uri, line, column, **params)["items"]

    def labels(self, *where, **params):
        return [item["label"] for item in self.items(*where, **params)]

    def test_every_column_of_a_japanese_line(self):
        line = "美咲: 😭行こう => [港](#)"
        for encoding in "utf-16", "utf-8":
            client = self.start([encoding])
            uri = self.open(client, f"# 港\n\n{line}\n")
            end = columns(line, encoding)
            for column in range(end + 2):
                for item in self.items(client, uri, 2, column):
                    first, start, last, stop = place(item["textEdit"])
                    self.assertTrue(first == last == 2 and start <= min(column, end) and stop <= end, item)
            scene = self.items(client, uri, 2, end - 1)[0]
            self.assertEqual((scene["label"], place(scene["textEdit"])), ("港", (2, end - 1, 2, end - 1)))

    def test_snippets_only_for_a_client_that_has_them(self):
        for snippets, text in (False, " [Gate](#gate)"), (True, " [${1:Gate}](#gate)"):
            offered = capabilities()
            offered["textDocument"]["completion"] = {"completionItem": {"snippetSupport": snippets}}
            client = self.launch().initialize(offered)
            item = self.items(client, self.open(client, "# Yard\n=>\n\n# Gate"), 1, 2)[0]
            self.assertEqual(item["textEdit"]["newText"], text)
            self.assertEqual(item.get("insertTextFormat"), 2 if snippets else None)

    def test_a_quote_marker_calls_nothing_up(self):
        client = self.start()
        uri = self.open(client, "Mara: Hello there\n\n>")
        self.assertEqual(self.labels(client, uri, 2, 1), ["Mara"])
        self.assertEqual(self.labels(client, uri, 2, 1, context={"triggerKind": 2, "triggerCharacter": ">"}), [])
        self.assertEqual(self.labels(client, uri, 0, 11), [])

    def test_scripts_that_are_not_open(self):
        self.save("acts/two.dialogue.md", "# Far Shore\n\n`Wet?` Rain.\n")
        client = self.start()
        uri = self.open(client, "=> [x]()\n\n=> [x](acts/two.dialogue.md#)\n\n``\n")
        self.assertEqual(self.labels(client, uri, 0, 7), ["#END", "acts/two.dialogue.md"])
        self.assertEqual(self.labels(client, uri, 2, 28), ["far-shore"])
        self.assertEqual(self.labels(client, uri, 4, 1), ["Wet?"])

    def test_an_unsaved_script(self):
        client = self.start()
        client.open("untitled:Untitled-1", "# Gate\n\n=> [x]()")
        self.assertEqual(self.labels(client, "untitled:Untitled-1", 2, 7), ["#gate", "#END"])

    def test_awkward_texts(self):
        client = self.start()
        for name, text in awkward_inputs(*((500_000, 30_000) if OPTIMIZED else (10_000, 500))).items():
            with self.subTest(name):
                uri = self.open(client, f"=> [x](#)\n\n{text}")
                self.assertIn("END", self.labels(client, uri, 0, 8))
                for line, column in (1, 0), (2, 3), (2, 10**6), (10**6, 0):
                    self.assertLessEqual(len(self.items(client, uri, line, column)), 1000)
                client.close(uri)
