"""A unit as the caster of one spell: its rate, the juice that it can draw on, and paying."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.core.maps import hexes
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.figures import Figure
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.atlas import besieged, city_at
from ledger.rulesets.erf.holdings.cities import City
from ledger.rulesets.erf.holdings.spells import Link
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.juice.rates import Rate
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.traits.trees import PRIMARY
from ledger.rulesets.erf.units import roster


def link_of(side: Kingdom, unit: Unit) -> Link | None:
    return next((link for link in side.all(Link) if unit.number in link.members), None)


def rate_of(tables: Tables, side: Kingdom, unit: Unit, spell: str) -> Rate | None:
    """A unit's rate for a spell, if it can cast it. Retconjuration casts any at Basic."""
    discipline = tables.spells[spell].discipline
    used = discipline if discipline in unit.traits else "retconjuration"
    if used not in unit.traits or not unit.real:
        return None
    link, rhyme = link_of(side, unit), unit.charm("amplified")
    return Rate(
        tables,
        spell,
        rank=unit.traits.get(discipline, 1),
        mimic=0 if used == discipline else unit.traits[used],
        link=link.rank if link else 0,
        amplified=rhyme.amount if rhyme else 0,
        potency=unit.traits.get(PRIMARY[used], 0),
    )


class Purse:
    """The juice at a caster's call: its own, its link's, then its city's if that is besieged."""

    def __init__(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        self.clerk, self.side, self._last = clerk, side, unit

    @property
    def unit(self) -> Unit:
        return roster.numbered(self.side, self._last.number) or self._last

    def _sources(self) -> Iterator[Unit | City]:
        yield (unit := self.unit)
        link = link_of(self.side, unit)
        partners = (n for n in (link.members if link else ()) if n != unit.number)
        yield from filter(None, [roster.numbered(self.side, number) for number in partners])
        city = city_at(self.side, unit.at)
        if city and city.juice and besieged(self.clerk, self.side, city):
            yield city

    @property
    def pool(self) -> int:
        return sum(source.juice for source in self._sources())

    def draw(self, bill: Figure, purpose: str) -> int:
        if (juice := int(bill.value)) > (pool := self.pool):
            reason = f"It takes {juice} juice, and {self.unit.label} has {pool}."
            raise Impossible(bill.rule, reason)
        parts = [each.label for each in bill.terms]
        working = f" ({'; '.join(parts)})" if any(parts) else ""
        text = (
            f"{self.unit.label} spends {juice} juice on {purpose}{working}, leaving {pool - juice}."
        )
        left = juice
        for source in list(self._sources()):
            if share := min(left, source.juice):
                rule = rules.TOWER if isinstance(source, City) else bill.rule
                self.clerk.change(
                    self.side, replace(source, juice=source.juice - share), rule, text
                )
                left, text = left - share, ""
        return juice


class Mage(Purse):
    """A unit as the caster of one spell."""

    def __init__(self, clerk: Clerk, side: Kingdom, unit: Unit, rate: Rate) -> None:
        super().__init__(clerk, side, unit)
        self.rate = rate
        self.rule = rate.rule

    def reaches(self, at: str, reach: int | None = None) -> bool:
        most = self.rate.tables.magic.reach if reach is None else reach
        return hexes.distance(self.unit.at, at) <= most

    def pay(self, bill: Figure) -> int:
        return self.draw(bill, str(self.rate))

    def buy(self, amount: Fraction | int) -> int:
        return self.pay(self.rate.cost(amount))

    def most(self, budget: int | None, wanted: int | None = None) -> int:
        """Pay for as much whole effect as a budget buys, or with none the whole pool."""
        amount = int(self.rate.effect(self.pool if budget is None else budget))
        if not (amount := amount if wanted is None else min(amount, wanted)):
            least = self.rate.cost(1).value
            raise Impossible(self.rule, f"It takes {least} juice to have any effect.")
        self.buy(amount)
        return amount
