"""A small map of named places, for land to hold and for armies to march on."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import get_args

from msgspec import field, structs

from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import check_name, counted, match, slug, unknown
from ledger.core.base.rules import Impossible
from ledger.core.base.shapes import Natural, Positive, Shape
from ledger.core.maps import charts
from ledger.core.rulebook import slots
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Land, Stronghold, Theatre
from ledger.core.rulebook.grammar import Slot
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.freeform import rules
from ledger.rulesets.freeform.tables import Tables

MOST_PLACES = 500
_TINTS: dict[str, charts.Tint] = {tint: tint for tint in get_args(charts.Tint)}


class PlaceKeys(Shape, frozen=True):
    terrain: str = ""
    town: Natural = 0
    ways: dict[str, Positive] = field(default_factory=dict)


class Place(Holding, frozen=True):
    kind = "freeform.place/1"
    on_sheet = False
    name: str
    terrain: str = ""
    town: int = 0
    ways: tuple[tuple[str, int], ...] = ()  # each with its days
    owner: str | None = None
    capital: bool = False

    @property
    def id(self) -> str:
        return _holding_id(self.name)

    @property
    def key(self) -> str:
        return slug(self.name)

    def __str__(self) -> str:
        return self.name


def _holding_id(name: str) -> str:
    return f"place-{slug(name)}"


def places(scope: Scope) -> list[Place]:
    return scope.game.world.all(Place)


def place(scope: Scope, name: str) -> Place:
    if found := scope.game.world.get(Place, _holding_id(name)):
        return found
    raise Refused(unknown("place", name, (each.name for each in places(scope))))


def held_by(scope: Scope, kingdom: Kingdom) -> list[Place]:
    return [each for each in places(scope) if each.owner == kingdom.id]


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
        if _holding_id(kingdom.name) not in clerk.game.world.holdings:
            clerk.add(clerk.game.world, Place(kingdom.name), rules.LAND, to=EVERYONE)
    for number, name in enumerate(names):
        with problems.at("land", number):
            free = place(clerk, name)
            if free.owner:
                raise Refused(f"{free.name} belongs to {clerk.game.kingdom(free.owner).name}")
            town = free.town if number else max(free.town, 1)
            held = structs.replace(free, owner=kingdom.id, capital=not number, town=town)
            clerk.change(clerk.game.world, held, rules.LAND, f"{kingdom.name} holds {free.name}.")


def hand_over(clerk: Clerk, to: Kingdom | None, name: str) -> None:
    was, owner = place(clerk, name), to.id if to else None
    if was.owner != owner:
        # A kingdom with no capital makes one of the next town that it gains.
        capital = bool(to and was.town and not any(each.capital for each in held_by(clerk, to)))
        text = f"{was.name} passes to {to.name if to else 'nobody'}."
        now = structs.replace(was, owner=owner, capital=capital)
        clerk.change(clerk.game.world, now, rules.LAND, text)


def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    for each in held_by(clerk, kingdom):
        hand_over(clerk, heir, each.name)


def place_slot(scope: Scope, _: Kingdom | None = None) -> Slot:
    return slots.one_of("place", {each.key: each.name for each in places(scope)})


def _land_slot(scope: Scope, _: Kingdom) -> Slot:
    one = place_slot(scope)
    return Slot(lambda text: (one.read(text),), lambda ids: one.spell(ids[0]), one.most_words)


def _cede(clerk: Clerk, giver: Kingdom, taker: Kingdom, ids: Sequence[str]) -> None:
    for each in (place(clerk, id_) for id_ in ids):
        if each.owner != giver.id:
            raise Impossible(rules.LAND, f"{each.name} is not {giver.name}'s to give.")
    for id_ in ids:
        hand_over(clerk, taker, id_)


def _ways(scope: Scope, id_: str) -> list[tuple[str, Fraction]]:
    """On a map with no ways at all, every place is a day from every other."""
    ways = place(scope, id_).ways
    if not ways and not any(each.ways for each in places(scope)):
        ways = tuple((each.key, 1) for each in places(scope) if each.key != id_)
    return [(onward, Fraction(days)) for onward, days in ways]


def _strongholds(scope: Scope) -> list[Stronghold]:
    return [
        Stronghold(each.owner, each.key, each.name, each.town - 1, each.capital)
        for each in places(scope)
        if each.owner and each.town
    ]


def chart(scope: Scope, _: charts.Chart | None) -> charts.Chart | None:
    drawn, links = [], []
    for each in places(scope):
        mark = charts.Mark("capital" if each.capital else "settlement", each.name, each.owner)
        tint = _TINTS[match(each.terrain, _TINTS) or "plain"]
        marks = (mark,) if each.town else ()
        drawn.append(charts.Place(each.key, each.name, each.terrain, tint, each.owner, marks))
        links += [
            charts.Link((each.key, onward), counted(days, "day"))
            for onward, days in each.ways
            if each.key < onward
        ]
    return charts.Chart("graph", tuple(drawn), links=tuple(links)) if drawn else None


LAND = Land(_land_slot, _cede)

THEATRE = Theatre(
    purse=lambda scope: slug(scope.tables(Tables).theatre.purse) or None,
    troops=lambda scope: slug(scope.tables(Tables).theatre.troops) or None,
    place=place_slot,
    name=lambda scope, id_: place(scope, id_).name,
    ways=_ways,
    days=lambda scope: scope.tables(Tables).theatre.days,
    terrain=lambda scope, id_: place(scope, id_).terrain or None,
    owner=lambda scope, id_: place(scope, id_).owner,
    strongholds=_strongholds,
    conquer=hand_over,
)
