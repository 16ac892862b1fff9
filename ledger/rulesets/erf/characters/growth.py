"""Levels, traits and attribute points."""

from msgspec import structs
from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.units import Stats, Unit
from ledger.rulesets.erf.order_kinds import SideOrder, UnitDecree
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.tables import Tables
from ledger.rulesets.erf.traits import trees
from ledger.rulesets.erf.traits.ranks import raised, spelt, why_barred
from ledger.rulesets.erf.units import designs
from ledger.rulesets.erf.units.parties import Party, Pick

_MOST_XP = 100_000


def earn(clerk: Clerk, side: Kingdom, unit: Unit, xp: int) -> None:
    tables = clerk.tables(Tables)
    after, levels = replace(unit, xp=unit.xp + xp), tables.levels
    while after.xp >= (cost := levels.xp_per_level * after.level):
        after = replace(after, xp=after.xp - cost, level=after.level + 1)
        if unit.design.role:
            lessons = levels.royal_traits if unit.office else levels.character_traits
            after = replace(after, lessons=after.lessons + lessons)
    if not unit.design.role and after.level > unit.level:
        # The GM may have taught it more than its design learns.
        learnt = designs.traits_at(tables, unit.design, after.level)
        ranks = {trait: max(rank, unit.traits.get(trait, 0)) for trait, rank in learnt.items()}
        after = replace(after, traits=unit.traits | ranks)
    rise = f", and reaches level {after.level}" if after.level > unit.level else ""
    clerk.change(side, after, rules.XP, f"{unit.label} earns {xp} XP{rise}.")


def taught(unit: Unit, trait: str) -> Unit:
    if not unit.design.role:
        raise Impossible(rules.TRAITS, f"{unit.label} learns only as its design does.")
    if trait not in trees.open_to(unit.design.role, royal=bool(unit.office)):
        raise Impossible(
            rules.TRAITS, f"{trees.named(trait)} is not open to a {unit.title.lower()}."
        )
    if bar := why_barred(unit.traits, trait):
        raise Impossible(rules.TRAITS, f"{bar}.")
    if not unit.lessons:
        raise Impossible(
            rules.TRAITS, f"{unit.label} has no trait point left for {trees.named(trait)}."
        )
    return replace(unit, traits=raised(unit.traits, trait), lessons=unit.lessons - 1)


def assigned(tables: Tables, unit: Unit, gains: Stats) -> Unit:
    """The unit with points spent. Those from traits keep to the caps, so they go first."""
    if gains.total > (held := unit.level_points + unit.trait_points):
        raise Impossible(
            rules.POINTS, f"That is {gains.total} points, and {unit.label} has {held}."
        )
    if gains.juice and unit.design.role != "caster":
        raise Impossible(rules.POINTS, "Only a caster turns points into juice.")
    design = unit.design
    caps = {
        "move": tables.most_move[design.gait],
        "hits": tables.characters.most_hits,
        "defense": designs.most_defense(tables, design.gait, design.stats.hits),
    }
    wanted = structs.asdict(gains)
    for stat in (s for s in (*caps, "attack", "juice") for _ in range(wanted[s])):
        point, base = Stats(**{stat: 1}), getattr(design.stats + unit.schooled, stat)
        if unit.trait_points and base < caps.get(stat, base + 1):
            unit = replace(unit, schooled=unit.schooled + point)
        elif not unit.level_points:
            reason = f"Only points from levels take {stat.title()} past {caps[stat]}."
            raise Impossible(rules.POINTS, reason)
        elif stat == "move" and unit.grown.move >= unit.level // tables.levels.move_every:
            reason = f"Movement gains only one point for every {tables.levels.move_every} levels."
            raise Impossible(rules.POINTS, reason)
        else:
            unit = replace(unit, grown=unit.grown + point)
    return unit


class Train(SideOrder, frozen=True):
    """Spend a character's trait points, a rank for each trait named."""

    verb = "erf.train"
    patterns = ("train <unit> in <path>",)
    example = "train Bram in leadership, mobility"
    unit: Pick
    path: tuple[str, ...]

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        unit = turn.unit(self.unit)
        for trait in self.path:
            unit = taught(unit, trait)
        text = f"{unit.label} now has {spelt({t: unit.traits[t] for t in self.path})}."
        turn.clerk.change(side, unit, rules.TRAITS, text)


class Assign(SideOrder, frozen=True):
    """Spend attribute points on hits, attack, defense, move or a caster's juice."""

    verb = "erf.assign"
    patterns = ("assign <gains> to <party>",)
    example = "assign 1 attack, 1 hits to Bram"
    gains: Stats
    party: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        party = turn.party(self.party, lambda unit: unit.level_points or unit.trait_points)
        able = [unit for unit in party if unit.level_points or unit.trait_points] or party
        for unit in [assigned(turn.tables, unit, self.gains) for unit in able]:
            text = f"{unit.label} gains {self.gains.gains}."
            turn.clerk.change(side, unit, rules.POINTS, text)


class Award(UnitDecree, frozen=True):
    """Give units experience."""

    verb = "erf.award"
    patterns = ("award <count> xp to <party> of <realm>",)
    example = "award 6 xp to Bram of Alder"
    count: int

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        if self.count > _MOST_XP:
            raise Impossible(rules.XP, f"One award is at most {_MOST_XP:,} XP.")
        earn(clerk, side, unit, self.count)


class Teach(UnitDecree, frozen=True):
    """Give units a rank of each trait named, free and whatever their class."""

    verb = "erf.teach"
    patterns = ("teach <path> to <party> of <realm>",)
    example = "teach leadership to Oriel of Alder"
    path: tuple[str, ...]

    def affect(self, clerk: Clerk, side: Kingdom, unit: Unit) -> None:
        ranks = unit.traits
        for trait in self.path:
            if bar := why_barred(ranks, trait, unit.design.natural):
                raise Impossible(rules.TRAITS, f"{bar}.")
            ranks = raised(ranks, trait)
        text = f"{unit.label} now has {spelt({t: ranks[t] for t in self.path})}."
        clerk.change(side, replace(unit, traits=ranks), rules.TRAITS, text)
