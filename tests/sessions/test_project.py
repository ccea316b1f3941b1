"""The index: scripts that are not open, and what happens to them on disk."""

import re
import shutil

from lsp_client import insert, replace
from session import BROKEN_JUMP, CHANGED, CREATED, DELETED, DRAW, OPTIMIZED, Session, capabilities, codes, findings

BROKEN = ["DLG2009"]
TO_GATE = "=> [Go](b.dialogue.md#gate)\n"
GATE = "# Gate\n\nMira: Halt.\n"
FOUND, NO_SCRIPT, NO_SCENE = ["DLG2016"], ["DLG2016", "missing-script"], ["DLG2016", "missing-scene"]
NEEDS_MIRA = "@m: Hello.\n"
MIRA = '[[speakers]]\nname = "Mira"\nid = "m"\n'


class Project(Session):
    def with_progress(self, *arguments, watcher=True, **params):
        declared = {**capabilities(watcher=watcher), "window": {"workDoneProgress": True}}
        return self.launch(*arguments).initialize(declared, **params)

    def indexed(self, *arguments, **options):
        client = self.with_progress(*arguments, **options)
        client.wait_until(lambda: "end" in [step["kind"] for step in self.progress(client)])
        return client

    def progress(self, client):
        return [message["params"]["value"] for message in client.received if message["method"] == "$/progress"]

    def change_roots(self, client, added="", removed=""):
        added, removed = ([{"uri": self.uri(name), "name": name} for name in names] for names in (added, removed))
        client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": removed}})

    def test_closed_scripts_get_diagnostics_and_other_files_none(self):
        broken, latin = self.save("act 1/港.dialogue.md", BROKEN_JUMP), self.save("latin.dialogue.md", b"Zo\xeb: Oui.")
        settings = self.save("empty/dialogue.toml", "mdoe = 1\n")
        for name in "README.md", ".git/a.dialogue.md", "._a.dialogue.md":
            self.save(name, BROKEN_JUMP)
        self.save("fine.dialogue.md", GATE)
        (self.root / "act 1/loop").symlink_to(self.root)
        client = self.indexed()
        self.assertEqual({uri: findings(sent["diagnostics"]) for uri, sent in client.published.items()}, {
            broken: [("DLG2009", 0, 0, 0, 13)],
            latin: [("not-utf8", 0, 2, 0, 3)],
            settings: [("invalid-config", 0, 0, 0, 4)],
        })
        self.assertNotIn("version", client.published[broken])

    def test_a_script_is_read_again_only_if_its_findings_depend_on_others(self):
        self.save("a.dialogue.md", "=> [In](c.dialogue.md#yard)\n")
        lost = self.save("b.dialogue.md", "=> [In](c.dialogue.md#moat)\n")
        entered = self.save("c.dialogue.md", GATE + "\n=> [End](#END)\n\n# Yard\n\nHens.\n")
        client = self.indexed("--stdio", "--log-level", "debug")
        self.assertEqual(sorted(re.findall(r"Checking .*/(\w+)", client.log())), ["b", "c"])
        self.assertEqual(codes(client.published[self.uri("a.dialogue.md")]["diagnostics"]), ["DLG2016"])
        self.assertEqual(sorted(codes(client.published[lost]["diagnostics"])), ["DLG2016", "missing-scene"])
        self.assertNotIn(entered, client.published)

    def test_progress_begins_rises_and_ends(self):
        for number in range(200):
            self.save(f"{number}.dialogue.md", GATE)
        steps = self.progress(self.indexed())
        self.assertRegex(" ".join(step["kind"] for step in steps), "^begin( report)* end$")
        self.assertTrue(steps[0]["title"])
        percentages = [step["percentage"] for step in steps[:-1]]
        self.assertEqual(percentages, sorted(set(percentages)))

    def test_no_progress_for_a_client_that_did_not_ask(self):
        uri = self.save("a.dialogue.md", BROKEN_JUMP)
        client = self.start()
        self.await_codes(client, uri, BROKEN)
        self.assertEqual([message["method"] for message in client.received], ["client/registerCapability"])

    def test_a_root_uri_alone_is_a_workspace(self):
        uri = self.save("a.dialogue.md", BROKEN_JUMP)
        self.assertEqual(list(self.indexed(workspaceFolders=None).published), [uri])

    def test_a_jump_follows_its_target_on_disk(self):
        source, target = self.save("a.dialogue.md", TO_GATE), self.uri("b.dialogue.md")
        client = self.start()
        for is_open in False, True:
            if is_open:
                client.open(source, TO_GATE)
            self.await_codes(client, source, NO_SCRIPT)
            for text, event, expected in (GATE, CREATED, FOUND), ("# Gale\n\nMira: Halt.\n", CHANGED, NO_SCENE):
                self.watched(client, self.save("b.dialogue.md", text), event)
                self.await_codes(client, source, expected)
            (self.root / "b.dialogue.md").unlink()
            self.watched(client, target, DELETED)
            self.await_codes(client, source, NO_SCRIPT)

    def test_renaming_a_heading_checks_the_scripts_that_jump_to_it(self):
        closed, target = self.save("a.dialogue.md", TO_GATE), self.save("b.dialogue.md", GATE)
        client = self.start()
        opened = self.open(client, TO_GATE)
        client.change(opened, insert(1, 0, "\n=> [End](#END)\n\nNever said.\n"))
        self.await_codes(client, opened, [*FOUND, "unreachable"])
        client.open(target, GATE)
        client.change(target, insert(0, 6, "s"))
        self.await_codes(client, closed, NO_SCENE)
        self.await_codes(client, opened, [*NO_SCENE, "unreachable"])
        client.wait_for("workspace/semanticTokens/refresh")
        # The buffer wins over the disk until it is closed.
        self.watched(client, target, CHANGED)
        self.await_codes(client, self.open(client, TO_GATE), NO_SCENE)
        client.close(target)
        self.await_codes(client, closed, FOUND)
        self.await_codes(client, opened, [*FOUND, "unreachable"])

    def test_a_closed_script_goes_back_to_what_is_saved(self):
        uri = self.save("a.dialogue.md", BROKEN_JUMP)
        client = self.indexed()
        client.open(uri, GATE)
        self.assertEqual(client.diagnostics(uri), [])
        client.close(uri)
        self.await_codes(client, uri, BROKEN)

    def test_a_script_outside_the_workspace_is_cleared_when_closed(self):
        uri = self.save("a.dialogue.md", BROKEN_JUMP)
        client = self.start(root=self.root / "elsewhere")
        client.open(uri, BROKEN_JUMP)
        self.await_codes(client, uri, BROKEN)
        client.close(uri)
        self.await_codes(client, uri, [])

    def test_diagnostics_move_with_a_renamed_script_or_folder(self):
        shown = self.save("act/a.dialogue.md", BROKEN_JUMP)
        neighbour = self.save("act2/a.dialogue.md", BROKEN_JUMP)
        client = self.indexed()
        for old, new, script in [("act/a.dialogue.md", "act/b.dialogue.md", "act/b.dialogue.md"),
                                 ("act", "moved", "moved/b.dialogue.md")]:
            (self.root / old).rename(self.root / new)
            self.watched(client, self.uri(old), DELETED)
            self.watched(client, self.uri(new), CREATED)
            self.await_codes(client, shown, [])
            shown = self.uri(script)
            self.await_codes(client, shown, BROKEN)
        shutil.rmtree(self.root / "moved")
        self.watched(client, self.uri("moved"), DELETED)
        self.await_codes(client, shown, [])
        self.assertEqual(codes(client.published[neighbour]["diagnostics"]), BROKEN)

    def test_a_new_link_to_a_folder_brings_no_script_twice(self):
        first = self.save("a.dialogue.md", BROKEN_JUMP)
        client = self.indexed()
        (self.root / "loop").symlink_to(self.root)
        self.watched(client, self.uri("loop"), CREATED)
        last = self.save("z.dialogue.md", BROKEN_JUMP)
        self.watched(client, last, CREATED)
        self.await_codes(client, last, BROKEN)
        self.assertEqual(list(client.published), [first, last])

    def test_roots_come_and_go_each_with_its_own_speakers(self):
        self.save("a/dialogue.toml", MIRA)
        first, second = (self.save(f"{root}/x.dialogue.md", f"{NEEDS_MIRA}\n{BROKEN_JUMP}") for root in "ab")
        client = self.indexed(workspaceFolders=[{"uri": self.uri("a"), "name": "a"}])
        self.assertEqual(list(client.published), [first])
        self.await_codes(client, first, BROKEN)
        self.change_roots(client, added="b")
        self.await_codes(client, second, ["DLG2007", *BROKEN])
        self.change_roots(client, removed="a")
        self.await_codes(client, first, [])

    def test_a_root_inside_another_outlives_it(self):
        inner, outer = self.save("a/x.dialogue.md", BROKEN_JUMP), self.save("x.dialogue.md", BROKEN_JUMP)
        client = self.indexed()
        self.change_roots(client, added="a", removed=".")
        self.await_codes(client, outer, [])
        self.assertEqual(codes(client.published[inner]["diagnostics"]), BROKEN)

    def test_settings_reach_closed_scripts(self):
        uri = self.save("act/a.dialogue.md", f"{NEEDS_MIRA}\n{TO_GATE}")
        client = self.start()
        self.await_codes(client, uri, ["DLG2007", *NO_SCRIPT])
        self.watched(client, self.save("dialogue-lsp.toml", '[lints]\nmissing-script = "off"\n'), CREATED)
        self.await_codes(client, uri, ["DLG2007", *FOUND])
        settings = self.open(client, MIRA, "dialogue.toml")
        self.await_codes(client, uri, FOUND)
        client.close(settings)
        self.await_codes(client, uri, ["DLG2007", *FOUND])

    def test_without_a_watcher_the_disk_is_searched_on_open_and_save(self):
        client = self.indexed(watcher=False)
        uri = self.save("a.dialogue.md", BROKEN_JUMP)
        opened = self.open(client, GATE)
        self.await_codes(client, uri, BROKEN)
        (self.root / "a.dialogue.md").unlink()
        client.notify("textDocument/didSave", {"textDocument": {"uri": opened}})
        self.await_codes(client, uri, [])

    def test_only_the_scripts_that_an_edit_affects_are_read_again(self):
        source, target = self.save("a.dialogue.md", TO_GATE), self.save("b.dialogue.md", GATE)
        self.save("c.dialogue.md", "=> [Go](b.dialogue.md)\n")
        self.save("d.dialogue.md", TO_GATE.replace("b.d", "c.d"))
        client = self.indexed("--log-level", "debug")
        logged = len(client.log())
        client.open(target, GATE)
        client.change(target, insert(3, 0, "\n=> [End](#END)\n\nNever said.\n"))
        self.await_codes(client, target, ["unreachable"])
        client.change(target, replace(0, 2, 0, 6, "Ford"))
        self.await_codes(client, source, NO_SCENE)
        self.assertEqual(re.findall(r"(Indexing|Checking) .*/(\w+)", client.log()[logged:]), [("Checking", "a")])

    def test_requests_that_wait_for_the_index_hold_up_no_others(self):
        count = 3000 if OPTIMIZED else 300
        for number in range(count):
            self.save(f"act{number % 50}/{number}.dialogue.md", f"# Scene {number}\n\n" + "Mira: Fine.\n\n" * 20)
        client = self.start()
        uri = self.open(client, DRAW + "\nMira: Fine.\n" * 1000)
        waiting = [client.ask("workspace/symbol", {"query": f"Scene {count - 1}"}) for _ in range(5)]
        client.notify("$/cancelRequest", {"id": waiting[0]})
        self.assertTrue(client.at("hover", uri, 0, 3))
        self.assertTrue(client.tokens(uri))
        client.response(waiting[0])
        for request in waiting[1:]:
            self.assertIn(f"Scene {count - 1}", [symbol["name"] for symbol in client.response(request)["result"]])

    def test_options_are_offered_only_to_a_client_that_takes_them(self):
        plain = self.launch().initialize({}).server
        self.assertEqual((plain["renameProvider"], plain["codeActionProvider"]), (True, True))
        self.assertNotIn("fileOperations", plain["workspace"])
        rich = self.launch().initialize({
            "textDocument": {"rename": {"prepareSupport": True}, "codeAction": {"codeActionLiteralSupport": {}}},
            "workspace": {"fileOperations": {"willRename": True}},
        }).server
        self.assertEqual(rich["renameProvider"], {"prepareProvider": True})
        self.assertIn("quickfix", rich["codeActionProvider"]["codeActionKinds"])
        self.assertEqual(len(rich["workspace"]["fileOperations"]["willRename"]["filters"]), 3)
