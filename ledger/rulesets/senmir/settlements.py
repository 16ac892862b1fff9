"""Founding and upgrading settlements, their buildings, and the Capital."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import Term
from ledger.core.base.names import counted, slug, title
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.contract import Figure
from ledger.core.rulebook.questions import NO, Takes
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import formulas, rules, tracks
from ledger.rulesets.senmir.holdings import HOUSES, Land, Settlement, Works
from ledger.rulesets.senmir.orders import Build, Found, MoveCapital, Upgrade
from ledger.rulesets.senmir.tables import Tables


def check_site(kingdom: Kingdom, site: Settlement) -> None:
    if Land(site.at).id not in kingdom.holdings:
        raise Impossible(rules.ONE_PER_SQUARE, f"{site.at} is not {kingdom.name}'s land.")
    for other in kingdom.all(Settlement):
        if other.at == site.at:
            raise Impossible(rules.ONE_PER_SQUARE, f"{other.name} already stands on {site.at}.")
        if slug(other.name) == slug(site.name):
            reason = f"{kingdom.name} already has a settlement called {other.name}."
            raise Impossible(rules.ONE_PER_SQUARE, reason)


def grown(tables: Tables, settlement: Settlement, level: str) -> Settlement:
    """The settlement at a new level, with the Houses that it brings if they have room."""
    row, buildings = tables.settlements[level], settlement.buildings
    if row.houses and HOUSES not in buildings and len(buildings) < row.capacity:
        buildings = (HOUSES, *buildings)
    return replace(settlement, level=level, buildings=buildings, works=None)


def found(clerk: Clerk, given: Given[Found]) -> None:
    order = given.deed
    site = Settlement(order.name, order.square, None)
    check_site(given.kingdom, site)
    cost = formulas.build_cost(clerk.tables(Tables), order.level)
    _begin_works(clerk, given.kingdom, site, order.level, cost, f"Founding {site.name}")


def upgrade(clerk: Clerk, given: Given[Upgrade]) -> None:
    settlement, level = _standing(given.kingdom, given.deed.settlement)
    if settlement.works:
        raise Impossible(rules.PAY_UP_FRONT, f"{settlement.name} already has works under way.")
    above, cost = formulas.upgrade(clerk.tables(Tables), level, settlement.capital)
    _begin_works(clerk, given.kingdom, settlement, above, cost, f"Upgrading {settlement.name}")


def _begin_works(
    clerk: Clerk, kingdom: Kingdom, site: Settlement, level: str, cost: Figure, label: str
) -> None:
    tracks.pay(clerk, kingdom, cost.rule, label, *cost.terms)
    months = int(formulas.months(clerk.tables(Tables), cost.value).value)
    works = Works(level, due=clerk.turn + months)
    text = (
        f"{site.name} will be a {title(level)} in {counted(months, 'month')}, in turn {works.due}."
    )
    clerk.put(kingdom, replace(site, works=works), rules.WORKS, text)


def finish_works(clerk: Clerk, kingdom: Kingdom) -> None:
    for settlement in kingdom.all(Settlement):
        if (works := settlement.works) and works.due <= clerk.turn:
            text = f"{settlement.name} is now a {title(works.level)}."
            with clerk.because(kingdom.origin(settlement, "works")):
                done = grown(clerk.tables(Tables), settlement, works.level)
                clerk.change(kingdom, done, rules.WORKS, text)


def build(clerk: Clerk, given: Given[Build]) -> None:
    kingdom, building, tables = given.kingdom, given.deed.building, clerk.tables(Tables)
    settlement, level = _standing(kingdom, given.deed.settlement)
    capacity = tables.settlements[level].capacity
    if len(settlement.buildings) >= capacity:
        room = counted(capacity, "building")
        raise Impossible(
            rules.CAPACITY, f"{settlement.name} is full: a {title(level)} holds {room}."
        )
    price = tables.buildings.get(building)
    if price is None:
        text = f"{kingdom.name} would build {title(building)} in {settlement.name}. At what price?"
        key = f"build {building} {settlement.at}"
        answer = clerk.ask(kingdom, key, rules.BUILDING, text, Takes("number", NO, (NO,)))
        if answer == NO:
            raise Impossible(rules.BUILDING, "The GM does not allow this building.")
        price = Fraction(answer)
    label = f"Building in {settlement.name}"
    tracks.pay(clerk, kingdom, rules.BUILDING, label, Term(title(building), price))
    built = replace(settlement, buildings=(*settlement.buildings, building))
    clerk.change(kingdom, built, rules.BUILDING, f"{settlement.name} gains {title(building)}.")


def order_capital_move(clerk: Clerk, given: Given[MoveCapital]) -> None:
    kingdom = given.kingdom
    chosen, _ = _standing(kingdom, given.deed.settlement)
    others = [each for each in kingdom.all(Settlement) if each.next_capital and each != chosen]
    if chosen.capital and not others:
        raise Impossible(rules.CAPITAL, f"{chosen.name} is the Capital already.")
    for other in others:
        text = f"The move to {other.name} is called off."
        clerk.change(kingdom, replace(other, next_capital=False), rules.CAPITAL_MOVE, text)
    if not chosen.capital:
        text = f"{chosen.name} will be the Capital after the next upkeep."
        clerk.change(kingdom, replace(chosen, next_capital=True), rules.CAPITAL_MOVE, text)


def move_capital(clerk: Clerk, kingdom: Kingdom) -> None:
    for new in (each for each in kingdom.all(Settlement) if each.next_capital):
        with clerk.because(kingdom.origin(new, "next_capital")):
            for old in (each for each in kingdom.all(Settlement) if each.capital):
                clerk.change(kingdom, replace(old, capital=False), rules.CAPITAL_MOVE)
            moved = replace(new, capital=True, next_capital=False)
            clerk.change(kingdom, moved, rules.CAPITAL_MOVE, f"{new.name} is now the Capital.")


def _standing(kingdom: Kingdom, id_: str) -> tuple[Settlement, str]:
    """A settlement that has been built, and its level."""
    settlement = kingdom.get(Settlement, id_)
    if settlement is None:
        raise Impossible(rules.ONE_PER_SQUARE, f"{kingdom.name} no longer holds that settlement.")
    if settlement.level is None:
        raise Impossible(rules.WORKS, f"{settlement.name} is not built yet.")
    return settlement, settlement.level
