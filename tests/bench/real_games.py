"""Exact odds where a game has hundreds of flags. Each time is set against `check` on 100,000 lines."""

import random
import statistics
import time

import campaigns
from large_story import ASSIZE, editor, open_file
from measures import duration, judged
from solving import run

MOST_MEGABYTES = 500


def against_check(bench, text, seconds, limit):
    checking = statistics.median(run(bench, "check", bench.story_file(100_000))[0] for _ in range(5))
    return judged(text, duration(checking), seconds / checking, limit)


def odds_within(limit, folder_of, *arguments, is_enough=lambda odds: odds["exact"]):
    def measure(bench):
        seconds, peak, odds = run(bench, "odds", folder_of(bench), *arguments)
        result = against_check(bench, f"{duration(seconds)}, {peak:.0f} MB", seconds, limit)
        has_extremes = all(ending["min"] is not None for ending in odds["endings"])
        return result._replace(holds=result.holds and peak < MOST_MEGABYTES and has_extremes and is_enough(odds))

    return measure


def campaign(family, size, limit):
    def folder_of(bench):
        campaigns.write(campaigns.FAMILIES[family](size, random.Random(1)), bench.folder / family)
        return bench.folder / family

    return odds_within(limit, folder_of)


def assize_in_five_hours(limit):
    return odds_within(limit, lambda _: ASSIZE, "--set", "hours_left=5",
                       is_enough=lambda odds: not any("low" in ending for ending in odds["endings"]))


def assize(limit):
    return odds_within(limit, lambda _: ASSIZE, is_enough=lambda odds: odds["margin"] <= 0.001)


def first_lenses_of_the_assize(limit):
    def measure(bench):
        with editor(bench, ASSIZE) as client:
            start = time.perf_counter()
            client.about("codeLens", open_file(client, ASSIZE / "2-the-town.dialogue.md"))
            seconds = time.perf_counter() - start
        return against_check(bench, duration(seconds), seconds, limit)

    return measure


def against_odds(*arguments):
    def measure(bench):
        asking, solving = (run(bench, command, ASSIZE, *rest)[0] for command, *rest in (arguments, ["odds"]))
        return judged(duration(asking), duration(solving), asking / solving, 1)

    return measure
