"""While dialogue-lsp.toml has a syntax error, nothing gives the figures that it gave before."""

import json

from lsp_client import insert, replace
from session import CHANGED, REQUEST_FAILED
from story_session import GAME, START, WHOLE, StorySession

BROKEN = "[oops\n" + START + GAME
NO_ODDS = ["no odds: dialogue-lsp.toml cannot be read"] * 2


class UnreadableSettings(StorySession):
    def assert_no_odds(self):
        self.assertEqual(self.lenses(), NO_ODDS)
        for method in "play", "storyMap", "whatIf":
            response = self.call(method, self.street)
            self.assert_error(response, REQUEST_FAILED)
            self.assertRegex(response["error"]["message"], "dialogue-lsp.toml cannot be read")
        self.assertNotRegex(self.hover(8, 4) + "".join(self.hints()), "80%|12.5%|percent")

    def test_a_running_server_says_what_a_restarted_one_says(self):
        self.begin(self.street)
        self.assertEqual(self.lenses(), WHOLE)
        self.watched(self.client, self.save("dialogue-lsp.toml", BROKEN), CHANGED)
        self.client.wait_for("workspace/codeLens/refresh")
        self.assert_no_odds()

        def shown():
            return [self.client.at("hover", self.street, *at) for at in [(0, 3), (2, 2), (8, 4)]], self.hints()

        running = shown()
        self.begin(self.street)
        self.assert_no_odds()
        self.assertEqual(shown(), running)

    def test_the_what_if_waits_until_they_are_mended(self):
        self.begin(self.street, self.settings)
        self.ask("whatIf", self.street, start="tower", set={"luck": 30})
        before = self.lenses()
        self.client.change(self.settings, insert(0, 0, "[oops\n"))
        self.assert_no_odds()
        self.client.change(self.settings, replace(0, 0, 1, 0, ""))
        self.assertEqual((self.lenses(), self.hints()), (before, ["→ 30%", "→ 70%"]))
        self.assertNotIn("window/showMessage", [message["method"] for message in self.client.received])

    def test_a_mistake_in_one_entry_leaves_the_odds(self):
        self.save("dialogue-lsp.toml", START + GAME + 'Other = "set nothing = 1"\n')
        self.begin(self.street)
        self.assertEqual(self.lenses(), WHOLE)

    def test_odds_warn_of_it(self):
        self.save("dialogue-lsp.toml", BROKEN)
        result = self.run_command("odds", "sub/b.dialogue.md", "--format", "json")
        self.assertEqual(result.returncode, 1)
        self.assertEqual([each["kind"] for each in json.loads(result.stdout)["warnings"]], ["unreadable-settings"])
