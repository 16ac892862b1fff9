"""What is done around every decree and who is told of it, and the decree that changes a biome."""

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE, Audience
from ledger.core.base.names import title
from ledger.core.rulebook.actions import Decree, carry_out_decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.common.decrees import PeopleDecree, owner_id
from ledger.rulesets.kingdoms.common.orders import Act
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.omens import slow
from ledger.rulesets.kingdoms.travel import sea
from ledger.rulesets.kingdoms.world import atlas, sight


def carry_out(clerk: Clerk, decree: Deed) -> None:
    """Carry out a decree and, between turns, tidy up as the end of a turn would."""
    subject = _subject(clerk, decree)
    if subject and isinstance(decree, Act):  # an order that the GM may give in a player's place
        decree.carry_out(Scene.at_present(clerk, subject), subject)
    else:
        carry_out_decree(clerk, decree)
    if not almanac.running(clerk):
        if subject:
            sea.end_empty_voyages(Scene.at_present(clerk, subject))
        sight.look_around(clerk)


def readers(scope: Scope, decree: Deed) -> Audience:
    subject = _subject(scope, decree)
    return subject.sheet if subject else EVERYONE


def _subject(scope: Scope, decree: Deed) -> Kingdom | None:
    """The kingdom whose people a decree is about."""
    if isinstance(decree, PeopleDecree):
        return scope.game.kingdom(decree.kingdom_id)
    if isinstance(decree, Act):
        return scope.game.kingdom(owner_id(decree.character))
    return None


class Biome(Decree, frozen=True):
    """Change the biome of one location, and drain any prowling swamp there."""

    verb = "kingdoms.biome"
    patterns = ("biome [of] <location> is <biome>",)
    example = "biome of Greyvale 2 is wild grass"

    location: str
    biome: str

    def carry_out(self, clerk: Clerk) -> None:
        place = replace(atlas.location(clerk, self.location), biome=self.biome, swamp=False)
        for kingdom in clerk.realms:
            slow.note_time_in_the_mountains(Scene.at_present(clerk, kingdom), place.id)
        text = f"{place.name} is now {title(place.biome)}."
        clerk.change(clerk.game.world, place, rules.BIOME, text)
