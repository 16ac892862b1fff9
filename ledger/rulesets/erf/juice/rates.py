"""What spells cost."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from ledger.core.base.amounts import Term, exact, term, total
from ledger.core.base.names import counted
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.figures import Figure
from ledger.rulesets.erf import rules
from ledger.rulesets.erf.holdings.tracks import rounded_up
from ledger.rulesets.erf.tables import Tables, percent
from ledger.rulesets.erf.traits.ranks import RANKS
from ledger.rulesets.erf.traits.trees import named


class Rate(Struct, frozen=True):
    """One spell at one rank, with all that makes a caster's juice go further or less far."""

    tables: Tables
    spell: str
    rank: int
    mimic: int = 0  # the rank of Retconjuration that stands in for the discipline
    link: int = 0  # the rank of the link that the caster is in
    amplified: int = 0  # percent
    potency: int = 0  # the rank of its class

    @property
    def discipline(self) -> str:
        return self.tables.spells[self.spell].discipline

    @property
    def rule(self) -> Rule:
        return rules.MAGIC["retconjuration" if self.mimic else self.discipline]

    def __str__(self) -> str:
        if self.mimic:
            return f"{RANKS[self.mimic - 1]} Retconjuration, as {named(self.discipline)}"
        return f"{RANKS[self.rank - 1]} {named(self.discipline)}"

    def listed(self, amount: Fraction | int) -> Term:
        """The price of so much effect in the book's list."""
        row, at, shown = self.tables.spells[self.spell], self.rank - 1, exact(Fraction(amount))
        if row.costs:
            return term(f"{shown} x {exact(row.costs[at])}", amount * row.costs[at])
        gives = row.gives[at]
        if row.bonus and self.tables.options.effectiveness_double_dip == "multiplies":
            gives *= 1 + percent(row.bonus[at])
        return term(f"{shown} / {exact(gives)}", amount / gives)

    def _adjusted(self, listed: Sequence[Term]) -> list[Term]:
        magic, factors = self.tables.magic, {}
        if self.mimic:
            dearer, bonus = magic.mimic_cost[self.mimic - 1], magic.mimic_bonus[self.mimic - 1]
            stronger = 1 + percent(bonus)
            factors[f"x {exact(dearer)} / {exact(stronger)} for mimicry"] = dearer / stronger
        if self.link:
            discount = magic.link_discount[self.link - 1]
            factors[f"less {exact(discount)}% for the link"] = 1 - percent(discount)
        boosts = {
            "Rhyme-o-mancy": Fraction(self.amplified),
            "potency": magic.potency * self.potency,
        }
        for name, boost in boosts.items():
            if boost:
                stronger = 1 + percent(boost)
                factors[f"/ {exact(stronger)} for {name}"] = 1 / stronger
        terms = list(listed)
        for name, factor in factors.items():
            terms.append(term(name, total(terms) * (factor - 1)))
        return terms

    def bill(self, *listed: Term) -> Figure:
        return Figure("juice", self.rule, rounded_up(self._adjusted(listed)))

    def each(self) -> Fraction:
        """The juice for one point of effect, before any rounding."""
        return total(self._adjusted([self.listed(1)]))

    def cost(self, amount: Fraction | int) -> Figure:
        return self.bill(self.listed(amount))

    def effect(self, juice: int) -> Fraction:
        """What some juice buys. If a GM has made the spell free, each point buys one."""
        return juice / (self.each() or Fraction(1))


def domination(rate: Rate, hits: int, turns: int) -> Figure:
    """The price of a domination. Its list runs by the turns given up, and not by rank."""
    if turns > rate.rank:
        raise Impossible(rate.rule, f"{rate} dominates for at most {counted(rate.rank, 'turn')}.")
    each = rate.tables.spells["dominate"].costs[rate.rank - turns]
    return rate.bill(term(f"{hits} x {exact(each)}", hits * each))


def looking(rate: Rate, distances: Sequence[int]) -> Figure:
    further = Rate(rate.tables, "look-further", rate.rank).listed(sum(distances))
    return rate.bill(
        rate.listed(len(distances)), Term(f"{further.label} for distance", further.amount)
    )


def reroll(rate: Rate, enemy: bool, earlier: int) -> Figure:
    """The price of rerolling a die that has had so many `earlier` rerolls."""
    magic = rate.tables.magic
    return rate.cost((magic.enemy_reroll if enemy else 1) * magic.repeat_reroll**earlier)


def calculation(rate: Rate, bonus: int) -> Figure:
    if bonus > rate.rank:
        raise Impossible(rate.rule, f"{rate} adds at most {rate.rank}.")
    return rate.cost(bonus)


def difference(tables: Tables, hits: int, seeming: int) -> int:
    """What a disguise is priced on."""
    return max(tables.magic.least_disguise, abs(hits - seeming))


def matching(tables: Tables, rank: int, hits: int) -> Fraction:
    """What a veil would have cost at the rank of one who would pierce it."""
    return Rate(tables, "veil", rank).cost(hits).value


def piercing(rate: Rate, juice: Fraction, hits: int) -> int:
    """What juice adds to the roll against a veil."""
    matched, step = matching(rate.tables, rate.rank, hits), rate.tables.magic.piercing
    return -step if juice < matched else step if juice >= 2 * matched else 0
