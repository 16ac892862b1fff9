"""A turn is a month, and these are its phases. The book gives no order: this is a house rule."""

from ledger.core.kit.phases import Phase, each_player, each_realm
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.fko.culture import requirements, traits
from ledger.rulesets.fko.economy import accounts
from ledger.rulesets.fko.espionage import missions, protection
from ledger.rulesets.fko.kings import succession
from ledger.rulesets.fko.land import expansion, journeys, sight
from ledger.rulesets.fko.random_events import boons, happenings, riots
from ledger.rulesets.fko.science import funding
from ledger.rulesets.fko.war import encounters, errands, marching, scouting, sieges, upkeep

MONTHS_A_YEAR = 12


def date(_: Scope, turn: int) -> str:
    years, months = divmod(turn - 1, MONTHS_A_YEAR)
    return f"year {years + 1}, month {months + 1}"


PHASES: tuple[Phase, ...] = (
    accounts.collect_and_feed,
    each_player(upkeep.pay),
    each_player(protection.pay_protection),
    expansion.govern_by_precedence,
    each_player(errands.command),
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
    each_player(
        journeys.waylay, funding.let_grant_lapse, requirements.note_wars, traits.announce_pick
    ),
    each_realm(boons.let_boons_lapse),
    sight.look_around,
    scouting.look_out,
)
