"""Each limit is reported under a name of our own, and the rest is still served."""


from awkward import awkward_inputs, conditional_draw, crowd
from lsp_client import insert, span
from session import BROKEN_JUMP, OPTIMIZED, Session, codes, findings, needs_optimizer

# For each limit, a text just within it and one past it.
LIMITS = {
    "limit-nesting": (">" * 100 + "a", ">" * 101 + "a"),
    "limit-pipes": ("a|" * 64, "a|" * 65),
    "limit-paragraph": ("a" * 32_000, "a" * 33_000),
    "limit-marks": ("a " + "*a* " * 256, "a " + "*a* " * 257),
    "limit-table": ("a\n" + "-|-\n-|-|-\n" * 2, "a\n" + "-|-\n-|-|-\n" * 3),
    "limit-definition": ("[a]: " + "b" * 1000, "[a]: " + "b" * 1100),
}


class Limits(Session):
    def setUp(self):
        super().setUp()
        self.client = self.start()

    def test_each_limit_of_the_markdown_reader(self):
        for code, (within, past) in LIMITS.items():
            with self.subTest(code):
                uri = self.open(self.client, f"{past}\n\n{BROKEN_JUMP}\n")
                self.assertLessEqual({code, "DLG2009"}, set(codes(self.client.diagnostics(uri))))
                self.client.change(uri, {"text": f"{within}\n\n{BROKEN_JUMP}\n"})
                self.assertNotIn(code, codes(self.client.diagnostics(uri)))

    def test_a_long_rule_is_no_nesting(self):
        for rule in "-" * 300, "- " * 150, "* " * 150:
            self.assertEqual(codes(self.check(self.client, rule)), ["DLG1114"], rule)

    def test_a_wide_table_with_short_rows(self):
        text = "a|" * 60 + "\n" + "-|" * 60 + "\n" + "b\n" * 5000 + f"\n{BROKEN_JUMP}"
        self.assertEqual(findings(self.check(self.client, text))[-1], ("DLG2009", 5003, 0, 5003, 13))

    def test_at_most_a_thousand_diagnostics_with_errors_first(self):
        found = self.check(self.client, "a  b\n\n" * 900 + "#\n" * 600)
        (notice,) = [each for each in found if each["code"] == "limit-diagnostics"]
        self.assertIn(len(found), (1000, 1001))
        self.assertEqual(codes(found).count("DLG2002"), 600)
        self.assertIn(str(1500 - (len(found) - 1)), notice["message"])
        self.assertEqual(codes(self.check(self.client, "#\n" * 1000)), ["DLG2002"] * 1000)

    @needs_optimizer
    def test_a_script_of_64_megabytes(self):
        paragraphs = 4096
        text = ("Mira: " + "word " * 3276 + "end.\n\n") * paragraphs + BROKEN_JUMP
        self.assertGreater(len(text), 64 << 20)
        self.assertEqual(findings(self.check(self.client, text)), [("DLG2009", 2 * paragraphs, 0, 2 * paragraphs, 13)])

    def test_awkward_input(self):
        for name, text in (awkward_inputs() if OPTIMIZED else awkward_inputs(size=12_000, speakers=500)).items():
            with self.subTest(name):
                uri = self.open(self.client, text)
                self.assertLessEqual(len(self.client.diagnostics(uri)), 1001)
                self.client.change(uri, insert(0, 3, "1"))
                self.assertNotIn("unreadable-paragraph", codes(self.client.diagnostics(uri)))
                self.client.at("hover", uri, 0, 3)
                self.client.about("inlayHint", uri, range=span(0, 0, 50, 0))
                self.assert_tokens_fit(text[:3] + "1" + text[3:], self.client.tokens(uri))
                self.client.close(uri)
                self.assert_serves(self.client)

    def test_a_draw_with_200_conditions_has_a_short_hover(self):
        uri = self.open(self.client, conditional_draw(200))
        shown = self.client.at("hover", uri, 199, 15)["contents"]["value"]
        self.assertRegex(shown, r"^\D*(1\.0+|1|0\.99\d*)%")
        self.assertLess(shown.count("\n"), 60)

    def test_a_crowd_of_speakers_in_a_script_and_its_settings(self):
        count = 30_000 if OPTIMIZED else 500
        self.save("dialogue.toml", "".join(f'[[speakers]]\nname = "Speaker{n}"\nid = "id{n}"\n' for n in range(count)))
        self.assertEqual(codes(self.check(self.client, crowd(count) + "Other @id7: Hello.\n")), ["DLG2004"])
