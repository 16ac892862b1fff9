"""Levels, traits and attribute points, and who is to rule."""

from msgspec import structs
from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.questions import NO, Subject
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import designs, roster, rules, tracks, traits
from ledger.rulesets.erf.actions import Action, SideTurn
from ledger.rulesets.erf.parties import Party, Pick
from ledger.rulesets.erf.pieces import Office, Stats, Unit
from ledger.rulesets.erf.tables import Tables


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
    rise = f", and reaches level {after.level}" * (after.level > unit.level)
    clerk.change(side, after, rules.XP, f"{unit.label} earns {xp} XP{rise}.")


def taught(unit: Unit, trait: str) -> Unit:
    if not unit.design.role:
        raise Impossible(rules.TRAITS, f"{unit.label} learns only as its design does.")
    if trait not in traits.open_to(unit.design.role, royal=bool(unit.office)):
        raise Impossible(
            rules.TRAITS, f"{traits.named(trait)} is not open to a {unit.title.lower()}."
        )
    if bar := traits.bar(unit.traits, trait):
        raise Impossible(rules.TRAITS, f"{bar}.")
    if not unit.lessons:
        raise Impossible(
            rules.TRAITS, f"{unit.label} has no trait point left for {traits.named(trait)}."
        )
    return replace(unit, traits=traits.raised(unit.traits, trait), lessons=unit.lessons - 1)


def assigned(tables: Tables, unit: Unit, gains: Stats) -> Unit:
    """Points from traits keep to the caps on base stats, so they are spent first where they can."""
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


class Train(Action, frozen=True):
    """Spend a character's trait points, a rank for each trait named."""

    verb = "erf.train"
    patterns = ("train <unit> in <path>",)
    example = "train Bram in leadership, mobility"
    unit: Pick
    path: tuple[str, ...]

    def carry_out(self, turn: SideTurn) -> None:
        unit = turn.unit(self.unit)
        for trait in self.path:
            unit = taught(unit, trait)
        text = f"{unit.label} now has {traits.spelt({t: unit.traits[t] for t in self.path})}."
        turn.clerk.change(turn.side, unit, rules.TRAITS, text)


class Assign(Action, frozen=True):
    """Spend attribute points on hits, attack, defense, move or a caster's juice."""

    verb = "erf.assign"
    patterns = ("assign <gains> to <party>",)
    example = "assign 1 attack, 1 hits to Bram"
    gains: Stats
    party: Party

    def carry_out(self, turn: SideTurn) -> None:
        party = turn.party(self.party, lambda unit: unit.level_points or unit.trait_points)
        able = [unit for unit in party if unit.level_points or unit.trait_points] or party
        for unit in [assigned(turn.tables, unit, self.gains) for unit in able]:
            text = f"{unit.label} gains {self.gains.gains}."
            turn.clerk.change(turn.side, unit, rules.POINTS, text)


def appoint(clerk: Clerk, side: Kingdom, unit: Unit, office: Office, rule: Rule) -> None:
    if holder := roster.holder_of(side, office):
        clerk.change(side, replace(holder, office=None), rule, f"{holder.label} steps down.")
    clerk.change(side, replace(unit, office=office), rule, f"{unit.label} is now the {office}.")


def check_fit_for(unit: Unit, office: Office) -> None:
    if not (unit.design.role and unit.lasting):
        raise Impossible(rules.RULER, f"Only a character of the side can be its {office}.")
    if unit.office in (office, "ruler"):
        raise Impossible(rules.RULER, f"{unit.label} is the {unit.office} already.")


class NameHeir(Action, frozen=True):
    """Make a character the heir, at the GM's price."""

    verb = "erf.name-heir"
    patterns = ("name <unit> [as] heir",)
    example = "name Bram heir"
    unit: Pick

    def carry_out(self, turn: SideTurn) -> None:
        unit, side = turn.unit(self.unit), turn.side
        check_fit_for(unit, "heir")
        question = f"{side.name} names the {unit.design.role} {unit.label} heir. What does it cost?"
        default = NO if unit.design.role == "caster" else "0"
        subject = Subject((unit.design.role, unit.name or unit.number))
        price = turn.quote("heir", rules.HEIR, question, subject, default)
        tracks.pay(turn.clerk, side, rules.HEIR, "Naming an heir", term("the GM's price", price))
        appoint(turn.clerk, side, unit, "heir", rules.HEIR)


class Abdicate(Action, frozen=True):
    """Make the heir the ruler. The old ruler stays on as a warlord."""

    verb = "erf.abdicate"
    patterns = ("abdicate",)
    example = "abdicate"

    def carry_out(self, turn: SideTurn) -> None:
        if not (heir := roster.holder_of(turn.side, "heir")):
            raise Impossible(rules.RULER, f"{turn.side.name} has no heir.")
        appoint(turn.clerk, turn.side, heir, "ruler", rules.RULER)
