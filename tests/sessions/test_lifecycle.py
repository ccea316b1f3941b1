import subprocess
import sys

from session import BROKEN_JUMP, HERE, INVALID_REQUEST, METHOD_NOT_FOUND, NOT_INITIALIZED, Session, posix_only


class Lifecycle(Session):
    def test_initialize_names_the_server_and_what_it_does(self):
        result = self.launch().request("initialize", {"processId": None, "rootUri": None, "capabilities": {}})
        version = (HERE.parents[1] / "VERSION").read_text().strip()
        self.assertEqual(result["serverInfo"], {"name": "dialogue-lsp", "version": version})
        sync = result["capabilities"]["textDocumentSync"]
        self.assertEqual((sync["openClose"], sync["change"]), (True, 2))
        self.assertTrue(result["capabilities"]["hoverProvider"])

    def test_before_initialize_requests_are_refused_and_notifications_dropped(self):
        client = self.launch()
        early = self.open(client, BROKEN_JUMP)
        self.assert_error(client.call("textDocument/hover", {}), NOT_INITIALIZED)
        self.assert_error(client.call("shutdown"), NOT_INITIALIZED)
        self.assert_serves(client.initialize())
        self.assertNotIn(early, client.published)

    def test_initialize_comes_only_once(self):
        client = self.start()
        self.assert_error(client.call("initialize", {"processId": None, "capabilities": {}}), INVALID_REQUEST)
        self.assert_serves(client)

    def test_unknown_capabilities_and_values_are_tolerated(self):
        offered = {"general": {"positionEncodings": ["utf-7"]}, "future": [1], "workspace": None,
                   "textDocument": {"hover": {"contentFormat": ["braille"]}}}
        client = self.launch().initialize(offered, initializationOptions=7)
        self.assertEqual(client.server.get("positionEncoding", "utf-16"), "utf-16")
        self.assert_serves(client)

    def test_after_shutdown_requests_are_invalid(self):
        client = self.start()
        self.assertIsNone(client.request("shutdown"))
        self.assert_error(client.call("textDocument/hover", {}), INVALID_REQUEST)
        client.notify("exit")
        client.expect_exit(0)

    def test_exit_without_shutdown_is_status_1(self):
        for client in self.start(), self.launch():
            client.notify("exit")
            client.expect_exit(1)

    def test_the_end_of_input_counts_as_exit(self):
        for shut_down, status in (False, 1), (True, 0):
            client = self.start()
            if shut_down:
                client.request("shutdown")
            client.input.close()
            client.expect_exit(status)

    @posix_only
    def test_the_server_ends_with_the_editor(self):
        for by_flag in False, True:
            with subprocess.Popen([sys.executable, "-c", "open(0).read()"], stdin=subprocess.PIPE) as editor:
                client = self.launch("--stdio", *[f"--clientProcessId={editor.pid}"] * by_flag)
                client.initialize(processId=None if by_flag else editor.pid).settle()
            client.expect_exit(0, 1)

    def test_unknown_methods(self):
        client = self.start()
        client.notify("$/unknown", {})
        client.notify("unknown/notification")
        client.notify("$/setTrace", {"value": "verbose"})
        self.assert_error(client.call("$/unknown"), METHOD_NOT_FOUND)
        self.assert_error(client.call("textDocument/unknown", {}), METHOD_NOT_FOUND)

    def test_ids_come_back_as_they_went(self):
        client = self.start()
        ids = [700, "700", 0, -1, 2**31 - 1, "", "ид"]
        for request_id in ids:
            client.send({"id": request_id, "method": "$/unknown"})
        for request_id in ids:
            self.assertIs(type(client.response(request_id)["id"]), type(request_id))

    def test_stray_and_failed_responses_are_ignored(self):
        client = self.start()
        client.send({"id": 12345, "result": None})
        client.send({"id": "x", "error": {"code": -32603, "message": "no"}})
        self.assert_serves(client)

    def test_logs_stay_off_stdout(self):
        to_stderr = self.launch("--log-level", "trace").initialize()
        self.assert_serves(to_stderr)
        self.assertTrue(to_stderr.log())
        with self.launch("--log-level", "trace", "--log-file", str(self.root / "log")) as to_file:
            self.assert_serves(to_file.initialize())
        self.assertTrue((self.root / "log").read_bytes())
