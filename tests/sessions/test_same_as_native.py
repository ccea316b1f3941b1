"""Another build prints the very bytes that the native one does. DIALOGUE_LSP_NATIVE names that."""

import os
import random
import subprocess
import unittest

from random_chapter import RandomChapter
from random_story import GAME, START, RandomStory
from session import HERE, SCALE, Session

NATIVE = os.environ.get("DIALOGUE_LSP_NATIVE")


@unittest.skipUnless(NATIVE, "this is the native build")
class SameAsNative(Session):
    def assert_same(self, *arguments):
        native = subprocess.run([NATIVE, *arguments], cwd=self.root, capture_output=True)
        other = self.run_command(*arguments)
        self.assertTrue(other.stdout, other.stderr)
        self.assertEqual((other.returncode, other.stdout, other.stderr),
                         (native.returncode, native.stdout.decode(), native.stderr.decode()))

    def test_random_stories(self):
        folder = self.root
        for seed in range(6 * SCALE):
            self.root = folder / str(seed)
            self.save_all({"dialogue-lsp.toml": START + GAME, **RandomStory(random.Random(seed)).texts()})
            with self.subTest(seed=seed):
                self.assert_same("odds", ".", "--format", "json")
                self.assert_same("export")
                self.assert_same("play", ".", "--seed", str(2**64 - 1 - seed), "--choose", "1,1,back,1")

    def test_a_route_that_is_climbed_to(self):
        self.save_all(RandomChapter(random.Random(0)).texts)
        self.assert_same("route", ".", "--to", "council.dialogue.md#secret")

    def test_an_estimate_and_the_examples(self):
        self.root = HERE.parents[1]
        self.assert_same("odds", "tests/stories/the-assize", "--format", "json")
        self.assert_same("check", "docs/examples", "--format", "sarif")
        self.assert_same("stats", "docs/examples/the-bell-diver", "--format", "json")
