"""What war and magic take for granted of their holdings, which a GM's edit must keep."""

from collections.abc import Iterator
from functools import partial

from ledger.core.base.names import check_name
from ledger.core.rulebook.assumptions import (
    POSITIVE,
    SIGNED,
    WORDED,
    Assumed,
    Items,
    among,
    between,
    held_by,
    kingdom_in,
    or_blank,
    part,
    require,
    square_on,
)
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Holder
from ledger.rulesets.fko.magic.holdings import Spell
from ledger.rulesets.fko.realm.atlas import map_of
from ledger.rulesets.fko.stats import TARGETS
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.war import designs, holdings
from ledger.rulesets.fko.war.battle import holdings as in_battle
from ledger.rulesets.fko.war.battle.deployment import patches_of
from ledger.rulesets.fko.war.profiles import Profile, Unit

_MOST = 10_000  # of a speed, a bonus or a die
_MOST_SOLDIERS = 10**7


def of(scope: Scope, holder: Holder) -> Iterator[Assumed]:
    tables, kingdom = scope.tables(Tables), kingdom_in(scope.game)
    square, race = square_on(lambda: map_of(scope).grid), among("race", tables.races)
    mount = or_blank(among("mount", designs.mounts(tables)))
    foe = or_blank(among("kind of foe", TARGETS))
    bonus, modest = between(-_MOST, _MOST), between(0, _MOST)
    cohorts = [cohort.name for cohort in holder.all(holdings.Cohort)]
    armies = [army.name for army in holder.all(holdings.Army)]
    yield held_by(
        "kingdom",
        holdings.Army,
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
    yield held_by("kingdom", holdings.Design)
    yield part(
        holdings.Blueprint,
        mount=mount,
        metal=or_blank(among("metal", tables.metals)),
        against=foe,
        **dict.fromkeys(("melee", "ranged", "armor", "range"), modest),
    )
    yield held_by("kingdom", holdings.Allowance, ability=check_name)
    yield held_by("kingdom", holdings.Errand, army=among("army", armies), goals=square)
    yield part(in_battle.Plan, retreat=SIGNED)
    yield held_by(
        "kingdom",
        holdings.King,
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
    yield part(holdings.Gain, amount=modest)
    yield held_by(
        "kingdom", holdings.Cohort, name=check_name, level=between(1, tables.kings.highest_level)
    )
    yield held_by("kingdom", holdings.Arrears)
    yield held_by("kingdom", holdings.Siege, at=square)
    yield held_by("world", holdings.Forecast, at=square)
    yield part(in_battle.Conditions, partial(patches_of, tables))
    yield held_by(
        "kingdom",
        Spell,
        name=check_name,
        effect=among("effect", tables.effects),
        amount=between(1, _MOST),
    )
    yield held_by("sighting", holdings.Banner, at=square)
    yield from (held_by("battle", kind) for kind in in_battle.KINDS)
