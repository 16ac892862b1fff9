"""The great works that Cultural Value allows."""

from fractions import Fraction
from math import ceil

from ledger.core.base.amounts import exact
from ledger.core.base.names import match
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import ask_price
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.realm import Achievement
from ledger.rulesets.fko.order_kinds import Governing
from ledger.rulesets.fko.tables import Tables


def unused_value(kingdom: Kingdom) -> Fraction:
    used = sum(achievement.points for achievement in kingdom.all(Achievement))
    return max(kingdom[tracks.CULTURAL_VALUE.id] - used, Fraction(0))


class Achieve(Governing, frozen=True):
    """Make a great work from Cultural Value. The GM prices any that the book does not."""

    verb = "fko.achieve"
    patterns = ("achieve <name> [for|with <count> [point(s)]]",)
    example = 'achieve "The Long Song" for 50'

    name: str
    count: int | None = None

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        name, offered = self.name, self.count
        tables, rule = clerk.tables(Tables), rules.ACHIEVEMENT
        if Achievement(name, 0).id in kingdom.holdings:
            raise Impossible(rule, f"{kingdom.name} has achieved {name} already.")
        cap = Modifiers.of(clerk, kingdom).value("achievement-cap", tables.culture.achievement_cap)
        known = match(name, tables.achievements)
        points = tables.achievements[known] if known else self._ask_points(clerk, kingdom)
        if offered and points > offered:
            raise Impossible(rule, f"{name} takes {points} points, which is more than was offered.")
        if points > cap:
            way = "research Cultural Production to raise that"
            raise Impossible(rule, f"{name} takes {points} points, and {cap} is the most: {way}.")
        if points > (unused := unused_value(kingdom)):
            raise Impossible(rule, f"{name} takes {points} points, and {exact(unused)} are unused.")
        clerk.add(kingdom, Achievement(name, points), rule, f"{kingdom.name} achieves {name}.")

    def _ask_points(self, clerk: Clerk, kingdom: Kingdom) -> int:
        offer = f", and offers {self.count}" if self.count else ""
        asked = ask_price(
            clerk,
            kingdom,
            f"achieve {self.name}"[:40],
            rules.ACHIEVEMENT,
            f"{kingdom.name} would achieve {self.name}{offer}. "
            "How much Cultural Value does it take?",
            refusal=f"The GM does not allow {self.name}.",
            default=str(self.count or clerk.tables(Tables).culture.achievement_cap),
            basis=self.count or "",
        )
        return ceil(asked)
