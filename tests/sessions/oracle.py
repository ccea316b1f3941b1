"""The odds of a RandomStory, by listing every whole state. It shares nothing with the solver, and reduces nothing.

A position is the parts that are still to be played, and the game's state. A run ends at an Ending, or at STUCK.
"""

import functools
import itertools
from collections import defaultdict
from typing import NamedTuple

from random_story import AUTO, COMMANDS, CONDITIONS, UNDESCRIBED_WEIGHT, Fork, Jump, Line, Scene, Speech, State


class Ending(NamedTuple):
    scene: Scene


class Position(NamedTuple):
    parts: tuple
    state: State


class Move(NamedTuple):
    """What the worst or the best player could do. `share` is how often the even player does it."""

    share: float
    outcomes: list


STUCK = "a negative weight stopped the game"


class TooLarge(Exception):
    pass


class Oracle:
    def __init__(self, story, first_scene, state, fixed_keys, most_positions, likings=None):
        self.story, self.fixed_keys, self.likings = story, fixed_keys, likings or {}
        # Positions are numbered as they are found, so the run starts at 0.
        self.positions = [Position(self._parts_from(first_scene), state)]
        numbers = {self.positions[0]: 0}
        self.moves = []
        for position in self.positions:
            moves = self._moves(*position) if isinstance(position, Position) else []
            for _, outcome in (each for move in moves for each in move.outcomes):
                if numbers.setdefault(outcome, len(numbers)) == len(self.positions):
                    self.positions.append(outcome)
            self.moves.append([Move(share, [(chance, numbers[outcome]) for chance, outcome in outcomes])
                               for share, outcomes in moves])
            if len(self.positions) > most_positions:
                raise TooLarge
        self.even = [[(share * chance, to) for share, outcomes in moves if share for chance, to in outcomes]
                     for moves in self.moves]

    @functools.cache
    def chance_of(self, part):
        """That a run comes to a Scene, a Speech or an Ending at least once."""
        return reach(self.even, self._at(part))[0]

    def is_possible(self, part):
        return bool(self._at(part))

    def never_ends(self):
        return 1 - reach(self.even, self._endings())[0]

    def average(self, worth):
        """The sum of `worth` over all that a run reads, or None if some runs never end."""
        met = reachable(self.even, {0})
        if not met <= reachable(backwards(self.even), self._endings()):
            return None
        return totals(self.even, {number: worth(speech.words) for speech in self.story.speeches
                                  for number in self._at(speech) & met})[0]

    @functools.cache
    def best(self, ending):
        return self._extreme(self._at(ending), set(), +1)

    @functools.cache
    def worst(self, ending):
        # Going round a loop for ever looks no better than leaving it, one move at a time. So first find where the
        # player can be sure to keep away.
        goals = self._at(ending)
        safe, before = set(range(len(self.moves))) - goals, None
        while safe != before:
            before = set(safe)
            for number in sorted(before, reverse=True):
                moves = self.moves[number]
                if moves and not any(all(to in safe for _, to in move.outcomes) for move in moves):
                    safe.remove(number)
        return self._extreme(goals, safe, -1)

    def _extreme(self, goals, given_up, sign):
        """Improves a plan, of one move for each position, until no single change improves it."""
        plan = [moves[0].outcomes if moves and number not in given_up else []
                for number, moves in enumerate(self.moves)]
        while True:
            chances, before = reach(plan, goals), list(plan)

            def worth(outcomes):
                return sign * sum(chance * chances[to] for chance, to in outcomes)

            for number, moves in enumerate(self.moves):
                for move in moves:
                    if plan[number] and worth(move.outcomes) > worth(plan[number]) + 1e-13:
                        plan[number] = move.outcomes
            if plan == before:
                return chances[0]

    def _at(self, part):
        return {number for number, position in enumerate(self.positions)
                if (position.parts[0] if isinstance(position, Position) else position) == part}

    def _endings(self):
        return {number for number, position in enumerate(self.positions) if isinstance(position, Ending)}

    # The rules of play

    def _parts_from(self, scene):
        scenes = self.story.scripts[scene.script]
        return (*(part for each in scenes[scenes.index(scene):] for part in (each, *each.blocks)), Ending(scenes[-1]))

    def _moves(self, parts, state):
        part, rest = parts[0], parts[1:]

        def then(*first, state=state):
            ahead = (*(each for each in first if each), *rest)
            return ahead[0] if isinstance(ahead[0], Ending) else Position(ahead, state)

        if isinstance(part, (Scene, Speech)):
            return [Move(1, [(1, then())])]
        if isinstance(part, str):
            states = COMMANDS[part](state)
            return [Move(1, [(1 / len(states), then(state=each)) for each in states])]
        moves = []
        arms = part.arms if isinstance(part, Fork) else [part]
        for share, open_arms in self._cases(arms, state, isinstance(part, Fork) and part.kind == "if"):
            if not open_arms:
                ways = [Move(1, [(1, then())])]
            elif isinstance(part, Line):
                ways = [Move(1, [(1, then(part.speech, *part.commands, part.jump))])]
            elif isinstance(part, Jump):
                landing = Position(self._parts_from(part.target), state) if part.target else Ending(part.scene)
                ways = [Move(1, [(1, landing)])]
            elif part.kind == "draw":
                ways = self._draw(open_arms, state, then)
            else:
                labels = [part.kind == "menu" and arm.blocks[0].speech for arm in open_arms]
                shares = [self.likings.get(label.tag, 1) if label else 1 for label in labels]
                shares = shares if any(shares) else [1] * len(shares)
                ways = [Move(liking / sum(shares), [(1, then(arm.label, *arm.blocks))])
                        for liking, arm in zip(shares, open_arms)]
            moves += [Move(share * way.share, way.outcomes) for way in ways]
        return moves

    def _cases(self, arms, state, only_the_first):
        """Each way that the undescribed conditions can fall: its chance, and the arms that are then open."""
        known = {None: True, **self.fixed_keys, **{key: test(state) for key, test in CONDITIONS.items()}}
        unknown = sorted({arm.condition for arm in arms} - set(known))
        for answers in itertools.product([False, True], repeat=len(unknown)):
            truth = {**known, **dict(zip(unknown, answers))}
            open_arms = [arm for arm in arms if truth[arm.condition]]
            yield 0.5 ** len(unknown), open_arms[:1] if only_the_first else open_arms

    def _draw(self, arms, state, then):
        values = {AUTO: None, UNDESCRIBED_WEIGHT: None, "Odds": 10 + 15 * state.trust, **self.fixed_keys,
                  **state._asdict()}
        weights = [values[arm.weight] if arm.weight in values else int(arm.weight) for arm in arms]
        given = [weight for weight in weights if weight is not None]
        if any(weight < 0 for weight in given):
            return [Move(1, [(1, STUCK)])]
        weights = [max(0, 100 - sum(given)) / weights.count(None) if weight is None else weight for weight in weights]
        if not any(weights):
            return [Move(1, [(1, then())])]
        outcomes = [(weight / sum(weights), then(*arm.blocks)) for weight, arm in zip(weights, arms)]
        if UNDESCRIBED_WEIGHT not in self.fixed_keys and any(arm.weight == UNDESCRIBED_WEIGHT for arm in arms):
            return [Move(chance, [(1, outcome)]) for chance, outcome in outcomes]
        return [Move(1, [(chance, outcome) for chance, outcome in outcomes if chance])]


