"""Questions about chapters whose diagrams are too large, and whose secret ending random runs do not find."""

import json
import random

from random_chapter import RandomChapter
from session import SCALE, Session, needs_optimizer


@needs_optimizer
class HardChapters(Session):
    def route_to(self, ending):
        done = self.run_command("route", ".", "--to", f"council.dialogue.md#{ending}", "--format", "json")
        return json.loads(done.stdout)

    def test_every_place_is_decided(self):
        folder = self.root
        for seed in range(SCALE):
            self.root = folder / str(seed)
            self.save_all(RandomChapter(random.Random(seed)).texts)
            with self.subTest(seed=seed):
                self.assertIn("The end (secret)",
                              self.run_well("play", ".", "--replay", self.route_to("secret")["code"]).stdout)
                self.assertIn("heat >= 60", self.route_to("jail")["reason"])
                self.assertEqual(self.json_of("route", ".", "--all")["unknown"], [])
