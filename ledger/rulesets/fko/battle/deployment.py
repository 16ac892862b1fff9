"""Laying out a battlefield, and drawing up two hosts on it: the attacker to the south."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.base.amounts import Term, term
from ledger.core.base.errors import Refused
from ledger.core.base.names import listed, look_up, match, slug
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Battle
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.battle import measures, stealth
from ledger.rulesets.fko.battle.field import Fight
from ledger.rulesets.fko.battle.landscape import describe
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.battle import (
    COARSEST_SCALE,
    LONGEST_FIELD,
    Battlefield,
    Conditions,
    Counsel,
    Patch,
    Plan,
    Side,
    Troop,
)
from ledger.rulesets.fko.holdings.boxes import Box, outward
from ledger.rulesets.fko.holdings.magic import Spell
from ledger.rulesets.fko.holdings.profiles import Unit
from ledger.rulesets.fko.magic import spells
from ledger.rulesets.fko.tables import Tables
from ledger.rulesets.fko.tables.stats import TARGETS
from ledger.rulesets.fko.tables.war import Formation

_PATCH = re.compile(r"(.+?)\s+([A-Za-z]+\d+)(?:[\s:-]+([A-Za-z]+\d+))?")
_STATS = (
    *("attack", "armor", "damage-percent", "darkvision", "combat-speed", "intimidation"),
    *("sneak-attack", "sneak-damage", "charge-damage", "formation-bonus", "formation-penalty"),
    *("morale-bonus", "steady-bonus", "desertion"),
    *(f"bonus-against-{target}" for target in TARGETS),
)


class Company(NamedTuple):
    """A unit that is about to take the field. What is not given, its host's plan decides."""

    unit: Unit
    army: str = ""
    formation: Formation | None = None
    at: Box | None = None
    wide: int = 0


class Host(NamedTuple):
    kingdom: str
    modifiers: Modifiers
    morale: int
    companies: Sequence[Company]
    plan: Plan = Plan()
    spells: tuple[Spell, ...] = ()
    general: int = 0
    commanded: bool = True
    king: bool = False  # is there, whether or not he is among the companies
    shelter: str = ""  # the ground that each of its units begins on, such as a fortress's wall


def patches_of(tables: Tables, conditions: Conditions) -> list[Patch]:
    if conditions.strength > (most := tables.combat.strongest_wind):
        raise Refused(f"a wind's strength runs from 0 to {most}, unlike {conditions.strength}")
    patches = []
    for text in conditions.ground:
        if not (found := _PATCH.fullmatch(text.strip())):
            raise Refused(f"{text!r} is not a patch of ground: write it as `forest C3:F9`")
        area = Box.read(f"{found[2]}:{found[3] or found[2]}")
        patches.append(Patch(look_up("ground", found[1], tables.grounds)[0], area))
    return patches


def bare_ground(tables: Tables, terrain: str, hosts: Sequence[Host]) -> Battlefield:
    """The size and the scale that so many soldiers call for."""
    units = (company.unit for host in hosts for company in host.companies)
    heads = measures.weighed(tables, ((unit.profile.size, unit.count) for unit in units))
    combat, scale = tables.combat, measures.scale(tables, heads)
    if scale == combat.square:
        return Battlefield(terrain, combat.columns, combat.rows, scale)
    return Battlefield(terrain, combat.coarse_columns, combat.coarse_rows, scale)


