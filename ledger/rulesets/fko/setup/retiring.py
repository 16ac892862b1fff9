"""What becomes of a kingdom's forces and land when it leaves the game."""

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.land import Settler, domain_of
from ledger.rulesets.fko.holdings.war import Army, Errand, King, Siege
from ledger.rulesets.fko.land import borders, quest, sight
from ledger.rulesets.fko.military import armies


def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    _release_forces(clerk, kingdom, heir)
    _release_land(clerk, kingdom, heir)


def _release_forces(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    for army in kingdom.all(Army):
        armies.dissolve(clerk, kingdom, army, rules.DISBAND, f"{army.name} leaves its service.")
        if heir and army.units:
            taker = armies.garrison(clerk, heir, army.at, army.name)
            grown = armies.reinforced(taker, army.units, army.morale)
            clerk.put(heir, grown, rules.ARMY, f"{grown.name} enters {heir.name}'s service.")
    for holding in (*kingdom.all(King), *kingdom.all(Siege), *kingdom.all(Errand)):
        clerk.remove(kingdom, holding, rules.DISBAND)


def _release_land(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    quest.bequeath(clerk, kingdom, heir)
    for settler in kingdom.all(Settler):
        clerk.remove(kingdom, settler, rules.TRANSFER, f"The {settler.name} settlers scatter.")
    borders.transfer(clerk, kingdom, heir, domain_of(kingdom).squares, rules.TRANSFER)
    sight.look_around(clerk)
