"""A small story of two scripts, and the questions that tests ask about a story."""

from lsp_client import span
from session import CREATED, DELETED, Session, capabilities

START = '[story]\nstart = "a.dialogue.md"\n'
GAME = """[variables]
lamp = { type = "yesno" }
luck = { type = "percent" }
[commands]
Take = "set lamp = true, luck += 80"
"""
# A quarter of runs take the lamp, and half go on.
QUAY = """# Quay

- `25%` Ann: A lamp! `Take()`
- `%` Ann: Nothing.

* => [Dive](sub/b.dialogue.md#street)
* => [Home](#END)
"""
STREET = """# Street

`lamp?` => [In](#tower)

=> [Up](#END)

# Tower

- `luck%` Ann: The bell rings twice.
- `%` Ann: Silence.
"""
WHOLE = ["reached in 50% of runs · ends here 37.5%", "reached in 12.5% of runs · ends here 12.5%"]
ALONE = ["reached in 100% of runs · ends here 100%", "reached in 0% of runs · ends here 0%"]
NOTHING_LEADS_HERE = "reached in 0% of runs · nothing leads here"


class StorySession(Session):
    def setUp(self):
        super().setUp()
        self.settings = self.save("dialogue-lsp.toml", START + GAME)
        self.quay = self.save("a.dialogue.md", QUAY)
        self.street = self.save("sub/b.dialogue.md", STREET)

    def begin(self, *open_scripts, watcher=True):
        offered = capabilities(watcher=watcher)
        offered["workspace"]["codeLens"] = {"refreshSupport": True}
        offered["workspace"]["workspaceEdit"] = {"documentChanges": True, "resourceOperations": ["create", "rename"]}
        offered["textDocument"]["hover"]["contentFormat"] = ["plaintext"]
        offered["textDocument"]["codeAction"] = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
        self.client = self.launch("--stdio", "--log-level", "debug").initialize(offered)
        for uri in open_scripts:
            self.open_saved(uri)

    def path_of(self, uri):
        return self.root / uri.removeprefix(self.uri(".") + "/")

    def open_saved(self, uri):
        self.client.open(uri, self.path_of(uri).read_text(encoding="utf-8"))

    def call(self, method, uri, **params):
        """Gives the whole response to one of our own requests. `start` is sent as `from`."""
        params = {"from" if name == "start" else name: value for name, value in params.items()}
        return self.client.call(f"dialoguedown/{method}", {"textDocument": {"uri": uri}, **params})

    def ask(self, method, uri, **params):
        response = self.call(method, uri, **params)
        self.assertIn("result", response)
        return response["result"]

    def lenses(self, uri=None):
        return [lens["command"]["title"] for lens in self.client.about("codeLens", uri or self.street)]

    def hover(self, line, character, uri=None):
        return self.client.at("hover", uri or self.street, line, character)["contents"]["value"].replace("`", "")

    def hints(self, uri=None):
        return [hint["label"] for hint in self.client.about("inlayHint", uri or self.street, range=span(0, 0, 99, 0))]

    def solves(self):
        return self.client.log().count("Solving ")

    def apply(self, edit):
        """Makes a WorkspaceEdit in the open documents and on disk. Its columns are taken as characters."""
        for change in (edit or {}).get("documentChanges", []):
            if change.get("kind") == "create":
                self.path_of(change["uri"]).touch()
            elif change.get("kind") == "rename":
                self.path_of(change["oldUri"]).rename(self.path_of(change["newUri"]))
                self.watched(self.client, change["oldUri"], DELETED)
                self.watched(self.client, change["newUri"], CREATED)
            else:
                self._edit(change["textDocument"], change["edits"])

    def _edit(self, document, edits):
        path = self.path_of(document["uri"])
        text = path.read_text(encoding="utf-8")

        def offset(at, lines=text.splitlines(keepends=True)):
            return sum(map(len, lines[:at["line"]])) + at["character"]

        edits = sorted(edits, key=lambda edit: offset(edit["range"]["start"]))[::-1]
        for edit in edits:
            text = text[:offset(edit["range"]["start"])] + edit["newText"] + text[offset(edit["range"]["end"]):]
        path.write_bytes(text.encode())
        if document.get("version") is not None:
            self.client.change(document["uri"], *({"range": edit["range"], "text": edit["newText"]} for edit in edits))
        self.watched(self.client, document["uri"], CREATED)

    def move(self, old, new, is_open=False):
        """Renames a script as an editor does, and gives its new URI."""
        files = {"files": [{"oldUri": old, "newUri": self.uri(new)}]}
        self.apply(self.client.request("workspace/willRenameFiles", files))
        (self.root / new).parent.mkdir(exist_ok=True)
        self.path_of(old).rename(self.root / new)
        if is_open:
            self.client.close(old)
            self.open_saved(self.uri(new))
        self.client.notify("workspace/didRenameFiles", files)
        self.watched(self.client, old, DELETED)
        self.watched(self.client, self.uri(new), CREATED)
        return self.uri(new)
