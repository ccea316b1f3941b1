"""Kinds of fault that users have reported against other language servers, on inputs of our own."""

import json
import os

from lsp_client import insert, span
from session import BROKEN_JUMP, CHANGED, DRAW, OPTIMIZED, Session, codes, columns, findings


class ReportedFaults(Session):
    def test_requests_at_every_column_of_japanese(self):
        text = "- `50%` 美咲: 行こう😭 => [港](#)"
        for encoding in "utf-16", "utf-8":
            client = self.start([encoding])
            uri = self.open(client, text + "\n- `%` 港\n")
            for column in range(columns(text, encoding) + 2):
                hover = client.at("hover", uri, 0, column)
                self.assertTrue(hover or not 2 <= column < 7)
                client.about("inlayHint", uri, range=span(0, 0, 0, column))
                data = client.about("semanticTokens/range", uri, range=span(0, column, 0, column + 1))["data"]
                self.assertLessEqual(set(client.decode_tokens(data)), set(client.tokens(uri)))

    def test_columns_after_an_emoji(self):
        for encoding, start in ("utf-16", 9), ("utf-8", 11):
            found = self.check(self.start([encoding]), f"Mara: 😭 {BROKEN_JUMP}")
            self.assertEqual(findings(found), [("DLG2009", 0, start, 0, start + 13)])

    def test_the_locale_changes_nothing(self):
        client = self.start(env={**os.environ, "LC_ALL": "de_DE.UTF-8"})
        uri = self.open(client, "- `12.5%` Élise: Oui\n- `87.5%` Non\n")
        self.assertEqual(client.diagnostics(uri), [])
        self.assertIn((0, 10, 5, "class"), [token[:4] for token in client.tokens(uri)])
        self.assertRegex(client.at("hover", uri, 0, 3)["contents"]["value"], r"^\D*12\.5%")

    def test_a_lone_cr_ends_a_line(self):
        self.assertEqual(findings(self.check(self.start(), f"Mara: a\r\r{BROKEN_JUMP}\r")), [("DLG2009", 2, 0, 2, 13)])

    def test_a_byte_order_mark_hides_no_heading(self):
        text = "\ufeff# Start `oops`\n\n`Again?` => [x](#start-oops)\n"
        self.assertEqual(findings(self.check(self.start(), text)), [("DLG1102", 0, 9, 0, 15)])
        # An editor takes the mark off a file that it reads, so `check` does not count it.
        self.save("a.dialogue.md", text)
        found = json.loads(self.run_command("check", "--format", "json", "a.dialogue.md").stdout)
        self.assertEqual(findings(found), [("DLG1102", 0, 8, 0, 14)])

    def test_two_spellings_of_a_uri_are_one_document(self):
        client = self.start()
        uri, other = "file:///c%3A/My%20Game/a.dialogue.md", "file:///C:/My%20Game/a.dialogue.md"
        client.open(uri, f"{DRAW}\n# A\n\n# A\n")
        self.watched(client, other, CHANGED)
        self.assertTrue(client.at("hover", other, 0, 3))
        client.change(uri, insert(0, 0, "\n"))
        self.assertEqual(client.diagnostics(uri)[-1]["relatedInformation"][0]["location"]["uri"], uri)
        self.assertEqual(list(client.published), [uri])

    def test_no_root_an_untitled_document_and_an_empty_uri(self):
        client = self.start(root=None)
        client.open("", DRAW)
        uri = "untitled:Untitled-1"
        client.open(uri, DRAW)
        self.assertEqual(codes(client.diagnostics(uri)), ["DLG3003"])
        self.assertTrue(client.at("hover", uri, 0, 3))
        self.assertEqual(len(client.tokens(uri)), 4)

    def test_typing_among_thousands_of_scripts_touches_only_one(self):
        for number in range(8000 if OPTIMIZED else 200):
            self.save(f"act{number % 50}/{number}.dialogue.md", "Fine.\n")
        client = self.start()
        client.request("workspace/symbol", {"query": ""})
        bystander, uri = self.open(client, BROKEN_JUMP), self.open(client, "Mira: a")
        client.diagnostics(bystander)
        client.diagnostics(uri)
        client.published.clear()
        client.change(uri, insert(0, 7, "b"))
        client.diagnostics(uri)
        client.settle()
        self.assertEqual(list(client.published), [uri])

    def test_the_second_of_two_equal_headings_is_the_mistake(self):
        (found,) = self.check(self.start(), "# Gate\n\n# Gate\n\n=> [x](#gate)\n")
        self.assertEqual(findings([found]), [("DLG2001", 2, 0, 2, 6)])
        self.assertEqual(found["relatedInformation"][0]["location"]["range"], span(0, 0, 0, 6))

    def test_an_empty_title(self):
        self.assertEqual(findings(self.check(self.start(), "#")), [("DLG2002", 0, 0, 0, 1)])

    def test_an_odd_link_affects_only_itself(self):
        client = self.start()
        for target, expected in ("-R:", ["DLG2016"]), ("%zz", ["DLG2016"]), ("", []):
            uri = self.open(client, f"=> [x]({target})\n\n{DRAW}")
            found = [code for code in codes(client.diagnostics(uri)) if code.startswith("DLG")]
            self.assertEqual(found, expected + ["DLG3003"])
            self.assertTrue(client.at("hover", uri, 2, 3))
