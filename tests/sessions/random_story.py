"""Random stories as data, and their text. Every variable stays within a few values, so each story is small to solve."""

from __future__ import annotations

import posixpath
from dataclasses import dataclass, field
from typing import NamedTuple

NAMES = ["a.dialogue.md", "act/b.dialogue.md", "act/c.dialogue.md", "d.dialogue.md"]
START = f'[story]\nstart = "{NAMES[0]}"\n'
GAME = """[variables]
coins = { type = "number", start = 1 }
roll = { type = "number" }
luck = { type = "percent", start = 50 }
lamp = { type = "yesno" }
hours = { type = "number", start = 2, min = 0 }
"trust_{who}" = { type = "number", min = -1, max = 2, for = ["ann"] }
"asked_{topic}" = { type = "yesno" }
[keys]
"CanAsk_{topic}" = "NOT asked_{topic}"
Late = "hours <= 0"
Fond = "2 * trust_ann - coins > 0"
Odds = "10 + 15 * trust_ann"
Rich = "coins >= 2"
High = "roll > coins"
Blessed = "luck = 100 OR NOT lamp AND roll = 1"
CanBuy = "available(Buy)"
CanPray = "available(Pray)"
[players.keen]
prefer = { clue = 5, leave = 0.25, never = 0 }
[commands]
Earn = "if coins < 2 set coins += 1"
"Pay(price)" = "if coins >= 1 set coins -= price"
Roll = "set roll = D3"
Gamble = "set roll = R1, coins = pick(-1, 2, 2), roll += coins"
Flicker = "set lamp = chance(30)"
Buy = "once if coins >= 1 set coins -= 1, lamp = true"
Pray = "once-per-game set luck += 70"
Curse = "set luck -= 50"
Wave = ""
Tick = "set hours = hours - 1"
"Ask(topic)" = "set asked_{topic} = true"
"Trust(who, n)" = "set trust_{who} += n"
"Check(skill, dc)" = "set roll = 2D2 + {skill} - dc"
Charm = "set trust_ann += R1 * coins, lamp = chance(40 * trust_ann)"
"""


class State(NamedTuple):
    coins: int = 1
    roll: int = 0
    luck: int = 50
    lamp: bool = False
    bought: bool = False
    prayed: bool = False
    hours: int = 2
    trust: int = 0
    asked: frozenset = frozenset()

    def trusting(self, gain):
        return self._replace(trust=max(-1, min(2, self.trust + gain)))


TOPICS = "abcd"


# What GAME means, written a second time. A command gives a list of equally likely states.
CONDITIONS = {
    "lamp": lambda now: now.lamp,
    "Rich": lambda now: now.coins >= 2,
    "High": lambda now: now.roll > now.coins,
    "Blessed": lambda now: now.luck == 100 or (not now.lamp and now.roll == 1),
    "CanBuy": lambda now: not now.bought and now.coins >= 1,
    "CanPray": lambda now: not now.prayed,
    "Late": lambda now: now.hours <= 0,
    "Fond": lambda now: 2 * now.trust > now.coins,
    **{f"CanAsk_{topic}": lambda now, topic=topic: topic not in now.asked for topic in TOPICS},
}
COMMANDS = {
    "Earn()": lambda now: [now._replace(coins=now.coins + 1) if now.coins < 2 else now],
    'Pay("1")': lambda now: [now._replace(coins=now.coins - 1) if now.coins >= 1 else now],
    'Pay("2")': lambda now: [now._replace(coins=now.coins - 2) if now.coins >= 1 else now],
    "Roll()": lambda now: [now._replace(roll=face) for face in (1, 2, 3)],
    "Gamble()": lambda now: [now._replace(roll=face + won, coins=won) for face in (0, 1) for won in (-1, 2, 2)],
    "Flicker()": lambda now: [now._replace(lamp=tenth < 3) for tenth in range(10)],
    "Buy()": lambda now: [now._replace(coins=now.coins - 1, lamp=True, bought=True)
                          if CONDITIONS["CanBuy"](now) else now],
    "Pray()": lambda now: [now if now.prayed else now._replace(luck=min(100, now.luck + 70), prayed=True)],
    "Curse()": lambda now: [now._replace(luck=max(0, now.luck - 50))],
    "Wave()": lambda now: [now],
    "Tick()": lambda now: [now._replace(hours=max(0, now.hours - 1))],
    'Trust("ann", "1")': lambda now: [now.trusting(1)],
    'Trust("ann", "-2")': lambda now: [now.trusting(-2)],
    'Check("coins", "2")': lambda now: [now._replace(roll=dice + now.coins - 2) for dice in (2, 3, 3, 4)],
    "Charm()": lambda now: [then._replace(lamp=fifth < 2 * then.trust) for then in (now, now.trusting(now.coins))
                            for fifth in range(5)],
    **{f'Ask("{topic}")': lambda now, topic=topic: [now._replace(asked=now.asked | {topic})] for topic in TOPICS},
}
LIKINGS = {"clue": 5, "leave": 0.25, "never": 0}
UNDESCRIBED_CONDITIONS = ["Wet", "Dark"]
UNDESCRIBED_WEIGHT = "Mood"
AUTO = ""


