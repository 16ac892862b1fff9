"""The state of a battle in the middle of a round, and the umpire who throws its dice.

The rules of a round reach chance and the record only through an `Umpire`. One umpire rolls and
writes to the ledger; another tries every fall of the dice. So odds and battles cannot disagree.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.base.amounts import exact, total
from ledger.core.base.rules import Rule
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle
from ledger.rulesets.yak.battle.exchange import Dice, Result
from ledger.rulesets.yak.holdings import Ground, Host, Plan, Unseen
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.tactics import difficulty
from ledger.rulesets.yak.tactics.plans import Intent, Move, Moves
from ledger.rulesets.yak.units.generals import Stance
from ledger.rulesets.yak.units.picks import Picks, quotas
from ledger.rulesets.yak.units.profiles import SIEGE
from ledger.rulesets.yak.units.stacks import Stack, Stacks, any_mounted, headcount, roster
from ledger.rulesets.yak.units.strength import (
    Mark,
    Situation,
    Strength,
    Terms,
    Troop,
    Troops,
    stacks_of,
)


class Side(Struct, eq=False):
    name: str
    host: Host
    unseen: Stacks
    moves: Moves
    # The rest lasts a round.
    intent: Intent = Intent()
    fleeing: bool = False
    main: Troops = ()  # those in sight that have not been drawn into a fight apart
    vanishing: bool = False  # those who are trying to hide will have done so when it ends

    @property
    def hidden(self) -> Stacks:
        return self.host.lurking + self.unseen

    @property
    def headcount(self) -> int:
        return headcount(self.host.stacks + self.hidden)

    def troops(self, stacks: Iterable[Stack]) -> Troops:
        host = self.host
        return tuple(Troop(stack, host.stance, stack.led_by(host.general)) for stack in stacks)


class Fight(Struct):
    """Bodies of troops that meet in one exchange, the first side's first."""

    key: str  # in the addresses of its dice; empty for the main fight
    title: str
    bodies: list[Troops]

    def damage(self, result: Result) -> int:
        """The damage that a result deals here. Hiders and siege weapons deal none alone."""
        winners = () if result.winner is None else self.bodies[result.winner]
        return 0 if all(troop.harmless for troop in winners) else result.damage


class Contender(NamedTuple):
    side: Side
    bonus: int


class Contest(NamedTuple):
    """An opposed roll."""

    key: str
    rule: Rule
    text: str
    die: int
    contenders: tuple[Contender, Contender]
    least: int | None = None  # no total counts for less
    decisive: bool = False  # a tie is rolled again
    secret: bool = False

    def lead(self, totals: Sequence[int]) -> int:
        """The winner: 1 for the first contender, -1 for the second, and 0 for a tie."""
        one, other = (each if self.least is None else max(self.least, each) for each in totals)
        return (one > other) - (one < other)


class Umpire(Protocol):
    def begin(self) -> None:
        """Open the round."""

    def move_on(self) -> None:
        """Mark that what follows does not come of the last roll."""

    def test(self, side: Side, key: str, rule: Rule, text: str, needed: int) -> bool: ...
    def contest(self, contest: Contest) -> int: ...
    def pick(self, key: str, among: int) -> int:
        """Choose one of so many in secret, counting from 0."""

    def exchange(self, fight: Fight, strengths: Sequence[Strength], dice: Dice) -> Result: ...
    def note(self, side: Side, rule: Rule, text: str) -> None:
        """Tell what has happened, with any change to the side's host."""

    def confide(self, side: Side, rule: Rule, text: str) -> None:
        """Tell one side alone."""


class Field(Struct):
    tables: Tables
    terrain: str | None
    round: int  # the one to be fought next
    sides: tuple[Side, Side]
    fights: list[Fight] = []  # apart from the main one
    ending: Rule | None = None  # the rule under which it is over
    winner: str | None = None

    @classmethod
    def of(cls, scope: Scope, battle: Battle) -> "Field":
        """The field of a battle, as far as the scope's viewer knows it."""
        hosts = {host.kingdom: host for host in battle.all(Host)}
        plans = sorted(battle.all(Plan), key=lambda plan: plan.in_the_field)
        first, second = (
            Side(
                scope.game.kingdom(id_).name,
                hosts[id_],
                tuple(s for each in battle.all(Unseen) if each.kingdom == id_ for s in each.stacks),
                tuple(move for plan in plans if plan.kingdom == id_ for move in plan.moves),
            )
            for id_ in battle.sides
        )
        terrain = battle.one(Ground).terrain
        return cls(scope.tables(Tables), terrain, battle.round + 1, (first, second))

    def foe(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]

    def situation(self, side: Side, facing: Troops) -> Situation:
        return Situation(self.terrain, side.host.cover, any_mounted(self.tables, stacks_of(facing)))

    def draw_apart(self, key: str, title: str, side: Side, own: Troops, foes: Troops) -> None:
        bodies = [own, foes] if side is self.sides[0] else [foes, own]
        self.fights.append(Fight(key, title, bodies))


def attempt(
    tables: Tables, umpire: Umpire, side: Side, key: str, rule: Rule, aim: str, terms: Terms
) -> bool:
    """Try a tactic, and return whether it succeeds. A sure or a hopeless one is not rolled."""
    needed = difficulty.roll_needed(tables, terms)
    at = f"at difficulty {exact(total(terms))}"
    if 1 < needed <= tables.tactics.die:
        needs = f", which takes a {needed}" if needed != total(terms) else ""
        return umpire.test(side, key, rule, f"The attempt to {aim}, {at}{needs}", needed)
    umpire.move_on()
    verdict = "needs no roll" if needed == 1 else "no roll can meet"
    umpire.note(side, rule, f"{side.name} tries to {aim}, {at}, which {verdict}.")
    return needed == 1


def lapse(umpire: Umpire, side: Side, move: Move, rule: Rule, reason: str) -> None:
    """Tell a side why a move does not apply. One for many rounds is passed over in silence."""
    if move.first == move.last:
        umpire.confide(side, rule, f"{side.name} cannot {move.action}: {reason}.")


def count(troops: Iterable[Troop]) -> int:
    return headcount(stacks_of(troops))


def named(troops: Iterable[Troop]) -> str:
    return roster(stacks_of(troops))


def divided(troops: Troops, counts: Sequence[int]) -> tuple[Troops, Troops]:
    """The troops in two parts: so many of each, and the rest."""
    rests = [troop.stack.count - taken for troop, taken in zip(troops, counts, strict=True)]
    first, second = (
        tuple(
            replace(troop, stack=replace(troop.stack, count=number))
            for troop, number in zip(troops, numbers, strict=True)
            if number
        )
        for numbers in (counts, rests)
    )
    return first, second


def take(troops: Troops, picks: Picks) -> tuple[Troops, Troops]:
    return divided(troops, quotas(stacks_of(troops), picks))


def send(troops: Troops, picks: Picks) -> tuple[Troops, Troops]:
    """The units for an errand, attackers first, and those left. Siege weapons and hiders stay."""
    able = sorted((t for t in troops if not t.harmless), key=lambda t: t.stance != "offensive")
    sent, left = take(tuple(able), picks)
    return sent, left + tuple(troop for troop in troops if troop.harmless)


def marked(troops: Troops, mark: Mark, stance: Stance | None = None) -> Troops:
    return tuple(replace(t, marks=(*t.marks, mark), stance=stance or t.stance) for t in troops)


def attacking(troops: Troops) -> Troops:
    return tuple(t for t in troops if t.stance == "offensive" and t.stack.unit != SIEGE)