# A chain is, for each position, a list of a chance and the position that it leads to.

def backwards(chain):
    result = [[] for _ in chain]
    for number, outcomes in enumerate(chain):
        for chance, to in outcomes:
            result[to].append((chance, number))
    return result


def reachable(chain, starts):
    found, waiting = set(starts), list(starts)
    while waiting:
        for _, to in chain[waiting.pop()]:
            if to not in found:
                found.add(to)
                waiting.append(to)
    return found


def reach(chain, goals):
    """For each position, the chance of coming to one of the goals."""
    return totals([[] if number in goals else outcomes for number, outcomes in enumerate(chain)],
                  dict.fromkeys(goals, 1))


def totals(chain, rewards):
    """Solves total[a] = rewards[a] + the sum of chance * total[b], by Gaussian elimination."""
    # Where no reward can follow, the total is 0. Leaving those out gives the equations just one solution.
    unknowns = reachable(backwards(chain), rewards)
    rows = {number: defaultdict(float) for number in unknowns}
    constants = {number: rewards.get(number, 0) for number in unknowns}
    users = defaultdict(set)
    for number, row in rows.items():
        for chance, to in chain[number]:
            if to in unknowns:
                row[to] += chance
                users[to].add(number)
    for number in sorted(unknowns, reverse=True):
        row = rows[number]
        leaving = 1 - row.pop(number, 0)
        constants[number] /= leaving
        for to in row:
            row[to] /= leaving
        for user in (user for user in users[number] if user < number):
            factor = rows[user].pop(number)
            constants[user] += factor * constants[number]
            for to, chance in row.items():
                rows[user][to] += factor * chance
                users[to].add(user)
    result = [0] * len(chain)
    for number in sorted(unknowns):
        result[number] = constants[number] + sum(chance * result[to] for to, chance in rows[number].items())
    return result
