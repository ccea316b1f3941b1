"""The kinds of measurement. A side is a function from a Bench to one sample; a row's measure gives a Result."""

import contextlib
import math
import resource
import statistics
import subprocess
import time
from typing import NamedTuple

from editing import Script, churn, open_message, story
from stopwatch import Stopwatch


class Result(NamedTuple):
    work: str
    against: str = ""
    ratio: str = ""
    limit: str = ""
    holds: bool | None = None


class Bench(contextlib.ExitStack):
    def __init__(self, executable, folder, quick):
        super().__init__()
        self.executable, self.folder, self.quick = executable, folder, quick
        self._scripts = {}

    def server(self, **options):
        return Stopwatch([self.executable, "--stdio"], **options).initialize()

    def uri(self, name="story"):
        return (self.folder / f"{name}.dialogue.md").as_uri()

    def script(self, shape, lines):
        """Each script has a process of its own, so that a small one does not pay for a large one."""
        if (shape, lines) not in self._scripts:
            self._scripts[shape, lines] = Script(self.enter_context(self.server()), self.uri(), shape(lines))
        return self._scripts[shape, lines]

    def story_file(self, lines):
        path = self.folder / f"{lines}.md"
        if not path.exists():
            path.write_bytes(story(lines).encode())
        return path

    def next_turn(self):
        for script in self._scripts.values():
            script.turn += 1


def duration(seconds):
    return f"{seconds * 1e6:.0f} µs" if seconds < 1e-3 else f"{seconds * 1e3:,.{1 if seconds < 0.1 else 0}f} ms"


def summary(samples):
    slowest = sorted(samples)[math.ceil(0.99 * len(samples)) - 1]
    return f"{duration(statistics.median(samples))} ({duration(slowest)})"


def judged(work, against, ratio, limit):
    return Result(work, against, f"{ratio:.2f}x", f"{limit}x" if limit else "", ratio <= limit if limit else None)


def ratio(work, against, limit=None, turns=50, samples_per_turn=10):
    def measure(bench):
        samples = [], []
        for turn in range(-1, max(2, turns // 5) if bench.quick else turns):
            for side, taken in zip((work, against), samples):
                times = [side(bench) for _ in range(samples_per_turn)]
                # The first turn only warms up.
                taken.extend(times if turn >= 0 else [])
            bench.next_turn()
        return judged(*map(summary, samples), statistics.median(samples[0]) / statistics.median(samples[1]), limit)

    return measure


def doing(action, lines, shape=story):
    return lambda bench: action(bench.script(shape, lines))


def scaling(action, limit=None, shape=story, **counts):
    return ratio(doing(action, 100_000, shape), doing(action, 1000, shape), limit, **counts)


def opening(lines):
    def side(bench):
        with bench.server() as client:
            return client.time([open_message(bench.uri(), story(lines))])

    return side


def cmark_program(lines):
    def side(bench):
        path = bench.story_file(lines)
        start = time.perf_counter()
        subprocess.run(["cmark-gfm", path], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    return side


def peak_megabytes(bench, lines):
    with bench.server() as client:
        client.time([open_message(bench.uri(), story(lines))])
        client.wait_until_idle()
        return client.megabytes("VmHWM")


def peak_memory(lines, limit):
    def measure(bench):
        peak = peak_megabytes(bench, lines)
        return Result(f"{peak:.1f} MB", limit=f"{limit} MB", holds=peak <= limit)

    return measure


def memory_ratio(lines, against, limit):
    def measure(bench):
        large, small = peak_megabytes(bench, lines), peak_megabytes(bench, against)
        return judged(f"{large:.1f} MB", f"{small:.1f} MB", large / small, limit)

    return measure


def growth(step, total):
    """Resident memory through `total` steps. The first half may fill caches; growth in the second is steady."""
    allowed_megabytes = 0.5

    def measure(bench):
        half = total // (20 if bench.quick else 2)
        with bench.server() as client:
            script = Script(client, bench.uri(), story(10_000))
            sizes = [client.megabytes("VmRSS")]
            for first in 0, half:
                step(bench, script, first, half)
                sizes.append(client.megabytes("VmRSS"))
        before, middle, after = sizes
        return Result(f"{after:.1f} MB ({middle:.1f} halfway)", f"{before:.1f} MB", f"{after - middle:+.2f} MB",
                      f"{allowed_megabytes:+} MB", after - middle <= allowed_megabytes)

    return measure


def edits(_, script, first, count):
    churn(script, first, count)


def openings(bench, script, first, count):
    for number in range(first, first + count):
        uri = bench.uri(f"act{number}/script")
        script.client.open(uri, f"Name{number}: Hello.\n\n{story(1000)}")
        script.client.about("semanticTokens/full", uri)
        script.client.close(uri)
    script.client.settle()


def under_a_cap(text, seconds=3, cap=1 << 30):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

    def measure(bench):
        with bench.server(preexec_fn=limit_memory, timeout=10 * seconds) as client:
            taken = client.time([open_message(bench.uri(), text)])
            client.open(bench.uri("next"), "#")
            served = len(client.diagnostics(bench.uri("next"))) == 1
            return Result(f"{duration(taken)}, {client.megabytes('VmHWM'):.0f} MB", limit=f"{seconds} s, 1 GB",
                          holds=served and taken <= seconds)

    return measure
