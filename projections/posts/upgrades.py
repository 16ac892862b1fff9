"""What the table is told after an upgrade: the fixes that apply, and the house rules on offer."""

from collections.abc import Sequence

from ledger.core.events.envelope import Moment
from ledger.core.rulebook.changes import Fix
from ledger.rulings.upgrades import Offer, Upgrade
from projections.markup.prose import Bullets, Item, Page, section


def news(upgrade: Upgrade, moment: Moment) -> Page:
    return [
        *fixes(f"from {moment} on", upgrade.fixes),
        *fixes(f"once {moment} is resolved", upgrade.coming),
        *house_rules(upgrade.house_rules),
    ]


def fixes(when: str, listed: Sequence[Fix]) -> Page:
    items = [Item(f"{fix.sentence} [{fix.id}]") for fix in listed]
    return section(f"Fixes to the rules, {when}", Bullets(items))


def house_rules(offers: Sequence[Offer]) -> Page:
    items = []
    for offer in offers:
        items += [Item(offer.sentence), Item(f"turnledger rule adopt {offer.name}", 1)]
    return section("Newer house rules, which the GM may adopt", Bullets(items))
