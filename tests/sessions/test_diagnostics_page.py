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
    def codes_in(self, examples):
        """Takes a script and its other files for each name, and checks them in one run, each in its own folder."""
        folders = {name: f"{self.opened}/{name}/" for name in examples}
        for name, (script, files) in examples.items():
            self.save_all({**files, "example.dialogue.md": script}, folders[name])
        result = self.run_command("check", "--format", "json", str(self.opened))
        self.assertIn(result.returncode, (0, 1), result.stderr)
        self.opened += 1
        found = json.loads(result.stdout)
        return {name: {each["code"] for each in found if each["path"].startswith(folders[name])} for name in examples}

    def test_it_covers_the_catalog_with_the_default_severities(self):
        listed = {name: text.split(".")[0].lower() for name, text in ENTRIES.items()}
        self.assertEqual(listed, {code: severity for code, origin, severity in RULES if origin != "tool"})
        tabled = {name: severity.lower() for name, severity in re.findall(r"^\| `([\w-]+)` \| (\w+) \|", PAGE, re.M)}
        self.assertEqual(tabled, {code: severity for code, origin, severity in RULES if origin == "tool"})

    def test_each_wrong_example_has_its_finding_and_each_right_one_has_none(self):
        examples = {"Wrong": {}, "Right": {}}
        for name, text in ENTRIES.items():
            blocks = EXAMPLE.findall(text)
            files = {file: content for _, file, content in blocks if file}
            for verdict, _, content in blocks:
                if verdict:
                    examples[verdict][name] = content, files
        wrong, right = self.codes_in(examples["Wrong"]), self.codes_in(examples["Right"])
        self.assertEqual([name for name in ENTRIES if name not in wrong[name]], [])
        self.assertEqual(right, {name: UNAVOIDABLE.get(name, set()) for name in ENTRIES})

    def test_the_settings_and_the_ignore_comment_work_as_shown(self):
        lints, ignored, disabled = re.findall(r"^```\w+\n(.*?)^```$", PAGE, re.M | re.S)[:3]
        twins = "Mara: Hi.\n\n" * 3
        menu = "- Ask  the way.\n  - Mara: North.\n  - => [Leave](#END)\n"
        found = self.codes_in({"heard": (twins + ignored.split("\n", 1)[1], {}), "ignored": (twins + ignored, {}),
                               "unset": (menu, {}),
                               "set": (menu, {"dialogue-lsp.toml": lints, "dialogue.toml": disabled})})
        self.assertEqual(found, {"heard": {"similar-speaker", "open-bracket"}, "ignored": set(),
                                 "unset": {"steps-as-menu", "DLG1116"}, "set": set()})
