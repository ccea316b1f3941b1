"""Work on the pool, the output queue, and a client that misbehaves while they are busy."""

from lsp_client import encode, insert
from session import BROKEN_JUMP, CANCELLED, DRAW, Session, apply_delta, codes, findings, story

FULL_TOKENS = "textDocument/semanticTokens/full"


class Concurrency(Session):
    def setUp(self):
        super().setUp()
        self.client = self.start()
        self.script = self.open(self.client, story(300))
        self.document = {"textDocument": {"uri": self.script}}
        self.data = self.client.request(FULL_TOKENS, self.document)["data"]

    def fill_the_output(self):
        return [self.client.ask(FULL_TOKENS, self.document) for _ in range(20)]

    def test_a_cancelled_request_gets_exactly_one_response(self):
        ids = [self.client.next_id() for _ in range(40)]
        requests = [encode({"id": number, "method": FULL_TOKENS, "params": self.document}) for number in ids]
        cancels = [encode({"method": "$/cancelRequest", "params": {"id": number}}) for number in reversed(ids[1:])]
        self.client.write(b"".join(requests + cancels))
        self.assertEqual(self.client.response(ids[0])["result"]["data"], self.data)
        for number in ids[1:]:
            response = self.client.response(number)
            if "error" in response:
                self.assert_error(response, CANCELLED)
            else:
                self.assertEqual(response["result"]["data"], self.data)

    def test_a_cancel_for_an_unknown_or_finished_id_is_ignored(self):
        for request_id in 1, "later", 999:
            self.client.notify("$/cancelRequest", {"id": request_id})
        self.client.send({"id": "later", "method": FULL_TOKENS, "params": self.document})
        self.assertEqual(self.client.response("later")["result"]["data"], self.data)

    def test_each_answer_is_of_the_text_at_its_arrival(self):
        ids = []
        for _ in range(15):
            ids.append(self.client.ask(FULL_TOKENS, self.document))
            self.client.change(self.script, insert(0, 0, "\n"))
        self.client.close(self.script)
        for lines_added, number in enumerate(ids):
            data = self.client.response(number)["result"]["data"]
            self.assertEqual(data, [self.data[0] + lines_added, *self.data[1:]])

    def test_deltas_stay_true_when_requests_overlap(self):
        old = self.client.request(FULL_TOKENS, self.document)
        pairs = []
        for _ in range(6):
            self.client.change(self.script, insert(7, 0, "Ilse: a\n\n"))
            delta = self.client.ask(f"{FULL_TOKENS}/delta", {**self.document, "previousResultId": old["resultId"]})
            pairs.append((delta, self.client.ask(FULL_TOKENS, self.document)))
        for delta, full in pairs:
            self.assertEqual(apply_delta(old["data"], self.client.response(delta)["result"]),
                             self.client.response(full)["result"]["data"])

    def test_scripts_are_edited_in_turns_while_the_pool_reads_them(self):
        scripts, ids = [self.open(self.client, story(5)) for _ in range(4)], []
        for _ in range(25):
            for uri in scripts:
                self.client.change(uri, insert(0, 0, "Ilse: a\n\n"))
                ids.append(self.client.ask(FULL_TOKENS, {"textDocument": {"uri": uri}}))
        for number in ids:
            self.assertIn("result", self.client.response(number))
        for uri in scripts:
            self.assert_holds(self.client, uri, "Ilse: a\n\n" * 25 + story(5))

    def test_a_client_that_stops_reading_is_still_heard_and_gets_the_latest(self):
        ids = self.fill_the_output()
        uri = self.open(self.client, BROKEN_JUMP)
        for _ in range(1000):
            self.client.change(uri, insert(0, 0, "\n"))
        self.assertEqual(findings(self.client.diagnostics(uri)), [("DLG2009", 1000, 0, 1000, 13)])
        for number in ids:
            self.assertEqual(self.client.response(number)["result"]["data"], self.data)

    def test_requests_in_flight_are_answered_around_shutdown(self):
        ids = self.fill_the_output()
        self.assertIsNone(self.client.request("shutdown"))
        for number in ids:
            self.assertIn(self.client.response(number).get("error", {}).get("code"), (None, CANCELLED))
        self.client.notify("exit")
        self.client.expect_exit(0)

    def test_exit_does_not_wait_for_a_client_that_never_reads(self):
        self.fill_the_output()
        self.client.ask("shutdown")
        self.client.notify("exit")
        self.client.expect_exit(0, read=False)

    def test_a_client_that_vanishes_in_the_middle_of_a_message(self):
        self.fill_the_output()
        self.client.write(b"Content-Length: 100\r\n\r\n{")
        self.client.output.close()
        self.client.input.close()
        self.client.expect_exit(1)

    def test_a_client_that_closes_only_its_reading_end(self):
        self.client.settle()
        self.client.output.close()
        self.open(self.client, DRAW)
        self.client.expect_exit(1)

    def test_good_bad_good_with_no_pause_ends_clean(self):
        uri = self.open(self.client, "Fine.")
        texts = [BROKEN_JUMP, "Fine."] * 50
        self.client.write(b"".join(encode(self.client.change_message(uri, {"text": text})) for text in texts))
        self.client.diagnostics(uri)
        self.client.settle()
        self.assertEqual((self.client.published[uri]["version"], codes(self.client.diagnostics(uri))), (101, []))
