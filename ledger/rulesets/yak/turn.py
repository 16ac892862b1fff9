"""The phases that yak adds to each turn. In its own realm, income comes before them."""

from ledger.core.kit.dates import date_of
from ledger.core.kit.phases import separately
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.yak.armies.banners import show_banners
from ledger.rulesets.yak.armies.recruiting import finish_training
from ledger.rulesets.yak.armies.upkeep import heal, match_troops, pay_upkeep
from ledger.rulesets.yak.forts.walls import follow_the_land
from ledger.rulesets.yak.forts.works import finish_works
from ledger.rulesets.yak.holdings import Calendar
from ledger.rulesets.yak.logistics.supply import feed
from ledger.rulesets.yak.order_kinds import carry_out_army_orders
from ledger.rulesets.yak.realm.seasons import SEASONS, mark_the_calendar
from ledger.rulesets.yak.realm.theatre import commanded
from ledger.rulesets.yak.realm.tracks import collect_income
from ledger.rulesets.yak.tables import Tables
from ledger.rulesets.yak.war.aftermath import occupy
from ledger.rulesets.yak.war.engagements import march_and_fight


def _build_train_heal_and_pay(clerk: Clerk) -> None:
    """Do all four for one kingdom and then the next, as far as the turn's days allow."""
    season, calendar = clerk.tables(Tables).campaign.season, clerk.game.world.one(Calendar)
    start, end = calendar.day, calendar.day + calendar.days
    for kingdom in separately(clerk, commanded(clerk)):
        finish_works(clerk, kingdom, end)
        with clerk.because(within=kingdom.keepers):
            finish_training(clerk, kingdom, end)
            if end // season > start // season:
                heal(clerk, kingdom)
            for _ in range(calendar.bills):
                pay_upkeep(clerk, kingdom)


PHASES = (
    mark_the_calendar,
    follow_the_land,
    match_troops,
    carry_out_army_orders,
    march_and_fight,
)
CLOSING = (
    occupy,
    feed,
    _build_train_heal_and_pay,
    match_troops,
    show_banners,
)
REALM_PHASES = (collect_income, *PHASES)


def date(_: Scope, turn: int) -> str:
    return date_of(turn, SEASONS)
