"""Stories with as much state as a shipped game, and their odds worked out by simple recurrences."""

from __future__ import annotations

import itertools
import math
import random
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

Distribution = dict[int, float]
FIRST = "act-1.dialogue.md"


@dataclass
class Campaign:
    scripts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    variables: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    endings: dict[str, float] = field(default_factory=dict)
    lines: dict[str, float] = field(default_factory=dict)

    def flag(self, name: str) -> None:
        self.variables.append(f'{name} = {{ type = "yesno" }}')
        self.commands.append(f'Set_{name} = "set {name} = true"')

    def line(self, script: str, key: str, text: str, chance: float) -> None:
        self.scripts[script].append(f"`{key}?` Elder: {text}")
        self.lines[text] = chance

    def end_by_trust(self, script: str, trust: Distribution) -> None:
        mean = round(sum(value * chance for value, chance in trust.items()))
        self.variables.append('trust = { type = "number" }')
        self.keys += [f'Loved = "trust > {mean + 1}"', f'Known = "trust >= {mean - 1}"']
        loved = sum(chance for value, chance in trust.items() if value > mean + 1)
        forgotten = sum(chance for value, chance in trust.items() if value < mean - 1)
        self.end(script, "Loved", "Known", [loved, 1 - loved - forgotten, forgotten])

    def end(self, script: str, best: str, middling: str, chances: list[float]) -> None:
        text = self.scripts[script]
        text += [f"`{best}?` => [Crowned](#crowned)", f"`{middling}?` => [Home](#home)", "=> [Exile](#exile)"]
        for title, chance in zip(["Crowned", "Home", "Exile"], chances):
            text += [f"# {title}", "Elder: So it ends.", "=> [The end](#END)"]
            self.endings[title.lower()] = chance


def decide(story: Campaign, rng: random.Random, number: int) -> float:
    """A scene that may set flag `f<number>`, by a menu or by a draw. Returns the chance that it does."""
    name, text = f"f{number}", story.scripts[FIRST]
    story.flag(name)
    text += [f"# Day {number}", "Elder: Something must be done."]
    if rng.random() < 0.5:
        others = rng.randint(1, 3)
        text.append("\n".join([f"- Help. `Set_{name}()`"] + [f"- Refuse in way {i}." for i in range(others)]))
        return 1 / (others + 1)
    weight = rng.randint(5, 95)
    text.append(f"- `{weight}%` It works. `Set_{name}()`\n- `%` It fails.")
    return weight / 100


def added(first: Distribution, second: Distribution) -> Distribution:
    total: Distribution = defaultdict(float)
    for (a, p), (b, q) in itertools.product(first.items(), second.items()):
        total[a + b] += p * q
    return total


def epilogue(size: int, rng: random.Random) -> Campaign:
    """Independent decisions, each recalled at the end, alone and in a pair."""
    story = Campaign()
    chance = [decide(story, rng, i) for i in range(size)]
    story.scripts[FIRST].append("# Epilogue")
    for i in rng.sample(range(size), size):
        j = rng.choice([k for k in range(size) if k != i])
        story.keys.append(f'Pair{i} = "f{i} AND NOT f{j}"')
        story.line(FIRST, f"f{i}", f"I recall deed {i}.", chance[i])
        story.line(FIRST, f"Pair{i}", f"And what came of deed {i}.", chance[i] * (1 - chance[j]))
    a, b = chance[0], chance[-1]
    story.end(FIRST, "f0", f"f{size - 1}", [a, (1 - a) * b, (1 - a) * (1 - b)])
    return story


def echoes(size: int, rng: random.Random) -> Campaign:
    """Each decision's odds depend on an earlier one, so no two flags are independent."""
    story = Campaign()
    chance = [decide(story, rng, 0)]
    given_first = [(1.0, 0.0)]
    for i in range(1, size):
        cause, high, low = rng.randrange(i), rng.randint(55, 95), rng.randint(5, 45)
        story.flag(f"f{i}")
        draws = [f"> - `{weight}%` It works. `Set_f{i}()`\n> - `%` It fails." for weight in (high, low)]
        block = [f"> `if` `f{cause}?`", draws[0], "> `else`", draws[1]]
        story.scripts[FIRST] += [f"# Day {i}", "\n>\n".join(block)]
        chance.append((chance[cause] * high + (1 - chance[cause]) * low) / 100)
        yes, no = ((p * high + (1 - p) * low) / 100 for p in given_first[cause])
        given_first.append((yes, no))
    story.scripts[FIRST].append("# Epilogue")
    for i in rng.sample(range(size), size):
        story.line(FIRST, f"f{i}", f"I recall deed {i}.", chance[i])
    a, b = chance[0], given_first[-1][1]
    story.end(FIRST, "f0", f"f{size - 1}", [a, (1 - a) * b, (1 - a) * (1 - b)])
    return story


