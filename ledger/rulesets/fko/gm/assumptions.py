"""What the rules take for granted of the holdings, which a GM's edit must keep."""

from collections.abc import Iterator
from functools import partial

from ledger.core.base.errors import Refused
from ledger.core.base.names import check_name
from ledger.core.rulebook.assumptions import (
    LARGEST,
    PERCENT,
    POSITIVE,
    SIGNED,
    WORDED,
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
from ledger.rulesets.fko.battle.deployment import patches_of
from ledger.rulesets.fko.culture import trait_names
from ledger.rulesets.fko.economy import trade
from ledger.rulesets.fko.holdings.battle import BATTLE_KINDS, Conditions, Plan
from ledger.rulesets.fko.holdings.land import (
    City,
    Domain,
    Explored,
    Ground,
    Map,
    Settler,
    Square,
    Works,
)
from ledger.rulesets.fko.holdings.magic import Spell
from ledger.rulesets.fko.holdings.profiles import Profile, Unit
from ledger.rulesets.fko.holdings.realm import (
    Achievement,
    Boon,
    Captive,
    Conspirer,
    Lair,
    Omen,
    People,
    Policy,
    Power,
    Prayer,
    Riot,
    Seed,
    Study,
)
from ledger.rulesets.fko.holdings.war import (
    Allowance,
    Army,
    Arrears,
    Banner,
    Blueprint,
    Cohort,
    Design,
    Errand,
    Forecast,
    Gain,
    King,
    Siege,
)
from ledger.rulesets.fko.land.atlas import map_of
from ledger.rulesets.fko.military import designs
from ledger.rulesets.fko.science import studies
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.tables.stats import TARGETS, read_change

_MOST_LEVELS = 1_000
_MOST = 10_000  # of a speed, a bonus or a die
_MOST_SOLDIERS = 10**7


def of(scope: Scope, holder: Holder) -> list[Assumed]:
    return [*_of_realm(scope, holder), *_of_war(scope, holder)]


def _of_realm(scope: Scope, holder: Holder) -> Iterator[Assumed]:
    tables, kingdom = scope.tables(Tables), kingdom_in(scope.game)
    square = square_on(lambda: map_of(scope).grid)
    race, work = among("race", tables.races), among("infrastructure", tables.works)
    good = among("good", tables.goods)
    effects = Items(read_change, keys=among("stat", tables.stats))
    names = [each.name for each in scope.game.kingdoms]
    trait = partial(_check_trait, tables)
    yield needed(held_by("world", Map))
    yield needed(
        held_by(
            "world",
            Ground,
            partial(_check_extent, scope),
            rows=drawn_in(terrain.letter for terrain in tables.terrain.values()),
            goods=Items(good, keys=square),
            outputs=Items(keys=square),
            widths=Items(POSITIVE, keys=square),
        )
    )
    yield held_by(
        "world",
        Power,
        name=among("NPC", [each.name for each in scope.game.kingdoms if each.npc]),
        attitude=among("attitude", trade.ATTITUDES),
        prices=Items(
            require(lambda price: 0 < price <= LARGEST, "that is no price"),
            keys=among("good", trade.wares(scope)),
        ),
    )
    yield held_by("kingdom", Explored, squares=Items(keys=square))
    yield part(
        Square,
        terrain=among("terrain", tables.terrain),
        goods=good,
        outputs=Items(keys=good),
        width=POSITIVE,
        owner=kingdom,
        works=work,
    )
    people = held_by(
        "kingdom",
        People,
        race=race,
        traits=Items(trait, distinct=True),
        wars=Items(keys=kingdom),
    )
    yield needed(people) if isinstance(holder, Kingdom) and not holder.npc else people
    yield held_by("either", Seed, race=race, at=square, powers=effects)
    yield held_by("kingdom", Boon, name=check_name, effects=effects)
    yield held_by(
        "kingdom",
        Policy,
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
        "kingdom", Domain, squares=Items(square, distinct=True), annexed=Items(keys=square)
    )
    yield held_by("kingdom", City, name=check_name, at=square)
    yield held_by("kingdom", Works, at=square, built=Items(work, distinct=True))
    yield held_by("kingdom", Settler, name=check_name, at=square, goal=square, claims=square)
    yield held_by(
        "kingdom", Study, key=partial(_check_study, tables), level=between(0, _MOST_LEVELS)
    )
    yield held_by("kingdom", Achievement, name=check_name)
    yield held_by("kingdom", Omen, at=square, event=or_blank(among("event", tables.event_rows)))
    yield held_by("kingdom", Captive, of=among("kingdom", names), count=POSITIVE)
    yield from (held_by("kingdom", kind, at=square) for kind in (Riot, Lair))
    yield from (held_by("kingdom", kind) for kind in (Conspirer, Prayer))


def _check_extent(scope: Scope, ground: Ground) -> None:
    """Refuse ground smaller than the map. It may be larger, so a map can grow an edit at a time."""
    columns, rows = map_of(scope).grid
    if len(ground.rows) < rows or min(map(len, ground.rows)) < columns:
        raise Refused(f"its rows need a letter for each square of a map of {columns} x {rows}")


def _check_trait(tables: Tables, trait: str) -> None:
    id_ = trait.partition(" ")[0]
    among("trait", tables.traits)(id_)
    among("trait", [f"{id_} {each}" for each in trait_names.choices(tables, id_)] or [id_])(trait)


def _check_study(tables: Tables, key: str) -> None:
    if (spelt := studies.read_study(tables, key)) != key:
        raise Refused(f"write {key!r} as {spelt!r}")


def _of_war(scope: Scope, holder: Holder) -> Iterator[Assumed]:
    tables, kingdom = scope.tables(Tables), kingdom_in(scope.game)
    square, race = square_on(lambda: map_of(scope).grid), among("race", tables.races)
    mount = or_blank(among("mount", designs.mounts(tables)))
    foe = or_blank(among("kind of foe", TARGETS))
    bonus, modest = between(-_MOST, _MOST), between(0, _MOST)
    cohorts = [cohort.name for cohort in holder.all(Cohort)]
    armies = [army.name for army in holder.all(Army)]
    yield held_by(
        "kingdom",
        Army,
        name=check_name,
        at=square,
        morale=between(tables.morale.least, tables.morale.most),
        general=or_blank(among("cohort", cohorts)),
        bodies=Items(kingdom, distinct=True),
        trail=square,
    )
    yield part(Unit, count=between(1, _MOST_SOLDIERS))
    yield part(
        Profile,
        require(
            lambda profile: profile.people or profile.role != "soldiers",
            "soldiers count as at least 1 of `people` each",
        ),
        name=WORDED,
        race=or_blank(race),
        size=among("size", tables.sizes),
        against=foe,
        hp=POSITIVE,
        **dict.fromkeys(("ac", "melee", "ranged", "damage"), bonus),
        **dict.fromkeys(("speed", "march", "range", "die", "sp", "spell_range", "people"), modest),
    )
    yield held_by("kingdom", Design)
    yield part(
        Blueprint,
        mount=mount,
        metal=or_blank(among("metal", tables.metals)),
        against=foe,
        **dict.fromkeys(("melee", "ranged", "armor", "range"), modest),
    )
    yield held_by("kingdom", Allowance, ability=check_name)
    yield held_by("kingdom", Errand, army=among("army", armies), goals=square)
    yield part(Plan, retreat=SIGNED)
    yield held_by(
        "kingdom",
        King,
        require(lambda king: king.profile, "he needs a profile"),
        require(
            lambda king: king.lies or not king.bearer, "only a king who `lies` dead has a bearer"
        ),
        name=WORDED,
        race=race,
        levels=Items(least=1, most=tables.kings.highest_level),
        charisma=modest,
        diplomacy=modest,
        mount=mount,
        lies=or_blank(square),
        bearer=or_blank(kingdom),
    )
    yield part(Gain, amount=modest)
    yield held_by("kingdom", Cohort, name=check_name, level=between(1, tables.kings.highest_level))
    yield held_by("kingdom", Arrears)
    yield held_by("kingdom", Siege, at=square)
    yield held_by("world", Forecast, at=square)
    yield part(Conditions, partial(patches_of, tables))
    yield held_by(
        "kingdom",
        Spell,
        name=check_name,
        effect=among("effect", tables.effects),
        amount=between(1, _MOST),
    )
    yield held_by("sighting", Banner, at=square)
    yield from (held_by("battle", kind) for kind in BATTLE_KINDS)
