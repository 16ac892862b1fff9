"""What becomes of a kingdom's forces and places when it leaves the game."""

from msgspec.structs import replace

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.rosters import army_at, enlarged, put_army, put_secretly
from ledger.rulesets.yak.holdings import Army, Officer, Recruits, Resource
from ledger.rulesets.yak.realm.own_map import hand_over, places_of
from ledger.rulesets.yak.realm.tracks import count_troops, troop_track
from ledger.rulesets.yak.setup.forces import match_troops_and_banners
from ledger.rulesets.yak.units.stacks import headcount


def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    """Give a leaver's places in yak's own realm to its heir, and then its forces."""
    for place in places_of(clerk).values():
        if place.owner == kingdom.id:
            hand_over(clerk, heir, place.at)
    release_forces(clerk, kingdom, heir)


def release_forces(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    """Give a leaver's armies and generals to its heir, where they stand. Recruits go home."""
    # From the track and not the armies, which are secret, so that anyone can check the sum.
    troops = int(kingdom[track.id]) if (track := troop_track(clerk)) else 0
    count_troops(clerk, kingdom, rules.TROOPS, f"{kingdom.name} retires", -troops)
    if heir:
        in_training = sum(headcount(each.stacks) for each in kingdom.all(Recruits))
        count_troops(clerk, heir, rules.TROOPS, "Inherited", max(troops - in_training, 0))
    for army in kingdom.all(Army):
        put_army(clerk, kingdom, replace(army, stacks=(), ships=0), rules.ARMIES)
        if heir:
            taken = enlarged(army_at(clerk, heir, army.name, army.at), army.stacks)
            taken = replace(taken, ships=taken.ships + army.ships)
            text = f"{taken.name} comes over from {kingdom.name}."
            put_army(clerk, heir, taken, rules.ARMIES, text)
    for officer in kingdom.all(Officer):
        clerk.remove(kingdom, officer, rules.GENERALS)
        if heir and officer.id not in heir.holdings:
            put_secretly(clerk, heir, Officer(officer.general), rules.GENERALS)
    for resource in kingdom.all(Resource):
        clerk.remove(kingdom, resource, rules.PRICES)
        if heir:
            clerk.put(heir, resource, rules.PRICES)
    for recruits in kingdom.all(Recruits):
        clerk.remove(kingdom, recruits, rules.RECRUIT)
    with clerk.because(openly=True):
        match_troops_and_banners(clerk)
