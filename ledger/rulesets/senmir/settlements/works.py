"""Founding settlements, upgrading them, and adding buildings to them."""

from msgspec.structs import replace

from ledger.core.base.amounts import Term
from ledger.core.base.names import counted, slug, title
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import ask_price, pay
from ledger.core.kit.works import sites_falling_due
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.figures import Figure
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes.tracks import WEALTH
from ledger.rulesets.senmir.holdings import HOUSES, Land, Settlement, Works
from ledger.rulesets.senmir.month.order_kinds import OwnAffair
from ledger.rulesets.senmir.settlements import costs
from ledger.rulesets.senmir.tables import Tables


class Found(OwnAffair, frozen=True):
    """Begin a new settlement on a square of yours."""

    verb = "senmir.found"
    patterns = ("build|found [a|an] [new] <level> [called|named] <name> at|on|in <square>",)
    example = 'build village "Oak Ford" at D2'
    level: str
    name: str
    square: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        site = Settlement(self.name, self.square, level=None)
        check_site(kingdom, site)
        cost = costs.build_cost(clerk.tables(Tables), self.level)
        _begin_works(clerk, kingdom, site, self.level, cost, f"Founding {site.name}")


class Upgrade(OwnAffair, frozen=True):
    """Begin raising a settlement to the next level."""

    verb = "senmir.upgrade"
    patterns = ("upgrade <settlement>",)
    example = "upgrade Camelot"
    settlement: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        settlement, level = built_settlement(kingdom, self.settlement)
        if settlement.works:
            raise Impossible(rules.PAY_UP_FRONT, f"{settlement.name} already has works under way.")
        above, cost = costs.upgrade_cost(clerk.tables(Tables), level, settlement.capital)
        _begin_works(clerk, kingdom, settlement, above, cost, f"Upgrading {settlement.name}")


class Build(OwnAffair, frozen=True):
    """Add a building to a settlement that has room."""

    verb = "senmir.build"
    patterns = ("build [a|an] [new] <building> in|at <settlement>",)
    example = "build market in Camelot"
    building: str
    settlement: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables, name = clerk.tables(Tables), title(self.building)
        settlement, level = built_settlement(kingdom, self.settlement)
        capacity = tables.settlements[level].capacity
        if len(settlement.buildings) >= capacity:
            room = counted(capacity, "building")
            reason = f"{settlement.name} is full: a {title(level)} holds {room}."
            raise Impossible(rules.CAPACITY, reason)
        price = tables.buildings.get(self.building)
        if price is None:
            key = f"build {self.building} {settlement.at}"
            question = f"{kingdom.name} would build {name} in {settlement.name}. At what price?"
            refusal = "The GM does not allow this building."
            price = ask_price(clerk, kingdom, key, rules.BUILDING, question, refusal=refusal)
        label = f"Building in {settlement.name}"
        pay(clerk, kingdom, WEALTH, rules.BUILDING, label, Term(name, price))
        built = replace(settlement, buildings=(*settlement.buildings, self.building))
        clerk.change(kingdom, built, rules.BUILDING, f"{settlement.name} gains {name}.")


def _begin_works(
    clerk: Clerk, kingdom: Kingdom, site: Settlement, level: str, cost: Figure, label: str
) -> None:
    pay(clerk, kingdom, WEALTH, cost.rule, label, *cost.terms)
    months = int(costs.months(clerk.tables(Tables), cost.value).value)
    works, wait = Works(level, due=clerk.turn + months), counted(months, "month")
    text = f"{site.name} will be a {title(level)} in {wait}, in turn {works.due}."
    clerk.put(kingdom, replace(site, works=works), rules.WORKS, text)


def finish_works(clerk: Clerk, kingdom: Kingdom) -> None:
    for site, works in sites_falling_due(clerk, kingdom, Settlement, lambda site: site.works):
        done = grown(clerk.tables(Tables), site, works.level)
        clerk.change(kingdom, done, rules.WORKS, f"{site.name} is now a {title(works.level)}.")


def grown(tables: Tables, settlement: Settlement, level: str) -> Settlement:
    """The settlement at a new level, with the Houses that it brings if they have room."""
    row, buildings = tables.settlements[level], settlement.buildings
    if row.houses and HOUSES not in buildings and len(buildings) < row.capacity:
        buildings = (HOUSES, *buildings)
    return replace(settlement, level=level, buildings=buildings, works=None)


def check_site(kingdom: Kingdom, site: Settlement) -> None:
    """Check that a new settlement has a square of the kingdom, and a name, to itself."""
    if Land(site.at).id not in kingdom.holdings:
        raise Impossible(rules.ONE_PER_SQUARE, f"{site.at} is not {kingdom.name}'s land.")
    for other in kingdom.all(Settlement):
        if other.at == site.at:
            raise Impossible(rules.ONE_PER_SQUARE, f"{other.name} already stands on {site.at}.")
        if slug(other.name) == slug(site.name):
            reason = f"{kingdom.name} already has a settlement called {other.name}."
            raise Impossible(rules.ONE_PER_SQUARE, reason)


def built_settlement(kingdom: Kingdom, id_: str) -> tuple[Settlement, str]:
    """A settlement that has been built, and its level."""
    settlement = kingdom.get(Settlement, id_)
    if settlement is None:
        raise Impossible(rules.ONE_PER_SQUARE, f"{kingdom.name} no longer holds that settlement.")
    if settlement.level is None:
        raise Impossible(rules.WORKS, f"{settlement.name} is not built yet.")
    return settlement, settlement.level
