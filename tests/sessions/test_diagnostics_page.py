"""Runs the examples of docs/diagnostics.md.

An entry is a `### NAME` heading, a paragraph that starts with the default severity, and fenced examples after the
lines `Wrong:` and `Right:`. A fence after a line like "With `dialogue-lsp.toml`:" is a file beside both examples.
"""

import json
import re

from session import HERE, Session

PAGE = (HERE.parents[1] / "docs/diagnostics.md").read_text(encoding="utf-8")
CATALOG = (HERE.parents[1] / "core/catalog/rules.def").read_text(encoding="utf-8")
RULES = re.findall(r'^RULE\(\w+, "([\w-]+)", (\w+), (\w+),', CATALOG, re.M)
ENTRIES = dict(re.findall(r"^### (\S+)\n\n(.*?)(?=^### |^## |\Z)", PAGE, re.M | re.S))
EXAMPLE = re.compile(r"^(?:(Wrong|Right)|With `([^`]+)`):\n\n```\w*\n(.*?)^```$", re.M | re.S)
# The compiler warns of every jump to another script, however sound.
UNAVOIDABLE = {"missing-script": {"DLG2016"}, "missing-scene": {"DLG2016"}}


class DiagnosticsPage(Session):
    def codes_in(self, folder, script, files):
        for name, text in {**files, "example.dialogue.md": script}.items():
            self.save(f"{folder}/{name}", text)
        result = self.run_command("check", "--format", "json", folder)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return {found["code"] for found in json.loads(result.stdout)}

    def test_it_covers_the_catalog_with_the_default_severities(self):
        listed = {name: text.split(".")[0].lower() for name, text in ENTRIES.items()}
        self.assertEqual(listed, {code: severity for code, origin, severity in RULES if origin != "tool"})
        tabled = {name: severity.lower() for name, severity in re.findall(r"^\| `([\w-]+)` \| (\w+) \|", PAGE, re.M)}
        self.assertEqual(tabled, {code: severity for code, origin, severity in RULES if origin == "tool"})

    def test_each_wrong_example_has_its_finding_and_each_right_one_has_none(self):
        for name, text in ENTRIES.items():
            with self.subTest(name):
                blocks = EXAMPLE.findall(text)
                files = {file: content for _, file, content in blocks if file}
                scripts = {verdict: content for verdict, _, content in blocks if verdict}
                self.assertIn(name, self.codes_in(f"{name}-wrong", scripts["Wrong"], files))
                self.assertEqual(self.codes_in(f"{name}-right", scripts["Right"], files), UNAVOIDABLE.get(name, set()))

    def test_the_settings_and_the_ignore_comment_work_as_shown(self):
        lints, ignored, disabled = re.findall(r"^```\w+\n(.*?)^```$", PAGE, re.M | re.S)[:3]
        twins = "Mara: Hi.\n\n" * 3
        self.assertEqual(self.codes_in("heard", twins + ignored.split("\n", 1)[1], {}),
                         {"similar-speaker", "open-bracket"})
        self.assertEqual(self.codes_in("ignored", twins + ignored, {}), set())
        script = "- Ask  the way.\n  - Mara: North.\n  - => [Leave](#END)\n"
        self.assertEqual(self.codes_in("unset", script, {}), {"steps-as-menu", "DLG1116"})
        self.assertEqual(self.codes_in("set", script, {"dialogue-lsp.toml": lints, "dialogue.toml": disabled}), set())
