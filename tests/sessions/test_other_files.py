"""What lies beside a game's scripts: other tools' copies, ignored folders, and files that cannot be read."""

import json
import os
import resource
import subprocess

from session import BROKEN_JUMP, CHANGED, EXECUTABLE, REQUEST_FAILED, Session, capabilities, posix_only

SPACED = "Mara: Two  spaces.\n"
START = '[story]\nstart = "a.dialogue.md"\n'
GATE = "# Gate\n\n`Pay()`\n"
TO_GATE = "=> [On](a.dialogue.md#gate)\n"


class OtherFiles(Session):
    def found(self, *paths):
        return json.loads(self.run_command("check", "--format", "json", *paths).stdout)

    def checked(self, *paths):
        return sorted({each["path"] for each in self.found(*paths)})

    def text(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def renaming(self, client, uri, line=0):
        return client.call("textDocument/rename", {"textDocument": {"uri": uri}, "newName": "Door",
                                                   "position": {"line": line, "character": 3}})

    def renamed(self, client, uri):
        edit = self.renaming(client, uri)["result"]
        uris = edit.get("changes") or [change["textDocument"]["uri"] for change in edit["documentChanges"]]
        return sorted(each.removeprefix(self.root.as_uri() + "/") for each in uris)

    def test_fix_writes_only_scripts(self):
        self.save_all(dict.fromkeys(["game.js", "README.md", "a.dialogue.md", "B.Dialogue.MD"], SPACED))
        result = self.run_well("check", "--fix", *sorted(os.listdir(self.root)))
        self.assertEqual([self.text(name) == SPACED for name in sorted(os.listdir(self.root))],
                         [False, True, False, True])
        self.assertIn("left game.js as it is", result.stderr)

    def test_fix_writes_nothing_while_settings_have_an_error_or_a_merge_is_open(self):
        for number, (name, text) in enumerate([("dialogue-lsp.toml", "[lints\n"), ("dialogue.toml", "mode = \n"),
                                               ("dialogue-lsp.toml", "[lint]\nopen-bracket = 'off'\n")]):
            self.save_all({name: text, "a.dialogue.md": SPACED}, number)
            result = self.run_command("check", "--fix", str(number))
            self.assertEqual((result.returncode, self.text(f"{number}/a.dialogue.md")), (2, SPACED))
            self.assertIn(f"{name} has an error", result.stderr)
        merged = f"<<<<<<< HEAD\n\n{SPACED}\n=======\n>>>>>>> topic\n"
        self.save("b.dialogue.md", merged)
        self.assertEqual((self.run_command("check", "--fix", "b.dialogue.md").returncode, self.text("b.dialogue.md")),
                         (1, merged))

    def test_a_merge_conflict_is_named_in_both_settings_files(self):
        for name in "dialogue.toml", "dialogue-lsp.toml":
            self.save(name, "<<<<<<< HEAD\n# a\n=======\n# b\n>>>>>>> topic\n")
            self.assertRegex(self.found(name)[0]["message"], "merge conflict")

    def test_utf16_at_the_end_of_a_script_is_not_utf8(self):
        self.save("a.dialogue.md", b"Mara: Hi.\n" + "\n# Gate\n".encode("utf-16-le"))
        self.assertEqual([each["code"] for each in self.found()], ["not-utf8"])

    def test_copies_and_ignored_files_are_left_out_unless_named(self):
        kept = ["Act1.Dialogue.MD", "acts/Library/a.dialogue.md", "drafts/keep.dialogue.md"]
        left = [".history/a.dialogue.md", "acts/.godot/a.dialogue.md", "node_modules/x/a.dialogue.md",
                "~$a.dialogue.md", "Library/a.dialogue.md", "acts/build/a.dialogue.md", "drafts/a.dialogue.md",
                "acts/old 1.dialogue.md", "acts/deep/er/tmp.dialogue.md"]
        self.save_all(dict.fromkeys(kept + left, BROKEN_JUMP))
        self.save_all({".git/HEAD": "", "acts/.gitignore": "\ufeffold ?.dialogue.md  \r\ndeep/**/t[a-m]p*",
                       ".gitignore": "# Unity\n/[Ll]ibrary/\nbuild/\ndrafts/*\n!drafts/keep.dialogue.md\n"})
        self.assertEqual(self.checked(), kept)
        self.assertEqual(self.checked("acts"), kept[1:2])
        self.assertEqual(self.checked(*left), sorted(left))
        self.assertEqual(self.checked(".history", "Library", "acts/build"), sorted([left[0], left[4], left[5]]))

    def test_rename_leaves_copies_alone_until_they_are_opened_or_no_longer_ignored(self):
        self.save_all({".history/b.dialogue.md": TO_GATE.replace("(", "(../"), "B.Dialogue.MD": TO_GATE,
                       "c.dialogue.md": TO_GATE, ".gitignore": "c.*\n"})
        client = self.start()
        gate = self.open(client, GATE, "a.dialogue.md")
        self.watched(client, self.uri(".history/b.dialogue.md"), CHANGED)
        self.assertEqual(self.renamed(client, gate), ["B.Dialogue.MD", "a.dialogue.md"])
        self.watched(client, self.save(".gitignore", ""), CHANGED)
        self.await_codes(client, self.uri("c.dialogue.md"), ["DLG2016"])
        self.open(client, self.text(".history/b.dialogue.md"), ".history/b.dialogue.md")
        self.assertEqual(len(self.renamed(client, gate)), 4)

    def test_rename_is_refused_while_a_file_that_may_need_it_cannot_be_read(self):
        for number, (name, content, line) in enumerate([("dialogue-lsp.toml", "[commands]\nPay = \n", 2),
                                                        ("dialogue-lsp.toml", b"# \xe9\n[commands]\nPay = ''\n", 2),
                                                        ("b.dialogue.md", b"Caf\xe9 " + TO_GATE.encode(), 0)]):
            self.save(f"{number}/{name}", content)
            client = self.start(root=self.root / str(number))
            response = self.renaming(client, self.open(client, GATE, f"{number}/a.dialogue.md"), line)
            self.assert_error(response, REQUEST_FAILED)
            self.assertIn(name, response["error"]["message"])

    def test_rename_sees_changes_that_the_client_never_told_of(self):
        client = self.start()
        gate = self.open(client, GATE, "a.dialogue.md")
        self.assertEqual(self.renamed(client, gate), ["a.dialogue.md"])
        self.save("b.dialogue.md", TO_GATE)
        self.assertEqual(self.renamed(client, gate), ["a.dialogue.md", "b.dialogue.md"])

    def test_with_no_folder_the_project_is_found_from_the_script(self):
        self.save_all({"b.dialogue.md": TO_GATE, "acts/c.dialogue.md": TO_GATE.replace("(", "(../")})
        for settings, expected in ("notes.txt", []), ("dialogue.toml", ["acts/c.dialogue.md"]):
            self.save(settings, "")
            client = self.start(root=None)
            self.assertEqual(self.renamed(client, self.open(client, GATE, "a.dialogue.md")),
                             ["a.dialogue.md", *expected, "b.dialogue.md"])

    def with_fixes(self):
        """As Neovim declares itself, with no `documentChanges`."""
        offered = capabilities()
        offered["textDocument"]["codeAction"] = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
        offered["workspace"]["workspaceEdit"] = {"resourceOperations": ["create"]}
        return self.launch().initialize(offered)

    def fixes(self, client, text):
        uri = self.open(client, text, "a.dialogue.md")
        self.await_codes(client, uri, ["DLG2016", "missing-script"])
        lint = client.published[uri]["diagnostics"][1]
        actions = client.request("textDocument/codeAction", {"textDocument": {"uri": uri}, "range": lint["range"],
                                                             "context": {"diagnostics": [lint], "only": ["quickfix"]}})
        client.close(uri)
        self.await_codes(client, uri, [])
        return lint["message"], [action["title"] for action in actions]

    def test_a_path_that_nearly_names_a_script_says_how_it_differs(self):
        self.save_all(dict.fromkeys(["a.dialogue.md", "act2.dialogue.md", "acts/three.dialogue.md", "act 4.dialogue.md",
                                     "café.dialogue.md"], "Hi.\n"))
        self.save("dialogue-lsp.toml", START)
        client = self.with_fixes()
        for written, meant, cause in [
            ("act2", "act2.dialogue.md", "whole name"), ("act2.md", "act2.dialogue.md", "whole name"),
            ("/act2.dialogue.md", "act2.dialogue.md", "no / before"), ("Act2.dialogue.md", "act2.dialogue.md", "case"),
            ("Acts\\three.dialogue.md", "acts/three.dialogue.md", "letter case.*backslash"),
            ("act%204.dialogue.md", "<act 4.dialogue.md>", "%20"),
            ("cafe\u0301.dialogue.md", "café.dialogue.md", "accent"),
        ]:
            with self.subTest(written):
                message, titles = self.fixes(client, f"=> [On]({written})\n")
                self.assertRegex(message, cause)
                self.assertEqual(titles, [f"Change to {meant}"])

    def test_any_jump_that_a_story_cannot_take_is_a_missing_script(self):
        targets = ["https://example.org/b.dialogue.md", "notes.md", "latin.dialogue.md", "other/b.dialogue.md"]
        self.save_all({"a.dialogue.md": "".join(f"- => [On]({target})\n" for target in targets), "notes.md": "",
                       "latin.dialogue.md": b"\xe9", "other/b.dialogue.md": "Hi.\n", "other/dialogue-lsp.toml": ""})
        for settings, count in ("", 0), (START, len(targets)):
            self.save("dialogue-lsp.toml", settings)
            self.assertEqual([each["code"] for each in self.found("a.dialogue.md")].count("missing-script"), count)

    def test_a_client_that_declares_only_resource_operations_can_create_a_file(self):
        self.save("a.dialogue.md", "")
        _, titles = self.fixes(self.with_fixes(), "=> [On](finale.dialogue.md)\n")
        self.assertEqual(titles, ["Create finale.dialogue.md"])

    def test_a_path_in_brackets_is_a_path(self):
        self.save_all({"[old]/a.dialogue.md": BROKEN_JUMP, "old/b.dialogue.md": BROKEN_JUMP})
        self.assertEqual(self.checked("[old]"), ["[old]/a.dialogue.md"])
        self.assertIn("[old]/a.dialogue.md", self.run_command("odds", "[old]").stderr)

    @posix_only
    def test_a_log_at_its_size_limit_does_not_stop_the_server(self):
        client = self.launch("--log-file", str(self.root / "log"), "--log-level", "trace",
                             preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16)))
        self.assert_serves(client.initialize(capabilities()))

    def test_a_link_to_a_web_address_is_a_uri(self):
        client = self.start()
        uri = self.open(client, "[a](<https://example.org/é 1%20%z[0]?q=a|b&c#d#e>)")
        self.assertEqual([link["target"] for link in client.about("documentLink", uri)],
                         ["https://example.org/%C3%A9%201%20%25z%5B0%5D?q=a%7Cb&c#d%23e"])

    def test_markup_is_no_word(self):
        for text, words in [('<span class="loud red">Run</span> now', 2), ("Run<br>now", 2), ("un<b>believ</b>able", 1),
                            ("[color=red]Run[/color] [b]now[/b]", 2), ("Run [very loudly] if 1 < 2 or 3 > 2", 9),
                            ("<https://example.org>", 1)]:
            self.save("a.dialogue.md", f"Mara: {text}\n")
            self.assertEqual(self.json_of("stats")["words"], words, text)

    def test_settings_are_toml_1_1(self):
        self.save("dialogue.toml", 'speakers = [{\n  name = "M\\x61ra", # The cook.\n  id = "m",\n}]\n')
        self.save("dialogue-lsp.toml", '[variables]\ncoins = {\n  type = "number",\n  doc = "\\e",\n}\n')
        self.save("a.dialogue.md", '@m: `"coins"`\n')
        self.assertEqual(self.found(), [])
        self.assertIn("Mara: 0", self.run_well("play", ".", "--choose", "").stdout)
        for draft in "a+b = ''", "é = ''":
            self.save("dialogue-lsp.toml", f"[commands]\n{draft}\n")
            self.assertEqual([each["code"] for each in self.found()], ["invalid-config"])

    def test_entries_of_the_cast_that_clash_are_warned_of(self):
        for second, line, cause in [(("Bo", "a"), 5, "already means Zoë"), (("Zoë", "b"), 5, "already has the id"),
                                    (("Zoe\u0308", "b"), 4, "accent"), (("Zoë", "a"), None, None)]:
            self.save("dialogue.toml", "".join(f'[[speakers]]\nname = "{name}"\nid = "{id}"\n'
                                               for name, id in (("Zoë", "a"), second)))
            self.assertEqual([(each["severity"], each["range"]["start"]["line"], cause in each["message"])
                              for each in self.found("dialogue.toml")], [(2, line, True)] if line else [])

    def test_sarif_has_help_lasting_fingerprints_and_its_failures(self):
        def run(*paths):
            return json.loads(subprocess.run([EXECUTABLE, "check", "--format", "sarif", *paths], cwd=self.root,
                                             capture_output=True).stdout)["runs"][0]

        def fingerprints(text):
            self.save("a.dialogue.md", text)
            return [result["partialFingerprints"]["primaryLocationLineHash"] for result in run()["results"]]

        twice = f"{BROKEN_JUMP}\n\n{BROKEN_JUMP}\n"
        self.assertEqual(len(set(fingerprints(twice))), 2)
        self.assertEqual(fingerprints(twice), fingerprints("Mara: Hi.\r\n\r\n" + twice))
        for rule in run()["tool"]["driver"]["rules"]:
            self.assertTrue(20 < len(rule["fullDescription"]["text"]) <= 1024 and rule["help"]["text"], rule)
            self.assertNotRegex(rule["help"]["markdown"], r"\n### |\]\((?!#END)[\w-]+\.md")
        self.assertTrue(run()["invocations"][0]["executionSuccessful"])
        failed, = run("gone.dialogue.md")["invocations"]
        self.assertFalse(failed["executionSuccessful"])
        self.assertIn("gone.dialogue.md", failed["toolExecutionNotifications"][0]["message"]["text"])
