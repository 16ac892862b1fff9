"""A turn is a month, and these are its phases. The book gives no order: this is a house rule."""

from ledger.core.kit.phases import Phase, each_player, each_realm
from ledger.core.rulebook.actions import carry_out_orders
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.culture import requirements, traits
from ledger.rulesets.fko.culture.traits import TraitChoice
from ledger.rulesets.fko.economy import accounts
from ledger.rulesets.fko.espionage import missions, protection
from ledger.rulesets.fko.events import boons, happenings, riots
from ledger.rulesets.fko.kingdom.actions import Governing, WarOrder
from ledger.rulesets.fko.kings import succession
from ledger.rulesets.fko.land import expansion, journeys, sight
from ledger.rulesets.fko.land.rivals import by_precedence
from ledger.rulesets.fko.science import funding
from ledger.rulesets.fko.war import encounters, marching, scouting, sieges, upkeep

MONTHS_A_YEAR = 12


def date(_: Scope, turn: int) -> str:
    years, months = divmod(turn - 1, MONTHS_A_YEAR)
    return f"year {years + 1}, month {months + 1}"


def _govern(clerk: Clerk) -> None:
    """Settle the traits first, so that their gifts can be used at once, and then all the rest."""
    for kingdom in by_precedence(clerk, expansion.coveted(clerk), "land"):
        carry_out_orders(clerk, TraitChoice, clerk, kingdom)
        carry_out_orders(clerk, Governing, clerk, kingdom)


def _command(clerk: Clerk, kingdom: Kingdom) -> None:
    """Take the orders of war as they were written, so that each can build on the one before."""
    carry_out_orders(clerk, WarOrder, clerk, kingdom)


def _close_month(clerk: Clerk, kingdom: Kingdom) -> None:
    journeys.waylay(clerk, kingdom)
    funding.let_grant_lapse(clerk, kingdom)
    requirements.note_wars(clerk, kingdom)
    traits.announce_pick(clerk, kingdom)


PHASES: tuple[Phase, ...] = (
    accounts.collect_and_feed,
    each_player(upkeep.pay),
    each_player(protection.pay_protection),
    _govern,
    each_player(_command),
    riots.keep_order,
    marching.march_all,
    journeys.settle,
    encounters.join_battles,
    missions.send_spies,
    happenings.befall_all,
)

CLOSING: tuple[Phase, ...] = (
    each_realm(sieges.press),
    upkeep.wear,
    succession.tend_kings,
    each_player(_close_month),
    each_realm(boons.let_boons_lapse),
    sight.look_around,
    scouting.look_out,
)
