"""Magic against another side's units: Shockamancy, Flower Power, and the two dominations."""

from typing import ClassVar

from msgspec.structs import replace

from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.characters import growth
from ledger.rulesets.erf.holdings.spells import Ward
from ledger.rulesets.erf.holdings.units import CharmName
from ledger.rulesets.erf.juice import rates
from ledger.rulesets.erf.juice.mages import Mage
from ledger.rulesets.erf.juice.rigging import Throw, outdoes
from ledger.rulesets.erf.magic.casting import (
    USING,
    Spell,
    curse,
    hits_of,
    slide_off,
    taking_hold,
    tell,
)
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.sides.sight import Foe
from ledger.rulesets.erf.units import appearance, roster
from ledger.rulesets.erf.units.parties import Party
from ledger.rulesets.erf.war import losses, wounds


class _Curse(Spell, frozen=True):
    spell: ClassVar[str]
    charm: ClassVar[CharmName]
    foes: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        foes = turn.foes(self.foes)
        hits = hits_of(turn, (foe.seems for foe in foes))
        mage = self.aim(turn, self.spell, foes, hits)
        mage.buy(hits)
        curse(mage, taking_hold(turn, mage, foes), turn.charm(self.charm), self.charm)


class Stun(_Curse, frozen=True):
    """Shockamancy: keep foes from attacking until your next turn."""

    verb = "erf.stun"
    patterns = ("stun <foes>" + USING,)
    example = "stun all at D3"
    spell, charm = "stun", "stunned"


class Pacify(_Curse, frozen=True):
    """Flower Power: keep foes from attacking until your next turn."""

    verb = "erf.pacify"
    patterns = ("pacify <foes>" + USING,)
    example = "pacify Warlord at D3"
    spell, charm = "pacify", "pacified"


class Poison(_Curse, frozen=True):
    """Flower Power: foes die at the end of their side's turn."""

    verb = "erf.poison"
    patterns = ("poison <foes>" + USING,)
    example = "poison 1 troop at D3"
    spell, charm = "poison", "poisoned"


class Truce(Spell, frozen=True):
    """Flower Power: allow no attack into or out of a hex until your next turn."""

    verb = "erf.truce"
    patterns = ("call [a] truce at|in <place>" + USING,)
    example = "call truce at C3"
    place: str

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        mage = self.cast(turn, "truce", 1, [self.place])
        text = f"A truce holds at {self.place}."
        turn.clerk.put(side, Ward("truce", self.place), mage.rule, text)


class Shock(Spell, frozen=True):
    """Shockamancy: deal damage to foes, each in turn, whatever their Defense."""

    verb = "erf.shock"
    patterns = ("shock <foes> for <juice> juice" + USING,)
    example = "shock all at D3 for 10 juice"
    foes: Party
    juice: int

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        foes = turn.foes(self.foes)
        foes = [foe for foe in foes if foe.side is foes[0].side]
        mage, enemy = self.aim(turn, "shock", foes), foes[0].side
        damage = mage.most(self.juice)
        line = [foe.unit for foe in taking_hold(turn, mage, foes, by_hits=False)]
        news = f"{side.name}'s Shockamancy strikes for {damage} damage."
        roster.notify(turn.clerk, enemy, mage.rule, news)
        dead = wounds.harm(turn.clerk, enemy, line, damage, mage.rule)
        kills = f", and kills {roster.roll_call(map(appearance.seeming, dead))}" if dead else ""
        tell(mage, f"It deals {damage} damage{kills}.")
        if dead:
            growth.earn(turn.clerk, side, mage.unit, sum(unit.level for unit in dead))


def _swayed(turn: SideTurn, mage: Mage, foes: list[Foe]) -> list[Foe]:
    """The foes whose loyalty a spell can reach, once it is paid for."""
    held = taking_hold(turn, mage, foes)
    for foe in (foe for foe in held if foe.unit.office == "ruler"):
        slide_off(turn, foe)  # and no word of why, since it is in disguise
    return [foe for foe in held if foe.unit.office != "ruler"]


def _check_no_ruler(foes: list[Foe]) -> None:
    if any(foe.seems.office == "ruler" for foe in foes):
        raise Impossible(rules.LOYALTY, "A ruler cannot be swayed.")


class WinOver(Spell, frozen=True):
    """Turnamancy: try to win foes over for good."""

    verb = "erf.turn"
    patterns = ("turn <foes>" + USING,)
    example = "turn 1 troop at D3"
    foes: Party

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        foes = turn.foes(self.foes)
        _check_no_ruler(foes)
        hits = hits_of(turn, (foe.seems for foe in foes))
        mage = self.aim(turn, "turn", foes, hits)
        mage.buy(hits)
        for foe in _swayed(turn, mage, foes):
            with turn.clerk.because():
                if _wins_over(turn, mage, foe):
                    freed = roster.without(foe.unit, "dominated")
                    losses.transfer(turn.clerk, foe.side, side, freed, mage.rule)
                else:
                    tell(mage, f"{foe.seems.label} stays loyal.")


def _wins_over(turn: SideTurn, mage: Mage, foe: Foe) -> bool:
    clerk, die, rule = turn.clerk, f"d{turn.tables.war.contest_die}", rules.TURN_ROLL
    address = turn.address("turn", mage.unit.number, foe.seems.number)
    rank, level = mage.rate.rank, foe.unit.level
    face = clerk.roll(die, f"{address}/sway", rule, f"Turning, at +{rank}", turn.side).total
    held = clerk.roll(die, f"{address}/hold", rule, f"Its loyalty, at +{level}", turn.side).total
    sway, hold = Throw(turn.side, mage.unit, face, rank), Throw(*foe, held, level)
    return outdoes(clerk, "turn", sway, hold, openly=True)


class Dominate(Spell, frozen=True):
    """Thinkamancy: command foes for as many turns as the caster's rank, or fewer for less."""

    verb = "erf.dominate"
    patterns = ("dominate <foes> [for <turns> turn(s)]" + USING,)
    example = "dominate 1 troop at D3 for 1 turn"
    foes: Party
    turns: int | None = None

    def carry_out(self, turn: SideTurn, side: Kingdom) -> None:
        foes = turn.foes(self.foes)
        _check_no_ruler(foes)
        hits = hits_of(turn, (foe.seems for foe in foes))
        mage = self.aim(turn, "dominate", foes, hits)
        turns = self.turns or mage.rate.rank
        mage.pay(rates.domination(mage.rate, hits, turns))
        for foe in _swayed(turn, mage, foes):
            earlier, unit = foe.unit.charm("dominated"), roster.without(foe.unit, "dominated")
            if (home := earlier.of if earlier else foe.side.id) != side.id:
                heir = earlier.heir if earlier else unit.office == "heir"
                charm = replace(turn.charm("dominated", of=home, turns=turns), heir=heir)
                unit = roster.charmed(unit, charm)
                tell(mage, f"{foe.seems.label} is dominated for {counted(turns, 'turn')}.")
                losses.transfer(turn.clerk, foe.side, side, unit, mage.rule)
            else:  # one of its own, won back
                losses.send_home(turn.clerk, foe.side, foe.unit)
