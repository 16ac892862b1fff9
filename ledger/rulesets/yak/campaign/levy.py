"""Raising, equipping, paying and losing units."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, Term, exact, total
from ledger.core.base.names import listed, title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Stronghold
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.campaign import orders
from ledger.rulesets.yak.campaign.fleets import check_berths, is_sea
from ledger.rulesets.yak.campaign.forces import Army, Recruits, Resource, army_id
from ledger.rulesets.yak.campaign.roster import army_at, enlarged, find, keep, store, units_of
from ledger.rulesets.yak.campaign.theatre import (
    commanded,
    count_troops,
    in_money,
    musters,
    pay,
    place_name,
    purse,
    today,
    troop_track,
)
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import (
    PLAIN,
    SIEGE,
    Stack,
    Stacks,
    headcount,
    merged,
    profile,
    roster,
    tiers_of,
    unit_with,
    without,
)


def units(kingdom: Kingdom) -> int:
    """Those in training count too."""
    bodies: list[Army | Recruits] = [*kingdom.all(Army), *kingdom.all(Recruits)]
    return sum(headcount(body.stacks) for body in bodies)


def check_room(scope: Scope, kingdom: Kingdom, more: int) -> None:
    if (track := troop_track(scope)) and track.cap:
        after, most = kingdom[track.id] + more, track.cap.of(scope, kingdom).value
        if after > most:
            reason = f"That would make {after} {track.name}, and the most is {exact(most)}."
            raise Impossible(rules.TROOPS, reason)


def _check_resources(scope: Scope, kingdom: Kingdom, needs: Iterable[str]) -> None:
    """A stock of the realm's own goods of that name will do too. None is used up."""
    lacks = [n for n in needs if Resource(n).id not in kingdom.holdings and kingdom[n] <= 0]
    if lacks:
        missing = listed(map(title, dict.fromkeys(lacks)))
        raise Impossible(rules.PRICES, f"It needs {missing}, which {kingdom.name} does not have.")


def _muster_at(scope: Scope, kingdom: Kingdom, at: str | None) -> Stronghold:
    if found := next((each for each in musters(scope, kingdom) if at in (None, each.at)), None):
        return found
    where = f" at {place_name(scope, at)}" if at else ""
    raise Impossible(rules.RECRUIT, f"{kingdom.name} has no settlement{where} to arm units in.")


def _garrison(town: Stronghold) -> str:
    return f"{town.name} Guard"


def recruit(clerk: Clerk, kingdom: Kingdom, order: orders.Recruit) -> None:
    tables, stacks = clerk.tables(Tables), order.recruits
    joins = kingdom.get(Army, army_id(order.army))
    beside = next((t.at for t in musters(clerk, kingdom) if joins and t.at == joins.at), None)
    town = _muster_at(clerk, kingdom, order.place or beside)
    _check_resources(clerk, kingdom, (n for s in stacks for n in profile(tables, s.unit).needs))
    check_room(clerk, kingdom, headcount(stacks))
    price = (in_money(clerk, str(s), s.count, profile(tables, s.unit).cost) for s in stacks)
    pay(clerk, kingdom, rules.RECRUIT, "Recruiting", *price)
    count_troops(clerk, kingdom, rules.TROOPS, "Recruiting", headcount(stacks))
    due, place = today(clerk) + tables.campaign.season, place_name(clerk, town.at)
    new = Recruits(stacks, town.at, place, order.army or _garrison(town), clerk.turn, due)
    if others := kingdom.get(Recruits, new.id):
        new = replace(new, stacks=merged(others.stacks + stacks))
    keep(clerk, kingdom, new, rules.RECRUIT, f"In training at {place}: {roster(stacks)}.")


def pass_out(clerk: Clerk, kingdom: Kingdom, day: Fraction) -> None:
    """Recruits whose settlement has fallen gather at another, if there is one."""
    for recruits in (each for each in kingdom.all(Recruits) if each.due <= day):
        with clerk.because(kingdom.origin(recruits)):
            clerk.remove(kingdom, recruits, rules.RECRUIT)
            places = [town.at for town in musters(clerk, kingdom)]
            if not places:
                clerk.tell(kingdom, rules.RECRUIT, f"The recruits at {recruits.place} scatter.")
                count_troops(clerk, kingdom, rules.TROOPS, "Losses", -headcount(recruits.stacks))
                continue
            at = recruits.at if recruits.at in places else places[0]
            reinforce(clerk, kingdom, recruits.army, at, recruits.stacks, rules.RECRUIT)


def reinforce(clerk: Clerk, kingdom: Kingdom, name: str, at: str, new: Stacks, rule: Rule) -> None:
    army = army_at(clerk, kingdom, name, at)
    text = f"{army.name}, at {army.place}, gains {roster(new)}."
    store(clerk, kingdom, enlarged(army, new), rule, text)


def equip(clerk: Clerk, kingdom: Kingdom, order: orders.Equip) -> None:
    tables, army = clerk.tables(Tables), find(clerk, kingdom, order.army)
    _muster_at(clerk, kingdom, army.at)
    old, wanted = units_of(army, order.units), tiers_of(tables, order.kind)
    new, price = [], []
    for stack in old:
        has = tiers_of(tables, stack.unit)
        unit = unit_with(tables, has | {n: max(t, has.get(n, 0)) for n, t in wanted.items()})
        if SIEGE in (stack.unit, order.kind) or unit == stack.unit:
            raise Impossible(rules.PRICES, f"`{order.kind}` is no upgrade for {stack}.")
        before, after = profile(tables, stack.unit), profile(tables, unit)
        _check_resources(clerk, kingdom, (need for need in after.needs if need not in before.needs))
        new.append(replace(stack, unit=unit))
        price.append(in_money(clerk, str(stack), stack.count, after.cost - before.cost))
    pay(clerk, kingdom, rules.PRICES, "Equipping", *price)
    equipped = enlarged(replace(army, stacks=without(army.stacks, old)), new)
    store(clerk, kingdom, equipped, rules.PRICES, f"{army.name} turns out {roster(new)}.")


