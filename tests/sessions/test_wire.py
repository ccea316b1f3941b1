"""Whatever arrives, the server answers by the protocol and carries on."""

import json

from lsp_client import encode, frame, insert, position, span
from session import (BROKEN_JUMP, DRAW, INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND, PARSE_ERROR,
                     Session, codes, findings, needs_optimizer)

PING = b'{"jsonrpc":"2.0","id":"ping","method":"$/unknown"}'


class Wire(Session):
    def setUp(self):
        super().setUp()
        self.client = self.start()

    def assert_pinged(self):
        self.assert_error(self.client.response("ping"), METHOD_NOT_FOUND)

    def test_a_message_split_at_every_byte(self):
        for byte in encode({"id": "🎲", "method": "$/unknown"}):
            self.client.write(bytes([byte]))
        self.assert_error(self.client.response("🎲"), METHOD_NOT_FOUND)

    def test_joined_messages_and_one_that_straddles_two_reads(self):
        whole = frame(PING)
        for cut in range(len(whole)):
            self.client.write(whole + whole[:cut])
            self.assert_pinged()
            self.client.write(whole[cut:])
            self.assert_pinged()

    def test_headers_in_any_case_and_order(self):
        for header in [
            b"content-length: %d",
            b"CONTENT-LENGTH:%d",
            b"X-Unknown: a: b\r\nContent-Length: %d\r\nX-Other: 1",
            b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\nContent-Length: %d",
            b"Content-Length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf8",
        ]:
            self.client.write(header % len(PING) + b"\r\n\r\n" + PING)
            self.assert_pinged()

    def test_another_charset_is_refused(self):
        body = b'{"jsonrpc":"2.0","method":"$/unknown"}'
        self.client.write(b"Content-Type: application/vscode-jsonrpc; charset=latin1\r\n" + frame(body))
        self.assertIn("error", self.client.response(None))
        self.assert_serves(self.client)

    def test_a_header_with_no_usable_length_is_refused(self):
        for header in b"X-Unknown: 1", b"Content-Length: many", b"Content-Length: -5", b"Content-Length: " + b"9" * 30:
            with self.subTest(header):
                self.client.write(header + b"\r\n\r\n" + frame(PING))
                self.assertIn("error", self.client.response(None))
                self.assert_pinged()

    def test_invalid_json_or_utf8_is_a_parse_error(self):
        for body in b"", b"{", b"{'id': 1}", b'{"id":1}}', b"\0", b'{"method":"\xff"}', b'{"method":"\xe2\x82"}':
            with self.subTest(body):
                self.client.write(frame(body))
                self.assert_error(self.client.response(None), PARSE_ERROR)
        self.assert_serves(self.client)

    def test_json_that_is_no_message_is_an_invalid_request(self):
        for body in b"7", b"null", b"[]", b"[%s]" % PING, b"{}", b'{"jsonrpc":"2.0","id":{},"method":"shutdown"}':
            with self.subTest(body):
                self.client.write(frame(body))
                self.assert_error(self.client.response(None), INVALID_REQUEST)
        self.client.send({"id": "kept", "method": 7})
        self.assert_error(self.client.response("kept"), INVALID_REQUEST)

    def test_deep_json_is_refused(self):
        for opening, closing in (b"[", b"]"), (b'{"a":', b"}"):
            params = opening * 100_000 + b"1" + closing * 100_000
            self.client.write(frame(b'{"jsonrpc":"2.0","id":"deep","method":"x","params":%s}' % params))
            self.assertIn("limit-json-nesting", self.client.response("deep")["error"]["message"])
        self.assert_serves(self.client)

    @needs_optimizer
    def test_a_message_past_the_size_limit_is_skipped(self):
        megabytes = 257
        self.client.write(b"Content-Length: %d\r\n\r\n" % (megabytes << 20))
        for _ in range(megabytes):
            self.client.write(b" " * (1 << 20))
        self.assertIn("limit-message-size", self.client.response(None)["error"]["message"])
        self.assert_serves(self.client)

    def test_wrong_parameter_types_cost_that_request_alone(self):
        document = {"uri": self.open(self.client, DRAW)}
        for method, params in [
            ("hover", None),
            ("hover", []),
            ("hover", {"textDocument": document}),
            ("hover", {"textDocument": {"uri": 7}, "position": position(0, 3)}),
            ("hover", {"textDocument": document, "position": position("0", 3)}),
            ("hover", {"textDocument": document, "position": position(0, None)}),
            ("inlayHint", {"textDocument": document, "range": "all"}),
            ("inlayHint", {"textDocument": document, "range": span(1, 0, 0, 0)}),
            ("semanticTokens/full", {"textDocument": []}),
            ("semanticTokens/range", {"textDocument": document, "range": span(1, 0, 0, 0)}),
            ("semanticTokens/full/delta", {"textDocument": document, "previousResultId": {}}),
        ]:
            with self.subTest(method=method, params=json.dumps(params)):
                self.assert_error(self.client.call(f"textDocument/{method}", params), INVALID_PARAMS)
        self.assertTrue(self.client.at("hover", document["uri"], 0, 3))

    def test_malformed_notifications_change_nothing(self):
        uri = self.open(self.client, BROKEN_JUMP)
        document = {"uri": uri, "version": 1}
        for method in "didOpen", "didChange", "didClose", "didSave":
            for params in None, [], {}, {"textDocument": 1}, {"textDocument": {"uri": None}}:
                self.client.notify(f"textDocument/{method}", params)
        for changes in None, "text", [7], [{"text": 7}], [{"range": {}, "text": "a"}]:
            self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        for method in "$/cancelRequest", "workspace/didChangeWatchedFiles", "workspace/didChangeWorkspaceFolders":
            self.client.notify(method, {"id": [], "changes": 7, "event": 7})
        self.client.change(uri, insert(0, 0, "\n"))
        self.assertEqual(findings(self.client.diagnostics(uri)), [("DLG2009", 1, 0, 1, 13)])

    def test_positions_out_of_range(self):
        uri = self.open(self.client, DRAW)
        far = 2**31 - 1
        self.assertIsNone(self.client.at("hover", uri, far, far))
        self.assertIsNone(self.client.at("hover", uri, 0, far))
        self.assertEqual(len(self.client.about("inlayHint", uri, range=span(0, 0, far, far))), 2)
        self.assertEqual(self.client.about("semanticTokens/range", uri, range=span(far, 0, far, far))["data"], [])
        for odd in -1, 2**32, 2**70, 0.5:
            params = {"textDocument": {"uri": uri}, "position": position(odd, 0)}
            response = self.client.call("textDocument/hover", params)
            self.assertTrue(response.get("result", 0) is None or response["error"]["code"] == INVALID_PARAMS, response)

    def test_a_document_that_is_not_open(self):
        uri = self.uri("unopened.dialogue.md")
        self.client.versions[uri] = 1
        self.client.change(uri, insert(0, 0, "a"))
        self.client.close(uri)
        response = self.client.call("textDocument/hover", {"textDocument": {"uri": uri}, "position": position(0, 0)})
        self.assertIsNone(response.get("result"))
        self.assertEqual(codes(self.check(self.client, BROKEN_JUMP)), ["DLG2009"])
