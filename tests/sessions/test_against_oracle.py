"""`odds`, `export`, `stats` and `route` on random stories of several scripts, against plain enumeration."""

import json
import os
import random
import re
from unittest import mock

from oracle import Ending, Oracle, TooLarge
from random_story import (GAME, LIKINGS, NAMES, START, UNDESCRIBED_CONDITIONS, UNDESCRIBED_WEIGHT, RandomStory,
                          RandomTown, State)
from session import STORY_SCALE, Session

STORIES = round(36 * STORY_SCALE)
# Keeps the oracle quick. Few stories have more.
MOST_POSITIONS = 2000
# In the order of `Method` in core/analysis/odds.hpp.
METHODS = ["whole", "diagrams", "sweep", "enumeration"]
STARTING_VALUES = {"coins": [-1, 0, 2], "luck": [0, 100], "lamp": [True]}


class NotExact(Exception):
    pass


class AgainstOracle(Session):
    def assert_near(self, got, wanted, what):
        if got is None or wanted is None:
            self.assertEqual(got, wanted, what)
        else:
            self.assertAlmostEqual(got, wanted, delta=1e-9 * max(1, wanted), msg=what)

    def each_story(self, first_seed, compare):
        compared, self.given_up, folder = 0, 0, self.root
        for seed in range(first_seed, first_seed + STORIES):
            rng = random.Random(seed)
            story = (RandomStory if seed % 3 else RandomTown)(rng)
            self.root = folder / str(seed)
            self.save_all({"dialogue-lsp.toml": START + GAME, **story.texts()})
            with self.subTest(seed=seed):
                try:
                    compare(story, rng)
                    compared += 1
                except TooLarge:
                    pass
        self.assertGreater(compared, 0.7 * STORIES)
        self.assertLessEqual(self.given_up, 1 + 0.05 * STORIES)

    def by_each_method(self, compare):
        """Diagrams leave slow loops to the equations, and a sweep cannot follow a counter that runs away."""
        for number, method in enumerate(METHODS):
            with self.subTest(method=method), mock.patch.dict(os.environ, DIALOGUE_LSP_METHOD=str(number)):
                self.method = method
                try:
                    compare()
                except NotExact:
                    self.assertIn(method, ["diagrams", "sweep"])
                    self.given_up += 1

    def assert_odds(self, story, oracle, script, *arguments):
        odds = self.json_of("odds", script, *arguments)
        if not odds["exact"]:
            raise NotExact
        # A run that keeps to one script names none.
        scenes, endings = ({(entry.get("script", script), entry["anchor"]): entry for entry in odds[table]}
                           for table in ("scenes", "endings"))
        unlisted = {"probability": 0, "min": 0, "max": 0}
        for scene in story.scenes:
            name = scene.script, scene.anchor
            self.assert_near(scenes.pop(name, unlisted)["probability"], oracle.chance_of(scene), name)
            ending = endings.pop(name, unlisted)
            for field, figure in ("probability", oracle.chance_of), ("min", oracle.worst), ("max", oracle.best):
                if ending[field] is not None:
                    self.assert_near(ending[field], figure(Ending(scene)), f"{field} of the ending {name}")
                elif self.method != "sweep":
                    raise NotExact
        self.assertEqual((scenes, endings), ({}, {}))
        self.assert_near(odds["never_ends"], oracle.never_ends(), "never_ends")

    def assert_details(self, story, oracle):
        chances = {row["text"]: float(row["chance"]) for row in self.exported()}
        self.assertCountEqual(chances, [speech.words for speech in story.speeches])
        average = self.json_of("stats")["average"]
        if "estimates" in self.run_well("export", ".").stderr or (not average["exact"] and self.method != "sweep"):
            raise NotExact
        for speech in story.speeches:
            self.assert_near(chances[speech.words], oracle.chance_of(speech), speech.words)
        if average["exact"]:
            self.assert_near(average["lines"], oracle.average(lambda _: 1), "lines in an average run")
            self.assert_near(average["words"], oracle.average(lambda words: len(words.split())), "its words")

    def test_from_the_start(self):
        def compare(story, _):
            oracle = Oracle(story, story.scenes[0], State(), {}, MOST_POSITIONS)
            self.by_each_method(lambda: (self.assert_odds(story, oracle, NAMES[0]), self.assert_details(story, oracle)))

        self.each_story(0, compare)

    def test_under_a_what_if(self):
        def compare(story, rng):
            scene = rng.choice(story.scenes)
            values = {name: rng.choice(choices) for name, choices in STARTING_VALUES.items() if rng.random() < 0.4}
            # Only a key that the run's own script uses is sure to be known.
            text = story.texts()[scene.script]
            fixed = {key: rng.choice([True, False]) for key in UNDESCRIBED_CONDITIONS if f"`{key}?`" in text}
            if f"`{UNDESCRIBED_WEIGHT}%`" in text:
                fixed[UNDESCRIBED_WEIGHT] = rng.choice([0, 30, 150])
            fixed = {key: value for key, value in fixed.items() if rng.random() < 0.5}
            bought = rng.random() < 0.2
            is_keen = rng.random() < 0.6
            oracle = Oracle(story, scene, State(**values, bought=bought), fixed, MOST_POSITIONS, is_keen and LIKINGS)
            settings = [f"--set={key}={str(value).lower()}" for key, value in {**values, **fixed}.items()]
            settings += ["--set=Buy()=spent"] * bought + ["--player=keen"] * is_keen
            self.by_each_method(
                lambda: self.assert_odds(story, oracle, scene.script, "--from", scene.anchor, *settings))

        self.each_story(1_000_000, compare)

    def test_routes(self):
        def heard(code):
            return set(re.findall(r"Line\d+", "\n".join(
                line for line in self.run_well("play", ".", "--replay", code).stdout.split("\n")
                if not re.match(r" +\d+\. ", line))))

        def compare(story, rng):
            oracle = Oracle(story, story.scenes[0], State(), {}, MOST_POSITIONS)
            places = {re.search(r"Line\d+", line)[0]: (name, number) for name, text in story.texts().items()
                      for number, line in enumerate(text.split("\n"), 1) if "Ann:" in line}
            possible = {speech.words.split()[0] for speech in story.speeches if oracle.is_possible(speech)}
            tour = self.json_of("route", ".", "--all")
            self.assertEqual(tour["unknown"], [])
            impossible = {(each["script"], each["line"]) for each in tour["impossible"]}
            self.assertEqual({word for word in places if places[word] in impossible}, set(places) - possible)
            self.assertLessEqual(possible & set(places), set().union(*(heard(run["code"]) for run in tour["runs"])))
            for word in rng.sample(sorted(places), min(3, len(places))):
                done = self.run_command("route", ".", "--to", "%s:%d" % places[word], "--format", "json")
                route = json.loads(done.stdout)
                if word in possible:
                    self.assertEqual((route["verdict"], done.returncode), ("possible", 0))
                    self.assertIn(word, heard(route["code"]))
                else:
                    self.assertEqual((route["verdict"], done.returncode), ("impossible", 1))

        self.each_story(2_000_000, compare)
