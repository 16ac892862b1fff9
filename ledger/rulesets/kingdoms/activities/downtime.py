"""Downtime: one activity for each character in each lifestep of a skip."""

from ledger.core.base.amounts import term
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import pay
from ledger.core.state.game import Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.activities import attempts
from ledger.rulesets.kingdoms.common.scene import Scene
from ledger.rulesets.kingdoms.holdings import Roots, Span
from ledger.rulesets.kingdoms.land import estates
from ledger.rulesets.kingdoms.land.tracks import POWER
from ledger.rulesets.kingdoms.order_kinds import LifestepAct
from ledger.rulesets.kingdoms.world import atlas


class Downtime(LifestepAct, frozen=True):
    """A character's activity for one lifestep of a skip."""

    def left_over(self, scene: Scene, _: Span) -> Impossible:
        who = scene.character(self.character)
        return Impossible(rules.DOWNTIME, f"{who.name} has no downtime left in this skip.")


class Colonize(Downtime, frozen=True):
    """Downtime: take a free location in a region where you have never held land."""

    verb = "kingdoms.colonize"
    patterns = ("colonize|colonise <location> as <name> with <character>",)
    example = 'colonize Saltmere 2 as "Far Light" with Ada'

    name: str
    location: str

    def carry_out(self, scene: Scene, kingdom: Kingdom) -> None:
        clerk, who = scene.clerk, scene.character(self.character)
        region = atlas.region_of(clerk, self.location)
        if Roots(region.id).id in kingdom.holdings:
            not_new = f"{kingdom.name} has held land in {region.name} before."
            raise Impossible(rules.COLONIZE, not_new)
        town = estates.town_site(clerk, kingdom, self.name, self.location)
        estates.check_foothold(scene, self.location)
        cost = term("a colony", scene.tables.settling.colony)
        pay(clerk, kingdom, POWER, rules.COLONY_PRICE, f"Founding {self.name}", cost)
        scene.tell(rules.COLONIZE, f"{who.name} spends these years on a colony.")
        text = f"{self.name} is founded as a colony at {town.place}."
        estates.hold(clerk, kingdom, town, rules.COLONIZE, text)


class OtherDowntime(Downtime, frozen=True):
    """Downtime: any other activity of the base game. The GM says what comes of it."""

    verb = "kingdoms.downtime"
    patterns = ("downtime <character> [using <stat>] to <text>",)
    example = "downtime Ada to study the stars"

    text: str
    stat: str = ""

    def carry_out(self, scene: Scene, _: Kingdom) -> None:
        who = scene.character(self.character)
        notes, basis = attempts.venture(scene, who, self.text, self.stat)
        text = f'{who.name} gives these years to one thing: "{self.text}".{notes}'
        scene.ask(f"downtime {who.name}", rules.DOWNTIME, f"{text} What comes of it?", on=basis)
