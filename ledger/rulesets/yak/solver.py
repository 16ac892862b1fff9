"""Exact odds: the rounds of `rounds.py`, played out under every fall of the dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import gcd, lcm, prod
from typing import NamedTuple, TypeVar

from ledger.core.contract import Chances
from ledger.core.game import Battle
from ledger.core.rules import Rule
from ledger.core.scope import Scope
from ledger.rulesets.yak import exchange, plans, rounds
from ledger.rulesets.yak.exchange import Dice, Result
from ledger.rulesets.yak.field import Contest, Field, Fight, Side
from ledger.rulesets.yak.holdings import Host
from ledger.rulesets.yak.strength import Strength
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import Stacks, hp_left

T = TypeVar("T")

# Rounds played out before the battle is left to simulation. Tactics make each one dearer.
_MOST_ROUNDS = 50_000
_MOST_ROUNDS_WITH_TACTICS = 12_000
_RESULTS_OF_AN_EXCHANGE = 5


class _State(NamedTuple):
    hosts: tuple[Host, Host]
    unseen: tuple[Stacks, Stacks]
    round: int  # stops rising once the plans read the same for ever
    over: bool = False
    winner: str | None = None


_Ways = dict[int, int]  # to each other state, by its number


def exact(scope: Scope, battle: Battle) -> Chances | None:
    start = Field.of(scope, battle)
    explorer = _Explorer(start)
    if not explorer.explore():
        return None
    try:
        order = [*TopologicalSorter(explorer.onward).static_order()]
    except CycleError:  # units can hide and come out again for ever
        return None
    whole, shares = _spread(explorer.onward, reversed(order))
    wins, lost = Counter[str | None](), Counter[str]()
    for number, share in shares.items():
        end = explorer.states[number]
        wins[end.winner] += share
        for before, after in zip(start.sides, explorer.field(end).sides, strict=True):
            lost[before.host.kingdom] += share * (before.headcount - after.headcount)
    return Chances(
        {side: Fraction(wins[side], whole) for side in battle.sides},
        {side: Fraction(lost[side], whole) for side in battle.sides},
    )


def _spread(onward: dict[int, _Ways], order: Iterator[int]) -> tuple[int, dict[int, int]]:
    """A whole, and each final state's share of it.

    The whole is divisible by every state's count of ways, so the shares stay integers. Fractions
    would spend nearly all their time on greatest common divisors.
    """
    whole = prod(sum(ways.values()) for ways in onward.values() if ways)
    shares = Counter({0: whole})
    for state in order:
        if ways := onward[state]:
            each = shares.pop(state) // sum(ways.values())
            for after, count in ways.items():
                shares[after] += each * count
    return whole, shares


class _Explorer:
    def __init__(self, start: Field) -> None:
        self.start = start
        moves = tuple(move for side in start.sides for move in side.moves)
        hidden = any(side.hidden for side in start.sides)
        self.horizon = max(plans.horizon(moves), 1 + hidden)
        cunning = any(move.kind in plans.TACTICS for move in moves)
        self.budget = _MOST_ROUNDS_WITH_TACTICS if cunning else _MOST_ROUNDS
        self.states = [self._state(start)]
        self.numbers = {self.states[0]: 0}
        self.onward: dict[int, _Ways] = {}

    def explore(self) -> bool:
        """Whether every state was reached within the budget."""
        tables = self.start.tables
        hit_points = (
            sum(stack.count * hp_left(tables, stack) for stack in side.host.stacks + side.hidden)
            for side in self.start.sides
        )
        if prod(hit_points) * _RESULTS_OF_AN_EXCHANGE > self.budget:
            return False
        for number, state in enumerate(self.states):  # the list grows as it is walked
            self.onward[number] = {} if state.over else self._ways_on(number, state)
            if self.budget < 0:
                return False
        return True

    def _ways_on(self, number: int, state: _State) -> _Ways:
        """A round that changes nothing is as good as not fought, so it is left out."""
        fate, falls = _Fate(self.start.tables), []
        while self.budget >= 0:
            self.budget -= 1
            field = self.field(state)
            rounds.advance(field, fate)
            after = self._state(field)
            if (reached := self.numbers.setdefault(after, len(self.states))) == len(self.states):
                self.states.append(after)
            if reached != number:
                falls.append((reached, fate.ways, fate.out_of))
            if not fate.turn():
                break
        common, ways = lcm(*(out_of for _, _, out_of in falls)), Counter[int]()
        for reached, count, out_of in falls:
            ways[reached] += count * (common // out_of)
        divisor = gcd(*ways.values())
        return {reached: count // divisor for reached, count in ways.items()}

    def field(self, state: _State) -> Field:
        (first, second), hosts, unseen = self.start.sides, state.hosts, state.unseen
        sides = (
            Side(first.name, hosts[0], unseen[0], first.moves),
            Side(second.name, hosts[1], unseen[1], second.moves),
        )
        return Field(self.start.tables, self.start.terrain, state.round, sides)

    def _state(self, field: Field) -> _State:
        first, second = field.sides
        return _State(
            (first.host, second.host),
            (first.unseen, second.unseen),
            min(field.round, self.horizon),
            field.ending is not None,
            field.winner,
        )


class _Fate:
    """An umpire who, round after round, takes each path through the dice once, like an odometer."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.path: list[list[int]] = []  # at each roll: the outcome taken, and how many there are
        self.depth = 0
        self.ways = self.out_of = 1

    def turn(self) -> bool:
        """Set up the next path, if one is left."""
        self.depth, self.ways, self.out_of = 0, 1, 1
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        return bool(self.path)

    def _fall(self, outcomes: Sequence[tuple[T, int]]) -> T:
        possible = [outcome for outcome in outcomes if outcome[1]]
        if self.depth == len(self.path):
            self.path.append([0, len(possible)])
        value, ways = possible[self.path[self.depth][0]]
        self.depth += 1
        self.ways *= ways
        self.out_of *= sum([count for _, count in possible])
        return value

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
        """It keeps no record."""

    def move_on(self) -> None:
        """It keeps no record."""

    def note(self, side: Side, rule: Rule, text: str) -> None:
        """It keeps no record."""

    def confide(self, side: Side, rule: Rule, text: str) -> None:
        """It keeps no record."""