def deploy(
    clerk: Clerk,
    battle: Battle,
    terrain: str,
    conditions: Conditions,
    hosts: Sequence[Host],
    at: str = "",
) -> None:
    tables = clerk.tables(Tables)
    ground = replace(
        bare_ground(tables, terrain, hosts),
        dark=conditions.dark,
        wind=conditions.wind,
        gale=conditions.strength,
        at=at,
    )
    given = patches_of(tables, conditions)
    while True:
        _check_size(ground)
        ground = replace(ground, patches=tuple(given or _usual_patches(tables, ground)))
        if troops := _drawn_up(tables, ground, hosts):
            break
        ground = replace(ground, columns=ground.columns * 3 // 2 + 1, rows=ground.rows * 3 // 2 + 1)
    lie = f" It has {listed(map(describe, ground.patches))}." if ground.patches else ""
    shelters = {host.kingdom: host.shelter for host in hosts if host.shelter in tables.grounds}
    cover = (Patch(shelters[t.side], t.box, t.side) for t in troops if t.side in shelters)
    ground = replace(ground, patches=(*ground.patches, *cover))
    clerk.add(battle, ground, rules.SCALE, f"{ground}.{lie}")
    for host, south in zip(hosts, (True, False), strict=True):
        _enter_side(clerk, battle, host, south)
    fight = Fight(clerk, battle)
    for troop in troops:
        who = f"{fight.realm(troop.side)} {troop.number} is {Unit(troop.profile, troop.count)}"
        if troop.formation != "normal":
            who += f" in {troop.formation} formation"
        fight.enter(troop, rules.BATTLE, f"{who}, at {troop.box}: {troop.profile}.")
    for troop in troops:
        if fight.counsel(troop.side).plan.tactic == "ambush" and not stealth.exposed(fight, troop):
            stealth.sneak(fight, troop)


def _check_size(ground: Battlefield) -> None:
    """Refuse a field that could not be read back, since it must never be stored."""
    if max(ground.columns, ground.rows) > LONGEST_FIELD or ground.scale > COARSEST_SCALE:
        size = f"{ground.columns:,} by {ground.rows:,} squares of {ground.scale:,} ft"
        most = f"{LONGEST_FIELD:,} squares a side, of {COARSEST_SCALE:,} ft"
        raise Refused(f"the armies need a battlefield of {size}, and the largest has {most}")


def _usual_patches(tables: Tables, ground: Battlefield) -> Iterator[Patch]:
    for stretch in tables.fields.get(ground.terrain, ()):
        west, east = (percent * ground.columns // 100 for percent in stretch.across)
        north, south = (percent * ground.rows // 100 for percent in stretch.down)
        if east > west and south > north:
            yield Patch(stretch.ground, Box(west + 1, north + 1, east - west, south - north))


def _enter_side(clerk: Clerk, battle: Battle, host: Host, south: bool) -> None:
    tables, kingdom = clerk.tables(Tables), clerk.game.kingdom(host.kingdom)
    bases, veiled = (
        tables.combat.bases | {"desertion": tables.morale.desertion},
        host.modifiers.veiled(),
    )
    modifiers: dict[str, tuple[Term, ...]] = {
        stat: terms for stat in _STATS if (terms := tuple(veiled.changes(stat, bases.get(stat, 0))))
    }
    morale = min(int(veiled.value("battle-morale", host.morale)), tables.morale.most)
    if morale != host.morale:
        modifiers["battle-morale"] = (term("good heart", morale - host.morale),)
    fights = any(company.unit.profile.role == "king" for company in host.companies)
    side = Side(
        host.kingdom,
        morale,
        "south" if south else "north",
        modifiers,
        host.general,
        host.commanded,
        king=host.king or fights,
    )
    text = f"The army of {kingdom.name} stands to the {side.edge}, with morale {morale}"
    if host.general:
        text += f" and a general of level {host.general}"
    if host.shelter:
        text += f", under cover of its {host.shelter}"
    text += "." if host.commanded else ". With no king there, the GM commands it."
    if host.king and not fights:
        text += " Its king commands, and does not fight."
    clerk.add(battle, side, rules.COMMAND, text)
    holds = host.shelter and not south and host.plan.tactic == "usual"
    plan = replace(host.plan, tactic="hold") if holds else host.plan
    counsel = Counsel(host.kingdom, plan, host.spells, spells.most_sp(tables, host.modifiers))
    clerk.add(battle, counsel, rules.COMMAND, to=kingdom.keepers)


def _divided(tables: Tables, host: Host) -> list[Company]:
    """The companies, cut to the size that the plan asks, as far as a side may have so many."""
    spare, companies = tables.combat.most_units - len(host.companies), list[Company]()
    for company in host.companies:
        profile, count = company.unit.profile, company.unit.count
        wanted = -(-count // host.plan.units) if host.plan.units else 1
        parts = min(wanted, max(spare, 0) + 1) if profile.role == "soldiers" else 1
        spare -= parts - 1
        sizes = (count // parts + (part < count % parts) for part in range(parts))
        companies += (company._replace(unit=Unit(profile, size)) for size in sizes)
    return companies


def _troop(tables: Tables, ground: Battlefield, host: Host, number: int, company: Company) -> Troop:
    profile, count = company.unit.profile, company.unit.count
    formation = company.formation or host.plan.formation if profile.role == "soldiers" else "normal"
    box = measures.footprint(tables, profile.size, count, formation, ground.scale, company.wide)
    given = [slug(name) for name in host.plan.general]
    led = not host.commanded or "all" in given or match(profile.name, given) is not None
    return Troop(
        host.kingdom,
        number,
        profile,
        most_hp=count * profile.hp,
        hp=count * profile.hp,
        box=box.at(company.at.x, company.at.y) if company.at else box,
        army=company.army,
        formation=formation,
        led=led and bool(host.general) and profile.role != "king",
        sp=profile.sp,
    )


def _drawn_up(tables: Tables, ground: Battlefield, hosts: Sequence[Host]) -> list[Troop] | None:
    """Both hosts' units in their places, or None if the field is too small for them."""
    taken = [patch.box for patch in ground.patches if tables.grounds[patch.ground].blocks]
    apart = max(tables.combat.lines_apart // ground.scale, 2)
    north_front = max((ground.rows - apart) // 2, 1)
    placed: list[Troop] = []
    for host, south in zip(hosts, (True, False), strict=True):
        companies = _divided(tables, host)
        troops = [_troop(tables, ground, host, n, each) for n, each in enumerate(companies, 1)]
        unplaced = [troop for troop, each in zip(troops, companies, strict=True) if not each.at]
        front = north_front + apart + 1 if south else north_front
        wanted_at = _ranks(ground, unplaced, front, south)
        for troop in troops:
            places = outward(wanted_at.get(troop.id, troop.box), ground.bounds)
            if (box := next((each for each in places if all(map(each.gap, taken))), None)) is None:
                return None
            taken.append(box)
            placed.append(replace(troop, box=box))
    return placed


def _ranks(ground: Battlefield, troops: list[Troop], front: int, south: bool) -> dict[str, Box]:
    """Where each unit would stand: soldiers and ships in a line, heroes and engines behind it."""
    line = [troop for troop in troops if troop.profile.role in ("soldiers", "ship")]
    wanted_at = {}
    for rank in (line, [troop for troop in troops if troop not in line]):
        x = (ground.columns - sum(troop.box.wide + 1 for troop in rank)) // 2 + 2
        for troop in rank:
            wanted_at[troop.id] = troop.box.at(x, front if south else front - troop.box.deep + 1)
            x += troop.box.wide + 1
        front += max((troop.box.deep for troop in rank), default=0) * (1 if south else -1)
    return wanted_at
