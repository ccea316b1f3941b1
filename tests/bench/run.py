#!/usr/bin/env python3
"""Measures the release executable through real stdio, and then the core alone.

The two sides of a ratio are taken in turns. A time is a median, with the 99th percentile in brackets. Linux only.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BUILD = PROJECT / "build/release"
sys.path.append(str(PROJECT / "tests/sessions"))

from lsp_client import ServerError  # noqa: E402
from measures import Bench, Result  # noqa: E402
from rows import SECTIONS  # noqa: E402

COLUMNS = {"Work": 50, "Measured": 24, "Against": 44, "Ratio": 8, "At most": 9, "": 4}
CORE_SECTION = "The core alone"


def print_row(*cells):
    print("| " + " | ".join(cell.ljust(width) for cell, width in zip(cells, COLUMNS.values())) + " |", flush=True)


def measure(row, options, folder):
    """Returns the row's verdict. Each row has fresh processes, so that it gives the same alone as among the rest."""
    try:
        with Bench(options.executable, folder, options.quick) as bench:
            result = row.measure(bench)
        verdict = {True: "pass", False: "MISS", None: ""}[result.holds]
    except (ServerError, OSError) as error:
        print(error, file=sys.stderr)
        result, verdict = Result(""), "FAIL"
    against = f"{row.against}: {result.against}" if result.against else row.against
    print_row(row.work, result.work, against, result.ratio, result.limit, verdict)
    return verdict


def measure_core(bench):
    print(f"\n{CORE_SECTION}\n", flush=True)
    subprocess.run(["cmake", "--build", BUILD, "--target", "core_bench", "--", "--quiet"], check=True)
    stories = [bench.story_file(lines) for lines in (1000, 100_000)]
    subprocess.run([BUILD / "core_bench", *["--benchmark_min_time=0.05"] * bench.quick, *stories], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows or sections whose titles match")
    parser.add_argument("--quick", action="store_true", help="take fewer samples, and a tenth of the long runs")
    parser.add_argument("--executable", default=os.environ.get("DIALOGUE_LSP", BUILD / "dialogue-lsp"))
    options = parser.parse_args()
    wanted = re.compile(options.only, re.IGNORECASE).search

    verdicts = []
    with tempfile.TemporaryDirectory() as folder:
        for title, rows in SECTIONS.items():
            if rows := [row for row in rows if wanted(title) or wanted(row.work)]:
                print(f"\n{title}\n")
                print_row(*COLUMNS)
                print_row(*("-" * width for width in COLUMNS.values()))
                verdicts += [measure(row, options, Path(folder)) for row in rows]
        if wanted(CORE_SECTION):
            measure_core(Bench(options.executable, Path(folder), options.quick))
        elif not verdicts:
            parser.error(f"no row matches {options.only}")
    print(f"\n{verdicts.count('pass')} passed, {verdicts.count('MISS')} missed, {verdicts.count('FAIL')} failed to run")
    return int("FAIL" in verdicts)


if __name__ == "__main__":
    sys.exit(main())
