"""What follows from a loss: units that change sides, broken links, and the fall of a side."""

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE
from ledger.core.base.rules import Rule
from ledger.core.judging.seating import stop_standing_orders
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.characters import succession
from ledger.rulesets.erf.cities import sites
from ledger.rulesets.erf.holdings import KINDS
from ledger.rulesets.erf.holdings.atlas import sides, standing
from ledger.rulesets.erf.holdings.sides import Fallen
from ledger.rulesets.erf.holdings.spells import Link
from ledger.rulesets.erf.holdings.units import Unit
from ledger.rulesets.erf.holdings.world import Site
from ledger.rulesets.erf.juice.rigging import Throw, rigged
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.units import roster
from ledger.rulesets.erf.war.wounds import kill


def transfer(clerk: Clerk, loser: Kingdom, taker: Kingdom, unit: Unit, rule: Rule) -> None:
    clerk.remove(loser, unit, rule, f"{unit.label} goes over to {taker.name}.")
    roster.enlist(clerk, taker, replace(unit, office=None, guise=None), rule, "comes over")


def send_home(clerk: Clerk, side: Kingdom, unit: Unit) -> None:
    """End a domination. With no side to go back to, the unit stays."""
    charm, freed = unit.charm("dominated"), roster.without(unit, "dominated")
    rule = rules.MAGIC["thinkamancy"]
    if charm and standing(home := clerk.game.kingdom(charm.of)):
        transfer(clerk, side, home, freed, rule)
        back = roster.numbered(home, unit.number)
        if charm.heir and back and not roster.holder_of(home, "heir"):
            succession.appoint(clerk, home, back, "heir", rules.HEIR)
    else:
        clerk.change(side, freed, rule, f"{unit.label} has no side to go back to, and stays.")


def break_link(clerk: Clerk, side: Kingdom, link: Link) -> None:
    rule, chance = rules.MAGIC["thinkamancy"], clerk.tables(Tables).magic.link_death[link.rank - 1]
    clerk.remove(side, link, rule, f"{link} breaks.")
    for unit in filter(None, [roster.numbered(side, number) for number in link.members]):
        with clerk.because(openly=True):
            address = f"{side.id}/{link.id}/{link.since}/{unit.number}"
            text = f"{unit.label} dies on {int(chance)} or less"
            face = clerk.roll("d100", address, rule, text, side).total
            throw = Throw(side, unit, face)
            if rigged(clerk, "link", throw, up=face == chance, down=face == chance + 1) <= chance:
                kill(clerk, side, roster.numbered(side, unit.number) or unit, rule)


def settle(clerk: Clerk) -> None:
    """Book what follows from any loss: broken links, a new ruler, or a side's end."""
    for side in sides(clerk):
        for link in side.all(Link):
            if not all(roster.numbered(side, number) for number in link.members):
                break_link(clerk, side, link)
        if roster.holder_of(side, "ruler"):
            continue
        if heir := roster.holder_of(side, "heir"):
            succession.appoint(clerk, side, heir, "ruler", rules.HEIR)
        else:
            news = f"{side.name} has neither ruler nor heir, and falls."
            clerk.add(side, Fallen(clerk.turn), rules.FALL, news, to=EVERYONE)
            stop_standing_orders(clerk, side)
            dissolve(clerk, side, None)


def dissolve(clerk: Clerk, side: Kingdom, heir: Kingdom | None) -> None:
    """Pass a side's cities and units to an heir. With none, the cities stand empty."""
    heir = heir if heir and standing(heir) else None
    for site in (site for site in clerk.game.world.all(Site) if site.owner == side.id):
        news = f"{site.name} passes to {heir.name}" if heir else f"{site.name} stands empty"
        sites.hand_over(clerk, site, heir, rules.FALL, news)
    for unit in (unit for unit in side.all(Unit) if unit.charm("dominated")):
        send_home(clerk, side, unit)
    if heir:
        for unit in (unit for unit in side.all(Unit) if unit.lasting):
            transfer(clerk, side, heir, unit, rules.FALL)
    elif left := side.all(Unit):
        roster.notify(clerk, side, rules.FALL, f"{roster.said_of(left, 'is', 'are')} disbanded.")
    for kind in (kind for kind in KINDS if kind is not Fallen):
        for holding in side.all(kind):
            clerk.remove(side, holding, rules.FALL)
