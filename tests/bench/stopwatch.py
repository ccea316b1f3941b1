"""A client that adds as little as it can to the times that it takes."""

import os
import re
import signal
import time
from pathlib import Path

from lsp_client import Client, ServerError, encode

PUBLISH = b"publishDiagnostics"
LARGE_ANSWER = 50_000
MEGABYTE = 1e6


def ring(*_):
    raise ServerError("no answer in time")


class Stopwatch(Client):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        os.set_blocking(self.input.fileno(), True)

    def time(self, messages, marker=PUBLISH):
        """Seconds from sending the messages to holding all of one with the marker near its start.

        Encoding comes before the clock starts, and parsing after it stops.
        """
        payload = memoryview(b"".join(encode(message) for message in messages))
        writing, reading, buffer = self.input.fileno(), self.output.fileno(), self._buffer
        signal.signal(signal.SIGALRM, ring)
        signal.alarm(round(self.timeout))
        try:
            at, frames, found = 0, [], False
            start = time.perf_counter()
            while payload:
                payload = payload[os.write(writing, payload):]
            while not found:
                head = buffer.find(b"\r\n\r\n", at) + 4
                end = head + int(buffer[at + 16:buffer.find(b"\r", at)]) if head > 3 else None
                if end is None or end > len(buffer):
                    if not (data := os.read(reading, 1 << 16)):
                        raise self._error(f"the server exited with {self.process.wait()}")
                    buffer += data
                else:
                    found = buffer.find(marker, head, min(end, head + 100)) >= 0
                    frames.append((head, end))
                    at = end
            seconds = time.perf_counter() - start
        finally:
            signal.alarm(0)
        bodies = [bytes(buffer[head:end]) for head, end in frames]
        del buffer[:at]
        for body in bodies:
            self.handle(body)
        return seconds

    def request_message(self, method, params):
        return {"id": self.next_id(), "method": method, "params": params}

    def time_answer(self, messages, request):
        seconds = self.time([*messages, request], b'"id":%d,' % request["id"])
        return seconds, self.response(request["id"])

    def handle(self, body):
        """Takes only the ids from a large answer, whose parsing would evict the server from the caches."""
        if len(body) > LARGE_ANSWER and (number := re.search(rb'"id":(\d+),\s*"result"', body[:100])):
            result_id = re.search(rb'"resultId":"[^"]*"', body)
            body = b'{"jsonrpc":"2.0","id":%s,"result":{%s}}' % (number[1], result_id[0] if result_id else b"")
        super().handle(body)

    def megabytes(self, field):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / MEGABYTE

    def wait_until_idle(self):
        """Until the server has used no processor time for longer than the pause that starts its background checks."""
        before, now = None, self._ticks()
        while now != before:
            time.sleep(1)
            before, now = now, self._ticks()

    def is_busy(self):
        """Whether it uses processor time though it is asked nothing."""
        before = self._ticks()
        time.sleep(0.05)
        return self._ticks() != before

    def _ticks(self):
        return Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
