"""Sight under fog: strangers are seen only where one has land or people."""

from ledger.core.base.audience import GM
from ledger.core.kit.sightings import survey
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.holdings import Company, Estate, Member, Stranger
from ledger.rulesets.kingdoms.world import atlas


def _as_seen(who: Member) -> Stranger:
    return Stranger(who.name, who.at, who.where, who.units if isinstance(who, Company) else 0)


def look_around(clerk: Clerk) -> None:
    """Show each kingdom the strangers in its sight. A trial turn does not know of them."""
    if not clerk.game.world.fog or clerk.viewer != GM:
        return
    everyone = [(k.id, who) for k in clerk.realms for who in atlas.members(k) if not who.under_way]
    for observer in clerk.realms:
        watched = {each.at for each in observer.all(Estate)}
        watched |= {who.at for owner, who in everyone if owner == observer.id}
        seen = [
            (owner, _as_seen(who))
            for owner, who in everyone
            if owner != observer.id and who.at in watched
        ]
        survey(clerk, observer, Stranger, seen, rules.SIGHT, announce=True)
