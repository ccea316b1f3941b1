"""A strict LSP client that drives the real executable over stdio. Standard library only."""

from __future__ import annotations

import json
import os
import re
import select
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple

Json = Any

# Only there to end a hang, so it is far longer than any answer takes.
HANG_SECONDS = 120
SANITIZER_REPORT = re.compile(r"(ERROR|WARNING|SUMMARY): \w+Sanitizer|: runtime error: ")

# Wine shows this machine's files as drive Z:. Each URI gets the drive on its way out, spelt as VS Code does it.
UNDER_WINE = Path(os.environ.get("DIALOGUE_LSP", "")).name == "wine"

CAPABILITIES: Json = {
    "workspace": {
        "workspaceFolders": True,
        "didChangeWatchedFiles": {"dynamicRegistration": True},
        "semanticTokens": {"refreshSupport": True},
        "inlayHint": {"refreshSupport": True},
    },
    "textDocument": {
        "publishDiagnostics": {"versionSupport": True, "relatedInformation": True},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "inlayHint": {},
        "semanticTokens": {
            "requests": {"range": True, "full": {"delta": True}},
            "formats": ["relative"],
            "tokenTypes": "class decorator keyword macro parameter function number comment".split(),
            "tokenModifiers": "declaration definition readonly static defaultLibrary".split(),
        },
    },
}


class ServerError(AssertionError):
    """The server died, stalled, refused a request, or wrote something that is not LSP."""


class Token(NamedTuple):
    line: int
    character: int
    length: int
    type: str
    modifiers: frozenset[str]


def position(line: int, character: int) -> Json:
    return {"line": line, "character": character}


def span(line: int, character: int, end_line: int, end_character: int) -> Json:
    return {"start": position(line, character), "end": position(end_line, end_character)}


def replace(line: int, character: int, end_line: int, end_character: int, text: str) -> Json:
    return {"range": span(line, character, end_line, end_character), "text": text}


def insert(line: int, character: int, text: str) -> Json:
    return replace(line, character, line, character, text)


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def encode(message: Json) -> bytes:
    """Half a surrogate pair goes out as an escape, as editors send it."""
    body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode(errors="backslashreplace")
    return frame(re.sub(rb'("file:(//(localhost)?)?/)(?![/\w](:|%3A)|/)', rb"\1z%3A/", body) if UNDER_WINE else body)


