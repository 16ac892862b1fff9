"""What the GM may give a king, or do to him, as an adventure ends."""

from msgspec.structs import replace

from ledger.core.base.names import title
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.actions import Decree
from ledger.core.rulebook.clerk import Clerk
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.kings import builds, rulers
from ledger.rulesets.fko.military import armies
from ledger.rulesets.fko.tables import Tables


class AwardTriumph(Decree, frozen=True):
    """Award a Triumph, and with it a level for the king."""

    verb = "fko.war.triumph"
    patterns = ("award <realm> a triumph",)
    example = "award Avalon a triumph"

    realm: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        builds.award_triumph(clerk, kingdom, rules.TRIUMPH, "Awarded by the GM")


class AwardExperience(Decree, frozen=True):
    """Award the king experience from an adventure."""

    verb = "fko.war.experience"
    patterns = ("award <realm> <count> xp",)
    example = "award Avalon 3000 xp"

    realm: str
    count: int

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        king, table = rulers.living(kingdom), clerk.tables(Tables).kings
        clerk.tell(kingdom, rules.LEVEL, f"{king.name} earns {self.count} XP.")
        level, left = king.level, king.xp + self.count
        while level < table.highest_level and left >= level * table.xp_step:
            level, left = level + 1, left - level * table.xp_step
        builds.gain_levels(clerk, kingdom, replace(king, xp=left), level - king.level)


class AwardDiplomacy(Decree, frozen=True):
    """Add to the king's ranks in Diplomacy."""

    verb = "fko.war.diplomacy"
    patterns = ("award <realm> <count> diplomacy",)
    example = "award Avalon 2 diplomacy"

    realm: str
    count: int

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        king = rulers.living(kingdom)
        king = replace(king, diplomacy=king.diplomacy + self.count)
        text = f"{king.name} has {king.diplomacy} ranks in Diplomacy."
        clerk.change(kingdom, king, rules.LEVEL, text)


class Equip(Decree, frozen=True):
    """Give the king a magic item or an ability from the table of specials, for no points."""

    verb = "fko.war.equip"
    patterns = ("equip [the] king of <realm> with <ability>",)
    example = "equip king of Brim with cleave"

    realm: str
    ability: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        king = rulers.living(kingdom)
        known = {title(id_): id_ for id_ in clerk.tables(Tables).specials}
        gift = armies.pick("special ability", self.ability, known, rules.SPECIAL)
        if king.profile and gift in king.profile.specials:
            raise Impossible(rules.SPECIAL, f"{king.name} has {title(gift)} already.")
        king = replace(king, gifts=(*king.gifts, gift))
        builds.save(clerk, kingdom, king, rules.SPECIAL, f"{king.name} gains {title(gift)}.")


class Slay(Decree, frozen=True):
    """The king dies where he stands."""

    verb = "fko.war.slay"
    patterns = ("slay [the] king of <realm>",)
    example = "slay king of Brim"

    realm: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        rulers.living(kingdom)  # refuses if there is nobody to slay
        rulers.fall(clerk, kingdom, rules.FALLEN)
