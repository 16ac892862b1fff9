"""Magic that makes units, copies them or remakes them."""

from msgspec.structs import replace

from ledger.core.base.rules import Impossible
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.units import Design, Unit
from ledger.rulesets.erf.holdings.world import Corpse
from ledger.rulesets.erf.magic.casting import (
    HERE,
    USING,
    Spell,
    hits_of,
    places,
    real_units,
    slide_off,
    taking_hold,
    tell,
)
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.sides.sight import Foe
from ledger.rulesets.erf.units import appearance, designs, roster
from ledger.rulesets.erf.units.parties import Party, picked


class _Summoning(Spell, frozen=True):
    design: str
    count: int = 1

    def summon(self, turn: SideTurn, design: Design, spell: str, verb: str) -> None:
        roster.check_count(self.count)
        if design.knight:
            raise Impossible(rules.KNIGHTS, "A knight can only be popped.")
        mage = self.cast(turn, spell, self.count * design.stats.hits, ())
        for _ in range(self.count):
            made = roster.newcomer(turn.clerk, turn.side, design, mage.unit.at)
            roster.enlist(turn.clerk, turn.side, replace(made, juice=0), mage.rule, verb)


class Conjure(_Summoning, frozen=True):
    """Dollomancy, Dirtamancy or Flower Power: make golems or plants to a design of that subtype."""

    verb = "erf.conjure"
    patterns = ("conjure|animate|grow [<count>] <design>" + USING,)
    example = "conjure 2 Rag Bears"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        design = roster.design_of(side, self.design)
        if design.subtype in ("", "uncroaked"):
            raise Impossible(rules.DESIGNS, f"{design.name} is neither a golem nor a plant.")
        self.summon(turn, design, design.subtype, "comes to life")


class Pull(_Summoning, frozen=True):
    """Hat Magic: pull units of a mindless design out of a hat."""

    verb = "erf.pull"
    patterns = ("pull [<count>] <design> [out of a hat]" + USING,)
    example = "pull 2 Rabbits"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        design = roster.design_of(side, self.design)
        if "mindless" not in design.specials:
            raise Impossible(rules.MAGIC["hat-magic"], f"{design.name} is not mindless.")
        self.summon(turn, design, "pull", "is pulled from a hat")


class Uncroak(Spell, frozen=True):
    """Croakamancy: raise the dead of a hex, as they were or to a design, whole or in part."""

    verb = "erf.uncroak"
    patterns = (
        "uncroak [<count>] [the] [dead] at|in <place> [as <design>] [for <juice> juice]" + USING,
    )
    example = "uncroak 2 at D3 for 6 juice"
    place: str
    count: int | None = None
    design: str | None = None
    juice: int | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage, world = self.mage(turn, "uncroaked", at=[self.place]), turn.clerk.game.world
        pattern = roster.design_of(side, self.design) if self.design else None
        if pattern and (pattern.subtype != "uncroaked" or pattern.knight):
            raise Impossible(mage.rule, f"{pattern.name} is not a design for the uncroaked.")
        turn.needs_the_whole_game()
        dead = [corpse for corpse in world.all(Corpse) if corpse.at == self.place][: self.count]
        if not dead:
            raise Impossible(mage.rule, f"There are no dead at {self.place}.")
        risen = [pattern or _uncroaked(corpse.design) for corpse in dead]
        left = mage.most(self.juice, sum(design.stats.hits for design in risen))
        for corpse, whole in zip(dead, risen, strict=True):
            if not (hits := min(left, whole.stats.hits)):
                break
            left -= hits
            design = replace(whole, stats=replace(whole.stats, hits=hits))
            part = f", with {hits} of its {whole.stats.hits} Hits," if design != whole else ""
            turn.clerk.remove(world, corpse, mage.rule)
            unit = roster.newcomer(turn.clerk, side, design, self.place)
            roster.enlist(turn.clerk, side, unit, mage.rule, f"rises{part}")


def _uncroaked(was: Design) -> Design:
    """The design of a risen unit, which keeps its body and none of its learning."""
    name = f"Uncroaked {was.name}"
    return Design(name, was.gait, was.stats, was.specials, subtype="uncroaked")


class Change(Spell, frozen=True):
    """Changemancy: make troops, yours or the `enemy`'s, into one of your designs."""

    verb = "erf.change"
    patterns = ("change <anyone> into|to <design>" + USING,)
    example = "change 1 Piker into Archer"
    anyone: Party
    design: str

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        tables, hostile = turn.tables, self.anyone[0].enemy
        design = roster.design_of(side, self.design)
        own = [] if hostile else real_units(turn, self.anyone)
        targets = turn.foes(self.anyone) if hostile else [Foe(side, unit) for unit in own]
        looks = own or [foe.seems for foe in targets]
        if design.knight or any(unit.design.role for unit in looks):
            raise Impossible(
                rules.MAGIC["changemancy"], "It changes no character, and makes no knight."
            )
        pop = designs.pop_cost(tables, design).value
        gaps = (abs(pop - designs.pop_cost(tables, unit.design).value) for unit in looks)
        gap = sum(max(1, int(each)) for each in gaps)
        if hostile:
            (mage := self.aim(turn, "change", targets, gap)).buy(gap)
            targets = taking_hold(turn, mage, targets)
        else:
            mage = self.cast(turn, "change", gap, places(own))
        for owner, was in targets:
            label = appearance.seeming(was).label if hostile else was.label
            if was.design.role:
                slide_off(turn, Foe(owner, was))
                continue
            unit = roster.numbered(owner, was.number) or was
            unit = replace(
                unit, design=design, traits=designs.traits_at(tables, design, unit.level)
            )
            turn.clerk.change(owner, unit, mage.rule, f"{was.label} is changed into {unit.label}.")
            if hostile:
                tell(mage, f"{label} is changed.")


def _copy(turn: SideTurn, unit: Unit) -> Unit:
    """A copy of a unit, with no office, no items and, until its side's next turn, no juice."""
    number = roster.new_number(turn.clerk.game, turn.side, "copy", unit.number, turn.clerk.turn)
    return replace(appearance.mask(unit, number), office=None, items=())


class Dupe(Spell, frozen=True):
    """Dittomancy: copy units until the end of your next turn."""

    verb = "erf.dupe"
    patterns = ("dupe <party>" + USING,)
    example = "dupe 1 Archer"
    party: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        party = real_units(turn, self.party)
        mage = self.cast(turn, "dupe", hits_of(turn, party), places(party))
        for unit in party:
            dupe = roster.charmed(_copy(turn, unit), turn.charm("duped"))
            roster.enlist(turn.clerk, side, dupe, mage.rule, f"appears, a dupe of {unit.label},")


class Replicate(Spell, frozen=True):
    """Dittomancy: copy for good units that popped this turn in the caster's city."""

    verb = "erf.replicate"
    patterns = ("replicate <party>" + USING,)
    example = "replicate 1 Piker"
    party: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        fresh = [unit for popped in turn.popped.values() for unit in popped]
        if not (party := picked(self.party, fresh)):
            raise Impossible(rules.MAGIC["dittomancy"], "No such unit has popped this turn.")
        mage = self.cast(turn, "replicate", hits_of(turn, party), places(party), HERE)
        for unit in party:
            verb = f"pops, a replica of {unit.label},"
            roster.enlist(turn.clerk, side, _copy(turn, unit), mage.rule, verb)