# Parts are compared by identity, so that two which read alike are still two places.
@dataclass(eq=False)
class Scene:
    script: str
    anchor: str
    blocks: list = field(default_factory=list)


@dataclass(eq=False)
class Speech:
    words: str
    tag: str = ""


@dataclass(eq=False)
class Jump:
    condition: str | None
    target: Scene | None  # None is #END.
    scene: Scene
    label: str
    names_anchor: bool = True


@dataclass(eq=False)
class Line:
    condition: str | None
    speech: Speech | None
    commands: list[str]
    jump: Jump | None


@dataclass(eq=False)
class Arm:
    """An option or a branch. `label` is what a player reads of a menu's option that has no speech."""

    condition: str | None
    blocks: list
    weight: str | None = None
    label: Speech | None = None


@dataclass(eq=False)
class Fork:
    kind: str  # "menu", "draw" or "if"
    arms: list[Arm]


class RandomStory:
    """With `seamless`, anchors are unique and each script jumps on to the next, so it can also be one script."""

    def __init__(self, rng, seamless=False):
        self.rng, self.speeches = rng, []
        # A few of each, so that the commands and the conditions of one story bear on each other.
        self.commands = rng.sample([name for name in sorted(COMMANDS) if not name.startswith("Ask")], 4)
        self.conditions = rng.sample([key for key in sorted(CONDITIONS) if not key.startswith("CanAsk")], 3)
        self.conditions += UNDESCRIBED_CONDITIONS[:rng.randint(0, 2)]
        self.weights = ["10", "25", "70", "0", AUTO, AUTO,
                        *rng.sample(["coins", "coins", "roll", "luck", "Odds", UNDESCRIBED_WEIGHT], 2)]
        self.scripts = {name: [] for name in NAMES[:rng.randint(2, len(NAMES))]}
        self.scenes = []
        for name, scenes in self.scripts.items():
            first = len(self.scenes) if seamless else 0
            scenes += [Scene(name, f"scene-{first + number}") for number in range(rng.randint(1, 3))]
            self.scenes += scenes
        for scene, following in zip(self.scenes, [*self.scenes[1:], None]):
            scene.blocks = self._blocks(scene, 0, rng.randint(1, 3))
            if following and following.script != scene.script and (seamless or rng.random() < 0.6):
                scene.blocks.append(Line(None, None, [], Jump(None, following, scene, "On")))

    def texts(self):
        return {name: self._text(scenes, self._link) for name, scenes in self.scripts.items()}

    def as_one_script(self):
        """Its lines are those of the scripts, in order."""
        return self._text(self.scenes, lambda jump: f"#{jump.target.anchor}")

    def _condition(self, how_often):
        return self.rng.choice(self.conditions) if self.rng.random() < how_often else None

    def _speech(self):
        self.speeches.append(Speech(f"Line{len(self.speeches)}" + " word" * self.rng.randint(0, 3),
                                    ["", "", *LIKINGS][len(self.speeches) % 5]))
        return self.speeches[-1]

    def _jump(self, scene, condition):
        target = self.rng.choice([None, None, *self.scenes, *self.scenes[self.scenes.index(scene) + 1:]])
        return Jump(condition, target, scene, "Go", names_anchor=self.rng.random() < 0.5)

    def _line(self, scene, depth, opens_an_option=False):
        commands = self.rng.choices(self.commands, k=self.rng.choice([0, 0, 1, 1, 2]))
        jumps = self.rng.random() < (0.45 if depth else 0.25)
        if jumps and self.rng.random() < 0.4:
            return Line(None, None, [], self._jump(scene, None if opens_an_option else self._condition(0.8)))
        is_silent = commands and not opens_an_option and self.rng.random() < 0.3
        return Line(None if opens_an_option else self._condition(0.3), None if is_silent else self._speech(), commands,
                    self._jump(scene, self._condition(0.4 if depth else 0.8)) if jumps else None)

    def _blocks(self, scene, depth, count):
        kinds = self.rng.choices(["line", "menu", "draw", "if"], [3, 2, 2, 1] if depth < 2 else [1, 0, 0, 0], k=count)
        return [self._line(scene, depth) if kind == "line" else self._fork(kind, scene, depth + 1) for kind in kinds]

    def _fork(self, kind, scene, depth):
        arms = []
        for number in range(self.rng.randint(1 if kind == "if" else 2, 3)):
            if kind == "if":
                is_else = arms and self.rng.random() < 0.5
                arms.append(Arm(None if is_else else self._condition(1), self._blocks(scene, depth, 1)))
                if is_else:
                    break
                continue
            first = self._line(scene, depth, opens_an_option=True)
            arms.append(Arm(self._condition(0.35), [first, *self._blocks(scene, depth, self.rng.random() < 0.25)]))
            if kind == "draw":
                # Weights that are all a written 0 would be an error.
                arms[-1].weight = self.rng.choice([weight for weight in self.weights if number or weight != "0"])
            elif not first.speech:
                arms[-1].label = self._speech()
                first.jump.label = arms[-1].label.words
        return Fork(kind, arms)

    def _link(self, jump):
        script, anchor = jump.target.script, f"#{jump.target.anchor}"
        if script == jump.scene.script:
            return anchor
        path = posixpath.relpath(f"/{script}", posixpath.dirname(f"/{jump.scene.script}"))
        return path + anchor if jump.names_anchor or self.scripts[script][0] is not jump.target else path

    def _text(self, scenes, link):
        return "".join("\n".join([f"# {scene.anchor}", "", *block_lines(scene.blocks, link), "", ""])
                       for scene in scenes)


