"""A story means the same on every system. Under Wine, the disk ignores letter case as Windows's does."""

import json
import os
import subprocess
import unittest
from pathlib import Path

from lsp_client import HANG_SECONDS, UNDER_WINE, Client
from session import BROKEN_JUMP, CREATED, DELETED, EXECUTABLE, IN_NODE, Session, capabilities
from story_session import START

ACT = "# Cellar\n\nAnn: Dark.\n"
SLIP, MENDED = "Mira: Oh no :[ Run!\n", "Mira: Oh no :\\[ Run!\n"
# Far more states than the solver will take.
DICE = {"a.dialogue.md": "# Table\n\n`Roll()`\n\n`Ahead?` => [Won](#won)\n\n=> [Lost](#END)\n\n# Won\n\nWell played.\n",
        "dialogue-lsp.toml": '[variables]\na = { type = "number" }\nb = { type = "number" }\n[keys]\nAhead = "a > b"\n'
                             '[commands]\nRoll = "set a += D100000, b += D100000"\n'}


class Checking(Session):
    def findings(self, *paths):
        found = json.loads(self.run_command("check", "--format", "json", *paths).stdout)
        return [(each["path"], each["code"]) for each in found]


class Spelling(Checking):
    def test_a_jump_must_spell_its_path_as_the_disk_does(self):
        self.save_all({"dialogue-lsp.toml": START, "acts/two.dialogue.md": ACT, "acts/caf\u00e9.dialogue.md": ACT})
        for written, meant in [("acts/Two", "acts/two"), ("Acts/two", "acts/two"), ("acts\\two", "acts/two"),
                               ("acts/cafe\u0301", "acts/caf\u00e9"), ("acts/CAF\u00c9", "acts/caf\u00e9"),
                               ("acts./two", None)]:
            with self.subTest(written):
                self.save("a.dialogue.md", f"=> [On]({written}.dialogue.md)\n")
                found = json.loads(self.run_command("check", "--format", "json", "a.dialogue.md").stdout)
                (missing,) = (each for each in found if each["code"] == "missing-script")
                self.assertIn(f"mean {meant}.dialogue.md?" if meant else "Correct the path", missing["message"])
                self.assertNotIn("Dark.", self.run_command("play", "a.dialogue.md", "--choose", "").stdout)

    def test_a_settings_file_counts_only_under_its_own_name(self):
        self.save_all({"Dialogue-LSP.toml": "= broken", "a.dialogue.md": ACT})
        self.assertEqual(self.findings("a.dialogue.md"), [])

    def test_a_start_must_be_spelt_as_the_disk_does(self):
        self.save_all({"dialogue-lsp.toml": START, "A.dialogue.md": ACT})
        self.assertEqual(self.findings("."), [("dialogue-lsp.toml", "invalid-config")])

    def test_names_and_arguments_in_any_alphabet(self):
        self.save_all({"港 🎲/Ζωή.dialogue.md": BROKEN_JUMP, "b.dialogue.md": "# 門\n\nAnn: Здесь.\n"})
        self.assertEqual(self.findings("港 🎲"), [("港 🎲/Ζωή.dialogue.md", "DLG2009")])
        self.assertIn("Здесь.", self.run_well("play", "b.dialogue.md", "--from", "門", "--choose", "").stdout)
        self.launch("--log-file", "記録.log", cwd=self.root).initialize().finish()
        self.assertIn("is serving", (self.root / "記録.log").read_text())

    def test_the_streams_carry_bytes_as_they_are(self):
        result = self.run_command("check", "-", stdin=f"A\x1aB\r\n\r\n{BROKEN_JUMP}\r\n".encode())
        self.assertRegex(result.stdout, r"\A-:3:1: error DLG2009[^\r]*\n\Z")

    def test_a_file_whose_case_changes_is_still_one_file(self):
        jump = self.save("a.dialogue.md", "=> [On](two.dialogue.md#cellar)\n")
        old = self.save("Two.dialogue.md", ACT)
        client = self.start()
        self.await_codes(client, jump, ["DLG2016", "missing-script"])
        if UNDER_WINE:
            # VS Code keeps the tab under its old name.
            client.open(old, ACT)
            client.diagnostics(old)
        (self.root / "Two.dialogue.md").rename(self.root / "two.dialogue.md")
        self.watched(client, old, DELETED)
        self.watched(client, self.uri("two.dialogue.md"), CREATED)
        self.await_codes(client, jump, ["DLG2016"])
        self.assertEqual(len(client.request("workspace/symbol", {"query": "Cellar"})), 1)


