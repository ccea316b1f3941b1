"""Hovers on weights, and inlay hints."""

import re

from lsp_client import position, replace, span
from session import DRAW, Session, capabilities


class Odds(Session):
    def hover(self, text, formats):
        offered = capabilities()
        offered["textDocument"]["hover"]["contentFormat"] = formats
        client = self.launch().initialize(offered)
        return client.at("hover", self.open(client, text), 0, 3)

    def test_markdown_leads_with_the_chance_and_shows_the_draw(self):
        hover = self.hover(DRAW, ["markdown", "plaintext"])
        self.assertEqual((hover["range"], hover["contents"]["kind"]), (span(0, 2, 0, 7), "markdown"))
        self.assertRegex(hover["contents"]["value"], r"(?s)^\*\*62\.5%\*\*.*Halt.*37\.5%")

    def test_the_clients_first_choice_of_format_wins(self):
        contents = self.hover(DRAW, ["plaintext", "markdown"])["contents"]
        self.assertEqual(contents["kind"], "plaintext")
        self.assertRegex(contents["value"], r"^62\.5%")
        self.assertNotRegex(contents["value"], r"\*\*|\\")

    def test_a_writers_words_stay_text(self):
        text = "- `50%` \\[a\\](b) \\<i> \\*c\\* d|e\n- `%` f\n"
        shown = self.hover(text, ["markdown"])["contents"]["value"]
        unescaped = re.sub(r"\\.", "", shown)
        for markup in "[a](b)", "<i>", "*c*", "d|e":
            self.assertNotIn(markup, unescaped)
        self.assertIn("[a](b) <i> *c* d|e", self.hover(text, ["plaintext"])["contents"]["value"])

    def test_a_hover_over_nothing_is_null(self):
        client = self.start()
        self.assertIsNone(client.at("hover", self.open(client, "Only words.\n"), 0, 3))
        self.assertIsNone(client.at("hover", self.open(client, ""), 0, 0))

    def test_a_hover_sees_the_edit_before_it(self):
        client = self.start()
        uri = self.open(client, DRAW)
        client.change(uri, replace(1, 3, 1, 5, "150"))
        self.assertRegex(client.at("hover", uri, 0, 3)["contents"]["value"], r"^\D*25(\.0)?%")

    def test_hints_show_odds_that_differ_from_what_is_written(self):
        client = self.start()
        uri = self.open(client, f"{DRAW}\nThen.\n\n- `🎲?` `75%` a\n- `25%` b\n\nThen.\n\n- `60%` c\n- `%` d\n")

        def hints(*where):
            found = client.about("inlayHint", uri, range=span(*where))
            return [(hint["position"], hint["label"].replace(".0", "")) for hint in found]

        self.assertEqual(hints(0, 0, 4, 0), [(position(0, 7), "→ 62.5%"), (position(1, 7), "→ 37.5%")])
        self.assertEqual(hints(1, 0, 2, 0), [(position(1, 7), "→ 37.5%")])
        self.assertEqual(hints(9, 0, 12, 0), [(position(11, 5), "→ 40%")])
        self.assertEqual(hints(2, 0, 4, 0), [])
