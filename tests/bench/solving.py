"""The odds of whole stories, on the command line and behind an editor's back."""

import json
import re
import subprocess
import time

from editing import Script, letter, letter_then_hover, open_message, story
from lsp_client import CAPABILITIES, ServerError
from measures import Result, duration, ratio
from stopwatch import MEGABYTE, Stopwatch

# A script and its dialogue-lsp.toml, with more states than any method will take.
DICE = ("# Table\n\n`Roll()`\n\n`Ahead?` => [Won](#won)\n\n=> [Lost](#END)\n\n# Won\n\nWell played.\n\n",
        '[variables]\na = { type = "number" }\nb = { type = "number" }\n[keys]\nAhead = "a > b"\n'
        f'[commands]\nRoll = "set {", ".join(f"{name} += D100000" for name in "ab" * 6)}"\n')


def save_game(bench, script, settings):
    folder = bench.folder / "solving"
    folder.mkdir(exist_ok=True)
    (folder / "dialogue-lsp.toml").write_text(settings)
    (path := folder / "story.dialogue.md").write_bytes(script.encode())
    return path


def run(bench, subcommand, path, *arguments):
    """Gives the seconds, the peak megabytes and the JSON."""
    start = time.perf_counter()
    # A child of our own would count this process's memory as its peak.
    command = ["time", "--format=%M", bench.executable, subcommand, path, "--format", "json", *arguments]
    result = subprocess.run(command, capture_output=True)
    seconds = time.perf_counter() - start
    if result.returncode != 0:
        raise ServerError(f"{subcommand} exited with {result.returncode}: {result.stderr.decode()}")
    return seconds, int(result.stderr.split()[-1]) * 1024 / MEGABYTE, json.loads(result.stdout)


def exact_odds(lines):
    def side(bench):
        seconds, _, odds = run(bench, "odds", bench.story_file(lines))
        if not odds["exact"] or any(ending["min"] is None for ending in odds["endings"]):
            raise ServerError("the odds are not exact, or lack the worst and the best")
        return seconds

    return side


def checking(lines):
    return lambda bench: run(bench, "check", bench.story_file(lines))[0]


def past_the_budget(game, seconds, megabytes):
    def measure(bench):
        taken, peak, odds = run(bench, "odds", save_game(bench, *game))
        return Result(f"{duration(taken)}, {peak:.0f} MB", limit=f"{seconds} s, {megabytes} MB",
                      holds=not odds["exact"] and odds["margin"] > 0 and taken <= seconds and peak <= megabytes)

    return measure


def hover_once_solved(limit):
    def measure(bench):
        scripts = [Script(bench.enter_context(bench.server()), bench.uri(), story(lines)) for lines in (100_000, 1000)]
        for script in scripts:
            script.client.about("codeLens", script.uri)
            script.client.wait_until_idle()
        large, small = scripts
        return ratio(lambda _: letter_then_hover(large), lambda _: letter_then_hover(small), limit)(bench)

    return measure


def save_in_parts(bench, lines, parts):
    """The same story, cut between scenes. Gives the path of the middle script."""
    folder = bench.folder / f"{parts}-parts"
    if not folder.exists():
        folder.mkdir()
        top, *scenes = re.split(r"^(?=# )", story(lines), flags=re.MULTILINE)
        each = len(scenes) // parts
        for part in range(parts):
            text = top * (part == 0) + "".join(scenes[part * each:(part + 1) * each])
            text = re.sub(r"\(#scene-(\d+)", lambda jump: f"({int(jump[1]) // each}.dialogue.md{jump[0][1:]}", text)
            onward = f"\n=> [On]({part + 1}.dialogue.md)\n" * (part + 1 < parts)
            (folder / f"{part}.dialogue.md").write_bytes((text + onward).encode())
        (folder / "dialogue-lsp.toml").write_text('[story]\nstart = "0.dialogue.md"\n')
    return folder / f"{parts // 2}.dialogue.md"


def first_lenses(lines, parts):
    def side(bench):
        path = save_in_parts(bench, lines, parts)
        with bench.server() as client:
            asking = client.request_message("textDocument/codeLens", {"textDocument": {"uri": path.as_uri()}})
            seconds, answer = client.time_answer([open_message(path.as_uri(), path.read_text("utf-8"))], asking)
        if "result" not in answer or "nothing leads here" in json.dumps(answer):
            raise ServerError("the lenses are not those of the whole story")
        return seconds

    return side


def letter_meanwhile(lines, against, limit):
    """`against` is a function of the bench and of the script that is being solved."""

    def measure(bench):
        text = DICE[0].replace("=> [Lost](#END)", "Lost.") + story(lines)
        # The table is for a clean script, and the dice's settings describe none of the story's keys and commands.
        uri = save_game(bench, text, DICE[1] + '[lints]\nunknown-key = "off"\nunknown-command = "off"\n').as_uri()
        workspace = {**CAPABILITIES["workspace"], "codeLens": {"refreshSupport": True}}
        with Stopwatch([bench.executable, "--stdio"]).initialize({**CAPABILITIES, "workspace": workspace}) as client:
            script = Script(client, uri, text)
            client.wait_until_idle()
            client.time_answer([script.request("codeLens")], client.request_message("$/nothing", {}))
            time.sleep(0.5)
            result = ratio(lambda _: letter(script), lambda _: against(bench, script), limit, turns=15)(bench)
            if not client.is_busy():
                raise ServerError("the solver was not running to the end of the measurement")
            return result

    return measure
