"""yak by itself: treasuries, seasons, and a map of named places."""

import json
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import field, structs

from ledger.core.base.amounts import ZERO, Term, exact
from ledger.core.base.audience import EVERYONE
from ledger.core.base.errors import Problems, Refused
from ledger.core.base.names import check_name, slug, title, unknown
from ledger.core.base.rules import Impossible
from ledger.core.base.shapes import Shape
from ledger.core.maps import charts
from ledger.core.reading.setups import check_kingdom_name
from ledger.core.rulebook import slots
from ledger.core.rulebook.assumptions import Assumed, among, check_ways, held_by, kingdom_in
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Land, Realm, Stronghold, Theatre, Track, packaged
from ledger.core.rulebook.grammar import Slot
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder, Holding, Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.campaign import creation, sight
from ledger.rulesets.yak.campaign.guest import GUEST
from ledger.rulesets.yak.campaign.theatre import SEASONS_A_YEAR, commanded
from ledger.rulesets.yak.muster import read_terrain
from ledger.rulesets.yak.tables import Tables

Settlement = Literal["village", "town", "capital"]

# Spending would tell what a kingdom has bought, and so what it may be hiding.
TREASURY = Track("treasury", "Treasury", tradable=True, seen_by="owner")
INCOME = Track("income", "Income")
_RANKS = {"village": 0, "town": 3, "capital": 4}
_SEASONS = ("spring", "summer", "autumn", "winter")
_TINTS: dict[str | None, charts.Tint] = {
    "forest": "forest",
    "hills": "hill",
    "mountains": "mountain",
    "marsh": "swamp",
    "desert": "desert",
    "sea": "water",
}


class Place(Holding, frozen=True):
    """The map is known to all, even under fog."""

    kind = "yak.place/1"
    name: str
    terrain: str | None = None
    owner: str | None = None
    settlement: Settlement | None = None
    roads: tuple[tuple[str, Fraction], ...] = ()

    @property
    def at(self) -> str:
        return slug(self.name)

    @property
    def id(self) -> str:
        return f"place-{self.at}"

    def __str__(self) -> str:
        return self.name


class PlaceKeys(Shape, frozen=True):
    terrain: str | None = None
    owner: str | None = None
    settlement: Settlement | None = None
    roads: dict[str, Fraction] = field(default_factory=dict)


class WorldKeys(Shape, frozen=True, omit_defaults=True):
    places: dict[str, PlaceKeys] = field(default_factory=dict)
    npcs: tuple[str, ...] = ()


class KingdomKeys(creation.ForcesKeys, frozen=True, omit_defaults=True):
    treasury: Fraction = ZERO
    income: Fraction = ZERO


def _places(scope: Scope) -> dict[str, Place]:
    return {place.at: place for place in scope.game.world.all(Place)}


def _found(clerk: Clerk, world: WorldKeys, kingdoms: Mapping[str, KingdomKeys]) -> None:
    problems = Problems()
    for number, name in enumerate(world.npcs):
        with problems.at("npcs", number):
            check_kingdom_name(name, (kingdom.name for kingdom in clerk.game.kingdoms))
            clerk.found(name.strip(), rules.INCOME, npc=True)
    for name in world.places:
        with problems.at("places", name):
            clerk.add(clerk.game.world, _read_place(clerk, name, world), rules.MARCH, to=EVERYONE)
    problems.refuse("the set-up cannot be used:")
    for id_, keys in kingdoms.items():
        _settle(clerk, clerk.game.kingdom(id_), keys)
    creation.found(clerk, world, kingdoms)


def _read_place(scope: Scope, name: str, world: WorldKeys) -> Place:
    keys, names = world.places[name], {slug(each) for each in world.places}
    for end, days in keys.roads.items():
        if slug(end) not in names - {slug(name)}:
            raise Refused(unknown("other place", end, world.places))
        if not days:
            raise Refused(f"the road to {end} must take more than 0 days")
    if keys.settlement and not keys.owner:
        raise Refused("a settlement needs an `owner`, who may be one of the `npcs`")
    roads = {
        slug(other): days
        for other, far in world.places.items()
        for end, days in far.roads.items()
        if slug(end) == slug(name)
    } | {slug(end): days for end, days in keys.roads.items()}
    owner = scope.game.kingdom(keys.owner).id if keys.owner else None
    terrain = read_terrain(scope.tables(Tables), keys.terrain)
    return Place(check_name(name), terrain, owner, keys.settlement, tuple(sorted(roads.items())))


def _settle(clerk: Clerk, kingdom: Kingdom, keys: KingdomKeys) -> None:
    places = _places(clerk)
    if all(place.owner != kingdom.id for place in places.values()) and kingdom.id not in places:
        home = Place(kingdom.name, owner=kingdom.id, settlement="capital")
        clerk.add(clerk.game.world, home, rules.MARCH, to=EVERYONE)
    for track, amount in ((TREASURY, keys.treasury), (INCOME, keys.income)):
        clerk.post(kingdom, track, rules.INCOME, "At the start", Term("set-up", amount))


def _join(clerk: Clerk, kingdom: Kingdom, keys: KingdomKeys) -> None:
    _settle(clerk, kingdom, keys)
    creation.join(clerk, kingdom, keys)


def _release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    for place in _places(clerk).values():
        if place.owner == kingdom.id:
            _hand_over(clerk, heir, place.at)
    creation.release(clerk, kingdom, heir)


