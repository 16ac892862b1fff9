"""Units and the war roll, for a campaign with no battle system."""

from itertools import combinations

from msgspec.structs import replace

from ledger.core.base.amounts import term, total, working
from ledger.core.base.audience import EVERYONE, PUBLIC, only
from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.kit.wars import war_between
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import atlas, characters, estates, rules
from ledger.rulesets.kingdoms.holdings import BORDER, Company, Estate
from ledger.rulesets.kingdoms.scene import Scene
from ledger.rulesets.kingdoms.tables import UNIT, Tables


def levy(scene: Scene, units: int, name: str, at: str) -> None:
    clerk, kingdom = scene.clerk, scene.kingdom
    if clerk.mix.has_battles:
        raise Impossible(rules.LEVY, "The battle system keeps the armies here: use its orders.")
    estate = estates.site(clerk, kingdom, at)
    if not estate.musters:
        raise Impossible(rules.LEVY, f"{estate.place} has neither capital nor military district.")
    each = estates.price(scene, UNIT, "a unit", rules.LEVY)
    new = Company(name=name, at=at, where=f"at {atlas.name(clerk, at)}", since=scene.now, units=0)
    company = kingdom.get(Company, new.id) or new
    if company is new:
        characters.check_unused(scene, name, rules.LEVY)
    elif company.under_way or company.at != at:
        raise Impossible(rules.LEVY, f"{company.name} is {company.where}.")
    estates.pay(scene, rules.LEVY, f"Levying {name}", term(counted(units, "unit"), each * units))
    company = replace(company, units=company.units + units)
    clerk.put(kingdom, company, rules.LEVY, f"Under arms: {company}.")


def disband(scene: Scene, ref: str) -> None:
    company = scene.member(ref)
    scene.clerk.remove(scene.kingdom, company, rules.LEVY, f"{company.name} is disbanded.")


def _companies(kingdom: Kingdom, at: str) -> list[Company]:
    return [each for each in atlas.present(kingdom, at) if isinstance(each, Company)]


def _estate(kingdom: Kingdom, at: str) -> Estate | None:
    return kingdom.get(Estate, Estate(at, "").id)


def fight(clerk: Clerk) -> None:
    for pair in combinations(clerk.realms, 2):
        if not war_between(clerk.game, pair[0].id, pair[1].id):
            continue
        for at in sorted({company.at for side in pair for company in side.all(Company)}):
            armed = any(_companies(side, at) for side in pair)
            if armed and all(_companies(side, at) or _estate(side, at) for side in pair):
                _war_roll(clerk, at, *pair)


def _war_roll(clerk: Clerk, at: str, one: Kingdom, other: Kingdom) -> None:
    audience = only(one.id, other.id) if clerk.game.world.fog else EVERYONE
    with clerk.because(within=audience):
        (first, first_sum), (second, second_sum) = (
            _strength(clerk, at, side, foe) for side, foe in ((one, other), (other, one))
        )
        winner, loser = (one, other) if first > second else (other, one)
        verdict = (
            "Neither gives way." if first == second else f"{winner.name} has the better of it."
        )
        text = f"War at {atlas.name(clerk, at)}: {first_sum} against {second_sum}. {verdict}"
        with clerk.because(clerk.inform(clerk.game.world, audience, rules.WAR_ROLL, text)):
            if first != second:
                _defeat(clerk, at, winner, loser)


def _strength(clerk: Clerk, at: str, side: Kingdom, foe: Kingdom) -> tuple[int, str]:
    war, estate = clerk.tables(Tables).war, _estate(side, at)
    address, text = f"war/{at}/{foe.id}/against/{side.id}", f"{side.name}'s war roll"
    rolled = clerk.roll(war.die, address, rules.WAR_ROLL, text, seed_of=PUBLIC).total
    terms = [term("roll", rolled), term("units", sum(each.units for each in _companies(side, at)))]
    if estate and BORDER in estate.districts:
        terms.append(term("border district", war.border_bonus))
        clerk.tell(side, rules.BORDER, f"{side.name} fights from its border district.")
    return int(total(terms)), f"{side.name} {total(terms)} ({working(terms)})"


def _defeat(clerk: Clerk, at: str, winner: Kingdom, loser: Kingdom) -> None:
    if companies := _companies(loser, at):
        largest = max(companies, key=lambda company: company.units)
        if largest.units == 1:
            clerk.remove(loser, largest, rules.WAR_ROLL, f"{largest.name} loses its last unit.")
        else:
            text = f"{largest.name} loses a unit, and has {largest.units - 1}."
            clerk.change(loser, replace(largest, units=largest.units - 1), rules.WAR_ROLL, text)
    if _estate(loser, at) and not _companies(loser, at):
        estates.transfer(clerk, at, winner, rules.CONQUEST)
