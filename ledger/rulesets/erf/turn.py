"""A turn: each side in its order runs through these phases, and then the next side begins."""

from ledger.core.rulebook.scope import Scope
from ledger.rulesets.erf.cities import buildings
from ledger.rulesets.erf.day import schedule
from ledger.rulesets.erf.economy import allies, loans, treasury
from ledger.rulesets.erf.magic.expiry import lift_spells, refresh_juice
from ledger.rulesets.erf.production import popping
from ledger.rulesets.erf.sides.sight import report_sightings
from ledger.rulesets.erf.war.wounds import clear_corpses, rest

SIDE_PHASES = (
    buildings.finish_works,
    buildings.repair,
    treasury.collect_income,
    treasury.pay_upkeep,
    loans.pay_interest,
    allies.gather_allies,
    popping.make_pop,
    lift_spells,
    rest,
    refresh_juice,
    schedule.carry_out_as_written,
    schedule.end_turn,
)
PHASES = (schedule.each_side(SIDE_PHASES),)
CLOSING = (clear_corpses, report_sightings)


def date(_: Scope, turn: int) -> str:
    return f"day {turn}"