class Client:
    """As a context manager, it ends the session by the rules and raises unless the server then ends cleanly."""

    def __init__(self, command: list[str], root: Path | None = None, timeout: float = HANG_SECONDS, **popen: Any):
        self._log = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, bufsize=0, **popen
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        os.set_blocking(self.input.fileno(), False)
        self.root, self.timeout = root, timeout
        self.server: Json = {}
        self.published: dict[str, Json] = {}
        self.versions: dict[str, int] = {}
        # The server's own requests and notifications, other than diagnostics.
        self.received: list[Json] = []
        self._responses: dict[int | str | None, list[Json]] = {}
        self._buffer = bytearray()
        self._last_id = 0

    def __enter__(self) -> Client:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            self.kill()
        else:
            self.finish()

    # The lifecycle

    def initialize(self, capabilities: Json = CAPABILITIES, **params: Json) -> Client:
        root = self.root.as_uri() if self.root else None
        folders = [{"uri": root, "name": "project"}] if root else None
        defaults = {"processId": os.getpid(), "rootUri": root, "workspaceFolders": folders}
        self.server = self.request("initialize", {**defaults, "capabilities": capabilities, **params})["capabilities"]
        self.notify("initialized", {})
        return self

    def finish(self) -> None:
        if self._log.closed:
            return
        try:
            self.request("shutdown")
            self.notify("exit")
            self.expect_exit(0)
            if self._responses:
                raise ServerError(f"responses that nothing asked for: {str(self._responses)[:500]}")
        finally:
            self.kill()

    def expect_exit(self, *statuses: int, read: bool = True) -> None:
        deadline = time.monotonic() + self.timeout
        try:
            while read and not self.output.closed and self._fill(deadline):
                pass
            status = self.process.wait(self.timeout)
            if status not in statuses or SANITIZER_REPORT.search(self.log()):
                raise self._error(f"the server exited with {status}; expected {statuses} and no sanitizer's report")
        except subprocess.TimeoutExpired:
            raise self._error("the server did not exit") from None
        finally:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        for stream in self.input, self.output, self._log:
            stream.close()

    def log(self) -> str:
        descriptor = self._log.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    # Messages

    def write(self, data: bytes) -> None:
        view = memoryview(data)
        while view:
            try:
                view = view[os.write(self.input.fileno(), view):]
            except BlockingIOError:
                if not select.select([], [self.input], [], self.timeout)[1]:
                    raise self._error("the server stopped reading") from None
            except BrokenPipeError:
                raise self._error("the server closed its input") from None

    def send(self, message: Json) -> None:
        self.write(encode(message))

    def notify(self, method: str, params: Json = None) -> None:
        self.send({"method": method} if params is None else {"method": method, "params": params})

    def next_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def ask(self, method: str, params: Json = None) -> int:
        """Sends a request without waiting, and returns its id."""
        number = self.next_id()
        self.send({"id": number, "method": method, **({} if params is None else {"params": params})})
        return number

    def response(self, request_id: int | str | None) -> Json:
        self.wait_until(lambda: request_id in self._responses)
        response = self._responses[request_id].pop(0)
        if not self._responses[request_id]:
            del self._responses[request_id]
        return response

    def call(self, method: str, params: Json = None) -> Json:
        """Returns the whole response, error or not."""
        return self.response(self.ask(method, params))

    def request(self, method: str, params: Json = None) -> Json:
        response = self.call(method, params)
        if "error" in response:
            raise self._error(f"{method}: {response['error']}")
        return response["result"]

    def settle(self) -> None:
        """Returns once the server has taken up everything that was sent."""
        self.call("$/nothing")

    def wait_until(self, done: Callable[[], object]) -> None:
        deadline = time.monotonic() + self.timeout
        while not done():
            self.handle(self.read_body(deadline))

    def wait_for(self, method: str) -> Json:
        """Takes the first such message from `received`."""
        self.wait_until(lambda: any(message["method"] == method for message in self.received))
        return self.received.pop([message["method"] for message in self.received].index(method))

    def handle(self, body: bytes) -> None:
        body = re.sub(rb"(file:(//(localhost)?)?/)z(:|%3A)/", rb"\1", body) if UNDER_WINE else body
        message = json.loads(body.decode())
        is_response = "method" not in message
        if message.get("jsonrpc") != "2.0" or (is_response and ("result" in message) == ("error" in message)):
            raise self._error(f"not JSON-RPC: {body[:200]!r}")
        if is_response:
            self._responses.setdefault(message["id"], []).append(message)
        elif message["method"] == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        else:
            self.received.append(message)
            if "id" in message:
                self.send({"id": message["id"], "result": None})

    def read_body(self, deadline: float) -> bytes:
        while (end := self._buffer.find(b"\r\n\r\n")) < 0:
            self._need_more(deadline)
        header = re.fullmatch(rb"Content-Length: (\d+)(\r\nContent-Type: .*)?", self._buffer[:end])
        if not header:
            raise self._error(f"not an LSP header: {bytes(self._buffer[:60])!r}")
        stop = end + 4 + int(header[1])
        while len(self._buffer) < stop:
            self._need_more(deadline)
        body = bytes(self._buffer[end + 4:stop])
        del self._buffer[:stop]
        return body

    def _need_more(self, deadline: float) -> None:
        if not self._fill(deadline):
            raise self._error(f"the server exited with {self.process.wait()}")

    def _fill(self, deadline: float) -> bool:
        if not select.select([self.output], [], [], max(0, deadline - time.monotonic()))[0]:
            raise self._error(f"no answer in {self.timeout:g} s")
        data = os.read(self.output.fileno(), 1 << 16)
        self._buffer += data
        return bool(data)

    def _error(self, what: str) -> ServerError:
        return ServerError(f"{what}\n{self.log()[-6000:]}".strip())

    # Documents

    def open(self, uri: str, text: str, language: str = "dialoguedown") -> None:
        self.versions[uri] = self.versions.get(uri, 0) + 1
        document = {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change_message(self, uri: str, *changes: Json) -> Json:
        self.versions[uri] += 1
        params = {"textDocument": {"uri": uri, "version": self.versions[uri]}, "contentChanges": list(changes)}
        return {"method": "textDocument/didChange", "params": params}

    def change(self, uri: str, *changes: Json) -> None:
        self.send(self.change_message(uri, *changes))

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri: str) -> list[Json]:
        """Waits for those of the document's current version."""
        self.wait_until(lambda: self.published.get(uri, {}).get("version") == self.versions[uri])
        return list(self.published[uri]["diagnostics"])

    def about(self, method: str, uri: str, **params: Json) -> Json:
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, **params})

    def at(self, method: str, uri: str, line: int, character: int, **params: Json) -> Json:
        return self.about(method, uri, position=position(line, character), **params)

    def tokens(self, uri: str) -> list[Token]:
        return self.decode_tokens(self.about("semanticTokens/full", uri)["data"])

    def decode_tokens(self, data: list[int]) -> list[Token]:
        legend = self.server["semanticTokensProvider"]["legend"]
        tokens, line, character = [], 0, 0
        for index in range(0, len(data), 5):
            down, across, length, kind, bits = data[index:index + 5]
            line, character = line + down, across + (0 if down else character)
            modifiers = frozenset(name for bit, name in enumerate(legend["tokenModifiers"]) if bits >> bit & 1)
            tokens.append(Token(line, character, length, legend["tokenTypes"][kind], modifiers))
        return tokens
