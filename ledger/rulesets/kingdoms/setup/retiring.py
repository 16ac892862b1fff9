"""What becomes of a kingdom's land and people when it leaves the game."""

from msgspec.structs import replace

from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.holdings import Character, Company, Estate, Voyage
from ledger.rulesets.kingdoms.land import transfers
from ledger.rulesets.kingdoms.world import atlas, sight


def release(clerk: Clerk, kingdom: Kingdom, heir: Kingdom | None) -> None:
    """Give an heir the land and the companies that are not at sea. The characters go."""
    for estate in kingdom.all(Estate):
        if heir:
            transfers.transfer(clerk, estate.at, heir, rules.TRANSFER)
        else:
            clerk.remove(kingdom, estate, rules.TRANSFER, f"{estate.place} is abandoned.")
    for company in kingdom.all(Company):
        clerk.remove(kingdom, company, rules.TRANSFER, f"{company.name} leaves {kingdom.name}.")
        if heir and not company.voyage:
            name = company.name
            while atlas.is_taken(heir, name):
                name += f" of {kingdom.name}"
            clerk.add(heir, replace(company, name=name), rules.TRANSFER, f"{name} is inherited.")
    for holding in (*kingdom.all(Character), *kingdom.all(Voyage)):
        clerk.remove(kingdom, holding, rules.TRANSFER)
    sight.look_around(clerk)
