"""Odds: a battle's own rounds, played out under every fall of the dice or under a sample."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from math import gcd, lcm, prod
from typing import NamedTuple

from ledger.core.kit.battles import battle_rules
from ledger.core.rulebook.contract import Chances
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle
from ledger.rulesets.yak.battle import rounds
from ledger.rulesets.yak.battle.field import Field, Side, Umpire
from ledger.rulesets.yak.holdings import Host
from ledger.rulesets.yak.odds.umpires import Draw, Known, PathSampler, PathWalker, choose
from ledger.rulesets.yak.tactics import plans
from ledger.rulesets.yak.units.stacks import Stacks, hp_left

# Work is counted in plain rounds.
_COST_OF_TACTICS = 4  # a round of a battle with any
_RECALLS_TO_A_ROUND = 25  # rounds whose outcome is known already
_RESULTS_OF_AN_EXCHANGE = 5


class _State(NamedTuple):
    hosts: tuple[Host, Host]
    unseen: tuple[Stacks, Stacks]
    round: int  # stops rising once the plans read the same for ever
    over: bool = False
    winner: str | None = None


class _Fall(NamedTuple):
    """One way for the dice of a round to fall."""

    reached: int
    ways: int
    out_of: int


_Ways = dict[int, int]  # to each other state, by its number


class Oddsmaker:
    """The odds of one battle. It numbers states as it meets them, from 0 for where it stands."""

    def __init__(self, scope: Scope, battle: Battle) -> None:
        self.start = start = Field.of(scope, battle)
        self.system = battle_rules(scope.mix)
        moves = tuple(move for side in start.sides for move in side.moves)
        hidden = any(side.hidden for side in start.sides)
        self.horizon = max(plans.horizon(moves), 1 + hidden)
        self.cost = _COST_OF_TACTICS if any(move.kind in plans.TACTICS for move in moves) else 1
        self.states = [self._state(start)]
        self.numbers = {self.states[0]: 0}
        self.known: Known = {}
        self.played = self.recalled = 0

    @property
    def work(self) -> int:
        return self.played * self.cost + self.recalled // _RECALLS_TO_A_ROUND

    def exact(self, work: int) -> Chances | None:
        if (onward := self._explore(work // self.cost)) is None:
            return None
        try:
            order = [*TopologicalSorter(onward).static_order()]
        except CycleError:  # units can hide and come out again for ever
            return None
        whole, shares = _spread(onward, reversed(order))
        wins, lost = Counter[str | None](), Counter[str]()
        for number, share in shares.items():
            wins[self.states[number].winner] += share
            lost.update({side: share * units for side, units in self._losses(number).items()})
        return Chances(
            {side: Fraction(wins[side], whole) for side in lost},
            {side: Fraction(lost[side], whole) for side in lost},
        )

    def trial(self, draw: Draw) -> tuple[str | None, dict[str, int]]:
        """The winner and the losses of one battle played at random. A stalemate has no winner."""
        number = idle = 0
        for _ in range(self.start.round, self.system.longest + 1):
            if self.states[number].over or idle == self.system.patience:
                break
            before, number = number, self._next(number, draw)
            idle = idle + 1 if number == before else 0
        return self.states[number].winner, self._losses(number)

    def _next(self, number: int, draw: Draw) -> int:
        """The state after a random round, which is played out only if its dice are a new fall."""
        path: tuple[int, ...] = (number,)
        while isinstance(found := self.known.get(path), list):
            path += (choose(found, draw),)
        if found is not None:
            self.recalled += 1
            return found
        self.played += 1
        sampler = PathSampler(self.start.tables, self.known, path, draw)
        reached = self._play(number, sampler)
        self.known[sampler.path] = reached
        return reached

    def _explore(self, rounds_left: int) -> dict[int, _Ways] | None:
        """The ways onward from each state, unless they take more rounds than these to find."""
        tables = self.start.tables
        hit_points = (
            sum(stack.count * hp_left(tables, stack) for stack in side.host.stacks + side.hidden)
            for side in self.start.sides
        )
        moves = (move for side in self.start.sides for move in side.moves)
        rolls = sum(move.kind in ("flank", "split") and not move.last for move in moves)
        if prod(hit_points) * _RESULTS_OF_AN_EXCHANGE * 2**rolls > rounds_left:  # a forecast
            return None
        onward: dict[int, _Ways] = {}
        for number, state in enumerate(self.states):  # the list grows as it is walked
            falls = [] if state.over else [*islice(self._falls(number), rounds_left + 1)]
            if (rounds_left := rounds_left - len(falls)) < 0:
                return None
            # A round that changes nothing is as good as not fought, so it is left out.
            onward[number] = _in_least_terms([fall for fall in falls if fall.reached != number])
        return onward

    def _falls(self, number: int) -> Iterator[_Fall]:
        walker = PathWalker(self.start.tables)
        while True:
            reached = self._play(number, walker)
            yield _Fall(reached, walker.ways, walker.out_of)
            if not walker.next_path():
                return

    def _play(self, number: int, umpire: Umpire) -> int:
        field = self._field(number)
        rounds.advance(field, umpire)
        after = self._state(field)
        if (reached := self.numbers.setdefault(after, len(self.states))) == len(self.states):
            self.states.append(after)
        return reached

    def _losses(self, number: int) -> dict[str, int]:
        pairs = zip(self.start.sides, self._field(number).sides, strict=True)
        return {before.host.kingdom: before.headcount - after.headcount for before, after in pairs}

    def _field(self, number: int) -> Field:
        (first, second), state = self.start.sides, self.states[number]
        sides = (
            Side(first.name, state.hosts[0], state.unseen[0], first.moves),
            Side(second.name, state.hosts[1], state.unseen[1], second.moves),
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


def _in_least_terms(falls: Sequence[_Fall]) -> _Ways:
    common, ways = lcm(*(fall.out_of for fall in falls)), Counter[int]()
    for fall in falls:
        ways[fall.reached] += fall.ways * (common // fall.out_of)
    divisor = gcd(*ways.values())
    return {reached: count // divisor for reached, count in ways.items()}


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
