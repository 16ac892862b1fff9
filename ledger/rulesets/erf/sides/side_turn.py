"""A side's turn, as its phases and its orders see it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction

from ledger.core.base.audience import GM
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.paying import ask_price
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import NO, Subject
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.atlas import Atlas, city_at
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.units import Charm, CharmName, Unit
from ledger.rulesets.erf.sides.sight import Foe, Lookout
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.units import roster
from ledger.rulesets.erf.units.parties import Party, Pick, picked


class Unknowable(Exception):
    """A post is being checked on one side's view, and the order turns on another's sheet."""


class SideTurn:
    """One side's turn, with what is used up within it. None of this is stored."""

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
        """The side's city at a hex or, with none named, its only city."""
        held = self.side.all(City)
        if at is None and len(held) > 1:
            raise Impossible(rules.CITY, "Say at which city.")
        if city := city_at(self.side, at) if at else next(iter(held), None):
            return city
        where = f" at {at}" if at else ""
        raise Impossible(rules.CITY, f"{self.side.name} holds no city{where}.")

    def charm(self, name: CharmName, amount: int = 0, of: str = "", turns: int = 1) -> Charm:
        return Charm(name, self.side.id, self.clerk.turn + turns, amount, of=of)

    def address(self, *parts: object) -> str:
        """The address of a roll that the same caster may try again on the same thing."""
        address = "/".join(map(str, (self.side.id, *parts))).lower()
        self._tries[address] += 1
        return f"{address}/{self._tries[address]}"

    def quote(
        self, key: str, rule: Rule, question: str, subject: Subject, default: str = NO
    ) -> Fraction:
        """A number that the book leaves to the GM, who may also refuse."""
        refusal = "The GM does not allow it."
        return ask_price(
            self.clerk,
            self.side,
            key,
            rule,
            question,
            refusal=refusal,
            default=default,
            basis=subject,
        )
