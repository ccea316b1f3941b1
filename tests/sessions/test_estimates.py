"""How the figures of a story that is too large to solve are given."""

import math

from session import Session, capabilities, needs_optimizer

RUNS = 1_000_000
# Too many undescribed conditions in one draw to try every way that they can fall.
TOO_LARGE = ("".join(f"- `Key{n}?` `%` => [On](#{'ab'[n % 2]})\n" for n in range(24))
             + "\n# A\n\n=> [End](#END)\n\n# B\n")
# Such a draw decides only whether a run tries for the rare scene.
STORY = "# Top\n\nNext.\n\n" + "".join(
    f"- `Key{n}?` `%` Word. {'=> [On](#usual)' * (n % 2)}\n" for n in range(19)) + """
Then.

- `0.0000001%` => [Rare](#rare)
- `%` On.

# Usual

- `12%` => [Some](#some)
- `%` => [End](#END)

# Rare

Ann: Seldom heard. => [End](#END)

# Cut

Ann: Never heard. => [End](#END)

# Some
"""


def wilson(share, runs=RUNS, z=1.959964):
    middle = (share + z * z / (2 * runs)) / (1 + z * z / runs)
    half = z * math.sqrt(share * (1 - share) / runs + z * z / (4 * runs * runs)) / (1 + z * z / runs)
    return middle - half, middle + half


@needs_optimizer
class Estimates(Session):
    def setUp(self):
        super().setUp()
        self.script = self.save("a.dialogue.md", STORY)

    def assert_interval(self, low, high, share, runs=RUNS):
        for got, wanted in zip((low, high), wilson(share, runs)):
            self.assertAlmostEqual(got, wanted, delta=1e-7)

    def test_an_estimate_says_so_and_has_no_worst_or_best(self):
        self.save("a.dialogue.md", TOO_LARGE)
        odds = self.json_of("odds", ".")
        self.assertEqual((odds["exact"], odds["runs"]), (False, RUNS))
        self.assertAlmostEqual(odds["margin"], 1.96 * (0.25 / RUNS) ** 0.5, delta=1e-5)
        for ending in odds["endings"]:
            self.assertAlmostEqual(ending["probability"], 0.5, delta=2 * odds["margin"])
            self.assertEqual((ending["min"], ending["max"], ending["assumed"]), (None, None, True))

    def test_runs_that_were_stopped_are_reported(self):
        self.save("a.dialogue.md", TOO_LARGE + "\n=> [For ever](#b)\n")
        odds = self.json_of("odds", ".")
        self.assertEqual([(warning["line"], warning["kind"]) for warning in odds["warnings"]],
                         [(None, "stopped-runs"), (None, "no-extremes")])
        self.assertAlmostEqual(odds["never_ends"], 0.5, delta=2 * odds["margin"])
        self.assert_interval(odds["never_ends_low"], odds["never_ends_high"], odds["never_ends"], odds["runs"])

    def test_each_figure_has_its_own_interval(self):
        odds = self.json_of("odds", ".")
        scenes, endings = ({entry["anchor"]: entry for entry in odds[table]} for table in ("scenes", "endings"))
        self.assertEqual((scenes["rare"]["probability"], scenes["usual"]["probability"]), (0, 1))
        self.assertAlmostEqual(endings["some"]["probability"], 0.12, delta=0.005)
        for entry in scenes["rare"], scenes["usual"], scenes["some"], endings["rare"], endings["usual"]:
            self.assert_interval(entry["low"], entry["high"], entry["probability"])
        # The routes alone prove these.
        self.assertEqual((scenes["top"].get("low", 1), scenes["cut"].get("high", 0)), (1, 0))

    def test_the_text_tells_rare_from_never(self):
        printed = self.run_well("odds", ".").stdout
        for row in (r"Top +100%", r"Usual +over ≈99\.9996%", r"Rare +under ≈0\.0004%", r"Cut +0%",
                    r"Some +about ≈1[12](\.\d)?% \(11\.\d% to 12(\.\d)?%\)"):
            self.assertRegex(printed, f"(?s)Scenes reached.*\n +{row}\n")
        self.assertRegex(printed, r"an estimate from\s1,000,000 simulated runs")
        self.assertNotRegex(printed, "±")

    def test_a_line_that_no_run_heard_is_not_exported_as_zero(self):
        chances = {row["text"]: float(row["chance"]) for row in self.exported()}
        self.assertAlmostEqual(chances["Seldom heard."], wilson(0)[1] / 2, delta=1e-8)
        self.assertEqual((chances["Never heard."], chances["Next."]), (0, 1))

    def test_lenses_hovers_and_the_map_say_the_same(self):
        client = self.start()
        client.open(self.script, STORY)
        # The map alone waits for the last figures.
        found = client.request("dialoguedown/storyMap", {"textDocument": {"uri": self.script}})
        lenses = [lens["command"]["title"] for lens in client.about("codeLens", self.script)]
        for lens, figure in zip(lenses, ["100%", r"over ≈99\.9996%", r"under ≈0\.0004%", "0%", r"about ≈1[12]"]):
            self.assertRegex(lens, f"^reached in {figure}")
        hover = client.at("hover", self.script, STORY.split("\n").index("# Rare"), 3)["contents"]["value"]
        self.assertIn("under ≈0.0004%", hover.replace("\\", ""))
        _, _, rare, cut, some = found["scenes"]
        self.assertEqual([(scene["reached"]["figure"], scene["reachable"]) for scene in (rare, cut)],
                         [("under ≈0.0004%", True), ("0%", False)])
        self.assertRegex(some["reached"]["figure"], r"^about ≈1[12](\.\d)?%$")
        self.assert_interval(some["reached"]["low"], some["reached"]["high"], some["reached"]["probability"])
        self.assertNotIn("±", f"{lenses}{hover}{found}")

    def test_an_exact_figure_has_no_interval(self):
        self.save("a.dialogue.md", STORY[STORY.index("Then."):])
        odds = self.json_of("odds", ".")
        self.assertTrue(odds["exact"])
        self.assertNotRegex(str(odds), "low'|high'")

    def test_words_and_plain_lines_move_no_estimate(self):
        before = self.json_of("odds", ".")["endings"]
        self.save("a.dialogue.md", STORY.replace("Word.", "Other words.").replace("Then.", "Then.\n\nAnn: And more."))
        self.assertEqual(self.json_of("odds", ".")["endings"], before)

    def test_a_first_figure_sharpens_and_the_editor_is_told(self):
        offered = capabilities()
        offered["workspace"]["codeLens"] = {"refreshSupport": True}
        client = self.launch().initialize(offered)
        client.open(self.script, STORY)
        # A quick machine is done before rough figures are due.
        if "0.0004%" not in client.about("codeLens", self.script)[2]["command"]["title"]:
            client.wait_for("workspace/codeLens/refresh")
        self.assertIn("under ≈0.0004%", client.about("codeLens", self.script)[2]["command"]["title"])
