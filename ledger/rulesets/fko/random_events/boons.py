"""Blessings and blights, which change a kingdom's stats for a time."""

from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.holdings.realm import Boon
from ledger.rulesets.fko.order_kinds import RealmDecree
from ledger.rulesets.fko.tables.stats import Effects


def bless(
    clerk: Clerk, kingdom: Kingdom, name: str, effects: Effects, turns: int | None, rule: Rule
) -> None:
    """Lay a boon on a kingdom, in place of any of that name.

    With no turns, it lasts until lifted.
    """
    until = None if turns is None else _first_full_turn(clerk, kingdom) + turns - 1
    boon = Boon(name, effects, until)
    clerk.put(kingdom, boon, rule, f"{boon}.")


def _first_full_turn(clerk: Clerk, kingdom: Kingdom) -> int:
    """The next turn whose income is still to come."""
    earned = clerk.stamper.moment.step > 1 or clerk.posted(kingdom, tracks.MILITARY, rules.MILITARY)
    return clerk.turn + 1 if earned else clerk.turn


def let_boons_lapse(clerk: Clerk, kingdom: Kingdom) -> None:
    for boon in kingdom.all(Boon):
        if boon.until is not None and boon.until <= clerk.turn:
            clerk.remove(kingdom, boon, rules.BOON, f"{boon.name} has run its course.")


class Bless(RealmDecree, frozen=True):
    """Change some of a kingdom's stats, for good or ill, for some turns or until it is lifted."""

    verb = "fko.bless"
    patterns = ("bless|curse <realm> [for <count> turn(s)] [as <name>] with <effects>",)
    example = 'bless Avalon for 6 turns as "Fat Years" with economy +20%'

    realm: str
    effects: Effects
    count: int | None = None
    name: str | None = None

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        name = self.name or _fresh_name(kingdom, f"Fate of turn {clerk.turn}")
        bless(clerk, kingdom, name, self.effects, self.count, rules.BOON)


def _fresh_name(kingdom: Kingdom, name: str) -> str:
    names = (name, *(f"{name} ({n})" for n in range(2, len(kingdom.holdings) + 2)))
    return next(each for each in names if Boon(each, {}).id not in kingdom.holdings)


class Lift(RealmDecree, frozen=True):
    """End a blessing or a curse."""

    verb = "fko.lift"
    patterns = ("lift <name> from <realm>",)
    example = 'lift "Fat Years" from Avalon'

    name: str
    realm: str

    def carry_out(self, clerk: Clerk) -> None:
        kingdom = clerk.game.kingdom(self.realm)
        if not (boon := kingdom.get(Boon, Boon(self.name, {}).id)):
            raise Impossible(rules.BOON, f"Nothing called {self.name} lies on {kingdom.name}.")
        clerk.remove(kingdom, boon, rules.BOON, f"{boon.name} is lifted.")