class RandomTown(RandomStory):
    """A square with a clock, hubs of topics that are asked once, and a court that weighs what came of them."""

    def __init__(self, rng):
        super().__init__(rng)
        self.speeches = []
        self.commands = [name for name in self.commands if name != "Tick()"]
        square, court, won = (Scene(NAMES[0], anchor) for anchor in ("square", "court", "won"))
        hubs = [Scene(NAMES[1], f"hub-{number}") for number in range(2)]
        self.scripts = {NAMES[0]: [square, court, won], NAMES[1]: hubs}
        self.scenes = [square, court, won, *hubs]

        def going(source, target, commands=(), condition=None):
            return Line(condition, self._speech(), list(commands), Jump(None, target, source, "On"))

        square.blocks = [going(square, court, condition="Late"), Fork("menu", [
            *(Arm(None, [going(square, hub, ["Tick()"])]) for hub in hubs),
            Arm(self._condition(1), [going(square, court)])])]
        for hub, topics in zip(hubs, (TOPICS[:2], TOPICS[2:])):
            arms = [Arm(f"CanAsk_{topic}", [going(hub, hub, [f'Ask("{topic}")', *rng.sample(self.commands, 1)])])
                    for topic in topics]
            arms += [Arm(self._condition(0.5), [going(hub, hub)]) for _ in range(rng.random() < 0.3)]
            arms += [Arm(self._condition(0.2), [going(hub, square)]) for _ in range(rng.random() < 0.8)]
            hub.blocks = [Fork("menu", arms), going(hub, square if rng.random() < 0.85 else hub)]
        court.blocks = [Line(None, self._speech(), rng.sample(self.commands, 1), None),
                        going(court, won, condition=rng.choice([*self.conditions, "CanAsk_a"])), going(court, None)]
        won.blocks = [Line(self._condition(1), self._speech(), [], None)]


def guard(condition):
    return f"`{condition}?` " if condition else ""


def line_text(line, link):
    parts = [f"Ann: {line.speech.words}{f' #{line.speech.tag}' * bool(line.speech.tag)}"] if line.speech else []
    parts += [f"`{command}`" for command in line.commands]
    if jump := line.jump:
        parts.append(f"{guard(jump.condition)}=> [{jump.label}]({link(jump) if jump.target else '#END'})")
    return guard(line.condition) + " ".join(parts)


def block_lines(blocks, link):
    lines = []
    for before, block in zip([None, *blocks], blocks):
        if isinstance(block, Line):
            lines += ["", line_text(block, link)]
            continue
        if isinstance(before, Fork):
            # Two lists with only a blank line between them would be one.
            lines += ["", "<!-- -->"]
        lines.append("")
        for number, arm in enumerate(block.arms):
            first, *rest = block_lines(arm.blocks, link)
            if block.kind == "if":
                marker = "`else`" if not arm.condition else f"`{'elseif' if number else 'if'}` `{arm.condition}?`"
                lines += [f"> {line}".rstrip() for line in (marker, "", first, *rest, "")]
            else:
                weight = "" if arm.weight is None else f"`{arm.weight}%` "
                lines += [f"- {guard(arm.condition)}{weight}{first}", *(f"  {line}".rstrip() for line in rest)]
    return lines[1:]
