"""Magic that makes units and things, or remakes them."""

from fractions import Fraction

from msgspec import structs
from msgspec.structs import replace

from ledger.core.base.amounts import term
from ledger.core.base.names import slug
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.questions import Subject
from ledger.rulesets.erf import designs, roster, rules, units
from ledger.rulesets.erf.actions import SideTurn
from ledger.rulesets.erf.holdings import Corpse, Hats, Portal, Trap
from ledger.rulesets.erf.magic.casting import (
    HERE,
    USING,
    Spell,
    hits_of,
    places,
    real,
    slide_off,
    taking_hold,
    tell,
)
from ledger.rulesets.erf.magic.mages import Mage
from ledger.rulesets.erf.parties import Party, Pick, picked
from ledger.rulesets.erf.pieces import Design, Item, Stats, Unit
from ledger.rulesets.erf.sight import Foe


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

    def carry_out(self, turn: SideTurn) -> None:
        design = roster.design_of(turn.side, self.design)
        if design.subtype in ("", "uncroaked"):
            raise Impossible(rules.DESIGNS, f"{design.name} is neither a golem nor a plant.")
        self.summon(turn, design, design.subtype, "comes to life")


class Pull(_Summoning, frozen=True):
    """Hat Magic: pull units of a mindless design out of a hat."""

    verb = "erf.pull"
    patterns = ("pull [<count>] <design> [out of a hat]" + USING,)
    example = "pull 2 Rabbits"

    def carry_out(self, turn: SideTurn) -> None:
        design = roster.design_of(turn.side, self.design)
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

    def carry_out(self, turn: SideTurn) -> None:
        mage, world = self.mage(turn, "uncroaked", at=[self.place]), turn.clerk.game.world
        pattern = roster.design_of(turn.side, self.design) if self.design else None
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
            part = f", with {hits} of its {whole.stats.hits} Hits," * (design != whole)
            turn.clerk.remove(world, corpse, mage.rule)
            unit = roster.newcomer(turn.clerk, turn.side, design, self.place)
            roster.enlist(turn.clerk, turn.side, unit, mage.rule, f"rises{part}")


def _uncroaked(was: Design) -> Design:
    """It keeps its body, and none of its learning."""
    name = f"Uncroaked {was.name}"
    return Design(name, was.gait, was.stats, was.specials, subtype="uncroaked")


class Change(Spell, frozen=True):
    """Changemancy: make troops, yours or the `enemy`'s, into one of your designs."""

    verb = "erf.change"
    patterns = ("change <anyone> into|to <design>" + USING,)
    example = "change 1 Piker into Archer"
    anyone: Party
    design: str

    def carry_out(self, turn: SideTurn) -> None:
        tables, hostile = turn.tables, self.anyone[0].enemy
        design = roster.design_of(turn.side, self.design)
        own = [] if hostile else real(turn, self.anyone)
        targets = turn.foes(self.anyone) if hostile else [Foe(turn.side, unit) for unit in own]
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
        for side, was in targets:
            label = units.seeming(was).label if hostile else was.label
            if was.design.role:
                slide_off(turn, Foe(side, was))
                continue
            unit = roster.numbered(side, was.number) or was
            unit = replace(
                unit, design=design, traits=designs.traits_at(tables, design, unit.level)
            )
            turn.clerk.change(side, unit, mage.rule, f"{was.label} is changed into {unit.label}.")
            if hostile:
                tell(mage, f"{label} is changed.")


def _copy(turn: SideTurn, unit: Unit) -> Unit:
    """It has no office, no items and, until its side's next turn, no juice."""
    number = roster.new_number(turn.clerk.game, turn.side, "copy", unit.number, turn.clerk.turn)
    return replace(units.mask(unit, number), office=None, items=())