def tally(size: int, rng: random.Random) -> Campaign:
    """Every decision is weighed at a trial, in another order, and the sum picks the ending."""
    story = Campaign()
    chance = [decide(story, rng, i) for i in range(size)]
    story.commands.append('"Trust(amount)" = "set trust += amount"')
    story.scripts[FIRST].append("# The Trial")
    trust: Distribution = {0: 1.0}
    for i in rng.sample(range(size), size):
        gain = rng.randint(1, 3)
        story.line(FIRST, f"f{i}", f"Deed {i} speaks for you.", chance[i])
        story.scripts[FIRST][-1] += f' `Trust("{gain}")`'
        trust = added(trust, {0: 1 - chance[i], gain: chance[i]})
    story.end_by_trust(FIRST, trust)
    return story


def topics(story: Campaign, script: str, names: list[str], gains: list[int], leave: str) -> None:
    options = []
    for name, gain in zip(names, gains):
        story.variables.append(f'{name} = {{ type = "yesno" }}')
        story.commands.append(f'Ask_{name} = "once set {name} = true, trust += {gain}"')
        story.keys.append(f'Can_{name} = "available(Ask_{name})"')
        options.append(f"- `Can_{name}?` Ask about {name}. `Ask_{name}()` => [Again](#the-hub)")
    story.scripts[script] += ["# The Hub", "Elder: What else?", "\n".join(options + [f"- Leave. => [On](#{leave})"])]


def chapters(size: int, rng: random.Random) -> Campaign:
    """A script for each chapter: a hub of six once-only topics, then 2d6. The last recalls every topic."""
    story = Campaign()
    story.variables.append('roll = { type = "number" }')
    story.commands += ['Throw = "set roll = D6, roll += D6"', 'Praise = "set trust += 2"']
    story.keys.append('Passed = "roll >= 8"')
    trust: Distribution = {0: 1.0}
    recalled = []
    for number in range(1, size + 1):
        script, names = f"act-{number}.dialogue.md", [f"t{number}x{i}" for i in range(6)]
        gains = [rng.randint(0, 2) for _ in names]
        topics(story, script, names, gains, "the-test")
        story.scripts[script] += ["# The Test", "`Throw()`", "`Passed?` Elder: Well done. `Praise()`"]
        story.scripts[script].append(f"=> [Next](act-{number + 1}.dialogue.md)")
        # Even picks are a shuffle of the topics and Leave: each count, and each set of that many, is as likely.
        gained: Distribution = defaultdict(float)
        for count in range(7):
            for heard in itertools.combinations(gains, count):
                gained[sum(heard)] += 1 / 7 / math.comb(6, count)
        trust = added(added(trust, gained), {0: 21 / 36, 2: 15 / 36})
        recalled += names
    last = f"act-{size + 1}.dialogue.md"
    story.scripts[last].append("# Epilogue")
    for name in rng.sample(recalled, len(recalled)):
        story.line(last, name, f"You asked about {name}.", 0.5)
    story.end_by_trust(last, trust)
    return story


def hub(size: int, rng: random.Random) -> Campaign:
    """One hub of many once-only topics, taken in any order. How many were heard picks the ending."""
    story = Campaign()
    names = [f"t{i}" for i in range(size)]
    topics(story, FIRST, names, [1] * size, "epilogue")
    story.scripts[FIRST].append("# Epilogue")
    for name in rng.sample(names, size):
        story.line(FIRST, name, f"You asked about {name}.", 0.5)
    story.end_by_trust(FIRST, {count: 1 / (size + 1) for count in range(size + 1)})
    return story


FAMILIES = {family.__name__: family for family in (epilogue, echoes, tally, chapters, hub)}


def write(story: Campaign, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, blocks in story.scripts.items():
        (folder / name).write_text("\n\n".join(blocks) + "\n")
    tables = {"story": [f'start = "{FIRST}"'], "variables": story.variables, "keys": story.keys,
              "commands": story.commands}
    (folder / "dialogue-lsp.toml").write_text(
        "".join(f"[{n}]\n" + "\n".join(rows) + "\n\n" for n, rows in tables.items()))
    (folder / "dialogue.toml").write_text('[diagnostics]\ndisable = ["DLG2016"]\n')
