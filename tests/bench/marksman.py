"""marksman, a Markdown server, on the same edit. It shows what writers are used to, not the cost of the same job."""

import os
import signal
import statistics

from editing import SPEECH, letter_then_hover, story
from lsp_client import ServerError, position
from measures import Result, judged, summary
from stopwatch import Stopwatch

PREFIX = os.environ.get("MARKSMAN_PREFIX")
PATIENCE_SECONDS = 20


def against_marksman(lines):
    """It takes only whole texts and delays its diagnostics by 200 ms, so both sides time an edit and then a hover."""

    def measure(bench):
        root = bench.folder / "marksman"
        root.mkdir(exist_ok=True)
        (root / ".marksman.toml").touch()
        uri, text, ours = (root / "story.md").as_uri(), story(lines), bench.script(story, lines)
        environment = {**os.environ, "CONDA_PREFIX": PREFIX, "DOTNET_ROOT": f"{PREFIX}/lib/dotnet",
                       "DOTNET_CLI_TELEMETRY_OPTOUT": "1"}
        client = Stopwatch([f"{PREFIX}/bin/marksman", "server"], root, PATIENCE_SECONDS, env=environment,
                           start_new_session=True)
        try:
            client.initialize({}).open(uri, text, "markdown")
            line, column = ours.find(SPEECH)
            split = text.split("\n")
            split[line] = split[line][:column] + "x" + split[line][column:]
            warm_up, samples = 5, ([], [])
            for turn in range(warm_up + (5 if bench.quick else 40)):
                change = client.change_message(uri, {"text": text if turn % 2 else "\n".join(split)})
                hover = client.request_message("textDocument/hover",
                                               {"textDocument": {"uri": uri}, "position": position(line, column)})
                samples[0].append(letter_then_hover(ours))
                try:
                    samples[1].append(client.time_answer([change], hover)[0])
                except ServerError:
                    return Result(summary([letter_then_hover(ours) for _ in range(40)]),
                                  f"no answer in {PATIENCE_SECONDS} s")
            mine, theirs = (taken[warm_up:] for taken in samples)
            times = statistics.median(mine) / statistics.median(theirs)
            return judged(summary(mine), summary(theirs), times, None)._replace(ratio=f"1/{1 / times:,.0f}")
        finally:
            # Its launcher starts .NET as a child.
            os.killpg(client.process.pid, signal.SIGKILL)
            client.kill()

    return measure
