"""The WebAssembly build in Node, against the native one."""

import time
from pathlib import Path

import solving
from editing import Script, letter
from lsp_client import CAPABILITIES, ServerError, insert
from measures import Bench, Result, duration
from stopwatch import Stopwatch

COMMAND = Path(__file__).resolve().parents[2] / "build/wasm/dialogue-lsp.js"
ASSIZE = Path(__file__).resolve().parents[1] / "stories/the-assize"
REFRESH = "workspace/codeLens/refresh"


def in_node(side):
    """Gives a side, or a whole measure, a bench of its own."""

    def run(bench):
        if not hasattr(bench, "node"):
            bench.node = bench.enter_context(Bench(COMMAND, bench.folder, bench.quick))
        return side(bench.node)

    return run


def odds_of_the_assize(bench):
    return solving.run(bench, "odds", ASSIZE)[0]


def first_script_of_the_assize(_):
    return min(ASSIZE.glob("*.md"))


def letters_until(script, is_over):
    samples = []
    while not is_over():
        typed = script.client.change_message(script.uri, insert(0, 6, "x"))
        start = time.perf_counter()
        script.client.send(typed)
        script.client.diagnostics(script.uri)
        samples.append(time.perf_counter() - start)
        time.sleep(0.005)
    return samples


def slowest_letter(save, sharpened_within=None):
    """Types until the first lenses come: through indexing and linking. With a limit in milliseconds, it types from then
    until their figures are sharpened: through the solve."""

    def measure(bench):
        path = save(bench)
        workspace = {**CAPABILITIES["workspace"], "codeLens": {"refreshSupport": True}}
        with Stopwatch([bench.executable], path.parent).initialize({**CAPABILITIES, "workspace": workspace}) as client:
            # A draft of its own, since an edit of the story would put its solve off.
            draft = Script(client, bench.uri("elsewhere/draft"), "Mira: a word\n\n" * 100)
            letter(draft)
            client.open(path.as_uri(), path.read_text("utf-8"))
            client.diagnostics(path.as_uri())
            lenses = client.ask("textDocument/codeLens", {"textDocument": {"uri": path.as_uri()}})
            if sharpened_within:
                client.wait_until(lambda: lenses in client._responses)
                client.received.clear()
                samples = letters_until(draft, lambda: any(told["method"] == REFRESH for told in client.received))
            else:
                samples = letters_until(draft, lambda: lenses in client._responses)
            if not client.response(lenses).get("result") or len(samples) < 10:
                raise ServerError("the lenses did not come, or came too soon to type meanwhile")
        slowest = max(samples)
        limit = (f"{sharpened_within} ms", slowest <= sharpened_within / 1000) if sharpened_within else ()
        return Result(f"{duration(slowest)}, of {len(samples)}", "", "", *limit)

    return measure
