"""A side's turn as its orders see it, and the shape of an order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import ClassVar

from ledger.core.base.audience import GM
from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed, Form
from ledger.core.rulebook.questions import NO, Subject, Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import roster, rules
from ledger.rulesets.erf.atlas import Atlas, city_at
from ledger.rulesets.erf.holdings import City
from ledger.rulesets.erf.parties import Party, Pick, picked
from ledger.rulesets.erf.pieces import Charm, CharmName, Unit
from ledger.rulesets.erf.sight import Foe, Lookout
from ledger.rulesets.erf.tables import Tables


class Unknowable(Exception):
    """A post is being checked on one side's view, and the order turns on another's sheet."""


class SideTurn:
    """It holds what is used up within one side's turn, and so is never stored."""

    def __init__(self, clerk: Clerk, side: Kingdom, lookout: Lookout) -> None:
        self.clerk = clerk
        self.side = side
        self.lookout = lookout
        self.tables = clerk.tables(Tables)
        self.atlas = Atlas(clerk)
        self.marched: dict[int, Fraction] = {}
        self.attacked: set[int] = set()
        self.income = Fraction(0)  # from its cities
        self.pop: dict[str, int] = defaultdict(int)  # left to each city, by hex
        self.popped: dict[str, list[Unit]] = defaultdict(list)
        self.discounts: dict[str, Fraction] = defaultdict(Fraction)
        self._tries: Counter[str] = Counter()

    def party(self, party: Party, able: Callable[[Unit], object] = bool) -> list[Unit]:
        """The units that an order means. `2 Pikers` takes those that are `able` first."""
        if found := picked(party, sorted(self.side.all(Unit), key=lambda unit: not able(unit))):
            return found
        raise Impossible(rules.UNITS, "No unit of yours fits that.")

    def unit(self, pick: Pick) -> Unit:
        first, *more = found = self.party((pick,))
        if more:
            raise Impossible(rules.UNITS, f"That is {roster.roll_call(found)}: name one unit.")
        return first

    def foes(self, party: Party) -> list[Foe]:
        """The units in sight that an order means, going by how they look."""
        self.needs_the_whole_game()
        seen = {foe.seems.number: foe for foe in self.lookout.in_sight(self.side)}
        if found := picked(party, [foe.seems for foe in seen.values()]):
            return [seen[unit.number] for unit in found]
        raise Impossible(rules.SIGHT, "No such unit of another side is in sight.")

    def needs_the_whole_game(self) -> None:
        if self.clerk.viewer != GM:
            raise Unknowable

    def city(self, at: str | None) -> City:
        """With none named, the side's only city."""
        held = self.side.all(City)
        if at is None and len(held) > 1:
            raise Impossible(rules.CITY, "Say at which city.")
        if city := city_at(self.side, at) if at else next(iter(held), None):
            return city
        raise Impossible(rules.CITY, f"{self.side.name} holds no city{f' at {at}' * bool(at)}.")

    def charm(self, name: CharmName, amount: int = 0, of: str = "", turns: int = 1) -> Charm:
        return Charm(name, self.side.id, self.clerk.turn + turns, amount, of=of)

    def address(self, *parts: object) -> str:
        """For a roll that the same caster may try again on the same thing."""
        address = "/".join(map(str, (self.side.id, *parts))).lower()
        self._tries[address] += 1
        return f"{address}/{self._tries[address]}"

    def quote(
        self, key: str, rule: Rule, question: str, subject: Subject, default: str = NO
    ) -> Fraction:
        """A number that the book leaves to the GM, who may also refuse."""
        takes = Takes("number", default, (NO,))
        answer = self.clerk.ask(self.side, key, rule, question, takes, subject)
        if answer == NO:
            raise Impossible(rule, "The GM does not allow it.")
        return Fraction(answer)


class Written(Deed, frozen=True):
    """An order or a decree that carries its own grammar."""

    patterns: ClassVar[tuple[str, ...]]
    example: ClassVar[str]


class Action(Written, frozen=True):
    """An order that is carried out in its side's turn, in the order of the post."""

    def carry_out(self, turn: SideTurn) -> None:
        raise NotImplementedError


def forms(kinds: Iterable[type[Written]]) -> tuple[Form, ...]:
    return tuple(Form(kind, *kind.patterns, example=kind.example) for kind in kinds)


@contextmanager
def refusing() -> Iterator[None]:
    """Outside a turn, what the rules forbid is bad input."""
    try:
        yield
    except Impossible as failure:
        raise Refused(failure.reason) from None
