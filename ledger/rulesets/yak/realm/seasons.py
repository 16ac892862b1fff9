"""The calendar: the day on which each turn begins, and how long it lasts."""

from fractions import Fraction

from ledger.core.base.audience import EVERYONE
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.holdings import Calendar
from ledger.rulesets.yak.realm.theatre import theatre
from ledger.rulesets.yak.tables import Tables

SEASONS = ("spring", "summer", "autumn", "winter")


def today(clerk: Clerk) -> Fraction:
    """The day on which this turn begins."""
    if calendar := next(iter(clerk.game.world.all(Calendar)), None):
        return calendar.day + calendar.days if calendar.turn < clerk.turn else calendar.day
    return max(0, clerk.turn - 1) * theatre(clerk).days(clerk)


def mark_the_calendar(clerk: Clerk) -> None:
    land, start = theatre(clerk), today(clerk)
    days, year = land.days(clerk), clerk.tables(Tables).campaign.season * len(SEASONS)
    bills = land.paydays(clerk) if land.paydays else (start + days) // year - start // year
    world, calendar = clerk.game.world, Calendar(clerk.turn, start, days, bills)
    if calendar.id in world.holdings:
        clerk.change(world, calendar, rules.CALENDAR)
    else:
        clerk.add(world, calendar, rules.CALENDAR, to=EVERYONE)
