"""The layer that keeps armies in a realm, and the phases that it adds to each turn."""

from collections.abc import Iterator

from ledger.core.base.audience import EVERYONE, sees
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Figure, Layer, packaged
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.campaign import (
    assumptions,
    bot,
    creation,
    decrees,
    forts,
    levy,
    orders,
    sight,
    staff,
    supply,
    war,
    words,
)
from ledger.rulesets.yak.campaign.forces import Army, Calendar, Officer, army_id
from ledger.rulesets.yak.campaign.theatre import SEASONS_A_YEAR, commanded, purse, theatre, today
from ledger.rulesets.yak.tables import Tables


def _mark_the_calendar(clerk: Clerk) -> None:
    land, start = theatre(clerk), today(clerk)
    days, year = land.days(clerk), clerk.tables(Tables).campaign.season * SEASONS_A_YEAR
    bills = land.paydays(clerk) if land.paydays else (start + days) // year - start // year
    world, calendar = clerk.game.world, Calendar(clerk.turn, start, days, bills)
    if calendar.id in world.holdings:
        clerk.change(world, calendar, rules.CALENDAR)
    else:
        clerk.add(world, calendar, rules.CALENDAR, to=EVERYONE)


def _pass_time(clerk: Clerk) -> None:
    season, calendar = clerk.tables(Tables).campaign.season, clerk.game.world.one(Calendar)
    start, end = calendar.day, calendar.day + calendar.days
    for kingdom in commanded(clerk):
        with clerk.because():
            forts.finish_works(clerk, kingdom, end)
        with clerk.because(within=kingdom.keepers):
            levy.pass_out(clerk, kingdom, end)
            if end // season > start // season:
                levy.heal(clerk, kingdom)
            for _ in range(calendar.bills):
                levy.pay_upkeep(clerk, kingdom)


def _figures(scope: Scope, kingdom: Kingdom) -> list[Figure]:
    owed = levy.bill(scope, kingdom) if sees(scope.viewer, kingdom.keepers) else ()
    pays = owed and purse(scope) and not kingdom.npc
    return [Figure("yearly-army-upkeep", rules.PRICES, owed)] if pays else []


def _invariants(scope: Scope) -> Iterator[str]:
    for kingdom in scope.game.kingdoms:
        for army in kingdom.all(Army):
            if not (army.stacks or army.ships) or any(s.count < 1 or s.wing for s in army.stacks):
                yield f"{kingdom.name}'s {army.name} has a roster that no army can have"
        for officer in kingdom.all(Officer):
            if officer.army and army_id(officer.army) not in kingdom.holdings:
                yield f"{officer.general.name} leads an army that {kingdom.name} does not have"


GUEST = Layer(
    kingdom=creation.ForcesKeys,
    template=packaged(__package__, "guest.toml"),
    secret_set_up=True,
    found=creation.found,
    join=creation.join,
    release=creation.release,
    orders=orders.ORDERS,
    decrees=decrees.DECREES,
    words=words.words,
    phases=(
        _mark_the_calendar,
        forts.follow_the_land,
        levy.match_troops,
        staff.carry_out_orders,
        war.campaign,
    ),
    closing=(war.occupy, supply.feed, _pass_time, levy.match_troops, sight.show_banners),
    decree=staff.decree,
    readers=staff.readers,
    figures=_figures,
    invariants=_invariants,
    assumptions=assumptions.of,
    chart=sight.draw,
    bot=bot.play,
)
