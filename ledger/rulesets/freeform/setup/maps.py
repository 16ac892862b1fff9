"""The map that a set-up writes, and the land that it gives each kingdom."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import check_name, slug, unknown
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform import rules
from ledger.rulesets.freeform.holdings import Place
from ledger.rulesets.freeform.land.atlas import find_place, places
from ledger.rulesets.freeform.setup.keys import PlaceKeys

MOST_PLACES = 500


def draw_map(clerk: Clerk, written: Mapping[str, PlaceKeys], problems: Problems) -> None:
    if len(written) > MOST_PLACES:
        problems.add(f"a map has at most {MOST_PLACES} places", "map")
        return
    ways: dict[str, dict[str, int]] = {slug(name): {} for name in written}
    for name, keys in written.items():
        with problems.at("map", name):
            check_name(name)
        for other, days in keys.ways.items():
            with problems.at("map", name, "ways", other):
                if slug(other) not in ways or slug(other) == slug(name):
                    raise Refused(unknown("other place", other, (p for p in written if p != name)))
                if ways[slug(name)].setdefault(slug(other), days) != days:
                    raise Refused(f"{other} gives this way another length: write it only once")
                ways[slug(other)][slug(name)] = days
    for name, keys in written.items():
        made = Place(name.strip(), slug(keys.terrain), keys.town, tuple(ways[slug(name)].items()))
        clerk.add(clerk.game.world, made, rules.LAND, to=EVERYONE)


def settle(clerk: Clerk, kingdom: Kingdom, names: Sequence[str], problems: Problems) -> None:
    """Give a new kingdom its land. Armies need a home, so with battles it gets one regardless."""
    roadless = not any(each.ways for each in places(clerk))
    if not names and clerk.mix.has_battles and roadless:
        names = [kingdom.name]
        if Place(kingdom.name).id not in clerk.game.world.holdings:
            clerk.add(clerk.game.world, Place(kingdom.name), rules.LAND, to=EVERYONE)
    for number, name in enumerate(names):
        with problems.at("land", number):
            free = find_place(clerk, name)
            if free.owner:
                raise Refused(f"{free.name} belongs to {clerk.game.kingdom(free.owner).name}")
            town = free.town if number else max(free.town, 1)
            held = structs.replace(free, owner=kingdom.id, capital=not number, town=town)
            clerk.change(clerk.game.world, held, rules.LAND, f"{kingdom.name} holds {free.name}.")
