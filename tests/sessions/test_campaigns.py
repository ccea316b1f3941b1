"""Stories with far too many states to list."""

import random
import unittest

import campaigns
from session import HERE, STORY_SCALE, Session

SIZES = {"epilogue": 40, "echoes": 40, "tally": 30, "chapters": 5, "hub": 16}


class Campaigns(Session):
    def test_every_line_and_ending_is_exact_and_right(self):
        folder = self.root
        for family, size in SIZES.items():
            with self.subTest(family):
                story, self.root = campaigns.FAMILIES[family](size, random.Random(7)), folder / family
                campaigns.write(story, self.root)
                odds = self.json_of("odds", ".")
                self.assertTrue(odds["exact"])
                found = {ending["anchor"]: ending["probability"] for ending in odds["endings"]}
                found |= {row["text"]: float(row["chance"]) for row in self.exported(".")}
                for name, chance in (story.endings | story.lines).items():
                    self.assertAlmostEqual(found[name], chance, delta=1e-8, msg=name)

    @unittest.skipIf(STORY_SCALE < 1, "test_same_as_native.py compares the other builds with this one")
    def test_the_assize_has_an_exact_worst_and_best_beside_its_estimates(self):
        odds = self.json_of("odds", str(HERE.parent / "stories/the-assize"))
        self.assertLess(odds["margin"], 0.001)
        self.assertIn("trust_oda", odds["too_large_for"])
        # From an enumeration of all 350 million states.
        chances = [0.112457040, 0.104872548, 0.233230099, 0.251994507, 0.251994507, 0.045451299]
        self.assertEqual(len(odds["endings"]), len(chances))
        for ending, chance in zip(odds["endings"], chances):
            self.assertAlmostEqual(ending["probability"], chance, delta=0.001)
            self.assertTrue(ending["min"] == 0 < ending["low"] < ending["high"] < ending["max"])
        self.assertEqual([ending["max"] for ending in odds["endings"][2:5]], [1, 1, 1])
        self.assertNotIn("low", next(scene for scene in odds["scenes"] if scene["anchor"] == "the-moot-hall"))
