"""After random changes to a story's files, open and on disk, a running server answers as a fresh one does."""

import random
import time

from lsp_client import HANG_SECONDS, replace, span
from random_story import GAME, NAMES, START, RandomStory
from session import CHANGED, CONTENT_MODIFIED, CREATED, DELETED, SCALE, Session, capabilities

HISTORIES, ROUNDS = 5 * SCALE, 5
# The start changes, and an open script leaves the game at the same time.
TRYING_SEEDS = [3041]
SETTINGS, INNER_SETTINGS, CAST = "dialogue-lsp.toml", "act/dialogue-lsp.toml", "dialogue.toml"
SCRIPTS = [*NAMES, "e.dialogue.md"]
# In each, every variable keeps to a few values, so that no edit can make a story that is costly to solve.
GAMES = [GAME, GAME + "# A comment.\n", GAME.replace("D3", "D2"), GAME.replace("start = 1", "start = 2"),
         GAME.replace("Earn =", "Erne ="), GAME + '[lints]\nunreachable = "off"\n', GAME + "[unclosed\n"]
STARTS = [START] * 5 + ["", START.replace(NAMES[0], NAMES[1])]
CASTS = ["", '[[speakers]]\nname = "Ann"\ntags = ["cook"]\n', '[diagnostics]\ndisable = ["DLG2016"]\n']
MARKER = "untitled:marker"


class Editor:
    """Changes files as a writer would, and tells the server what an editor would."""

    def __init__(self, test, rng):
        self.test, self.rng, self.log = test, rng, []
        self.saved, self.buffers = {SETTINGS: START + GAME, **RandomStory(rng).texts()}, {}
        test.save_all(self.saved)
        self.client = test.connect()

    def act(self):
        name = self.rng.choice([*SCRIPTS, *NAMES, SETTINGS, SETTINGS, SETTINGS, CAST, INNER_SETTINGS])
        if name in self.buffers:
            actions = [self.type, self.type, self.type, self.type, self.save, self.close, self.write]
        elif name in self.saved:
            actions = [self.open, self.open, self.write, self.write]
        else:
            actions = [self.write]
        if name in self.saved:
            actions += [self.delete] * (4 if name == INNER_SETTINGS else 1) + [self.rename] * (name in SCRIPTS)
        action = self.rng.choice(actions)
        self.log.append(f"{action.__name__} {name}")
        action(name)

    def open(self, name):
        self.buffers[name] = self.saved[name]
        self.client.open(self.test.uri(name), self.saved[name])

    def close(self, name):
        del self.buffers[name]
        self.client.close(self.test.uri(name))

    def type(self, name):
        first, last, text = self._edit(name, self.buffers[name])
        self.buffers[name] = edited(self.buffers[name], first, last, text)
        self.client.change(self.test.uri(name), replace(first, 0, last, 0, text))

    def save(self, name):
        self._store(name, self.buffers[name])
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.test.uri(name)}})

    def write(self, name):
        """As another program would."""
        before = self.saved.get(name, "")
        self._store(name, edited(before, *self._edit(name, before)))

    def delete(self, name):
        """If it is open, it stays open."""
        del self.saved[name]
        (self.test.root / name).unlink()
        self.test.watched(self.client, self.test.uri(name), DELETED)

    def rename(self, name):
        free = [each for each in SCRIPTS if each not in self.saved and each not in self.buffers]
        if not free:
            return
        new_name, text, was_open = self.rng.choice(free), self.saved[name], name in self.buffers
        if was_open:
            self.close(name)
        self.delete(name)
        self._store(new_name, text)
        if was_open:
            self.open(new_name)

    def _store(self, name, text):
        event = CHANGED if name in self.saved else CREATED
        self.saved[name] = text
        self.test.watched(self.client, self.test.save(name, text), event)

    def _edit(self, name, text):
        """The first line to replace, the one after the last, and what to put there."""
        rng, lines = self.rng, text.count("\n")
        if name == CAST:
            return 0, lines, rng.choice(CASTS)
        if name not in SCRIPTS:
            return 0, lines, rng.choice(STARTS) * (name == SETTINGS) + rng.choice(GAMES)
        others = RandomStory(rng).texts()
        other = others.get(name, others[NAMES[0]])
        if not lines or rng.random() < 0.15:
            return 0, lines, other
        first = rng.randrange(lines)
        # Some shift the places below them and change no chance.
        added = rng.choice(["", "\nAnn: A plain line.\n\n", "\n", rng.choice(other.split("\n\n")) + "\n\n"])
        return first, min(lines, first + rng.choice([0, 0, 1, 3])), added


