"""Ids, the sheet and the page."""

import shutil
import subprocess
import time

from large_story import ASSIZE
from measures import Result
from stopwatch import MEGABYTE


def seconds_of(bench, *arguments):
    start = time.perf_counter()
    subprocess.run([bench.executable, *arguments], stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - start


def ids(bench):
    (folder := bench.folder / "ids").mkdir(exist_ok=True)
    return seconds_of(bench, "ids", shutil.copy(bench.story_file(100_000), folder / "story.dialogue.md"))


def sheet(bench):
    return seconds_of(bench, "export", "--no-chance", bench.story_file(100_000))


def page_size(limit):
    def measure(bench):
        seconds_of(bench, "publish", ASSIZE, "--out", page := bench.folder / "assize.html")
        megabytes = page.stat().st_size / MEGABYTE
        return Result(f"{megabytes:.2f} MB", limit=f"{limit} MB", holds=megabytes < limit)

    return measure
