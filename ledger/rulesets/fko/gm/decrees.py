"""What holds for decrees of every chapter: what follows one, and who is told of it."""

from ledger.core.base.audience import GM_ONLY, Audience
from ledger.core.rulebook.actions import carry_out_decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.fko.battle.orders import Command
from ledger.rulesets.fko.events.happenings import Foretell
from ledger.rulesets.fko.kingdom.actions import RealmDecree
from ledger.rulesets.fko.land import sight
from ledger.rulesets.fko.land.quest import AwardSeed, Empower, HideSeed
from ledger.rulesets.fko.war.encounters import SetField
from ledger.rulesets.fko.war.errands import Dispatch


def carry_out(clerk: Clerk, decree: Deed) -> None:
    carry_out_decree(clerk, decree)
    if isinstance(decree, RealmDecree):
        sight.look_around(clerk)


def readers(scope: Scope, decree: Deed) -> Audience | None:
    """Who may be told of a decree. Seeds, omens, fields and plans are secret even without fog."""
    if isinstance(decree, AwardSeed | Command | Dispatch):
        return scope.game.kingdom(decree.realm).keepers
    return GM_ONLY if isinstance(decree, Empower | HideSeed | Foretell | SetField) else None