def edited(text, first, last, added):
    lines = text.splitlines(keepends=True)
    return "".join([*lines[:first], added, *lines[last:]])


def shown(client):
    return {uri: sent["diagnostics"] for uri, sent in client.published.items() if sent["diagnostics"] and uri != MARKER}


class SameAsFresh(Session):
    maxDiff = 8000

    def connect(self):
        offered = capabilities()
        offered["workspace"]["codeLens"] = {"refreshSupport": True}
        offered["workspace"]["workspaceEdit"] = {"documentChanges": True, "resourceOperations": ["create", "rename"]}
        return self.launch().initialize(offered)

    def questions(self, editor):
        for name in sorted(set(SCRIPTS) & {*editor.buffers, *editor.saved}):
            about = {"textDocument": {"uri": self.uri(name)}}
            if name in editor.buffers:
                yield "textDocument/codeLens", about
                yield "textDocument/inlayHint", {**about, "range": span(0, 0, 9999, 0)}
            yield "dialoguedown/story", about
            yield "dialoguedown/storyMap", about
            yield "dialoguedown/whatIfOptions", about
            yield "dialoguedown/play", {**about, "seed": "7", "last": 100}

    def answer(self, client, question):
        # News of an earlier change may outdate a request. A client then asks again.
        for _ in range(5):
            response = client.call(*question)
            if response.get("error", {}).get("code") != CONTENT_MODIFIED:
                return {**response, "id": None}
        self.fail(f"{question} is outdated every time")

    def assert_same_diagnostics(self, running, fresh):
        # Nothing says that the last diagnostics are out. The marker's come after the same pause, and behind them.
        for client in running, fresh:
            client.request("workspace/symbol", {"query": ""})
            client.open(MARKER, "")
            client.change(MARKER, {"text": "=> [End](#END)\n\nNever said.\n"})
        for client in running, fresh:
            client.wait_until(lambda: client.diagnostics(MARKER))
            client.close(MARKER)
        deadline = time.monotonic() + HANG_SECONDS / 8
        while shown(running) != shown(fresh) and time.monotonic() < deadline:
            time.sleep(0.02)
            running.settle()
            fresh.settle()
        self.assertEqual(shown(running), shown(fresh))

    def assert_same_as_fresh(self, editor):
        with self.connect() as fresh:
            for name, text in editor.buffers.items():
                # An edit that the server offers names the document's version.
                fresh.versions[self.uri(name)] = editor.client.versions[self.uri(name)] - 1
                fresh.open(self.uri(name), text)
            for question in self.questions(editor):
                self.assertEqual(self.answer(editor.client, question), self.answer(fresh, question), question)
            # While settings cannot be read, a running server goes by the last that could.
            if not any("[unclosed" in text for text in {**editor.saved, **editor.buffers}.values()):
                self.assert_same_diagnostics(editor.client, fresh)

    def test_random_histories(self):
        folder = self.root
        for seed in [*range(HISTORIES), *TRYING_SEEDS]:
            self.root = folder / str(seed)
            editor = Editor(self, random.Random(seed))
            with self.subTest(seed=seed, history=editor.log), editor.client:
                editor.open(editor.rng.choice(NAMES[:2]))
                for _ in range(ROUNDS):
                    for _ in range(editor.rng.randint(1, 6)):
                        editor.act()
                    editor.log.append("compare")
                    self.assert_same_as_fresh(editor)