def _hand_over(clerk: Clerk, owner: Kingdom | None, at: str) -> None:
    place = structs.replace(_places(clerk)[at], owner=owner and owner.id)
    text = f"{place.name} now belongs to {owner.name if owner else 'nobody'}."
    clerk.change(clerk.game.world, place, rules.CONQUEST, text)


def _cede(clerk: Clerk, giver: Kingdom, taker: Kingdom, places: Sequence[str]) -> None:
    for place in (_places(clerk)[at] for at in places):
        if place.owner != giver.id:
            raise Impossible(rules.CONQUEST, f"{giver.name} does not hold {place.name}.")
    for at in places:
        _hand_over(clerk, taker, at)


def _place_slot(scope: Scope, _: Kingdom | None) -> Slot:
    return slots.one_of("place", {at: place.name for at, place in _places(scope).items()})


def _land_slot(scope: Scope, kingdom: Kingdom) -> Slot:
    one = _place_slot(scope, kingdom)
    return Slot(lambda text: (one.read(text),), lambda ids: one.spell(ids[0]), one.most_words)


def _ways(scope: Scope, at: str) -> Iterator[tuple[str, Fraction]]:
    places, days = _places(scope), Fraction(scope.tables(Tables).campaign.month)
    yield from places[at].roads
    for other, place in places.items():
        if other != at and not (place.roads and places[at].roads):
            yield other, days


def _strongholds(scope: Scope) -> list[Stronghold]:
    return [
        Stronghold(each.owner, at, each.name, _RANKS[each.settlement], each.settlement == "capital")
        for at, each in _places(scope).items()
        if each.owner and each.settlement
    ]


def _collect_income(clerk: Clerk) -> None:
    for kingdom in commanded(clerk):
        income = Term("set by the GM", kingdom[INCOME.id])
        clerk.post(kingdom, TREASURY, rules.INCOME, "The season's income", income)


def _date(_: Scope, turn: int) -> str:
    year, season = divmod(turn - 1, SEASONS_A_YEAR)
    return f"{_SEASONS[season]} of year {year + 1}"


def _chart(scope: Scope, _: charts.Chart | None) -> charts.Chart | None:
    def drawn(place: Place) -> charts.Place:
        symbol: charts.Symbol = "capital" if place.settlement == "capital" else "settlement"
        marks = (charts.Mark(symbol, place.name, place.owner),) * bool(place.settlement)
        ground, tint = title(place.terrain or ""), _TINTS.get(place.terrain, "plain")
        return charts.Place(place.at, place.name, ground, tint, place.owner, marks)

    places = _places(scope)
    links = (
        charts.Link((at, end), f"{exact(days)} days")
        for at in places
        for end, days in _ways(scope, at)
        if at < end
    )
    chart = charts.Chart("graph", tuple(map(drawn, places.values())), links=tuple(links))
    return sight.draw(scope, chart)


def _sample(names: Sequence[str]) -> str:
    """A ring of capitals, with a field between each and the next."""
    lines = []
    for number, name in enumerate(names, 1):
        quoted, before = json.dumps(name, ensure_ascii=False), number - 1 or len(names)
        roads = ", ".join(f'"Field {n}" = 30' for n in dict.fromkeys((before, number)))
        lines += [
            f'[places."Keep {number}"]\nowner = {quoted}\nsettlement = "capital"',
            f'roads = {{ {roads} }}\n[places."Field {number}"]',
            f'terrain = "{("plains", "hills", "forest")[number % 3]}"',
            f"[kingdoms.{quoted}]\ntreasury = 12\nincome = 6",
            'resources = ["horses", "iron"]',
            'armies = [{ name = "Host", units = ["2 infantry", "archer", "cavalry"] }]',
            f'generals = [{{ name = "Marshal", {("tactics", "logistics")[number % 2]} = 1 }}]\n',
        ]
    return "\n".join(lines)


def _assumptions(scope: Scope, holder: Holder) -> Iterator[Assumed]:
    yield from GUEST.assumptions(scope, holder)
    yield held_by(
        "world",
        Place,
        lambda place: check_ways(place.at, place.roads, _places(scope)),
        name=check_name,
        terrain=among("terrain", scope.tables(Tables).terrain),
        owner=kingdom_in(scope.game),
    )


REALM = Realm(
    world=WorldKeys,
    kingdom=KingdomKeys,
    template=packaged(__package__, "realm.toml"),
    secret_set_up=True,
    found=_found,
    join=_join,
    release=_release,
    orders=GUEST.orders,
    decrees=GUEST.decrees,
    words=GUEST.words,
    phases=(_collect_income, *GUEST.phases),
    closing=GUEST.closing,
    decree=GUEST.decree,
    readers=GUEST.readers,
    tracks=lambda _: (TREASURY, INCOME),
    figures=GUEST.figures,
    invariants=GUEST.invariants,
    assumptions=_assumptions,
    chart=_chart,
    bot=GUEST.bot,
    date=_date,
    sample=_sample,
    land=Land(slot=_land_slot, cede=_cede),
    theatre=Theatre(
        purse=lambda _: TREASURY.id,
        troops=lambda _: None,
        place=_place_slot,
        name=lambda scope, at: _places(scope)[at].name,
        ways=_ways,
        days=lambda scope: Fraction(scope.tables(Tables).campaign.season),
        terrain=lambda scope, at: _places(scope)[at].terrain,
        owner=lambda scope, at: _places(scope)[at].owner,
        strongholds=_strongholds,
        conquer=_hand_over,
    ),
)
