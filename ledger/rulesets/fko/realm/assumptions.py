"""What the realm takes for granted of its holdings, which a GM's edit must keep."""

from collections.abc import Iterator
from functools import partial

from ledger.core.base.errors import Refused
from ledger.core.base.names import check_name
from ledger.core.rulebook.assumptions import (
    LARGEST,
    PERCENT,
    POSITIVE,
    Assumed,
    Items,
    among,
    between,
    drawn_in,
    held_by,
    kingdom_in,
    needed,
    or_blank,
    part,
    require,
    square_on,
)
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder, Kingdom
from ledger.rulesets.fko.realm import holdings, science, trade, traits
from ledger.rulesets.fko.realm.atlas import map_of
from ledger.rulesets.fko.stats import read_change
from ledger.rulesets.fko.tables import Tables

_MOST_LEVELS = 1_000


def of(scope: Scope, holder: Holder) -> Iterator[Assumed]:
    tables, kingdom = scope.tables(Tables), kingdom_in(scope.game)
    square = square_on(lambda: map_of(scope).grid)
    race, work = among("race", tables.races), among("infrastructure", tables.works)
    good = among("good", tables.goods)
    effects = Items(read_change, keys=among("stat", tables.stats))
    names = [each.name for each in scope.game.kingdoms]
    trait = partial(_check_trait, tables)
    yield needed(held_by("world", holdings.Map))
    yield needed(
        held_by(
            "world",
            holdings.Ground,
            partial(_check_extent, scope),
            rows=drawn_in(terrain.letter for terrain in tables.terrain.values()),
            goods=Items(good, keys=square),
            outputs=Items(keys=square),
            widths=Items(POSITIVE, keys=square),
        )
    )
    yield held_by(
        "world",
        holdings.Power,
        name=among("NPC", [each.name for each in scope.game.kingdoms if each.npc]),
        attitude=among("attitude", trade.ATTITUDES),
        prices=Items(
            require(lambda price: 0 < price <= LARGEST, "that is no price"),
            keys=among("good", trade.wares(scope)),
        ),
    )
    yield held_by("kingdom", holdings.Explored, squares=Items(keys=square))
    yield part(
        holdings.Square,
        terrain=among("terrain", tables.terrain),
        goods=good,
        outputs=Items(keys=good),
        width=POSITIVE,
        owner=kingdom,
        works=work,
    )
    people = held_by(
        "kingdom",
        holdings.People,
        race=race,
        traits=Items(trait, distinct=True),
        wars=Items(keys=kingdom),
    )
    yield needed(people) if isinstance(holder, Kingdom) and not holder.npc else people
    yield held_by("either", holdings.Seed, race=race, at=square, powers=effects)
    yield held_by("kingdom", holdings.Boon, name=check_name, effects=effects)
    yield held_by(
        "kingdom",
        holdings.Policy,
        require(
            lambda policy: (
                not policy.economy or (len(policy.economy), sum(policy.economy)) == (3, 100)
            ),
            "`economy` is three shares that add up to 100, or none",
        ),
        happiness_share=PERCENT,
        rating=between(0, tables.people.happiest),
        food_stored=PERCENT,
        donation=between(0, tables.fortune.most_donated),
    )
    yield held_by(
        "kingdom", holdings.Domain, squares=Items(square, distinct=True), annexed=Items(keys=square)
    )
    yield held_by("kingdom", holdings.City, name=check_name, at=square)
    yield held_by("kingdom", holdings.Works, at=square, built=Items(work, distinct=True))
    yield held_by(
        "kingdom", holdings.Settler, name=check_name, at=square, goal=square, claims=square
    )
    yield held_by(
        "kingdom", holdings.Study, key=partial(_check_study, tables), level=between(0, _MOST_LEVELS)
    )
    yield held_by("kingdom", holdings.Achievement, name=check_name)
    yield held_by(
        "kingdom", holdings.Omen, at=square, event=or_blank(among("event", tables.event_rows))
    )
    yield held_by("kingdom", holdings.Captive, of=among("kingdom", names), count=POSITIVE)
    yield from (held_by("kingdom", kind, at=square) for kind in (holdings.Riot, holdings.Lair))
    yield from (held_by("kingdom", kind) for kind in (holdings.Conspirer, holdings.Prayer))


def _check_extent(scope: Scope, ground: holdings.Ground) -> None:
    """It may be the larger, so that a map can be widened one edit at a time."""
    columns, rows = map_of(scope).grid
    if len(ground.rows) < rows or min(map(len, ground.rows)) < columns:
        raise Refused(f"its rows need a letter for each square of a map of {columns} x {rows}")


def _check_trait(tables: Tables, trait: str) -> None:
    id_ = trait.partition(" ")[0]
    among("trait", tables.traits)(id_)
    among("trait", [f"{id_} {each}" for each in traits.choices(tables, id_)] or [id_])(trait)


def _check_study(tables: Tables, key: str) -> None:
    if (spelt := science.read_study(tables, key)) != key:
        raise Refused(f"write {key!r} as {spelt!r}")
