"""Magic that speeds, strengthens and heals units, and that serves a side's cities and purse."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from msgspec.structs import replace

from ledger.core.base.amounts import exact, term, total
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import require
from ledger.core.kit.sums import rounded_down
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings import tracks
from ledger.rulesets.erf.holdings.atlas import stack
from ledger.rulesets.erf.holdings.units import CharmName, Unit
from ledger.rulesets.erf.magic.casting import (
    USING,
    Spell,
    curse,
    lay,
    places,
    real_units,
    taking_hold,
    tell,
)
from ledger.rulesets.erf.production import popping
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.tables import percent
from ledger.rulesets.erf.units import abilities
from ledger.rulesets.erf.units.parties import Party, Pick


class Quicken(Spell, frozen=True):
    """Weirdomancy: add to units' Movement for this turn, paying for each."""

    verb = "erf.quicken"
    patterns = ("quicken <party> by <count>" + USING,)
    example = "quicken Bram by 1"
    party: Party
    count: int

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        party = real_units(turn, self.party)
        mage = self.cast(turn, "quicken", self.count * len(party), places(party))
        lay(mage, side, party, turn.charm("quickened", self.count), f"faster by {self.count}")


class Rhyme(Spell, frozen=True):
    """Rhyme-o-mancy: add to the Movement of the whole stack that some units stand in."""

    verb = "erf.rhyme"
    patterns = ("rhyme <party> by <count>" + USING,)
    example = "rhyme Bram's stack by 1"
    party: Party
    count: int

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        where = places(turn.party(self.party))
        mage = self.cast(turn, "rhyme", self.count * len(where), where)
        party = [unit for at in where for unit in stack(side, at)]
        lay(mage, side, party, turn.charm("quickened", self.count), f"faster by {self.count}")


class Phase(Spell, frozen=True):
    """Weirdomancy: let units ignore walls this turn."""

    verb = "erf.phase"
    patterns = ("phase <party>" + USING,)
    example = "phase Bram"
    party: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        party = real_units(turn, self.party)
        mage = self.cast(turn, "phase", len(party), places(party))
        lay(mage, side, party, turn.charm("phased"), "able to strike through walls")


class _Special(Spell, frozen=True):
    special: str
    anyone: Party

    def alter(self, turn: SideTurn, name: CharmName, state: str) -> None:
        charm = turn.charm(name, of=self.special)
        if self.anyone[0].enemy:
            foes = turn.foes(self.anyone)
            (mage := self.aim(turn, "special", foes, len(foes))).buy(len(foes))
            curse(mage, taking_hold(turn, mage, foes, by_hits=False), charm, state)
            return
        party = real_units(turn, self.anyone)
        huge = any(abilities.size_name(turn.tables, unit) == "huge" for unit in party)
        if huge and (name, self.special) == ("given", "flying"):
            raise Impossible(rules.SIZE, "A huge unit cannot fly.")
        lay(self.cast(turn, "special", len(party), places(party)), turn.side, party, charm, state)


class Endow(_Special, frozen=True):
    """Weirdomancy: give units a special until your next turn."""

    verb = "erf.endow"
    patterns = ("endow <anyone> with <special> [using|by <caster>]",)
    example = "endow Bram with flying"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        self.alter(turn, "given", f"{self.special} for a turn")


class Strip(_Special, frozen=True):
    """Weirdomancy: take a special from units, yours or the `enemy`'s, until your next turn."""

    verb = "erf.strip"
    patterns = ("strip <special> from <anyone>" + USING,)
    example = "strip flying from enemy flyers"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        self.alter(turn, "stripped", f"not {self.special} for a turn")


class Redouble(Spell, frozen=True):
    """Dittomancy: double the Attack of ranged units this turn."""

    verb = "erf.redouble"
    patterns = ("redouble <party>" + USING,)
    example = "redouble Archers"
    party: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        named = real_units(turn, self.party)
        party = [u for u in named if abilities.has(u, "ranged") and not u.charm("redoubled")]
        if not party:
            raise Impossible(rules.MAGIC["dittomancy"], "It doubles only a ranged attack, once.")
        attacks = (abilities.attack(turn.tables, unit, stack(side, unit.at)) for unit in party)
        mage = self.cast(turn, "redouble", sum(map(total, attacks), Fraction(0)), places(party))
        lay(mage, side, party, turn.charm("redoubled"), "shooting with doubled Attack")