class Dupe(Spell, frozen=True):
    """Dittomancy: copy units until the end of your next turn."""

    verb = "erf.dupe"
    patterns = ("dupe <party>" + USING,)
    example = "dupe 1 Archer"
    party: Party

    def carry_out(self, turn: SideTurn) -> None:
        party = real(turn, self.party)
        mage = self.cast(turn, "dupe", hits_of(turn, party), places(party))
        for unit in party:
            dupe = roster.charmed(_copy(turn, unit), turn.charm("duped"))
            roster.enlist(
                turn.clerk, turn.side, dupe, mage.rule, f"appears, a dupe of {unit.label},"
            )


class Replicate(Spell, frozen=True):
    """Dittomancy: copy for good units that popped this turn in the caster's city."""

    verb = "erf.replicate"
    patterns = ("replicate <party>" + USING,)
    example = "replicate 1 Piker"
    party: Party

    def carry_out(self, turn: SideTurn) -> None:
        fresh = [unit for popped in turn.popped.values() for unit in popped]
        if not (party := picked(self.party, fresh)):
            raise Impossible(rules.MAGIC["dittomancy"], "No such unit has popped this turn.")
        mage = self.cast(turn, "replicate", hits_of(turn, party), places(party), HERE)
        for unit in party:
            verb = f"pops, a replica of {unit.label},"
            roster.enlist(turn.clerk, turn.side, _copy(turn, unit), mage.rule, verb)


class Craft(Spell, frozen=True):
    """Dollomancy: make an accessory that adds to its bearer's stats, at the GM's price."""

    verb = "erf.craft"
    patterns = ("craft <name> giving <gains> for <unit>" + USING,)
    example = 'craft "Lucky Scarf" giving 1 defense for Bram'
    name: str
    gains: Stats
    unit: Pick

    def carry_out(self, turn: SideTurn) -> None:
        bearer, item = turn.unit(self.unit), Item(self.name, self.gains)
        mage = self.mage(turn, "accessory", at=[bearer.at])
        question = f"{mage.unit.label} would make {item} with {mage.rate}. For how much juice?"
        maker, gains = mage.unit.name or mage.unit.number, filter(None, structs.astuple(self.gains))
        subject = Subject((maker, self.name, *gains), (self.gains, mage.rate.rank, mage.rate.mimic))
        mage.buy(turn.quote(f"craft {self.name}", mage.rule, question, subject))
        bearer = turn.unit(Pick(bearer.number))
        text = f"{bearer.label} now has {item}."
        turn.clerk.change(turn.side, replace(bearer, items=(*bearer.items, item)), mage.rule, text)


def _work(mage: Mage, done: Fraction, budget: int | None) -> Fraction:
    """Put juice into something that may take several turns. Returns the share then done."""
    needed = int(mage.rate.cost(1 - done).value)
    juice = min(needed, (mage.pool or 1) if budget is None else budget)
    mage.pay(replace(mage.rate.cost(1), terms=(term("", juice),)))
    return Fraction(1) if juice == needed else done + mage.rate.effect(juice)


class MakeHats(Spell, frozen=True):
    """Hat Magic: work on a pair of hats, through which items can be handed at any distance."""

    verb = "erf.hats"
    patterns = ("make hats <name> [for <juice> juice]" + USING,)
    example = 'make hats "Red Topper" for 10 juice'
    name: str
    juice: int | None = None

    def carry_out(self, turn: SideTurn) -> None:
        clerk, side, mage = turn.clerk, turn.side, self.mage(turn, "hats")
        pair, begun = slug(self.name), side.get(Hats, f"hats-{slug(self.name)}")
        if any(item.pair == pair for unit in side.all(Unit) for item in unit.items):
            raise Impossible(mage.rule, f"There is a pair of hats called {self.name} already.")
        hats = Hats(self.name, _work(mage, begun.done if begun else Fraction(0), self.juice))
        if hats.done < 1:
            clerk.put(side, hats, mage.rule, f"{hats}.")
            return
        if begun:
            clerk.remove(side, begun, mage.rule)
        hat, maker = Item(self.name, pair=pair), mage.unit
        text = f"{maker.label} has two hats called {self.name}."
        clerk.change(side, replace(maker, items=(*maker.items, hat, hat)), mage.rule, text)


