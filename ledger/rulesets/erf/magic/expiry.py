"""What time does to magic: spells run out, poison kills, and juice comes back."""

from msgspec.structs import replace

from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.atlas import sides, standing
from ledger.rulesets.erf.holdings.spells import Bend, Ward
from ledger.rulesets.erf.holdings.units import Charm, Unit
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.units import abilities
from ledger.rulesets.erf.war import losses, wounds


def lift_spells(turn: SideTurn) -> None:
    """End the spells that last until this side's turn, on whomever they lie."""
    clerk, own = turn.clerk, turn.side

    def ends(charm: Charm, holder: Kingdom) -> bool:
        orphaned = holder is own and not standing(clerk.game.kingdom(charm.by))
        lingers = charm.name in ("poisoned", "duped")
        return (charm.by == own.id or orphaned) and charm.until <= clerk.turn and not lingers

    for spell in (*own.all(Bend), *own.all(Ward)):
        clerk.remove(own, spell, rules.SPELLS)
    for side, unit in [(each, held) for each in sides(clerk) for held in each.all(Unit)]:
        over = [charm for charm in unit.charms if ends(charm, side)]
        names = [charm.name for charm in over]
        kept = tuple(c for c in unit.charms if c not in over or c.name == "dominated")
        guise = None if side is own else unit.guise
        after = replace(unit, charms=kept, guise=guise)
        if "illusion" in names:
            clerk.remove(side, unit, rules.SPELLS, f"The illusion {unit.label} fades.")
        elif "dominated" in names:
            losses.send_home(clerk, side, after)
        elif after != unit:
            clerk.change(side, after, rules.SPELLS)


def refresh_juice(turn: SideTurn) -> None:
    for unit in turn.side.all(Unit):
        if (fresh := abilities.refreshed(turn.tables, unit)) != unit:
            turn.clerk.change(turn.side, fresh, rules.REFRESH)


def remove_the_doomed(turn: SideTurn) -> None:
    """Remove the poisoned and the dupes whose time is up, as their side's turn ends."""
    clerk, side = turn.clerk, turn.side
    for unit in side.all(Unit):
        if unit.charm("poisoned"):
            wounds.kill(clerk, side, unit, rules.MAGIC["flower-power"], "dies of poison")
        elif (dupe := unit.charm("duped")) and dupe.until <= clerk.turn:
            clerk.remove(side, unit, rules.MAGIC["dittomancy"], f"The dupe {unit.label} is gone.")
