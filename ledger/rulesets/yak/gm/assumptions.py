"""What yak takes for granted of its holdings, which a GM's edit must keep."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ledger.core.base.errors import Refused
from ledger.core.base.names import check_name, slug
from ledger.core.base.rules import Impossible
from ledger.core.kit.bots import quoted
from ledger.core.rulebook.assumptions import (
    POSITIVE,
    SIGNED,
    Assumed,
    Items,
    among,
    between,
    check_ways,
    held_by,
    kingdom_in,
    or_blank,
    part,
    require,
)
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder
from ledger.rulesets.yak.holdings import (
    Army,
    Array,
    Banner,
    Calendar,
    Ground,
    Host,
    Leg,
    Officer,
    Place,
    Plan,
    Recruits,
    Resource,
    Task,
    Unseen,
    Walls,
    Works,
)
from ledger.rulesets.yak.realm.own_map import places_of
from ledger.rulesets.yak.realm.theatre import place_name, theatre
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.tactics.plans import Move
from ledger.rulesets.yak.units.generals import General
from ledger.rulesets.yak.units.picks import Pick
from ledger.rulesets.yak.units.profiles import PLAIN, SIEGE, profile, tiers_of, unit_with
from ledger.rulesets.yak.units.reading import MOST_UNITS
from ledger.rulesets.yak.units.stacks import Stack


def of_forces(scope: Scope, _: Holder) -> Iterator[Assumed]:
    tables, place = scope.tables(Tables), partial(_check_place, scope)
    unit, tier = partial(_check_unit, tables), between(0, 100)
    yield held_by(
        "kingdom",
        Army,
        partial(_check_place_name, scope),
        name=check_name,
        at=place,
        came_from=or_blank(place),
        ships=between(0, MOST_UNITS),
        supply=SIGNED,
    )
    yield part(
        Stack,
        require(lambda s: s.wounds < profile(tables, s.unit).hp, "so many wounds would kill them"),
        require(lambda stack: not stack.wing, "a wing exists only within a battle"),
        unit=unit,
        count=between(1, MOST_UNITS),
    )
    yield part(Task, _check_task, place=or_blank(place), realm=or_blank(kingdom_in(scope.game)))
    yield part(Leg, to=place)
    yield part(Move, first=POSITIVE, last=POSITIVE)
    yield part(Pick, unit=or_blank(unit), count=POSITIVE)
    yield held_by(
        "kingdom",
        Officer,
        require(lambda officer: slug(officer.general.name), "a general needs a name"),
    )
    yield part(
        General, tactics=tier, logistics=tier, offensive_strategy=tier, defensive_strategy=tier
    )
    yield held_by("kingdom", Recruits, stacks=Items(least=1), at=place, army=check_name)
    yield held_by("kingdom", Resource, name=check_name)
    yield held_by("kingdom", Walls, at=place, bonus=between(0, MOST_UNITS))
    yield held_by("kingdom", Works)
    yield held_by("world", Calendar, bills=between(0, MOST_UNITS))
    yield held_by("kingdom", Banner, name=check_name, at=place)
    yield from (held_by("battle", kind) for kind in (Array, Ground, Host, Unseen, Plan))


def of_realm(scope: Scope, holder: Holder) -> Iterator[Assumed]:
    yield from of_forces(scope, holder)
    yield held_by(
        "world",
        Place,
        lambda place: check_ways(place.at, place.roads, places_of(scope)),
        name=check_name,
        terrain=among("terrain", scope.tables(Tables).terrain),
        owner=kingdom_in(scope.game),
    )


def _check_place(scope: Scope, at: str) -> None:
    """Refuse what is not a place's id. The realm's own reader knows them, and words the refusal."""
    land = theatre(scope)
    slot = land.place(scope, None)
    try:
        if slot.read(slot.spell(at)) == at:
            return
    except (Refused, Impossible, KeyError):
        pass
    raise Refused(f"write {at!r} as {slot.read(at)}")


def _check_place_name(scope: Scope, army: Army) -> None:
    """Refuse an army whose `place` names somewhere other than where it is.

    A name that is merely out of date passes, since settlements are renamed under standing armies.
    """
    if _place_called(scope, army.place) in (None, army.at):
        return
    try:
        _check_place(scope, army.at)
    except Refused:
        return  # that is a fault of `at` itself, and told as one
    if army.place != (name := place_name(scope, army.at)):
        raise Refused(
            f"`place` is the name of `at`, but {army.place} is somewhere else: "
            f"write at = {quoted(army.at)}, place = {quoted(name)}"
        )


def _place_called(scope: Scope, name: str) -> str | None:
    """The id of the place that a name means. A realm may write one as `Oak Ford (B2)`."""
    slot = theatre(scope).place(scope, None)
    for spelling in (name, name.rpartition("(")[2].removesuffix(")")):
        with suppress(Refused, Impossible):
            return str(slot.read(spelling))
    return None


def _check_unit(tables: Tables, unit: str) -> None:
    if unit in (PLAIN, SIEGE):
        return
    known = [
        unit_with(tables, {name: tier})
        for name, row in tables.upgrades.items()
        for tier in range(1, row.tiers + 1)
    ]
    for word in unit.split():
        among("upgrade", known)(word)
    if unit != (spelt := unit_with(tables, tiers_of(tables, unit))):
        raise Refused(f"write {unit!r} as {spelt!r}")


def _check_task(task: Task) -> None:
    if task.kind in ("march", "besiege") and not task.place:
        raise Refused(f"to {task.kind}, an army needs a place")
    if task.kind in ("chase", "raid") and not task.realm:
        raise Refused(f"to {task.kind}, an army needs a realm")