@unittest.skipUnless(UNDER_WINE, "these are Windows's ways")
class OnWindows(Checking):
    def drive_path(self, name):
        return "Z:" + str(self.root / name).replace("/", "\\")

    def test_drives_backslashes_and_wildcards(self):
        self.save_all({"acts/a.dialogue.md": BROKEN_JUMP, "acts/b.dialogue.md": BROKEN_JUMP})
        for typed in "acts\\", ".\\acts\\..\\acts", self.drive_path("acts"), "acts\\*.dialogue.md":
            with self.subTest(typed):
                self.assertEqual([path.rpartition("acts/")[2] for path, _ in self.findings(typed)],
                                 ["a.dialogue.md", "b.dialogue.md"])
        log = json.loads(self.run_command("check", "--format", "sarif", self.drive_path("acts/a.dialogue.md")).stdout)
        self.assertIn(f'"file:///z:{self.root}/acts/a.dialogue.md"', json.dumps(log))

    def test_a_path_longer_than_260_characters(self):
        self.save("/".join(["a long name for a folder"] * 12) + "/a.dialogue.md", BROKEN_JUMP)
        self.assertEqual([code for _, code in self.findings(".")], ["DLG2009"])

    def test_a_share_on_a_network(self):
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        share = cache / "dialogue-lsp/wine/dosdevices/unc/studio" / self.root.name
        share.parent.mkdir(parents=True, exist_ok=True)
        share.symlink_to(self.root)
        self.addCleanup(share.unlink)
        self.save_all({"dialogue-lsp.toml": START, "a.dialogue.md": "=> [On](b.dialogue.md)\n", "b.dialogue.md": ACT})
        self.assertIn("Dark.", self.run_well("play", f"\\\\studio\\{share.name}", "--choose", "").stdout)
        root = f"file://studio/{share.name}"
        client = self.launch().initialize(capabilities(), rootUri=root, workspaceFolders=None)
        (symbol,) = client.request("workspace/symbol", {"query": "Cellar"})
        self.assertEqual(symbol["location"]["uri"], f"{root}/b.dialogue.md")

    def test_a_file_that_is_named_in_another_case_is_the_same_file(self):
        self.save_all({"dialogue-lsp.toml": START, "a.dialogue.md": "=> [On](acts/b.dialogue.md#cellar)\n",
                       "acts/b.dialogue.md": ACT + BROKEN_JUMP})
        self.assertEqual([code for _, code in self.findings("ACTS/B.dialogue.md", "acts")], ["DLG2009"])
        client = self.start()
        opened = self.open(client, ACT, "ACTS/B.dialogue.md")
        edit = client.at("rename", opened, 0, 3, newName="Vault")
        self.assertEqual(sorted(edit["changes"]), [opened, self.uri("a.dialogue.md")])
        self.assertEqual(len(client.request("workspace/symbol", {"query": "Cellar"})), 1)

    def test_a_fix_replaces_the_file_and_leaves_nothing_beside_it(self):
        self.save("Акт.dialogue.md", SLIP)
        self.run_well("check", "--fix", self.drive_path("АКТ.dialogue.md"))
        self.assertEqual({path.name: path.read_text() for path in self.root.iterdir()}, {"Акт.dialogue.md": MENDED})


@unittest.skipUnless(IN_NODE, "only WebAssembly has a limit of its own")
class ShortOfMemory(Session):
    command = ["node", "--wasm-max-mem-pages=800", EXECUTABLE]

    def test_a_command_says_so(self):
        self.save_all({**DICE, "long.dialogue.md": "Ann: A *line*.\n\n" * 1_000_000})
        for arguments in ("odds", "a.dialogue.md"), ("check", "long.dialogue.md"):
            result = subprocess.run([*self.command, *arguments], cwd=self.root, capture_output=True, text=True,
                                    timeout=HANG_SECONDS)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertRegex(result.stderr, r"\Adialogue-lsp: .*there is not enough memory\n\Z")

    def test_a_solve_says_so_and_the_server_goes_on(self):
        self.save_all(DICE)
        with Client(self.command, self.root).initialize() as client:
            uri = self.open(client, DICE["a.dialogue.md"], "a.dialogue.md")
            self.assertIn("ends here about 50%", client.about("codeLens", uri)[0]["command"]["title"])
            self.assertIn("there is not enough memory", client.wait_for("window/showMessage")["params"]["message"])
            self.assert_serves(client)


class LongProofs(Session):
    def test_a_lint_that_needs_a_long_solve_comes_all_the_same(self):
        settings = '[variables]\na = { type = "number" }\n[keys]\nAlways = "a > 0"\nMostly = "a > 1"\n' \
                   'Top = "a == 50000"\n[commands]\nRoll = "set a += D50000"\n'
        script = "`Roll()`\n\n- => [Swim](#saved)\n- => [Sink](#lost)\n\n# Saved\n\n`Top?` Lucky.\n\n" \
                 "`{}?` => [Out](#END)\n\n# Lost\n\nGone.\n"
        for start in "", START:
            self.save_all({"dialogue-lsp.toml": start + settings, "a.dialogue.md": script.format("Mostly")})
            client, uri = self.start(), self.uri("a.dialogue.md")
            self.await_codes(client, uri, ["falls-through"])
            self.open(client, script.format("Always"), "a.dialogue.md")
            self.await_codes(client, uri, [])
            client.change(uri, {"text": script.format("Mostly")})
            self.await_codes(client, uri, ["falls-through"])
