"""A large workspace, and how it is indexed."""

import statistics
import time

from editing import Script, story
from lsp_client import CAPABILITIES, position
from measures import Result, duration, judged, summary
from stopwatch import Stopwatch

SCRIPTS, ASSETS, PER_FOLDER = 8000, 40_000, 100


def workspace(bench):
    """Every tenth script jumps to the next."""
    root = bench.folder / "game"
    if root.exists():
        return root
    for name, count, suffix in ("act", SCRIPTS, ".dialogue.md"), ("assets/set", ASSETS, ".png"):
        for number in range(count):
            folder = root / f"{name}{number // PER_FOLDER}"
            folder.mkdir(parents=True, exist_ok=True)
            jump = f"`Left?` => [On]({number + 1}{suffix}#scene-1)\n\n" * (number % 10 == 0)
            text = story(100).replace("\n# ", f"\n{jump}# ", 1) if name == "act" else ""
            (folder / f"{number}{suffix}").write_text(text)
    (root / "assets/loop").symlink_to(root)
    return root


def start(bench):
    client = Stopwatch([bench.executable, "--stdio"], root=workspace(bench))
    return client.initialize({**CAPABILITIES, "window": {"workDoneProgress": True}})


def has_indexed(client):
    return any(sent["method"] == "$/progress" and sent["params"]["value"]["kind"] == "end" for sent in client.received)


def indexing(seconds):
    def measure(bench):
        samples = []
        for _ in range(3):
            with start(bench) as client:
                began = time.perf_counter()
                client.wait_until(lambda: has_indexed(client))
                samples.append(time.perf_counter() - began)
                peak = client.megabytes("VmHWM")
        taken = statistics.median(samples)
        return Result(f"{duration(taken)}, {peak:.0f} MB", limit=f"{seconds} s", holds=taken <= seconds)

    return measure


def hover_meanwhile(bench):
    with start(bench) as client:
        script = Script(client, bench.uri(), story(1000))

        def hover():
            time.sleep(0.002)
            request = script.request("hover", position=position(*script.find(r"^- `()\d*%`")))
            return client.time_answer([], request)[0]

        meanwhile = []
        while not (meanwhile and has_indexed(client)):
            meanwhile.append(hover())
        afterwards = [hover() for _ in meanwhile]
    ratio = statistics.median(meanwhile) / statistics.median(afterwards)
    return judged(summary(meanwhile), summary(afterwards), ratio, 3)
