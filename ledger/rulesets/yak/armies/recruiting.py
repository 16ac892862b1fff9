"""Raising units and equipping them."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import exact
from ledger.core.base.rules import Impossible
from ledger.core.kit.works import falling_due
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Stronghold
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.armies.resources import check_resources
from ledger.rulesets.yak.armies.rosters import (
    check_no_battle,
    enlarged,
    find_army,
    put_army,
    put_secretly,
    reinforce,
    units_of,
)
from ledger.rulesets.yak.holdings import Army, Recruits, army_id
from ledger.rulesets.yak.order_kinds import ArmyOrder, KingdomDecree
from ledger.rulesets.yak.realm.seasons import today
from ledger.rulesets.yak.realm.theatre import place_name, recruiting_towns
from ledger.rulesets.yak.realm.tracks import count_troops, in_money, pay, troop_track
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units.picks import Picks
from ledger.rulesets.yak.units.profiles import SIEGE, profile, tiers_of, unit_with
from ledger.rulesets.yak.units.stacks import Stacks, headcount, merged, roster, without


class Recruit(ArmyOrder, frozen=True):
    """Pay for units. In a season they stand at a settlement of yours, by default the capital."""

    verb = "yak.recruit"
    patterns = (
        "recruit|raise <yak:recruits> [at <yak:place>] [for <yak:army>]",
        "recruit|raise <yak:recruits> for <yak:army> at <yak:place>",
    )
    example = "recruit 2 archers, 1 pikemen for Red Host"

    recruits: Stacks
    place: str | None = None
    army: str = ""

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables, stacks = clerk.tables(Tables), self.recruits
        joins = kingdom.get(Army, army_id(self.army))
        homes = (town.at for town in recruiting_towns(clerk, kingdom))
        beside = joins.at if joins and joins.at in homes else None
        town = _recruiting_town(clerk, kingdom, self.place or beside)
        check_resources(clerk, kingdom, (n for s in stacks for n in profile(tables, s.unit).needs))
        check_room(clerk, kingdom, headcount(stacks))
        price = (in_money(clerk, str(s), s.count, profile(tables, s.unit).cost) for s in stacks)
        pay(clerk, kingdom, rules.RECRUIT, "Recruiting", *price)
        count_troops(clerk, kingdom, rules.TROOPS, "Recruiting", headcount(stacks))
        due, place = today(clerk) + tables.campaign.season, place_name(clerk, town.at)
        new = Recruits(stacks, town.at, place, self.army or garrison_name(town), clerk.turn, due)
        if others := kingdom.get(Recruits, new.id):
            new = replace(new, stacks=merged(others.stacks + stacks))
        text = f"In training at {place}: {roster(stacks)}."
        put_secretly(clerk, kingdom, new, rules.RECRUIT, text)


class Equip(ArmyOrder, frozen=True):
    """Give upgrades to units that stand at a settlement of yours, for the difference in price."""

    verb = "yak.equip"
    patterns = ("equip <yak:units> in|of <yak:army> as <yak:kind>",)
    example = "equip 2 infantry in Red Host as heavy"

    units: Picks
    army: str
    kind: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        tables, army = clerk.tables(Tables), find_army(clerk, kingdom, self.army)
        _recruiting_town(clerk, kingdom, army.at)
        old, wanted = units_of(army, self.units), tiers_of(tables, self.kind)
        new, price = [], []
        for stack in old:
            has = tiers_of(tables, stack.unit)
            unit = unit_with(tables, has | {n: max(t, has.get(n, 0)) for n, t in wanted.items()})
            if SIEGE in (stack.unit, self.kind) or unit == stack.unit:
                raise Impossible(rules.PRICES, f"`{self.kind}` is no upgrade for {stack}.")
            before, after = profile(tables, stack.unit), profile(tables, unit)
            new_needs = (need for need in after.needs if need not in before.needs)
            check_resources(clerk, kingdom, new_needs)
            new.append(replace(stack, unit=unit))
            price.append(in_money(clerk, str(stack), stack.count, after.cost - before.cost))
        pay(clerk, kingdom, rules.PRICES, "Equipping", *price)
        equipped = enlarged(replace(army, stacks=without(army.stacks, old)), new)
        put_army(clerk, kingdom, equipped, rules.PRICES, f"{army.name} turns out {roster(new)}.")


class Muster(KingdomDecree, frozen=True):
    """Give a kingdom or an NPC units, at once and for nothing."""

    verb = "yak.muster"
    patterns = ("muster <yak:recruits> for <realm> at <yak:place> as <yak:army>",)
    example = "muster 3 infantry for Brim at D2 as Red Host"

    recruits: Stacks
    place: str
    army: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom, number = clerk.game.kingdom(self.realm), headcount(self.recruits)
        check_no_battle(clerk, self.place)
        check_room(clerk, kingdom, 0 if kingdom.npc else number)
        reinforce(clerk, kingdom, self.army, self.place, self.recruits, rules.ARMIES)
        count_troops(clerk, kingdom, rules.TROOPS, "Mustering", number)


def finish_training(clerk: Clerk, kingdom: Kingdom, day: Fraction) -> None:
    """Send trained recruits to their army. If their settlement has fallen, they try another."""
    for recruits in falling_due(clerk, kingdom, Recruits, lambda each: each.due <= day):
        clerk.remove(kingdom, recruits, rules.RECRUIT)
        places = [town.at for town in recruiting_towns(clerk, kingdom)]
        if not places:
            clerk.tell(kingdom, rules.RECRUIT, f"The recruits at {recruits.place} scatter.")
            count_troops(clerk, kingdom, rules.TROOPS, "Losses", -headcount(recruits.stacks))
            continue
        at = recruits.at if recruits.at in places else places[0]
        reinforce(clerk, kingdom, recruits.army, at, recruits.stacks, rules.RECRUIT)


def check_room(scope: Scope, kingdom: Kingdom, more: int) -> None:
    if (track := troop_track(scope)) and track.cap:
        after, most = kingdom[track.id] + more, track.cap.of(scope, kingdom).value
        if after > most:
            reason = f"That would make {after} {track.name}, and the most is {exact(most)}."
            raise Impossible(rules.TROOPS, reason)


def garrison_name(town: Stronghold) -> str:
    return f"{town.name} Guard"


def _recruiting_town(scope: Scope, kingdom: Kingdom, at: str | None) -> Stronghold:
    """The kingdom's settlement at a place or, if none is named, its first."""
    for town in recruiting_towns(scope, kingdom):
        if at in (None, town.at):
            return town
    where = f" at {place_name(scope, at)}" if at else ""
    raise Impossible(rules.RECRUIT, f"{kingdom.name} has no settlement{where} to arm units in.")