class _Healing(Spell, frozen=True):
    party: Party
    juice: int | None = None

    def restore(self, turn: SideTurn, spell: str, party: Sequence[Unit]) -> None:
        mage = self.mage(turn, spell, at=places(hurt := [unit for unit in party if unit.wounds]))
        if not hurt:
            raise Impossible(mage.rule, "None of them is wounded.")
        left = mage.most(self.juice, sum(unit.wounds for unit in hurt))
        for unit in (turn.unit(Pick(each.number)) for each in hurt):
            if healed := min(left, unit.wounds):
                text = f"{unit.label} is healed of {healed} damage."
                turn.clerk.change(
                    turn.side, replace(unit, wounds=unit.wounds - healed), mage.rule, text
                )
                left -= healed


class Heal(_Healing, frozen=True):
    """Healomancy: heal units, each in turn, as far as the juice goes."""

    verb = "erf.heal"
    patterns = ("heal <party> [for <juice> juice]" + USING,)
    example = "heal Bram's stack for 10 juice"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        self.restore(turn, "heal", turn.party(self.party, lambda unit: unit.wounds))


class Mend(_Healing, frozen=True):
    """Dirtamancy or Dollomancy: heal golems of one subtype, at the rate of making them."""

    verb = "erf.mend"
    patterns = ("mend <party> [for <juice> juice]" + USING,)
    example = "mend dirt golems"

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        party = turn.party(self.party, lambda unit: unit.wounds)
        subtypes = [unit.design.subtype for unit in party if unit.design.subtype.endswith("golem")]
        if not subtypes:
            raise Impossible(rules.MAGIC["dirtamancy"], "Only golems are mended.")
        self.restore(turn, subtypes[0], [u for u in party if u.design.subtype == subtypes[0]])


class Hasten(Spell, frozen=True):
    """Turnamancy: make Pop Points in a city, for this turn."""

    verb = "erf.hasten"
    patterns = ("hasten [<city>] for <juice> juice" + USING,)
    example = "hasten Alderhall for 10 juice"
    juice: int
    city: str | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        city = turn.city(self.city)
        mage = self.mage(turn, "hasten", at=[city.at])
        turn.pop[city.at] += (gained := mage.most(self.juice))
        tell(mage, f"{city.name} makes {gained} more Pop.")
        popping.produce(turn, turn.city(city.at))


class Prepare(Spell, frozen=True):
    """Dirtamancy: cheapen the next thing that is built or founded at a place this turn."""

    verb = "erf.prepare"
    patterns = ("prepare <place> for <juice> juice" + USING,)
    example = "prepare Alderhall for 20 juice"
    place: str
    juice: int

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage = self.mage(turn, "prepare", at=[self.place])
        if not (room := turn.tables.magic.most_discount - turn.discounts[self.place]):
            raise Impossible(mage.rule, "The discount is as large as it can be.")
        mage.buy(share := min(room, mage.rate.effect(self.juice)))
        turn.discounts[self.place] += Fraction(floor(share * 10), 10)
        tell(
            mage, f"The next work at {self.place} costs {exact(turn.discounts[self.place])}% less."
        )


class Enrich(Spell, frozen=True):
    """Moneymancy: add a share to this turn's income."""

    verb = "erf.enrich"
    patterns = ("enrich [the] [treasury] for <juice> juice" + USING,)
    example = "enrich for 10 juice"
    juice: int

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage = self.mage(turn, "enrich")
        share = mage.most(self.juice)
        gain = [term(f"{share}% of {exact(turn.income)}", turn.income * percent(share))]
        turn.clerk.post(side, tracks.SHMUCKERS, mage.rule, "Moneymancy", *rounded_down(gain))


class Mint(Spell, frozen=True):
    """Moneymancy: turn Shmuckers into gems of the same worth."""

    verb = "erf.mint"
    patterns = ("mint <count> [in] gem(s)|shmucker(s)" + USING,)
    example = "mint 500 gems"
    count: int

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        require(side, tracks.SHMUCKERS, self.count, rules.MAGIC["moneymancy"])
        mage, worth = self.cast(turn, "mint", self.count, ()), term("gems", self.count)
        tracks.pay(turn.clerk, side, mage.rule, "Minted", worth)
        turn.clerk.post(side, tracks.GEMS, mage.rule, "Minted", worth)
