"""Infrastructure and city capacity: what Standard Production buys."""

from collections.abc import Iterable
from math import floor

from ledger.core.base.amounts import Term, term, total
from ledger.core.base.names import listed
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.means import require
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Figure
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import rules, sight, tracks
from ledger.rulesets.fko.realm.atlas import Atlas
from ledger.rulesets.fko.realm.holdings import Square, Works
from ledger.rulesets.fko.tables import Tables

_RESTS_ON = {"stone-road": "road"}
_ROADS = ("road", "stone-road")
_AT_HOME_ONLY = ("harbor", "fortress")


def _noun(work: str) -> str:
    return work.replace("-", " ")


def price(tables: Tables, modifiers: Modifiers, work: str) -> Figure:
    terms = [*modifiers.terms(f"{work}-cost", tables.works[work], _noun(work))]
    terms += modifiers.changes("infrastructure-cost", total(terms))
    terms.append(term("rounded down", max(floor(total(terms)), 0) - total(terms)))
    return Figure("cost", rules.WORKS, tuple(each for each in terms if each.amount))


def check_site(
    tables: Tables, modifiers: Modifiers, atlas: Atlas, kingdom: Kingdom, work: str, at: str
) -> Square:
    square, noun = atlas.get(at), _noun(work)
    if square is None:
        raise Impossible(rules.WORKS_ABROAD, f"{at} has not been explored.")
    if square.owner != kingdom.id and (square.owner or work in _AT_HOME_ONLY):
        raise Impossible(rules.WORKS_ABROAD, f"{at} is not within {kingdom.name}'s borders.")
    if work in square.works:
        raise Impossible(rules.WORKS, f"There is a {noun} at {at} already.")
    if (base := _RESTS_ON.get(work)) and base not in square.works:
        raise Impossible(rules.WORKS, f"A {noun} needs a {base} at {at} first.")
    if fault := _ground_fault(tables, modifiers, atlas, work, at, square):
        raise Impossible(rules.WORKS, f"No {noun} can stand at {at}: {fault}.")
    return square


def _ground_fault(
    tables: Tables, modifiers: Modifiers, atlas: Atlas, work: str, at: str, square: Square
) -> str:
    water = tables.terrain[square.terrain].water
    if work == "bridge":
        span = modifiers.value("bridge-span", tables.roads.bridge_span)
        width = square.width or tables.roads.river_width
        too_wide = f"the river is {width} ft wide, and the builders can span {span} ft"
        return "it is not a river" if square.terrain != "river" else too_wide * (width > span)
    if work == "harbor":
        near = filter(None, map(atlas.get, (at, *atlas.around(at))))
        ashore = {not tables.terrain[each.terrain].water for each in near} == {True, False}
        return "" if ashore else "land and water do not meet there"
    bridged = work in _ROADS and "bridge" in square.works
    return f"it is {square.terrain}" if water and not bridged else ""


def build(clerk: Clerk, kingdom: Kingdom, work: str, squares: Iterable[str]) -> None:
    tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
    cost = price(tables, modifiers, work)
    for at in squares:
        check_site(tables, modifiers, Atlas.known_to(clerk, kingdom), kingdom, work, at)
        require(kingdom, tracks.PRODUCTION, cost.value, rules.WORKS)
        # The builders see how things stand there now.
        sight.reveal(clerk, atlas := Atlas.near(clerk, at), kingdom, [at])
        check_site(tables, modifiers, atlas, kingdom, work, at)
        if work == "watch-post" and (kept := _standing(clerk, at)) and kept[0] is not kingdom:
            lack = f"Another kingdom keeps the works at {at}, and would man a watch post there."
            raise Impossible(rules.WORKS_ABROAD, lack)
        text = f"A {_noun(work)} at {at}"
        tracks.pay(clerk, kingdom, tracks.PRODUCTION, rules.WORKS, text, *cost.terms)
        spent = Term(_noun(work), cost.value)
        clerk.post(kingdom, tracks.INFRASTRUCTURE, rules.WORKS, text, spent)
        erect(clerk, kingdom, work, at, rules.WORKS)
        sight.reveal(clerk, Atlas.near(clerk, at), kingdom, [at])


def _standing(clerk: Clerk, at: str) -> tuple[Kingdom, Works] | None:
    id_ = Works(at).id
    held = ((each, each.get(Works, id_)) for each in clerk.game.kingdoms)
    return next(((kingdom, works) for kingdom, works in held if works), None)


def erect(clerk: Clerk, builder: Kingdom, work: str, at: str, rule: Rule) -> None:
    keeper, works = _standing(clerk, at) or (builder, Works(at))
    clerk.put(keeper, Works(at, (*works.built, work)), rule, f"A {_noun(work)} is built at {at}.")


def wreck(clerk: Clerk, at: str, kinds: Iterable[str], rule: Rule) -> bool:
    """Whether any of them stood there. What rests on one falls with it."""
    if not (standing := _standing(clerk, at)):
        return False
    (keeper, works), doomed = standing, set(kinds)
    doomed.update(_ROADS if "bridge" in doomed.intersection(works.built) else ())
    fallen = [work for work in works.built if {work, _RESTS_ON.get(work)} & doomed]
    text = f"At {at}, {listed(f'the {_noun(work)}' for work in fallen)} can no longer be used."
    if len(fallen) == len(works.built):
        clerk.remove(keeper, works, rule, text)
    elif fallen:
        left = tuple(work for work in works.built if work not in fallen)
        clerk.change(keeper, Works(at, left), rule, text)
    return bool(fallen)


def buy_capacity(clerk: Clerk, kingdom: Kingdom, count: int) -> None:
    cost = clerk.tables(Tables).cities.capacity_cost
    each = Modifiers.of(clerk, kingdom).terms("capacity-cost", cost, "city capacity")
    terms, text = (Term(part.label, part.amount * count) for part in each), "The cities grow"
    tracks.pay(clerk, kingdom, tracks.PRODUCTION, rules.CAPACITY, text, *terms)
    clerk.post(kingdom, tracks.POTENTIAL_LAND, rules.CAPACITY, text, term("bought", count))
