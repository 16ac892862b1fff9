"""Carrying out army orders and the GM's decrees."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE, Audience
from ledger.core.base.names import counted, unknown
from ledger.core.base.rules import Impossible
from ledger.core.events.outcomes import OrderFailed
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.orders import deed_of
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import difficulty, rules
from ledger.rulesets.yak.campaign import decrees, forts, levy, march, orders, sight, supply
from ledger.rulesets.yak.campaign.forces import (
    Army,
    Officer,
    Recruits,
    Resource,
    army_id,
    leader,
    officers,
)
from ledger.rulesets.yak.campaign.roster import (
    find,
    harm,
    keep,
    roll_logistics,
    sentence,
    speed_of,
    store,
)
from ledger.rulesets.yak.campaign.theatre import count_troops, place_name, troop_track
from ledger.rulesets.yak.command import give_order
from ledger.rulesets.yak.holdings import Ground
from ledger.rulesets.yak.manoeuvres import Manoeuvre
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.units import General, headcount, picked

_OPEN_DECREES = (decrees.Endow, decrees.Deprive, decrees.Wall)


def _plan(clerk: Clerk, kingdom: Kingdom, order: orders.Plan) -> None:
    army, move = find(clerk, kingdom, order.planner), order.move
    plan = (*(army.plan if army.planned == clerk.turn else ()), move)
    coming = (stack for each in kingdom.all(Recruits) for stack in each.stacks)
    kinds = tuple(replace(pick, wounded=False, wing="") for pick in move.troops)
    idle = bool(kinds) and not picked([*army.stacks, *coming], kinds)
    text = f"{army.name} will {move}." + " It has no such units as yet." * idle
    if move.kind == "wait" and (track := troop_track(clerk)) and track.readers(kingdom) == EVERYONE:
        text += (
            f" All can read your count of {track.name}, so the enemy may miss these units"
            " unless you have another settlement in which they might be."
        )
    store(clerk, kingdom, replace(army, plan=plan, planned=clerk.turn), rules.PLAN, text)


def _assign(clerk: Clerk, kingdom: Kingdom, order: orders.Assign) -> None:
    army = find(clerk, kingdom, order.army)
    officer = kingdom.get(Officer, Officer(General(name=order.general)).id)
    if officer is None:
        names = (each.general.name for each in kingdom.all(Officer))
        raise Impossible(rules.GENERALS, sentence(unknown("general", order.general, names)))
    if (post := kingdom.get(Army, army_id(officer.army))) and post.at != army.at:
        reason = f"{officer.general.name} is with {post.name}, which is not at {army.place}."
        raise Impossible(rules.GENERALS, reason)
    for other in officers(kingdom, army):
        if order.role and other.role == order.role and other is not officer:
            clerk.change(kingdom, replace(other, role=None), rules.GENERALS)
    officer = replace(officer, army=army.name, role=order.role)
    clerk.change(kingdom, officer, rules.GENERALS, f"{officer}.")


def _rank(clerk: Clerk, kingdom: Kingdom, order: orders.Subordinate | orders.Detach) -> None:
    army, yields = find(clerk, kingdom, order.army), isinstance(order, orders.Subordinate)
    text = f"{army.name} will follow {'the commander' if yields else 'its own general'} in battle."
    store(clerk, kingdom, replace(army, subordinate=yields), rules.GENERALS, text)


_DUTIES: dict[type[Deed], Callable[[Clerk, Kingdom, Any], None]] = {
    orders.Recruit: levy.recruit,
    orders.Equip: levy.equip,
    orders.Disband: levy.disband,
    orders.Transfer: levy.transfer,
    orders.Plan: _plan,
    orders.Assign: _assign,
    orders.Subordinate: _rank,
    orders.Detach: _rank,
    orders.Fortify: forts.fortify,
    orders.Repair: forts.repair,
    orders.Scout: sight.scout,
}


def _obey(clerk: Clerk, kingdom: Kingdom, order: Deed) -> None:
    if isinstance(order, Manoeuvre):
        give_order(clerk, kingdom, order)
    elif isinstance(order, march.Errand):
        march.send(clerk, kingdom, order)
    else:
        _DUTIES[type(order)](clerk, kingdom, order)


def carry_out_orders(clerk: Clerk) -> None:
    """Scouts ride last, so that what they find does not depend on whose orders come first."""
    every = clerk.given(orders.ArmyOrder)
    for given in sorted(every, key=lambda given: isinstance(given.deed, orders.Scout)):
        with clerk.carrying_out(given):
            try:
                _obey(clerk, given.kingdom, given.deed)
            except Impossible as failure:
                # The reason may tell of a roster, so it is the sender's even if the order is open.
                with clerk.because(within=given.kingdom.keepers):
                    clerk.narrate(OrderFailed(failure.reason), given.kingdom, failure.rule)


def readers(scope: Scope, decree: Deed) -> Audience | None:
    if isinstance(decree, decrees.Decree) and not isinstance(decree, _OPEN_DECREES):
        return scope.game.kingdom(decree.realm).keepers
    return None


def decree(clerk: Clerk, deed: Deed) -> None:
    assert isinstance(deed, decrees.Decree)
    kingdom = clerk.game.kingdom(deed.realm)
    with clerk.because(within=readers(clerk, deed) or kingdom.sheet):
        _grant(clerk, kingdom, deed)
    with clerk.because(openly=True):
        if not any(battle.by_round for battle in clerk.game.battles):
            sight.show_banners(clerk)


def _grant(clerk: Clerk, kingdom: Kingdom, decree: decrees.Decree) -> None:
    match decree:
        case decrees.Muster(recruits=stacks, place=at):
            _check_no_battle(clerk, at)
            levy.check_room(clerk, kingdom, 0 if kingdom.npc else headcount(stacks))
            levy.reinforce(clerk, kingdom, decree.army, at, stacks, rules.ARMIES)
            count_troops(clerk, kingdom, rules.TROOPS, "Mustering", headcount(stacks))
        case decrees.Command(order=order):
            deed = deed_of(order, clerk.mix.deeds)
            if isinstance(deed, orders.Fortify):
                raise Impossible(rules.FORTIFY, "To give a kingdom a fort, use `rule wall`.")
            _obey(clerk, kingdom, deed)
        case decrees.Commission(general=name, skills=skills):
            officer = Officer(replace(skills or General(), name=name))
            officer = replace(kingdom.get(Officer, officer.id) or officer, general=officer.general)
            keep(clerk, kingdom, officer, rules.GENERALS, f"{officer}.")
        case decrees.Endow(resource=name):
            clerk.put(kingdom, Resource(name), rules.PRICES, f"It has {Resource(name)}.")
        case decrees.Deprive(resource=name):
            if Resource(name).id not in kingdom.holdings:
                raise Impossible(rules.PRICES, f"{kingdom.name} was never endowed with {name}.")
            clerk.remove(kingdom, Resource(name), rules.PRICES, f"It loses its {Resource(name)}.")
        case decrees.Wall(place=at, fort=fort):
            forts.check_site(clerk, kingdom, walls := forts.new_walls(clerk, at, fort))
            clerk.put(kingdom, walls, rules.FORT, f"{walls}.")
        case (
            decrees.Fleet()
            | decrees.CutOff()
            | decrees.Resupply()
            | decrees.Race()
            | decrees.Hazard()
        ):
            _befall(clerk, kingdom, find(clerk, kingdom, decree.army), decree)


def _check_no_battle(scope: Scope, at: str) -> None:
    if any(battle.one(Ground).place == at for battle in scope.game.battles):
        reason = f"A battle is being fought at {place_name(scope, at)}: wait until it is over."
        raise Impossible(rules.ENGAGE, reason)


def _befall(clerk: Clerk, kingdom: Kingdom, army: Army, decree: decrees.Decree) -> None:
    match decree:
        case decrees.Fleet(count=ships):
            text = f"{army.name} has {counted(ships, 'ship')}."
            store(clerk, kingdom, replace(army, ships=ships), rules.SUPPLY, text)
        case decrees.CutOff():
            supply.take_stock(clerk, kingdom, replace(army, cut_off=True), "cut")
        case decrees.Resupply():
            fed = replace(army, cut_off=False, supply=None)
            store(clerk, kingdom, fed, rules.SUPPLY, f"Supplies reach {army.name}.")
        case decrees.Race(count=target, place=at):
            _check_no_battle(clerk, at or army.at)
            terms = speed_of(clerk, kingdom, army)
            in_time = roll_logistics(clerk, kingdom, army, "speed", rules.SPEED, terms) >= target
            if in_time and at:
                army = replace(army, at=at, place=place_name(clerk, at), task=None, leg=None)
            text = f"{army.name} is {'in time' if in_time else 'too late'}."
            store(clerk, kingdom, army, rules.SPEED, text)
        case decrees.Hazard(count=target):
            skill = (difficulty.logistics(clerk.tables(Tables), leader(kingdom, army, "march")),)
            short = target - roll_logistics(clerk, kingdom, army, "endurance", rules.HAZARD, skill)
            if short > 0:
                harm(clerk, kingdom, army, short, rules.HAZARD, "the hardship")
            else:
                clerk.tell(kingdom, rules.HAZARD, f"{army.name} comes through unharmed.")
