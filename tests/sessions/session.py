"""What the session tests share. DIALOGUE_LSP names the executable."""

import copy
import csv
import io
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from lsp_client import CAPABILITIES, HANG_SECONDS, SANITIZER_REPORT, UNDER_WINE, Client

HERE = Path(__file__).resolve().parent
EXECUTABLE = os.path.abspath(os.environ.get("DIALOGUE_LSP", HERE.parents[1] / "build/release/dialogue-lsp"))
# A build with no optimizer takes smaller inputs, to keep the suite quick.
OPTIMIZED = os.environ.get("DIALOGUE_LSP_OPTIMIZED", "1") == "1"
# Multiplies the number of cases in the random tests.
SCALE = int(os.environ.get("DIALOGUE_LSP_TEST_SCALE", "1"))
IN_NODE = EXECUTABLE.endswith(".js")
# A build that is slow to start or to run takes fewer random stories.
STORY_SCALE = SCALE / (12 if IN_NODE or UNDER_WINE or not OPTIMIZED else 1)
needs_optimizer = unittest.skipUnless(OPTIMIZED, "too slow without the optimizer")
posix_only = unittest.skipIf(UNDER_WINE, "it needs Unix's modes, limits or process ids")

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, CANCELLED, CONTENT_MODIFIED, REQUEST_FAILED = -32002, -32800, -32801, -32803
CREATED, CHANGED, DELETED = 1, 2, 3
BACKGROUND_LINTS = {"unreachable", "falls-through", "endless-loop", "split-menu", "foreign-jump",
                    "missing-script", "missing-scene", "duplicate-id"}

BROKEN_JUMP = "=> [x](#nope)"
DRAW = "- `50%` Guard: Halt!\n- `30%` Guard: Oh, it's you\n"
SCENE = "# Scene {0}\n\nMira #calm: Zoë 🎲 `\"Name\"`\n\n- `60%` Yes.\n- `%` => [On](#scene-{0})\n\n"


def story(scenes):
    return "".join(SCENE.format(number) for number in range(scenes))


def split_lines(text):
    return re.split(r"\r\n|\r|\n", text)


def columns(text, encoding="utf-16"):
    codec, size = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[encoding]
    return len(text.encode(codec, "surrogatepass")) // size


def place(found):
    start, end = found["range"]["start"], found["range"]["end"]
    return start["line"], start["character"], end["line"], end["character"]


def findings(diagnostics):
    return [(found["code"], *place(found)) for found in diagnostics]


def immediate(diagnostics):
    """Without the lints that come a moment later."""
    return [found for found in diagnostics if found["code"] not in BACKGROUND_LINTS]


def codes(diagnostics):
    return [found["code"] for found in diagnostics]


def capabilities(encodings=None, watcher=True):
    result = copy.deepcopy(CAPABILITIES)
    if encodings:
        result["general"] = {"positionEncodings": encodings}
    if not watcher:
        del result["workspace"]["didChangeWatchedFiles"]
    return result


def apply_delta(old, answer):
    if "data" in answer:
        return answer["data"]
    new = list(old)
    for edit in sorted(answer["edits"], key=lambda edit: -edit["start"]):
        assert edit["start"] + edit["deleteCount"] <= len(old), edit
        new[edit["start"]:edit["start"] + edit["deleteCount"]] = edit.get("data", [])
    return new


class Session(unittest.TestCase):
    """Gives each test a folder of its own, and fails it unless every server that it started ends cleanly."""

    maxDiff = 4000

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()
        self.opened = 0

    def launch(self, *arguments, **options):
        client = Client([EXECUTABLE, *(arguments or ["--stdio"])], **{"root": self.root, **options})
        self.addCleanup(client.finish)
        return client

    def start(self, encodings=None, watcher=True, **options):
        return self.launch(**options).initialize(capabilities(encodings, watcher))

    def uri(self, name):
        return (self.root / name).as_uri()

    def save(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path.as_uri()

    def save_all(self, texts, folder="."):
        for name, text in texts.items():
            self.save(f"{folder}/{name}", text)

    def open(self, client, text, name=None):
        self.opened += 1
        uri = self.uri(name or f"{self.opened}.dialogue.md")
        client.open(uri, text)
        return uri

    def check(self, client, text):
        return client.diagnostics(self.open(client, text))

    def watched(self, client, uri, kind):
        client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri, "type": kind}]})

    def await_codes(self, client, uri, expected):
        """For a publish that no edit of this document causes, and so has no new version to wait for."""
        client.wait_until(lambda: uri in client.published and codes(client.published[uri]["diagnostics"]) == expected)

    def run_command(self, *arguments, stdin=b"", **options):
        result = subprocess.run([EXECUTABLE, *arguments], input=stdin, capture_output=True, cwd=self.root,
                                timeout=HANG_SECONDS, **options)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        self.assertNotRegex(result.stderr, SANITIZER_REPORT)
        return result

    def run_well(self, *arguments):
        result = self.run_command(*arguments)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result

    def json_of(self, *arguments):
        return json.loads(self.run_well(*arguments, "--format", "json").stdout)

    def exported(self, *arguments):
        return list(csv.DictReader(io.StringIO(self.run_well("export", *arguments).stdout.lstrip("\ufeff"))))

    def assert_error(self, response, code):
        self.assertEqual(response.get("error", {}).get("code"), code, response)
        self.assertTrue(response["error"]["message"])

    def assert_serves(self, client):
        self.assertEqual(findings(self.check(client, BROKEN_JUMP)), [("DLG2009", 0, 0, 0, 13)])

    def assert_holds(self, client, uri, text):
        """That the document gives the answers which `text` gives when it is opened anew."""
        fresh = self.open(client, text)
        self.assertEqual(*(findings(immediate(client.diagnostics(each))) for each in (uri, fresh)))
        self.assertEqual(client.tokens(uri), client.tokens(fresh))
        client.close(fresh)

    def assert_tokens_fit(self, text, tokens, encoding="utf-16"):
        lengths, reached = [columns(line, encoding) for line in split_lines(text)], (0, 0)
        for token in tokens:
            fits = token.length > 0 and token.character + token.length <= lengths[token.line]
            self.assertTrue(fits and (token.line, token.character) >= reached, token)
            reached = (token.line, token.character + token.length)