def disband(clerk: Clerk, kingdom: Kingdom, order: orders.Disband) -> None:
    army = find(clerk, kingdom, order.army)
    gone = units_of(army, order.units)
    _part_with(clerk, kingdom, army, gone, rules.ARMIES, "sends home")
    count_troops(clerk, kingdom, rules.TROOPS, "Disbanding", -headcount(gone))


def _part_with(
    clerk: Clerk, kingdom: Kingdom, body: Army | Recruits, gone: Stacks, rule: Rule, how: str
) -> None:
    left = without(body.stacks, gone)
    if isinstance(body, Army):
        text = f"{body.name} {how} {roster(gone)}."
        store(clerk, kingdom, replace(body, stacks=left), rule, text)
    else:
        write = clerk.change if left else clerk.remove
        write(kingdom, replace(body, stacks=left), rule, f"{body.place} {how} {roster(gone)}.")


def transfer(clerk: Clerk, kingdom: Kingdom, order: orders.Transfer) -> None:
    source = find(clerk, kingdom, order.source)
    moved, target = units_of(source, order.units), kingdom.get(Army, army_id(order.army))
    if target is source:
        raise Impossible(rules.ARMIES, f"The units are in {source.name} already.")
    if target and target.at != source.at:
        reason = f"{target.name} is at {target.place}, and {source.name} at {source.place}."
        raise Impossible(rules.ARMIES, reason)
    new = Army(order.army, source.at, source.place, cut_off=source.cut_off, supply=source.supply)
    target = enlarged(target or new, moved)
    if is_sea(clerk, target.at):
        check_berths(target)
    text = f"{target.name} takes {roster(moved)} from {source.name}."
    store(clerk, kingdom, target, rules.ARMIES, text)
    store(clerk, kingdom, replace(source, stacks=without(source.stacks, moved)), rules.ARMIES)


def match_troops(clerk: Clerk) -> None:
    """The realm's own count of troops rules, however it came to change."""
    if track := troop_track(clerk):
        for kingdom in commanded(clerk):
            with clerk.because(within=kingdom.keepers):
                _match(clerk, kingdom, max(0, int(kingdom[track.id])) - units(kingdom))


def _match(clerk: Clerk, kingdom: Kingdom, more: int) -> None:
    tables = clerk.tables(Tables)
    if more > 0 and (towns := musters(clerk, kingdom)):
        levies = (Stack(PLAIN, more),)
        reinforce(clerk, kingdom, _garrison(towns[0]), towns[0].at, levies, rules.TROOPS)
    while more < 0:
        bodies: list[Army | Recruits] = [*kingdom.all(Recruits), *kingdom.all(Army)]
        every = ((body, stack) for body in bodies for stack in body.stacks)
        body, stack = min(every, key=lambda pair: profile(tables, pair[1].unit).cost)
        gone = replace(stack, count=min(stack.count, -more))
        _part_with(clerk, kingdom, body, (gone,), rules.TROOPS, "gives up")
        more += gone.count


def upkeep(scope: Scope, stack: Stack) -> Term:
    """For a year. A realm that counts troops has its own upkeep for the plain unit."""
    tables = scope.tables(Tables)
    covered = tables.unit.upkeep if troop_track(scope) else ZERO
    each = max(ZERO, profile(tables, stack.unit).upkeep - covered)
    return in_money(scope, str(stack), stack.count, each)


def bill(scope: Scope, kingdom: Kingdom) -> tuple[Term, ...]:
    stacks = merged(replace(s, wounds=0) for army in kingdom.all(Army) for s in army.stacks)
    return tuple(part for stack in stacks if (part := upkeep(scope, stack)).amount)


def pay_upkeep(clerk: Clerk, kingdom: Kingdom) -> None:
    if kingdom.npc or not (track := purse(clerk)):
        return
    while (short := total(bill(clerk, kingdom)) - max(ZERO, kingdom[track.id])) > 0:
        every = ((army, stack) for army in kingdom.all(Army) for stack in army.stacks)
        army, stack = max(every, key=lambda p: upkeep(clerk, replace(p[1], count=1)).amount)
        needed = -(-short // upkeep(clerk, replace(stack, count=1)).amount)
        gone = replace(stack, count=min(stack.count, needed))
        _part_with(clerk, kingdom, army, (gone,), rules.DESERTION, "cannot pay, and loses")
        count_troops(clerk, kingdom, rules.DESERTION, "Desertion", -gone.count)
    if owed := bill(clerk, kingdom):
        pay(clerk, kingdom, rules.CALENDAR, "The armies' upkeep", *owed)


def heal(clerk: Clerk, kingdom: Kingdom) -> None:
    for army in kingdom.all(Army):
        if army.supply is None and any(stack.wounds for stack in army.stacks):
            stacks = merged(replace(stack, wounds=0) for stack in army.stacks)
            text = f"The wounds of {army.name} have healed."
            store(clerk, kingdom, replace(army, stacks=stacks), rules.HEALING, text)
