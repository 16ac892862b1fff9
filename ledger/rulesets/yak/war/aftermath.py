"""What is left of a battle becomes armies again, and land falls to those who hold it."""

from msgspec.structs import replace

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Battle, Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.line import part_of
from ledger.rulesets.yak.armies.rosters import put_army
from ledger.rulesets.yak.battle.field import Field, Side
from ledger.rulesets.yak.forts.walls import follow_the_land, walls_of
from ledger.rulesets.yak.holdings import Army, Array, Ground
from ledger.rulesets.yak.logistics.fleets import ways_for
from ledger.rulesets.yak.realm.theatre import (
    armies,
    at_war,
    enemies,
    place_name,
    strongholds,
    theatre,
)
from ledger.rulesets.yak.realm.tracks import count_troops
from ledger.rulesets.yak.units.stacks import can_fight, headcount, roster
from ledger.rulesets.yak.war.engagements import militia_of


def aftermath(clerk: Clerk, battle: Battle) -> None:
    at = battle.one(Ground).place
    owner, sides = theatre(clerk).owner(clerk, at), Field.of(clerk, battle).sides
    for side in sides:
        _come_home(clerk, battle, side)
    for kingdom in map(clerk.game.kingdom, battle.sides):
        if kingdom.id != (battle.winner or owner):
            for army in (army for army in kingdom.all(Army) if army.at == at):
                _fall_back(clerk, kingdom, army)
    if battle.winner and owner in battle.sides and owner != battle.winner:
        _conquer(clerk, clerk.game.kingdom(battle.winner), at)


def _come_home(clerk: Clerk, battle: Battle, side: Side) -> None:
    """Return a side's survivors to their armies. Siege weapons are lost with their last guard."""
    kingdom, at = clerk.game.kingdom(side.host.kingdom), battle.one(Ground).place
    fort, walls = side.host.fort, walls_of(clerk, kingdom, at)
    if walls and fort and not fort.hp:
        text = f"The breach at {walls.place} stays open until it is repaired."
        clerk.put(kingdom, replace(walls, breached=True), rules.BREACH, text)
    names = next((each.armies for each in battle.all(Array) if each.kingdom == kingdom.id), ())
    survivors = side.host.stacks + side.hidden
    survivors, lost = survivors if can_fight(survivors) else (), 0
    for army in (army for army in kingdom.all(Army) if army.name in names):
        left = part_of(survivors, None if army.name == names[0] else army.name)
        lost += headcount(army.stacks) - headcount(left)
        text = f"{army.name} comes out of the battle with {roster(left)}."
        if left and army.task and (army.task.kind == "chase" or army.task.place not in ("", at)):
            text += f" It is no longer {army.task.text}."
        returned = replace(army, stacks=left, task=None, leg=None)
        put_army(clerk, kingdom, returned, rules.ARMIES, text)
    count_troops(clerk, kingdom, rules.TROOPS, f"Lost at {battle.name}", -lost)


def _fall_back(clerk: Clerk, kingdom: Kingdom, army: Army) -> None:
    """Retreat the way it came if that is open; else to its own land; else to the nearest place."""
    barred = {foe.at for _, foe in enemies(clerk, kingdom)}
    barred |= {
        at for at, town in strongholds(clerk).items() if at_war(clerk, kingdom.id, town.owner)
    }
    owner = theatre(clerk).owner
    open_ways = [
        (at != army.came_from, owner(clerk, at) != kingdom.id, days, at)
        for at, days in ways_for(clerk, kingdom, army)(army.at)
        if at not in barred
    ]
    if not open_ways:
        text = f"{army.name} has nowhere to fall back to."
        put_army(clerk, kingdom, army, rules.RETREAT, text)
        return
    at = min(open_ways)[-1]
    army = replace(army, at=at, place=place_name(clerk, at), came_from="")
    put_army(clerk, kingdom, army, rules.RETREAT, f"{army.name} falls back to {army.place}.")


def _conquer(clerk: Clerk, victor: Kingdom, at: str) -> None:
    clerk.tell(victor, rules.CONQUEST, f"{victor.name} takes {place_name(clerk, at)}.")
    theatre(clerk).conquer(clerk, victor, at)
    follow_the_land(clerk)


def occupy(clerk: Clerk) -> None:
    """Take the land that nobody defends, and let lapse any offer of battle that nobody took up."""
    land, towns = theatre(clerk), strongholds(clerk)
    for kingdom, army in list(armies(clerk)):
        if army.task and army.task.kind == "engage":
            text = f"{army.name} finds no enemy to fight at {army.place}."
            put_army(clerk, kingdom, replace(army, task=None), rules.ENGAGE, text)
        if not (can_fight(army.stacks) and at_war(clerk, kingdom.id, land.owner(clerk, army.at))):
            continue
        guarded = army.at in towns and militia_of(clerk, towns[army.at])
        if not (guarded or any(foe.at == army.at for _, foe in enemies(clerk, kingdom))):
            with clerk.because():
                _conquer(clerk, kingdom, army.at)
