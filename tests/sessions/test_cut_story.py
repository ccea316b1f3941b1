"""A random story that is cut into scripts does all that it does as one script."""

import json
import random

from random_story import GAME, START, RandomStory
from session import STORY_SCALE, Session

STORIES = round(40 * STORY_SCALE)
FLOW_LINTS = {"unreachable", "falls-through", "endless-loop"}
INPUTS_TO_A_RUN = 8
# A run that goes round a loop until it is stopped has tens of thousands.
MOST_EVENTS = 400


class CutStory(Session):
    def each_story(self, compare):
        for seed in range(STORIES):
            story = RandomStory(random.Random(seed), seamless=True)
            self.cut, self.one = f"{seed}/cut", f"{seed}/one/story.dialogue.md"
            self.save_all({"dialogue-lsp.toml": START + GAME, **story.texts()}, self.cut)
            self.save_all({"dialogue-lsp.toml": GAME, "story.dialogue.md": story.as_one_script()}, f"{seed}/one")
            # Where each script's lines start in the one.
            self.offsets, lines = {self.one: 0}, 0
            for name, text in story.texts().items():
                self.offsets[f"{self.cut}/{name}"] = lines
                lines += text.count("\n")
            with self.subTest(seed=seed):
                compare(story, random.Random(seed))

    def assert_same_figures(self, cut, one):
        self.assertEqual(cut.keys(), one.keys())
        for field, value in one.items():
            self.assertAlmostEqual(cut[field], value, delta=1e-9 * max(1, value if isinstance(value, float) else 1),
                                   msg=f"{field} of {one}")

    def test_the_odds(self):
        def compare(*_):
            cut, one = self.json_of("odds", self.cut), self.json_of("odds", self.one)
            for table in "scenes", "endings":
                wanted = {entry["anchor"]: entry for entry in one.pop(table)}
                for entry in cut.pop(table):
                    entry.pop("script", None)
                    self.assert_same_figures(entry, wanted.pop(entry["anchor"]))
                self.assertEqual([entry for entry in wanted.values() if entry["probability"]], [])
            self.assertEqual(cut["assumptions"], one["assumptions"])
            self.assertAlmostEqual(cut["never_ends"], one["never_ends"], delta=1e-9)
            self.assertCountEqual(*([(each["kind"], self.offsets[each.get("script", path)] + each["line"])
                                     for each in odds["warnings"]]
                                    for odds, path in [(cut, f"{self.cut}/a.dialogue.md"), (one, self.one)]))
            cut_rows, one_rows = ({row["text"]: float(row["chance"]) for row in self.exported(path)}
                                  for path in (self.cut, self.one))
            self.assertEqual(cut_rows.keys(), one_rows.keys())
            for text, chance in one_rows.items():
                # The sheet rounds to nine digits.
                self.assertAlmostEqual(cut_rows[text], chance, delta=2e-9, msg=text)

        self.each_story(compare)

    def test_the_transcripts(self):
        client = self.start(root=None)

        def in_one_script(entry):
            entry = dict(entry)
            if "range" in entry:
                offset = {self.uri(path): offset for path, offset in self.offsets.items()}[entry.pop("uri")]
                entry["range"] = [entry["range"][end]["line"] + offset for end in ("start", "end")]
            if entry.get("kind") in ("warning", "stop"):
                # Its words may name a script.
                entry.pop("text", None)
            return entry

        def shown(run):
            # The limit on steps grows with the number of scripts, so such a run stops at another place in its loop.
            events = [{"kind": run["transcript"][-1]["kind"]}] if run["omitted"] else run["transcript"]
            return [*map(in_one_script, events + run["options"]), run["canGoBack"], run["state"]]

        def compare(story, rng):
            client.open(self.uri(self.one), story.as_one_script())
            name, text = next(iter(story.texts().items()))
            client.open(self.uri(f"{self.cut}/{name}"), text)
            uris = self.uri(f"{self.cut}/{name}"), self.uri(self.one)
            requests = [{"seed": str(rng.getrandbits(64))}] * 2
            for _ in range(INPUTS_TO_A_RUN):
                cut, one = (client.request("dialoguedown/play", {"textDocument": {"uri": uri}, "last": MOST_EVENTS,
                                                                 **request}) for uri, request in zip(uris, requests))
                self.assertEqual(shown(cut), shown(one))
                inputs = [{"choose": option["number"]} for option in one["options"] if option["open"]]
                inputs += [{"back": True}] * one["canGoBack"]
                if one["omitted"] or not inputs:
                    break
                chosen = rng.choice(inputs)
                requests = [{"code": run["code"], **chosen} for run in (cut, one)]
            for uri in uris:
                client.close(uri)

        self.each_story(compare)

    def test_the_flow_lints(self):
        seen = set()

        def lints(path):
            found = json.loads(self.run_well("check", path, "--format", "json").stdout)
            return [{**each, "lines": [each["range"][end]["line"] + self.offsets[each["path"]]
                                       for end in ("start", "end")]} for each in found if each["code"] in FLOW_LINTS]

        def compare(story, _):
            cut, one = lints(self.cut), lints(self.one)
            seen.update(each["code"] for each in cut)
            # A script that nothing leads to is told so once, and not scene by scene.
            strays = {each["path"] for each in cut if "Nothing leads to this script" in each["message"]}
            stray_lines = set()
            for name, text in story.texts().items():
                first = self.offsets[f"{self.cut}/{name}"]
                headings = {first + number for number, line in enumerate(text.split("\n")) if line.startswith("# ")}
                faded = {each["lines"][0] for each in one if each["code"] == "unreachable"}
                self.assertEqual(f"{self.cut}/{name}" in strays, headings <= faded, name)
                if headings <= faded:
                    stray_lines.update(range(first, first + text.count("\n")))
            # A loop is reported at its last step, and which that is depends on the order of the scripts.
            self.assertCountEqual(*([(each["code"], None if each["code"] == "endless-loop" else each["lines"])
                                     for each in found if each["lines"][0] not in stray_lines] for found in (cut, one)))

        self.each_story(compare)
        self.assertTrue(seen == FLOW_LINTS if STORY_SCALE >= 1 else seen, seen)
