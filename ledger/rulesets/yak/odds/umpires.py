"""Umpires for battles that never were. They know how many ways each roll has to fall."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, product
from typing import TypeVar

from ledger.core.base.rules import Rule
from ledger.rulesets.yak.battle import exchange
from ledger.rulesets.yak.battle.exchange import Dice, Result
from ledger.rulesets.yak.battle.field import Contest, Fight, Side
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.strength import Strength

T = TypeVar("T")

Draw = Callable[[int], int]
# By a state's number and the outcomes of its round's rolls so far: the running totals of the ways
# for the next roll to fall or, if there is none, the number of the state that is reached.
Known = dict[tuple[int, ...], list[int] | int]


def choose(totals: Sequence[int], draw: Draw) -> int:
    return bisect(totals, draw(totals[-1]))


class _SilentUmpire:
    """An umpire that keeps no record, and leaves it to a subclass how each roll falls."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def _take(self, ways: list[int]) -> int:
        """The number of the outcome that comes about, given how many ways each has."""
        raise NotImplementedError

    def _fall(self, outcomes: Sequence[tuple[T, int]]) -> T:
        possible = [outcome for outcome in outcomes if outcome[1]]
        return possible[self._take([ways for _, ways in possible])][0]

    def test(self, side: Side, key: str, rule: Rule, text: str, needed: int) -> bool:
        return self._fall([(True, self.tables.tactics.die + 1 - needed), (False, needed - 1)])

    def contest(self, contest: Contest) -> int:
        totals = (range(1 + bonus, 1 + bonus + contest.die) for _, bonus in contest.contenders)
        leads = Counter(map(contest.lead, product(*totals)))
        return self._fall([each for each in leads.items() if each[0] or not contest.decisive])

    def pick(self, key: str, among: int) -> int:
        return self._fall([(number, 1) for number in range(among)])

    def exchange(self, fight: Fight, strengths: Sequence[Strength], dice: Dice) -> Result:
        return self._fall(exchange.results(self.tables, dice))

    def begin(self) -> None:
        """Record nothing."""

    def move_on(self) -> None:
        """Record nothing."""

    def note(self, side: Side, rule: Rule, text: str) -> None:
        """Record nothing."""

    def confide(self, side: Side, rule: Rule, text: str) -> None:
        """Record nothing."""


class PathWalker(_SilentUmpire):
    """An umpire that plays one round again and again, taking each path through the dice once."""

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self.path: list[list[int]] = []  # at each roll: the outcome taken, and how many there are
        self.depth = 0
        self.ways = self.out_of = 1

    def next_path(self) -> bool:
        """Turn to the next path, as an odometer does, and return whether there was one."""
        self.depth, self.ways, self.out_of = 0, 1, 1
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        return bool(self.path)

    def _take(self, ways: list[int]) -> int:
        if self.depth == len(self.path):
            self.path.append([0, len(ways)])
        taken = self.path[self.depth][0]
        self.depth += 1
        self.ways *= ways[taken]
        self.out_of *= sum(ways)
        return taken


class PathSampler(_SilentUmpire):
    """An umpire for one round, which follows a known path to its end and then draws lots."""

    def __init__(self, tables: Tables, known: Known, path: tuple[int, ...], draw: Draw) -> None:
        super().__init__(tables)
        self.known, self.path, self.draw = known, path, draw
        self.depth = 0

    def _take(self, ways: list[int]) -> int:
        self.depth += 1
        if self.depth == len(self.path):
            self.known[self.path] = totals = [*accumulate(ways)]
            self.path += (choose(totals, self.draw),)
        return self.path[self.depth]
