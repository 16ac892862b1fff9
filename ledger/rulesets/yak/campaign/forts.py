"""Forts between battles: who has one, and building and mending them."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.amounts import exact
from ledger.core.base.audience import GM
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import Takes
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.yak import rules
from ledger.rulesets.yak.campaign import orders
from ledger.rulesets.yak.campaign.forces import Walls, Works
from ledger.rulesets.yak.campaign.theatre import (
    in_money,
    pay,
    place_name,
    purse,
    strongholds,
    theatre,
    today,
)
from ledger.rulesets.yak.muster import read_fort
from ledger.rulesets.yak.tables import Tables


def new_walls(scope: Scope, at: str, fort: str) -> Walls:
    return Walls(at, place_name(scope, at), *read_fort(scope.tables(Tables), fort))


def walls_of(scope: Scope, kingdom: Kingdom, at: str) -> Walls | None:
    """Those that were built or breached there, or else those that come with the settlement."""
    if built := next((walls for walls in kingdom.all(Walls) if walls.at == at), None):
        return built
    town, least = strongholds(scope).get(at), scope.tables(Tables).campaign.walled_from_rank
    if town and town.owner == kingdom.id and (town.fortified or town.capital or town.rank >= least):
        return new_walls(scope, at, "walls")
    return None


def check_site(scope: Scope, kingdom: Kingdom, walls: Walls) -> None:
    if theatre(scope).owner(scope, walls.at) != kingdom.id:
        raise Impossible(rules.FORTIFY, f"{walls.place} does not belong to {kingdom.name}.")
    if Works(walls, Fraction()).id in kingdom.holdings:
        raise Impossible(rules.FORTIFY, f"The masons are at work at {walls.place} already.")


def fortify(clerk: Clerk, kingdom: Kingdom, order: orders.Fortify) -> None:
    numbers, walls = clerk.tables(Tables).campaign, new_walls(clerk, order.place, order.fort)
    check_site(clerk, kingdom, walls)
    if (old := walls_of(clerk, kingdom, walls.at)) and old.bonus >= walls.bonus:
        raise Impossible(rules.FORTIFY, f"{walls.place} has as good a fort already.")

    def ask(what: str, question: str, per_bonus: Fraction) -> Fraction:
        text = f"{kingdom.name} would build the {walls.name} at {walls.place}. {question}"
        takes = Takes("number", str(exact(round(walls.bonus * per_bonus, 3))))
        key = f"fort {what} {walls.at}"
        return Fraction(clerk.ask(kingdom, key, rules.FORTIFY, text, takes, exact(walls.bonus)))

    seasons = ask("seasons", "How many seasons will it take?", numbers.fort_seasons_per_bonus)
    if purse(clerk):
        cost = ask("cost", "What does it cost, in d?", numbers.fort_cost_per_bonus)
        pay(clerk, kingdom, rules.FORTIFY, "Fortifying", in_money(clerk, "1 fort", 1, cost))
    works = Works(walls, today(clerk) + seasons * numbers.season)
    clerk.add(kingdom, works, rules.FORTIFY, f"Work begins on the {walls.name} at {walls.place}.")


def repair(clerk: Clerk, kingdom: Kingdom, order: orders.Repair) -> None:
    walls = walls_of(clerk, kingdom, order.place)
    if not (walls and walls.breached):
        place = place_name(clerk, order.place)
        raise Impossible(rules.REPAIR, f"{kingdom.name} has no breached fort at {place}.")
    check_site(clerk, kingdom, walls)
    due = today(clerk) + clerk.tables(Tables).campaign.season
    works = Works(replace(walls, breached=False), due)
    clerk.add(kingdom, works, rules.REPAIR, f"Work begins on the breach at {walls.place}.")


def finish_works(clerk: Clerk, kingdom: Kingdom, day: Fraction) -> None:
    for works in (works for works in kingdom.all(Works) if works.due <= day):
        with clerk.because(kingdom.origin(works)):
            clerk.remove(kingdom, works, rules.FORTIFY)
            clerk.put(kingdom, works.walls, rules.FORTIFY, f"Finished: {works.walls}.")


def follow_the_land(clerk: Clerk) -> None:
    """A fort passes with its place, however that changes hands. Unfinished work is lost."""
    if clerk.viewer != GM:
        return
    owner = theatre(clerk).owner
    for kingdom in clerk.game.kingdoms:
        for works in kingdom.all(Works):
            if owner(clerk, works.walls.at) != kingdom.id:
                text = f"The work at {works.walls.place} is abandoned."
                clerk.remove(kingdom, works, rules.FORTIFY, text)
        for walls in kingdom.all(Walls):
            if (holder := owner(clerk, walls.at)) != kingdom.id:
                clerk.remove(kingdom, walls, rules.CONQUEST)
                if holder:
                    clerk.put(clerk.game.kingdom(holder), walls, rules.CONQUEST)
