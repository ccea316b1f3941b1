"""A file gives the same findings however it was saved."""

import json
import re

from session import BACKGROUND_LINTS, Session, findings, immediate

SCRIPT = """\
# Гавань

Zoë @z: 🎲 `oops` => [Go](#гавань)

@m: a  b => [Go](#nope)

- `50%` Halt!
- `30%` Pass.

> `else`
>
> @ghost: Boo.

| a |
| - |

# Гавань
"""
SETTINGS = '# Персонажи\n[[speakers]]\nname = "美咲"\nid = "m"\ntags = ["🎲", 7]\n'
SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "a byte order mark": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.removesuffix("\n"),
    "tabs": lambda text: re.sub(r"(?m)^([#>-]) ", "\\1\t", text).replace(" = ", "\t=\t"),
    "all but tabs": lambda text: "\ufeff" + text.removesuffix("\n").replace("\n", "\r\n"),
}
EXPECTED = {"DLG1102", "DLG1108", "DLG1114", "DLG1116", "DLG2001", "DLG2007", "DLG2009", "DLG3003", "invalid-config"}


class SavedFiles(Session):
    def assert_all_alike(self, results):
        clean = results(lambda text: text)
        self.assertEqual({code for code, *_ in clean[0]} - BACKGROUND_LINTS, EXPECTED)
        for name, saving in SAVINGS.items():
            with self.subTest(name):
                self.assertEqual(results(saving), clean)

    def test_in_the_editor(self):
        client = self.start()

        def results(saving):
            settings = self.open(client, saving(SETTINGS), "dialogue.toml")
            script = self.open(client, saving(SCRIPT), "a.dialogue.md")
            found = immediate(client.diagnostics(script)) + client.diagnostics(settings)
            messages = [each["message"] for each in found]
            answers = findings(found), messages, client.tokens(script), client.at("hover", script, 6, 3)
            client.close(script)
            client.close(settings)
            return answers

        self.assert_all_alike(results)

    def test_from_disk(self):
        def results(saving):
            self.save("dialogue.toml", saving(SETTINGS))
            self.save("a.dialogue.md", saving(SCRIPT))
            found = json.loads(self.run_command("check", "--format", "json", "a.dialogue.md").stdout)
            return findings(found), self.run_command("check", "a.dialogue.md").stdout

        self.assert_all_alike(results)
