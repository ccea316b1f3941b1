"""The server's text stays in step with the editor's."""

import random

from lsp_client import insert, replace
from session import BROKEN_JUMP, Session, apply_delta, codes, columns, findings, immediate, split_lines, story

FRAGMENTS = ["a", " ", "\n", "\n\n", "\r\n", "\r", "é", "🎲", "港", "`", "- ", "> ", "# ", "`25%` ", "Mira: ", "#tag",
             BROKEN_JUMP, "```\n", "*", ""]


def position_of(text, index, encoding):
    lines = split_lines(text[:index])
    return len(lines) - 1, columns(lines[-1], encoding)


def random_edit(rng, text, encoding):
    def outside_crlf(index):
        return index - 1 if index and text[index - 1:index + 1] == "\r\n" else index

    start = outside_crlf(rng.randint(0, len(text)))
    end = outside_crlf(min(len(text), start + rng.choice([0, 0, 1, 3, 20])))
    fragment = rng.choice(FRAGMENTS)
    change = replace(*position_of(text, start, encoding), *position_of(text, end, encoding), fragment)
    return text[:start] + fragment + text[end:], change


class Sync(Session):
    def test_changes_in_one_message_apply_in_order(self):
        client = self.start()
        uri = self.open(client, "# A\n")
        client.versions[uri] += 40
        with_wrong_length = {**replace(2, 8, 2, 9, "nope"), "rangeLength": 99}
        client.change(uri, {"text": "=> [x](#a)"}, insert(0, 0, "# B\n\n"), with_wrong_length)
        self.assertEqual(findings(client.diagnostics(uri)), [("DLG2009", 2, 0, 2, 13)])
        self.assertEqual(client.diagnostics(uri)[0]["source"], "dialoguedown")

    def test_a_message_with_no_changes_still_gets_its_version(self):
        client = self.start()
        uri = self.open(client, BROKEN_JUMP)
        client.change(uri)
        self.assertEqual(codes(client.diagnostics(uri)), ["DLG2009"])

    def test_positions_past_the_end_fall_back(self):
        client = self.start()
        uri = self.open(client, "Mira: a\r\n\r\nb")
        client.change(uri, insert(0, 500, " #tag"), insert(90, 2, " #end"))
        self.assert_holds(client, uri, "Mira: a #tag\r\n\r\nb #end")

    def test_a_reversed_range_is_refused(self):
        client = self.start()
        uri = self.open(client, BROKEN_JUMP)
        client.change(uri, replace(0, 9, 0, 2, ""))
        client.change(uri, insert(0, 0, "\n"))
        self.assert_holds(client, uri, "\n" + BROKEN_JUMP)

    def test_an_edit_joins_a_cr_to_an_lf_and_another_parts_them(self):
        client = self.start()
        uri = self.open(client, f"a\rb\n\n{BROKEN_JUMP}")
        client.change(uri, replace(1, 0, 1, 1, ""))
        self.assertEqual(findings(client.diagnostics(uri)), [("DLG2009", 2, 0, 2, 13)])
        client.change(uri, replace(0, 1, 1, 0, "\r \n"))
        self.assertEqual(findings(client.diagnostics(uri)), [("DLG2009", 3, 0, 3, 13)])

    def test_a_column_inside_a_utf8_character_rounds_down(self):
        client = self.start(["utf-8"])
        uri = self.open(client, "Mira: 港")
        client.change(uri, insert(0, 8, "#tag "))
        self.assert_holds(client, uri, "Mira: #tag 港")

    def test_half_a_surrogate_pair_keeps_its_column(self):
        client = self.start()
        uri = self.open(client, f"Mara: \ud83d {BROKEN_JUMP}")
        self.assertEqual(findings(client.diagnostics(uri)), [("DLG2009", 0, 8, 0, 21)])
        for change, start in [
            (insert(0, 7, "\ude2d"), 9),
            (replace(0, 7, 0, 8, "\ude00"), 9),
            (replace(0, 7, 0, 8, ""), 8),
            (insert(0, 7, "\ude2d"), 9),
            (insert(0, 7, "x"), 10),
            (replace(0, 6, 0, 8, ""), 8),
        ]:
            client.change(uri, change)
            self.assertEqual(findings(client.diagnostics(uri)), [("DLG2009", 0, start, 0, start + 13)])

    def test_half_a_surrogate_pair_can_be_quoted_back(self):
        client = self.start()
        uri = self.open(client, "- `50%` a\ud83d\n- `50%` `\ude2d`\n")
        self.assertEqual(findings(client.diagnostics(uri)), [("DLG1102", 1, 8, 1, 11)])
        self.assertIn("50", client.at("hover", uri, 0, 3)["contents"]["value"])

    def test_an_open_document_is_not_read_from_disk(self):
        client = self.start()
        uri = self.save("a.dialogue.md", "Fine.\n")
        client.open(uri, BROKEN_JUMP)
        self.watched(client, uri, 2)
        client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
        client.change(uri, insert(0, 0, "\n"))
        self.assertEqual(codes(client.diagnostics(uri)), ["DLG2009"])

    def test_closing_an_unsaved_script_clears_it_and_opening_starts_anew(self):
        client = self.start()
        uri = self.open(client, BROKEN_JUMP)
        client.diagnostics(uri)
        client.close(uri)
        self.await_codes(client, uri, [])
        for text, expected in ("# A\n\n# A", ["DLG2001"]), ("#", ["DLG2002"]):
            client.open(uri, text)
            self.assertEqual(codes(client.diagnostics(uri)), expected)

    def test_any_uri_and_language_is_served(self):
        client = self.start()
        for uri in ["file:///no/such/a%20b%23c+d.md", "file:///no/%E6%B8%AF.txt", "file:///no/港口", "file:///%zz%",
                    "file:///no/a%2520b", "file:///no/%00%FF.md", "git:/a.dialogue.md?%7B%7D", "memory://scratch/a"]:
            with self.subTest(uri):
                client.open(uri, BROKEN_JUMP, "markdown")
                self.assertEqual(codes(client.diagnostics(uri)), ["DLG2009"])

    def test_random_edits_in_every_encoding(self):
        for seed, encoding in enumerate(["utf-16", "utf-8", "utf-32"]):
            rng, text, client = random.Random(seed), story(6), self.start([encoding])
            if client.server.get("positionEncoding", "utf-16") != encoding:
                self.assertEqual(encoding, "utf-32")
                continue
            uri = self.open(client, text)
            answer = client.about("semanticTokens/full", uri)
            data = answer["data"]
            for _ in range(40):
                changes = []
                for _ in range(rng.randint(1, 3)):
                    text, change = random_edit(rng, text, encoding)
                    changes.append(change)
                client.change(uri, *changes)
                answer = client.about("semanticTokens/full/delta", uri, previousResultId=answer["resultId"])
                data = apply_delta(data, answer)
                fresh = self.open(client, text)
                edited, opened = (findings(immediate(client.diagnostics(each))) for each in (uri, fresh))
                self.assertEqual(edited, opened, repr(text))
                self.assertEqual(client.decode_tokens(data), client.tokens(fresh), repr(text))
                self.assert_tokens_fit(text, client.decode_tokens(data), encoding)
                client.close(fresh)
