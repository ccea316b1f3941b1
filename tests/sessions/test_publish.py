"""What a published page holds, and the editor's requests for all that is sent out."""

import json
import re
import unittest
from pathlib import Path

from lsp_client import UNDER_WINE
from session import EXECUTABLE, REQUEST_FAILED, Session

HAS_PLAYER = UNDER_WINE or Path(EXECUTABLE).with_name("player.html").exists()
STORY = {
    "a.dialogue.md": '---\nby: secret\n---\n# </title>Inn\n\n<!-- context: secret -->\nAnn: </script> `"Gold"` ![map]'
                     '(C:/secret.png)\n\n- => [On][b]\n- => [Off](/secret/c.dialogue.md)\n\n'
                     '[b]: sub/b.dialogue.md "secret"\n',
    "sub/b.dialogue.md": "Dawn. <!-- secret -->\n\n=> [End](../secret.dialogue.md#END)\n",
    "secret.dialogue.md": "A secret.\n",
    "dialogue.toml": '# secret\n[[speakers]]\nname = "Ann" # secret\n',
    "dialogue-lsp.toml": '[story]\nstart = "a.dialogue.md"\n[variables]\nGold = { type = "number", doc = "secret" }\n'
                         '[[expect]]\nplace = "secret.dialogue.md:1"\npossible = false\n'
                         '[[expect]]\nplace = "secret.dialogue.md:1"\nalways = "Gold >= 0"\n',
}


class Publish(Session):
    def setUp(self):
        super().setUp()
        self.save_all(STORY)

    def ask(self, method, **params):
        if not hasattr(self, "client"):
            self.client = self.start()
        script = {"uri": self.uri("a.dialogue.md")}
        return self.client.call(f"dialoguedown/{method}", {"textDocument": script, **params})

    def test_the_head_holds_only_what_plays(self):
        head = self.ask("page")["result"]["text"]
        self.assertNotRegex(head, f"secret|{re.escape(self.root.name)}")
        self.assertEqual((head.count("</title>"), head.count("</script>")), (1, 1))
        story = json.loads(re.search(r'id="story">(.*)</script>', head)[1])
        self.assertEqual(list(story["files"]),
                         ["a.dialogue.md", "dialogue-lsp.toml", "dialogue.toml", "sub/b.dialogue.md"])
        self.assertFalse(story["debug"])

    @unittest.skipUnless(HAS_PLAYER, "this build has no player")
    def test_the_command_writes_that_head_and_over_no_other_file(self):
        for _ in range(2):
            self.run_well("publish", "sub/b.dialogue.md", "--out", "out/story.html")
        page = (self.root / "out/story.html").read_text()
        self.assertTrue(page.startswith(self.ask("page")["result"]["text"]) and page.endswith("</html>\n"))
        self.assertLess(len(page), 2_000_000)
        self.assertNotRegex(page, "https?://")

    @unittest.skipIf(HAS_PLAYER, "this build has its player")
    def test_a_build_without_the_player_says_how_to_get_it(self):
        result = self.run_command("publish", "--out", "story.html")
        self.assertEqual((result.returncode, (self.root / "story.html").exists()), (2, False))
        self.assertIn("./dev page", result.stderr)

    def test_it_writes_over_nothing_but_a_page(self):
        for name in "a.dialogue.md", "sub":
            self.assertEqual(self.run_command("publish", "--out", name).returncode, 2)
        self.assertEqual((self.root / "a.dialogue.md").read_text(), STORY["a.dialogue.md"])

    def test_the_editor_gets_the_files_of_the_commands(self):
        self.assert_error(self.ask("template"), REQUEST_FAILED)
        self.assertEqual(self.ask("lineIds")["result"]["summary"], "Gave ids to 5 lines in 3 scripts.")
        self.client.finish()
        del self.client
        self.run_well("ids")
        self.assertNotIn("edit", self.ask("lineIds")["result"])
        sheet = self.run_well("export").stdout
        self.assertEqual(self.ask("sheet")["result"]["text"], sheet)
        self.assertEqual(self.ask("sheet", since=sheet)["result"]["summary"], "The sheet has 0 rows, from 3 scripts.")
        template = self.ask("template")["result"]["text"]
        self.assertEqual(template, self.run_well("export", "--format", "pot").stdout)
        self.save("fr.po", template.replace('"Dawn."\nmsgstr ""', '"Dawn."\nmsgstr "Aube."'))
        parcel = self.ask("translate", catalog=(self.root / "fr.po").read_text(), folder=self.uri("fr"))["result"]
        self.assertEqual(parcel["summary"] + "\n", self.run_well("translate", "--with", "fr.po", "--out", "fr").stdout)
        self.assertEqual([file["text"] for file in parcel["files"]],
                         [(self.root / "fr" / file["path"]).read_text() for file in parcel["files"]])
        self.assert_error(self.ask("translate", catalog="", folder=self.uri("x"), present={"a.dialogue.md": "Mine."}),
                          REQUEST_FAILED)
