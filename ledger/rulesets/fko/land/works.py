"""Infrastructure: where it can stand, what it costs, and its ruin."""

from collections.abc import Iterable
from math import floor

from ledger.core.base.amounts import Term, term, total
from ledger.core.base.names import listed, title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.land import held_anywhere
from ledger.core.kit.paying import pay, require
from ledger.core.kit.sums import nonzero
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.figures import Figure
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.land import Square, Works
from ledger.rulesets.fko.land import sight
from ledger.rulesets.fko.land.atlas import Atlas
from ledger.rulesets.fko.order_kinds import Governing, RealmDecree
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
    return Figure("cost", rules.WORKS, nonzero(terms))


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
        if square.terrain != "river":
            return "it is not a river"
        too_wide = f"the river is {width} ft wide, and the builders can span {span} ft"
        return too_wide if width > span else ""
    if work == "harbor":
        near = filter(None, map(atlas.get, (at, *atlas.around(at))))
        ashore = {not tables.terrain[each.terrain].water for each in near} == {True, False}
        return "" if ashore else "land and water do not meet there"
    bridged = work in _ROADS and "bridge" in square.works
    return f"it is {square.terrain}" if water and not bridged else ""


class Build(Governing, frozen=True):
    """Build infrastructure, a square at a time, for Standard Production."""

    verb = "fko.build"
    patterns = ("build [a|an] <work> at|on|in <squares>",)
    example = "build road at D2, D3"

    work: str
    squares: tuple[str, ...]

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables, modifiers = clerk.tables(Tables), Modifiers.of(clerk, kingdom)
        cost = price(tables, modifiers, self.work)
        for at in self.squares:
            check_site(tables, modifiers, Atlas.known_to(clerk, kingdom), kingdom, self.work, at)
            require(kingdom, tracks.PRODUCTION, cost.value, rules.WORKS)
            # The builders see how things stand there now.
            sight.reveal(clerk, atlas := Atlas.near(clerk, at), kingdom, [at])
            check_site(tables, modifiers, atlas, kingdom, self.work, at)
            kept = _standing(clerk, at)
            if self.work == "watch-post" and kept and kept[0] is not kingdom:
                lack = f"Another kingdom keeps the works at {at}, and would man a watch post there."
                raise Impossible(rules.WORKS_ABROAD, lack)
            text = f"A {_noun(self.work)} at {at}"
            pay(clerk, kingdom, tracks.PRODUCTION, rules.WORKS, text, *cost.terms)
            spent = Term(_noun(self.work), cost.value)
            clerk.post(kingdom, tracks.INFRASTRUCTURE, rules.WORKS, text, spent)
            erect(clerk, kingdom, self.work, at, rules.WORKS)
            sight.reveal(clerk, Atlas.near(clerk, at), kingdom, [at])


def _standing(clerk: Clerk, at: str) -> tuple[Kingdom, Works] | None:
    return held_anywhere(clerk.game, Works, Works(at).id)


def erect(clerk: Clerk, builder: Kingdom, work: str, at: str, rule: Rule) -> None:
    keeper, works = _standing(clerk, at) or (builder, Works(at))
    clerk.put(keeper, Works(at, (*works.built, work)), rule, f"A {_noun(work)} is built at {at}.")


def wreck(clerk: Clerk, at: str, kinds: Iterable[str], rule: Rule) -> bool:
    """Destroy these works at a square, and what rests on them. Return whether any stood there."""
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


class Ruin(RealmDecree, frozen=True):
    """Destroy some infrastructure."""

    verb = "fko.ruin"
    patterns = ("ruin [the] <work> at <square>",)
    example = "ruin bridge at D2"

    work: str
    square: str

    def carry_out(self, clerk: Clerk) -> None:
        if not wreck(clerk, self.square, [self.work], rules.WORKS):
            raise Impossible(rules.WORKS, f"{self.square} has no {title(self.work)}.")
