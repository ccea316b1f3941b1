"""How the cost of a whole story grows with its scripts, its cast and its variables."""

import fcntl
import re
import shutil
import subprocess
import time
from pathlib import Path

from editing import story
from lsp_client import CAPABILITIES, ServerError, insert
from measures import Result, duration, judged
from solving import run
from stopwatch import MEGABYTE, Stopwatch

START = '[story]\nstart = "0.dialogue.md"\n'
ASSIZE = Path(__file__).resolve().parents[1] / "stories/the-assize"


def saved(bench, shape, size):
    """The folder of the files that `shape` gives."""
    folder = bench.folder / f"{shape.__name__}-{size}"
    if not folder.exists():
        folder.mkdir()
        for name, text in shape(size).items():
            (folder / name).write_bytes(text.encode())
    return folder


def chain(scripts, text_of):
    """Scripts that each jump to the next."""
    return {f"{number}.dialogue.md": text_of(number) + f"\n=> [On]({number + 1}.dialogue.md)\n" * (number + 1 < scripts)
            for number in range(scripts)}


def hub(scripts):
    rooms = range(1, scripts + 1)
    menu = "".join(f"- => [Room {room}]({room}.dialogue.md)\n" for room in rooms)
    return {"dialogue-lsp.toml": START, "0.dialogue.md": f"# Hub\n\n{menu}- => [Leave](#END)\n",
            **{f"{room}.dialogue.md": f"# Room {room}\n\nMira: Empty.\n\n=> [Back](0.dialogue.md#hub)\n"
               for room in rooms}}


def large_cast(size):
    cast = "".join(f'[[speakers]]\nname = "Speaker{number}"\nid = "id{number}"\n' for number in range(size))
    return {"dialogue.toml": cast, "dialogue-lsp.toml": START,
            **chain(size, lambda number: f"# Scene {number}\n\n@id{number}: Hello.\n")}


def key_for_each_script(scripts):
    return {"dialogue-lsp.toml": START, **chain(scripts, lambda number: f"# Scene\n\n`Flag{number}?` Mira: Hello.\n")}


def menu_for_each_variable(variables):
    numbers = range(variables)
    return {"dialogue-lsp.toml": "[variables]\n" + "".join(f'v{n} = {{ type = "number" }}\n' for n in numbers)
            + "[commands]\n" + "".join(f'Set{n} = "set v{n} = 1"\n' for n in numbers),
            "0.dialogue.md": "".join(f"Mira: Well?\n\n- Yes. `Set{n}()`\n- No.\n\n" for n in numbers)}


def long_chain(scripts):
    # Without its own endings, so that runs come to every script.
    text = story(100).replace("=> [The end](#END)", "=> [Again](#scene-1)")
    return {"dialogue-lsp.toml": START, **chain(scripts, lambda _: text)}


def hub_odds(scripts):
    def side(bench):
        seconds, _, odds = run(bench, "odds", saved(bench, hub, scripts) / "0.dialogue.md")
        if not odds["exact"] or len(odds["scenes"]) != scripts + 1:
            raise ServerError("the odds are not exact, or not those of the whole story")
        return seconds

    return side


def checking_a_cast(size):
    return lambda bench: run(bench, "check", saved(bench, large_cast, size))[0]


def sizes(megabytes, large, small, limit):
    def measure(bench):
        work, against = megabytes(bench, large), megabytes(bench, small)
        return judged(f"{work:.2f} MB", f"{against:.2f} MB", work / against, limit)

    return measure


def stats_output(bench, scripts):
    folder = saved(bench, key_for_each_script, scripts)
    printed = subprocess.run([bench.executable, "stats"], cwd=folder, capture_output=True)
    if printed.returncode != 0:
        raise ServerError(f"stats exited with {printed.returncode}")
    return len(printed.stdout) / MEGABYTE


def play_memory(bench, variables):
    """The peak that wait4 gives is never below this program's own. So a small pipe holds the player to be measured."""
    command = [bench.executable, "play", saved(bench, menu_for_each_variable, variables) / "0.dialogue.md",
               "--choose", ",".join("1" * variables)]
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as process:
        fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, 4096)
        while process.stdout.read(1024):
            if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                peak = int(found[1]) * 1024 / MEGABYTE
    if process.returncode != 0 or not peak:
        raise ServerError(f"play exited with {process.returncode}, at a peak of {peak} MB")
    return peak


def editor(bench, folder, *arguments):
    workspace = {**CAPABILITIES["workspace"], "codeLens": {"refreshSupport": True}}
    client = Stopwatch([bench.executable, "--stdio", *arguments], root=folder)
    return client.initialize({**CAPABILITIES, "workspace": workspace})


def open_file(client, path):
    client.open(path.as_uri(), path.read_text("utf-8"))
    return path.as_uri()


def memory_with_open_scripts(bench, count):
    folder = saved(bench, long_chain, 1000)
    with editor(bench, folder) as client:
        client.request("workspace/symbol", {"query": "no such scene"})
        # All are opened before any is asked about, as when an editor restores its tabs.
        for uri in [open_file(client, folder / f"{number}.dialogue.md") for number in range(count)]:
            if "nothing leads here" in str(client.about("codeLens", uri)):
                raise ServerError("the lenses are not those of the whole story")
        client.wait_until_idle()
        return client.megabytes("VmRSS")


def lenses_after_harmless_edits(bench):
    folder = shutil.copytree(ASSIZE, bench.folder / ASSIZE.name, dirs_exist_ok=True)
    with editor(bench, folder, "--log-level", "debug") as client:
        script = open_file(client, folder / "2-the-town.dialogue.md")
        settings = open_file(client, folder / "dialogue-lsp.toml")

        def seconds_to_lenses():
            start = time.perf_counter()
            client.about("codeLens", script)
            return time.perf_counter() - start

        first, later = seconds_to_lenses(), []
        for uri, change in (script, insert(1, 0, "\nA dog trots by.\n")), (settings, insert(0, 0, "# Draft\n")):
            client.change(uri, change)
            later.append(seconds_to_lenses())
        again = client.log().count("Solving ") - 1
    return Result(f"{duration(max(later))}, {again} solves", duration(first), limit="no solve", holds=again == 0)
