"""`dialogue-lsp check`, and the rest of the command line."""

import json
import os
import pty
import subprocess

from lsp_client import HANG_SECONDS, span
from session import BROKEN_JUMP, DRAW, EXECUTABLE, HERE, Session, codes, findings


class Check(Session):
    def as_json(self, *arguments, status=1, **options):
        result = self.run_command("check", "--format", "json", *arguments, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return json.loads(result.stdout)

    def test_text_counts_from_one(self):
        self.save("a.dialogue.md", f"Fine.\n\nRain. {BROKEN_JUMP}\n")
        result = self.run_command("check", "a.dialogue.md")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"^a\.dialogue\.md:3:7: error DLG2009: .*#nope")
        self.assertNotIn("\x1b", result.stdout)

    def test_json_has_lsp_severities_and_utf16_ranges(self):
        self.save("港.dialogue.md", f"Mara: 😭 {BROKEN_JUMP}")
        (found,) = self.as_json("港.dialogue.md")
        self.assertIn("#nope", found.pop("message"))
        self.assertEqual(found, {"path": "港.dialogue.md", "code": "DLG2009", "severity": 1, "range": span(0, 9, 0, 22)})

    def test_a_terminal_gets_colour_and_the_source_line_as_text(self):
        self.save("a.dialogue.md", f"Mira: \x1b[2J {BROKEN_JUMP}\n")
        reading, writing = pty.openpty()
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        subprocess.run([EXECUTABLE, "check", "a.dialogue.md"], stdout=writing, cwd=self.root, timeout=HANG_SECONDS,
                       env={**environment, "TERM": "xterm"})
        os.write(writing, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += os.read(reading, 4096)
        self.assertRegex(shown, rb"\x1b\[[\d;]*m")
        self.assertIn(b"Mira:", shown)
        self.assertNotIn(b"\x1b[2J", shown)

    def test_the_status_follows_the_worst_finding(self):
        for text, status in ("Fine.\n", 0), ("***\n", 0), (DRAW, 0), ("#\n", 1):
            self.assertEqual(self.run_command("check", "-", stdin=text.encode()).returncode, status, text)
        self.assertEqual(self.as_json("-", status=0), [])

    def test_strict_counts_warnings_but_no_hints(self):
        for text, status in ("Fine.\n", 0), ("=> [End](#END)\n\nNever said.\n", 0), (DRAW, 1), ("#\n", 1):
            self.assertEqual(self.run_command("check", "--strict", "-", stdin=text.encode()).returncode, status, text)

    def test_sarif_has_rules_and_regions(self):
        self.save("act 1/港.dialogue.md", f"Mara: 😭 {BROKEN_JUMP}\n\n=> [End](#END)\n\nNever said.\n")
        log = json.loads(self.run_command("check", "--format", "sarif", ".").stdout)
        (run,) = log["runs"]
        self.assertEqual((log["version"], run["tool"]["driver"]["name"]), ("2.1.0", "dialogue-lsp"))
        rules = [rule["id"] for rule in run["tool"]["driver"]["rules"]]
        self.assertEqual(len(rules), len(set(rules)))
        self.assertEqual([(found["ruleId"], rules[found["ruleIndex"]], found["level"]) for found in run["results"]],
                         [("DLG2009", "DLG2009", "error"), ("unreachable", "unreachable", "note")])
        self.assertEqual(run["results"][0]["locations"], [{"physicalLocation": {
            "artifactLocation": {"uri": "act%201/%E6%B8%AF.dialogue.md"},
            "region": {"startLine": 1, "startColumn": 10, "endLine": 1, "endColumn": 23},
        }}])
        clean = json.loads(self.run_command("check", "--format", "sarif", "-").stdout)
        self.assertEqual(clean["runs"][0]["results"], [])

    def test_sarif_takes_no_writers_words_for_a_placeholder_or_a_link(self):
        log = json.loads(self.run_command("check", "--format", "sarif", "-", stdin=b"Mira: `{0} [a](b)`").stdout)
        self.assertIn(r"{{0}} \[a\](b)", log["runs"][0]["results"][0]["message"]["text"])

    def test_a_folder_is_the_same_project_as_in_the_editor(self):
        scripts = {
            "a.dialogue.md": "=> [In](act/b.dialogue.md#side)\n\n=> [On](act/b.dialogue.md#gale)\n",
            "act/b.dialogue.md": "=> [End](#END)\n\n# Side\n\n=> [On](c.dialogue.md)\n\n=> [End](#END)\n\n# Gate\n",
        }
        for name, text in scripts.items():
            self.save(name, text)
        found, client = self.as_json(".", status=0), self.start()
        self.assertEqual([code for code in codes(found) if code != "DLG2016"],
                         ["missing-scene", "missing-script", "unreachable"])
        for name in scripts:
            expected = [entry for entry in found if entry["path"] == name]
            self.await_codes(client, self.uri(name), codes(expected))
            self.assertEqual(findings(client.published[self.uri(name)]["diagnostics"]), findings(expected))

    def test_a_folder_gives_its_scripts_in_order_each_with_its_own_settings(self):
        for name in "b.dialogue.md", "act/a.dialogue.md", "cast/a.dialogue.md", "README.md":
            self.save(f"game/{name}", "@m: Hello.\n")
        self.save("game/cast/dialogue.toml", 'speakers = [{ name = "Mira", id = "m" }]')
        (self.root / "game/act/loop").symlink_to(self.root / "game")
        paths = [found["path"] for found in self.as_json("game")]
        self.assertEqual(paths, ["game/act/a.dialogue.md", "game/b.dialogue.md"])

    def test_a_mistake_in_the_settings_is_an_error_reported_once(self):
        self.save("dialogue.toml", "mdoe = 1\n")
        for name in "ab":
            self.save(f"{name}.dialogue.md", "Fine.\n")
        for paths in ["a.dialogue.md", "b.dialogue.md"], ["."], ["dialogue.toml"], ["dialogue.toml", "a.dialogue.md"]:
            (found,) = self.as_json(*paths)
            self.assertEqual(findings([found]), [("invalid-config", 0, 0, 0, 4)])
            self.assertTrue(found["path"].endswith("dialogue.toml"))

    def test_a_path_that_cannot_be_read_is_named_and_the_rest_are_checked(self):
        self.save("a.dialogue.md", "#\n")
        result = self.run_command("check", "missing.dialogue.md", "a.dialogue.md")
        self.assertEqual(result.returncode, 2)
        self.assertIn("missing.dialogue.md", result.stderr)
        self.assertIn("DLG2002", result.stdout)

    def test_a_file_that_is_not_utf8_says_so_and_where(self):
        self.assertEqual(findings(self.as_json("-", stdin=b"Fine.\n\nZo\xeb: Oui.\n")), [("not-utf8", 2, 2, 2, 3)])
        (found,) = self.as_json("-", stdin="Mira: Hello.\n".encode("utf-16"))
        self.assertIn("not UTF-8", found["message"])

    def test_a_file_past_the_size_limit_is_refused(self):
        with open(self.root / "huge.dialogue.md", "wb") as file:
            file.truncate(257 << 20)
        self.assertEqual(codes(self.as_json("huge.dialogue.md")), ["limit-size"])

    def test_every_finding_is_printed(self):
        self.assertEqual(codes(self.as_json("-", stdin=b"#\n" * 1200)), ["DLG2002"] * 1200)

    def test_bad_usage_is_status_2(self):
        for arguments in (["check", "--fix"], ["check", "--format", "xml", "-"], ["--unknown"], ["chekc"],
                          ["--log-level", "x"]):
            result = self.run_command(*arguments)
            self.assertEqual((result.returncode, result.stdout), (2, ""), arguments)
            self.assertTrue(result.stderr)

    def test_version_and_help(self):
        for flag, words in ("--version", (HERE.parents[1] / "VERSION").read_text().strip()), ("--help", "check"):
            result = self.run_command(flag)
            self.assertEqual(result.returncode, 0)
            self.assertIn(words, result.stdout)
