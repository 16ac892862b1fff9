"""The war roll, for a campaign with no battle system."""

from itertools import combinations

from msgspec.structs import replace

from ledger.core.base.amounts import term, total, working
from ledger.core.base.audience import EVERYONE, PUBLIC, only
from ledger.core.kit.wars import war_between
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.holdings import BORDER, Company
from ledger.rulesets.kingdoms.land import transfers
from ledger.rulesets.kingdoms.tables import Tables
from ledger.rulesets.kingdoms.world import atlas


def fight(clerk: Clerk) -> None:
    """Make a war roll wherever a company stands with its enemy's companies or on their land."""
    for pair in combinations(clerk.realms, 2):
        if not war_between(clerk.game, pair[0].id, pair[1].id):
            continue
        for at in sorted({company.at for side in pair for company in side.all(Company)}):
            armed = any(atlas.companies_at(side, at) for side in pair)
            if armed and all(_has_a_stake(side, at) for side in pair):
                _war_roll(clerk, at, *pair)


def _has_a_stake(side: Kingdom, at: str) -> bool:
    return bool(atlas.companies_at(side, at) or atlas.estate_of(side, at))


def _war_roll(clerk: Clerk, at: str, one: Kingdom, other: Kingdom) -> None:
    audience = only(one.id, other.id) if clerk.game.world.fog else EVERYONE
    with clerk.because(within=audience):
        first, first_sum = _strength(clerk, at, one, other)
        second, second_sum = _strength(clerk, at, other, one)
        winner, loser = (one, other) if first > second else (other, one)
        tied = first == second
        verdict = "Neither gives way." if tied else f"{winner.name} has the better of it."
        text = f"War at {atlas.name(clerk, at)}: {first_sum} against {second_sum}. {verdict}"
        with clerk.because(clerk.inform(clerk.game.world, audience, rules.WAR_ROLL, text)):
            if not tied:
                _defeat(clerk, at, winner, loser)


def _strength(clerk: Clerk, at: str, side: Kingdom, foe: Kingdom) -> tuple[int, str]:
    """A side's total, and its working in words."""
    war, estate = clerk.tables(Tables).war, atlas.estate_of(side, at)
    address, text = f"war/{at}/{foe.id}/against/{side.id}", f"{side.name}'s war roll"
    rolled = clerk.roll(war.die, address, rules.WAR_ROLL, text, seed_of=PUBLIC).total
    units = sum(company.units for company in atlas.companies_at(side, at))
    terms = [term("roll", rolled), term("units", units)]
    if estate and BORDER in estate.districts:
        terms.append(term("border district", war.border_bonus))
        clerk.tell(side, rules.BORDER, f"{side.name} fights from its border district.")
    return int(total(terms)), f"{side.name} {total(terms)} ({working(terms)})"


def _defeat(clerk: Clerk, at: str, winner: Kingdom, loser: Kingdom) -> None:
    if companies := atlas.companies_at(loser, at):
        largest = max(companies, key=lambda company: company.units)
        if largest.units == 1:
            clerk.remove(loser, largest, rules.WAR_ROLL, f"{largest.name} loses its last unit.")
        else:
            text = f"{largest.name} loses a unit, and has {largest.units - 1}."
            clerk.change(loser, replace(largest, units=largest.units - 1), rules.WAR_ROLL, text)
    if atlas.estate_of(loser, at) and not atlas.companies_at(loser, at):
        transfers.transfer(clerk, at, winner, rules.CONQUEST)
