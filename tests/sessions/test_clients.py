"""A short working session with each editor's own `initialize`, as recorded in clients/."""

import json
import os

from lsp_client import insert, replace, span
from session import DRAW, HERE, Session, columns, findings


class Clients(Session):
    def replay(self, editor):
        recorded = (HERE / "clients" / f"{editor}.json").read_text(encoding="utf-8")
        params = {**json.loads(recorded.replace("/project", self.root.as_posix())), "processId": os.getpid()}
        offered = params["capabilities"]
        client = self.launch().initialize(**params)
        encoding = client.server.get("positionEncoding", "utf-16")
        self.assertIn(encoding, offered["general"]["positionEncodings"])

        said = "Zoë: 🎲 "
        start = columns(said, encoding)
        uri = self.open(client, f"# Gate\n\n{said}=> [x](#gat)\n\n{DRAW}")
        self.assertEqual(findings(client.diagnostics(uri)),
                         [("DLG2009", 2, start, 2, start + 12), ("DLG3003", 4, 0, 4, 7)])
        client.change(uri, insert(2, start + 11, "e"))
        self.assertEqual(findings(client.diagnostics(uri)), [("DLG3003", 4, 0, 4, 7)])

        hover = client.at("hover", uri, 4, 3)["contents"]
        self.assertEqual(hover["kind"], "markdown")
        self.assertIn("62.5%", hover["value"])
        self.assertEqual(len(client.about("inlayHint", uri, range=span(0, 0, 6, 0))), 2)
        if "semanticTokens" in offered["textDocument"]:
            self.assertIn((2, start, 2, "keyword"), [token[:4] for token in client.tokens(uri)])

        client.change(uri, replace(0, 0, 6, 0, "# A\n\n# A\n"))
        related = offered["textDocument"]["publishDiagnostics"].get("relatedInformation", False)
        self.assertEqual("relatedInformation" in client.diagnostics(uri)[0], related)

        client.open(self.uri("dialogue.toml"), '[markdown.unmodeled]\ntable = "keep"\n', "toml")
        client.diagnostics(self.uri("dialogue.toml"))
        client.settle()
        asked = {message["method"] for message in client.received if "id" in message}
        for method, feature, flag in [
            ("client/registerCapability", "didChangeWatchedFiles", "dynamicRegistration"),
            ("workspace/semanticTokens/refresh", "semanticTokens", "refreshSupport"),
            ("workspace/inlayHint/refresh", "inlayHint", "refreshSupport"),
        ]:
            if not offered["workspace"].get(feature, {}).get(flag):
                self.assertNotIn(method, asked)
            elif feature == "didChangeWatchedFiles":
                self.assertIn("dialogue", json.dumps(client.wait_for(method)["params"]))

    def test_vscode(self):
        self.replay("vscode")

    def test_neovim(self):
        self.replay("neovim")

    def test_helix(self):
        self.replay("helix")

    def test_emacs(self):
        self.replay("emacs")

    def test_a_client_with_no_capabilities_gets_the_plainest_answers(self):
        client = self.launch(root=None).initialize({})
        self.assertEqual(client.server.get("positionEncoding", "utf-16"), "utf-16")
        uri = self.open(client, f"# A\n\n# A\n\n{DRAW}")
        for found in client.diagnostics(uri):
            self.assertEqual(set(found), {"range", "severity", "code", "source", "message"})
        self.assertEqual(client.at("hover", uri, 4, 3)["contents"]["kind"], "plaintext")
        self.assertEqual([message for message in client.received if "id" in message], [])
