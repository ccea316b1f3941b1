"""`dialogue-lsp ids`, `duplicate-id`, and ids in the editor."""

import re

from session import Session, capabilities

TAG = re.compile(r" #line=([a-z][a-z0-9]{5})")
COPY = "Ann: Hi. #line=one\n"


class Ids(Session):
    def text(self, name):
        return (self.root / name).read_bytes().decode()

    def test_it_only_inserts_however_a_file_was_saved(self):
        scripts = {"a.dialogue.md": "\ufeff# Inn\r\n\r\nAnn: Yes.\r\n\r\nAnn: Yes.\r\n\r\n- 李: 你好。\r\n- => [Go](#END)",
                   "sub/a.dialogue.md": "Ann: Yes.\n", "c.dialogue.md": "`Go()`\n"}
        self.save_all(scripts)
        checked = self.run_command("ids", "--check")
        self.assertEqual((checked.returncode, checked.stdout.splitlines()[0]),
                         (1, "a.dialogue.md:3: would give ids to 4 lines"))
        self.assertEqual({name: self.text(name) for name in scripts}, scripts)
        self.run_well("ids")
        marked = {name: self.text(name) for name in scripts}
        self.assertEqual({name: TAG.sub("", text) for name, text in marked.items()}, scripts)
        self.assertEqual(len(set(TAG.findall("".join(marked.values())))), 5)
        self.assertEqual(self.run_well("ids", "--check").stdout, "No line needs an id.\n")

    def test_every_build_gives_the_same_id_wherever_the_line_stands(self):
        self.save_all({"one/a.dialogue.md": "Yes.\n", "two/a.dialogue.md": "# Inn\n\nNo.\n\n- Yes.\n"})
        for folder in "one", "two":
            self.run_well("ids", folder)
            self.assertIn("Yes. #line=jzq3v5\n", self.text(f"{folder}/a.dialogue.md"))

    def test_the_later_copy_in_a_game_gets_a_new_one(self):
        self.save_all({"dialogue-lsp.toml": "", "a.dialogue.md": COPY + "\n" + COPY, "b/b.dialogue.md": COPY,
                       "other/dialogue-lsp.toml": "", "other/c.dialogue.md": COPY})
        self.assertRegex(self.run_well("check", "b").stdout, r"A line in \.\./a\.dialogue\.md has the id “one”")
        self.assertEqual(self.run_well("check").stdout.count("duplicate-id"), 2)
        self.run_well("ids", "b/b.dialogue.md")
        self.assertEqual(self.run_well("check").stdout.count("duplicate-id"), 1)
        self.run_well("ids")
        self.assertNotIn("duplicate-id", self.run_well("check").stdout)
        self.assertRegex(self.text("a.dialogue.md"), rf"\A{COPY}\nAnn: Hi\.{TAG.pattern}\n\Z")
        self.assertEqual(self.text("other/c.dialogue.md"), COPY)

    def test_what_it_cannot_be_sure_of_stays_as_it_is(self):
        files = {"game.js": "Hi.\n", "a.dialogue.md": "<<<<<<< ours\nHi.\n=======\nHo.\n>>>>>>> theirs\n",
                 "b/dialogue.toml": "[", "b/b.dialogue.md": "Hi.\n"}
        self.save_all(files)
        for path, reason in ("game.js", "only"), ("-", "only"), ("a.dialogue.md", "merge conflict"), ("b", "an error"):
            result = self.run_command("ids", path)
            self.assertEqual(result.returncode, 2)
            self.assertIn(reason, result.stderr)
        self.assertEqual({name: self.text(name) for name in files}, files)

    def editor(self):
        offered = capabilities()
        offered["textDocument"]["codeAction"] = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
        return self.launch().initialize(offered)

    def actions(self, client, uri, **context):
        start = {"line": 0, "character": 10}
        return client.request("textDocument/codeAction", {
            "textDocument": {"uri": uri}, "range": {"start": start, "end": start},
            "context": {"diagnostics": [], **context}})

    def edits(self, action, uri):
        edit = action["edit"]
        return edit["changes"][uri] if "changes" in edit else edit["documentChanges"][0]["edits"]

    def test_the_editor_marks_a_copy_for_as_long_as_it_is_one(self):
        first, later = self.save("a.dialogue.md", COPY), self.save("b.dialogue.md", COPY)
        client = self.editor()
        self.await_codes(client, later, ["duplicate-id"])
        client.open(later, COPY)
        self.await_codes(client, later, ["duplicate-id"])
        fix, = self.actions(client, later, diagnostics=client.published[later]["diagnostics"])
        self.assertRegex(self.edits(fix, later)[0]["newText"], r"\A[a-z][a-z0-9]{5}\Z")
        client.open(first, "Ann: Hi. #line=two\n")
        self.await_codes(client, later, [])
        client.close(first)
        self.await_codes(client, later, ["duplicate-id"])

    def test_the_source_action_gives_the_ids_of_the_command_and_they_are_faded(self):
        uri = self.save("a.dialogue.md", "Ann: Hello there.\n")
        client = self.editor()
        client.open(uri, "Ann: Hello there.\n")
        action, = self.actions(client, uri, only=["source"])
        self.assertEqual(self.actions(client, uri, triggerKind=2), [])
        self.run_well("ids")
        marked = self.text("a.dialogue.md")
        self.assertEqual(f"Ann: Hello there.{self.edits(action, uri)[0]['newText']}\n", marked)
        token = client.tokens(self.open(client, marked))[-1]
        self.assertEqual((token.type, list(token.modifiers)), ("comment", ["lineId"]))