class OpenPortal(Spell, frozen=True):
    """Weirdomancy: work on a portal where the caster stands. Two of one name are a pair."""

    verb = "erf.portal"
    patterns = ("open portal <name> [for <juice> juice]" + USING,)
    example = 'open portal "Back Door" for 40 juice'
    name: str
    juice: int | None = None

    def carry_out(self, turn: SideTurn) -> None:
        mage = self.mage(turn, "portal")
        ends = {end.at: end for end in turn.side.all(Portal) if slug(end.name) == slug(self.name)}
        here = ends.pop(mage.unit.at, Portal(self.name, mage.unit.at, Fraction(0)))
        if len(ends) > 1 or here.done >= 1:
            reason = "has both its ends" if len(ends) > 1 else f"is open at {here.at} already"
            raise Impossible(mage.rule, f"The portal {self.name} {reason}.")
        portal = replace(here, done=_work(mage, here.done, self.juice))
        turn.clerk.put(turn.side, portal, mage.rule, f"{portal}.")


class LayTraps(Spell, frozen=True):
    """Dirtamancy: trap the caster's hex against the first foreign stack to enter it."""

    verb = "erf.lay-traps"
    patterns = ("lay trap(s) [at|in <place>] for <juice> juice" + USING,)
    example = "lay traps for 20 juice"
    juice: int
    place: str | None = None

    def carry_out(self, turn: SideTurn) -> None:
        mage = self.mage(turn, "trap", at=filter(None, [self.place]), reach=HERE)
        bare = Trap(mage.unit.at, 0, 0)
        old = turn.side.get(Trap, bare.id) or bare
        if old.juice + self.juice > (limit := turn.tables.magic.trap_limit[mage.rate.rank - 1]):
            reason = f"{mage.rate} puts {limit} juice of traps in a hex, and it has {old.juice}."
            raise Impossible(mage.rule, reason)
        damage = mage.most(self.juice)
        trap = Trap(old.at, old.juice + int(mage.rate.cost(damage).value), old.damage + damage)
        if old is bare:
            turn.clerk.add(turn.side, trap, mage.rule, f"{trap}.", to=turn.clerk.told_of(turn.side))
        else:
            turn.clerk.change(turn.side, trap, mage.rule, f"{trap}.")


class _Switching(Spell, frozen=True):
    place: str

    def switch(self, turn: SideTurn, armed: bool) -> None:
        mage = self.mage(turn, "trap", at=[self.place], reach=HERE)
        if not (trap := turn.side.get(Trap, f"trap-{self.place.lower()}")):
            raise Impossible(mage.rule, f"{turn.side.name} has no traps at {self.place}.")
        trap = replace(trap, armed=armed)
        turn.clerk.change(turn.side, trap, mage.rule, f"{trap}.")


class Arm(_Switching, frozen=True):
    """Dirtamancy: arm the traps where the caster stands."""

    verb = "erf.arm"
    patterns = ("arm [the] trap(s) at|in <place>" + USING,)
    example = "arm traps at C3"

    def carry_out(self, turn: SideTurn) -> None:
        self.switch(turn, armed=True)


class Disarm(_Switching, frozen=True):
    """Dirtamancy: make the traps safe where the caster stands, so that friends can pass."""

    verb = "erf.disarm"
    patterns = ("disarm [the] trap(s) at|in <place>" + USING,)
    example = "disarm traps at C3"

    def carry_out(self, turn: SideTurn) -> None:
        self.switch(turn, armed=False)


SPELLS = (
    *(Conjure, Pull, Uncroak, Change, Dupe, Replicate),
    *(Craft, MakeHats, OpenPortal, LayTraps, Arm, Disarm),
)
