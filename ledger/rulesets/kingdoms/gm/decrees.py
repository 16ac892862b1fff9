"""What is done around every decree and who is told of it, and the decree that changes a biome."""

from msgspec.structs import replace

from ledger.core.base.audience import EVERYONE, Audience
from ledger.core.base.names import title
from ledger.core.rulebook.actions import Decree, carry_out_decree
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.scope import Scope
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common import almanac
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.omens import gradual
from ledger.rulesets.kingdoms.order_kinds import AboutPeople, Act
from ledger.rulesets.kingdoms.travel import sea
from ledger.rulesets.kingdoms.world import atlas, sight


def carry_out(clerk: Clerk, decree: Deed) -> None:
    """Carry out a decree and, between turns, tidy up as the end of a turn would."""
    if isinstance(decree, Act):  # an order that the GM gives in a player's place
        scene = decree.scene(clerk)
        decree.carry_out(scene, scene.kingdom)
    else:
        carry_out_decree(clerk, decree)
    if not almanac.running(clerk):
        if isinstance(decree, AboutPeople):
            sea.end_empty_voyages(decree.scene(clerk))
        sight.look_around(clerk)


def readers(scope: Scope, decree: Deed) -> Audience:
    """Who is told of a decree. One that is about nobody's people is public, even under fog."""
    return decree.readers(scope) if isinstance(decree, AboutPeople) else EVERYONE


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
            gradual.note_time_in_the_mountains(Scene.at_present(clerk, kingdom), place.id)
        text = f"{place.name} is now {title(place.biome)}."
        clerk.change(clerk.game.world, place, rules.BIOME, text)
