"""What orders and decrees can name."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from ledger.core.base.errors import Refused
from ledger.core.base.names import match, slug
from ledger.core.maps.grid import Grid, Square
from ledger.core.rulebook import slots
from ledger.core.rulebook.grammar import Deed, Form, Slot, Vocabulary
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import atlas, characters
from ledger.rulesets.kingdoms.almanac import A_LIFE
from ledger.rulesets.kingdoms.holdings import (
    SKIPS,
    STAGES,
    STATS,
    Character,
    Company,
    Continent,
    Location,
    Region,
    Traveller,
)
from ledger.rulesets.kingdoms.tables import INVENTIONS, Tables

_OWN_SLOT = re.compile(r"<(?!text>|count>|realm>)")
_LONGEST_LIST = 60  # words
_HIGHEST_SCORE = 100


class Coming(Struct):
    """What does not exist yet, and can be named all the same."""

    regions: list[Region] = []
    locations: list[Location] = []
    towns: list[tuple[str, str]] = []  # each name with its location
    people: list[Traveller] = []


def form(kind: type[Deed], *patterns: str, example: str) -> Form:
    """Its slots are marked as ours, so that a guest's words cannot take their place."""
    return Form(kind, *(_OWN_SLOT.sub("<kingdoms:", each) for each in patterns), example=example)


def _among(what: str, ids: Iterable[str]) -> Slot:
    slot = slots.one_of(what, {id_: id_ for id_ in ids})
    return Slot(lambda text: slot.read(re.sub(r"(?i)^(the|an?) ", "", text)), most_words=4)


def _or_nickname(what: str, names: Mapping[str, str], nicknames: Mapping[str, str]) -> Slot:
    """Spelt by the name, and read by either."""
    proper = slots.one_of(what, names)
    either = slots.one_of(what, {f"{id_} ": name for id_, name in nicknames.items()} | dict(names))
    return Slot(lambda text: either.read(text).strip(), proper.spell, either.most_words)


def several(one: Slot) -> Slot:
    """Parted by commas or `and`, unless the whole is one name."""

    def read(text: str) -> tuple[str, ...]:
        try:
            return (one.read(text),)
        except Refused:
            parts = [part for part in re.split(r"(?i),? and |\s*[,&]\s*", text) if part]
            if len(parts) < 2:
                raise
        return tuple(dict.fromkeys(map(one.read, parts)))

    def spell(ids: Sequence[str]) -> str:
        # Quotes cannot stand inside a list, so hyphens hide an `and` in a name.
        names = (one.spell(id_).strip('"').replace(" and ", "-and-") for id_ in ids)
        return ", ".join(names) if ids[1:] else one.spell(ids[0])

    return Slot(read, spell, _LONGEST_LIST)


def location(scope: Scope, coming: Coming | None = None) -> Slot:
    """By the name of the settlement on it, or by its own."""
    coming = coming or Coming()
    names = {each.id: each.name for each in (*coming.locations, *scope.game.world.all(Location))}
    towns = {at: town.name for at, (_, town) in atlas.estates(scope).items() if town.name}
    known = _or_nickname("location", names | towns, names)
    taken = set(map(slug, (*names.values(), *towns.values())))
    regions = {slug(e.name): e.name for e in (*coming.regions, *scope.game.world.all(Region))}
    sites = {slug(name): at for name, at in reversed(coming.towns) if slug(name) not in taken}

    def read(text: str) -> str:
        """A settlement that is only planned is spelt by its site, in case it is never founded."""
        if slug(text) in regions and slug(text) not in taken | sites.keys():
            name = regions[slug(text)]
            raise Refused(f"{name} is a region: name one of its locations, such as {name} 1")
        planned = None if slug(text) in taken else match(text, sites)
        return sites[planned] if planned else str(known.read(text))

    return Slot(read, known.spell, known.most_words)


def _people(what: str, owners: Sequence[Kingdom], coming: Coming, *kinds: type[Traveller]) -> Slot:
    """The GM tells namesakes apart by their kingdom, as `Avalon's Ada`."""
    people = {f"{k.id}/{p.id}": (k, p) for k in owners for kind in kinds for p in k.all(kind)}
    for new in coming.people:
        if isinstance(new, kinds) and not characters.is_taken(owners[0], new.name):
            people.setdefault(f"{owners[0].id}/{new.id}", (owners[0], new))
    bearers = Counter(slug(person.name) for _, person in people.values())
    full = {ref: f"{owner.name}'s {person.name}" for ref, (owner, person) in people.items()}
    short = {ref: p.name for ref, (_, p) in people.items() if bearers[slug(p.name)] == 1}
    return _or_nickname(what, full | short, full if owners[1:] else {})


def _up_to(what: str, least: int, most: int) -> Slot:
    def read(text: str) -> int:
        number: int = 0 if text == "0" else slots.COUNT.read(text)
        if not least <= number <= most:
            raise Refused(f"{what} is from {least} to {most}, not {number}")
        return number

    return Slot(read)


def words(scope: Scope, kingdom: Kingdom | None, coming: Coming | None = None) -> Vocabulary:
    tables, world, coming = scope.tables(Tables), scope.game.world, coming or Coming()
    owners, yours = ([kingdom], " of yours called") if kingdom else (scope.game.kingdoms, "")
    place, character = (
        location(scope, coming),
        _people(f"character{yours}", owners, coming, Character),
    )
    region = slots.one_of("region", {e.id: e.name for e in (*world.all(Region), *coming.regions)})
    anyone = _people(f"character or company{yours}", owners, coming, Character, Company)
    own = {
        "location": place,
        "goal": place,
        "region": region,
        "other": region,
        "continent": slots.one_of("continent", {c.id: c.name for c in world.all(Continent)}),
        "character": character,
        "child": character,
        "company": _people(f"company{yours}", owners, coming, Company),
        "traveller": anyone,
        "party": several(anyone),
        "name": slots.NEW_NAME,
        "district": _among("kind of district", tables.districts),
        "stat": _among("stat", STATS),
        "trait": _among("stat", (*STATS, "spd")),
        "stage": _among("lifestage", STAGES),
        "omen": _among("Omen", tables.rolls.omens),
        "biome": _among("biome", tables.biomes),
        "skip": _among("skip", SKIPS),
        "invention": _among("invention", INVENTIONS),
        "unit": _among("unit of time", ("phases", "days", "weeks", "months")),
        "means": _among("means of travel", ("land",)),
        "time": _among("time of day", ("day", "night")),
        "lifestep": _up_to("a lifestep", 1, A_LIFE),
        "others": _up_to("a number of people", 0, 1_000_000),
        "score": _up_to("a score", 0, _HIGHEST_SCORE),
        "zone": Slot(lambda text: str(Square.read(text))),
        "size": Slot(lambda text: "{}x{}".format(*Grid.read(text)), most_words=3),
    }
    return {f"kingdoms:{name}": slot for name, slot in own.items()}
