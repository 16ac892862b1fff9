"""What the orders for spells share: finding a caster, and aiming at another side's units."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from ledger.core.base.rules import Impossible
from ledger.core.kit.wars import begin_war
from ledger.core.rulebook.figures import Figure
from ledger.core.state.game import Kingdom
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.units import Charm, Unit
from ledger.rulesets.erf.juice.mages import Mage, rate_of
from ledger.rulesets.erf.juice.rates import Rate
from ledger.rulesets.erf.order_kinds import SideOrder
from ledger.rulesets.erf.sides.side_turn import SideTurn
from ledger.rulesets.erf.sides.sight import Foe
from ledger.rulesets.erf.traits.trees import named
from ledger.rulesets.erf.units import abilities, appearance, roster
from ledger.rulesets.erf.units.parties import Party, Pick
from ledger.rulesets.erf.war import wounds
from ledger.rulesets.erf.war.attacks import check_no_truce, check_unrestrained

USING = " [using|by|with <caster>]"
HERE = 0  # the reach of a spell whose caster must be present


class Spell(SideOrder, frozen=True, kw_only=True):
    """An order that a caster carries out, whom it may name."""

    caster: Pick | None = None

    def mage(
        self,
        turn: SideTurn,
        *spells: str,
        at: Iterable[str] = (),
        reach: int | None = None,
        price: Callable[[Rate], Figure] | None = None,
    ) -> Mage:
        """The caster named or else, of those in reach, the one who can pay and pays least."""
        clerk, side, places = turn.clerk, turn.side, list(at)
        asked = turn.party((self.caster or Pick(),))
        able = [
            Mage(clerk, side, unit, rate)
            for unit in asked
            for spell in spells
            if (rate := rate_of(turn.tables, side, unit, spell))
        ]
        if not able:
            discipline = turn.tables.spells[spells[0]].discipline
            who = roster.said_of(asked, "has", "have") if self.caster else f"{side.name} has"
            raise Impossible(rules.MAGIC[discipline], f"{who} no {named(discipline)}.")
        if not (near := [m for m in able if all(m.reaches(each, reach) for each in places)]):
            far = next(each for each in places if not able[0].reaches(each, reach))
            unit = able[0].unit
            raise Impossible(rules.SPELLS, f"{far} is out of reach for {unit.label} at {unit.at}.")

        def fitness(mage: Mage) -> tuple[object, ...]:
            bill = price(mage.rate) if price else mage.rate.cost(1)
            return bill.value > mage.pool, mage.rate.each(), -mage.rate.rank, -mage.pool

        return min(near, key=fitness)

    def cast(
        self,
        turn: SideTurn,
        spell: str,
        amount: Fraction | int,
        at: Iterable[str],
        reach: int | None = None,
    ) -> Mage:
        """Find the caster and pay for so much effect."""
        mage = self.mage(turn, spell, at=at, reach=reach, price=lambda rate: rate.cost(amount))
        mage.buy(amount)
        return mage

    def aim(self, turn: SideTurn, spell: str, foes: Sequence[Foe], amount: int = 1) -> Mage:
        """The caster of a spell that counts as an attack."""
        at = places(foe.unit for foe in foes)
        mage = self.mage(turn, spell, at=at, price=lambda rate: rate.cost(amount))
        check_unrestrained(mage.unit)
        check_no_truce(turn, (*at, mage.unit.at))
        return mage


def places(party: Iterable[Unit]) -> list[str]:
    return list(dict.fromkeys(unit.at for unit in party))


def hits_of(turn: SideTurn, party: Iterable[Unit]) -> int:
    return sum(abilities.hits(turn.tables, unit) for unit in party)


def real_units(turn: SideTurn, party: Party) -> list[Unit]:
    if found := [unit for unit in turn.party(party, lambda unit: unit.real) if unit.real]:
        return found
    raise Impossible(rules.MAGIC["foolamancy"], "No spell takes hold of an illusion.")


def tell(mage: Mage, text: str) -> None:
    mage.clerk.tell(mage.side, mage.rule, text)


def lay(mage: Mage, side: Kingdom, party: Sequence[Unit], charm: Charm, state: str) -> None:
    """Put a charm on units, and say so to each side concerned in the names that it knows."""
    if not party:
        return
    for unit in party:
        now = roster.numbered(side, unit.number) or unit  # the caster has just paid
        mage.clerk.change(side, roster.charmed(now, charm), mage.rule)
    own = f"{roster.said_of(party, 'is', 'are')} {state}"
    if side is mage.side:
        tell(mage, f"{own}.")
    else:
        tell(
            mage,
            f"{side.name}'s {roster.said_of(map(appearance.seeming, party), 'is', 'are')} {state}.",
        )
        roster.notify(mage.clerk, side, mage.rule, f"By {mage.side.name}'s magic, {own}.")


def slide_off(turn: SideTurn, foe: Foe) -> None:
    text = f"The spell slides off {foe.seems.label}, which is more than it seems."
    turn.clerk.tell(turn.side, rules.GUISE, text)


def taking_hold(turn: SideTurn, mage: Mage, foes: Sequence[Foe], by_hits: bool = True) -> list[Foe]:
    """The foes on whom a hostile spell works, once it is paid for. It is an act of war."""
    held = []
    for foe in foes:
        begin_war(turn.clerk, turn.side, foe.side, rules.ATTACK)
        if not foe.unit.real:
            wounds.kill(turn.clerk, foe.side, foe.unit, mage.rule)
            tell(mage, f"{foe.seems.label} was an illusion.")
        elif by_hits and hits_of(turn, [foe.unit]) > hits_of(turn, [foe.seems]):
            slide_off(turn, foe)
        else:
            held.append(foe)
    return held


def curse(mage: Mage, foes: Sequence[Foe], charm: Charm, state: str) -> None:
    """Put a charm on foes, who may be of several sides."""
    for side in {foe.side.id: foe.side for foe in foes}.values():
        lay(mage, side, [foe.unit for foe in foes if foe.side is side], charm, state)
