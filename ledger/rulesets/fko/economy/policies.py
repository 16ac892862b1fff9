"""The decisions that stand until they are changed."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.holdings.realm import Policy, policy_of
from ledger.rulesets.fko.order_kinds import Decision
from ledger.rulesets.fko.tables import Tables


class Split(Decision, frozen=True):
    """Share Economy among Food, Standard Production and Wealth, in percent, until changed.

    `split economy default` goes back to covering the upkeeps first.
    """

    verb = "fko.split"
    patterns = ("split economy <shares>", "split <shares>")
    example = "split economy 40/40/20"

    shares: tuple[Fraction, ...]

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        _adopt(clerk, kingdom, replace(policy_of(kingdom), economy=self.shares), rules.SPLIT)


class SplitCulture(Decision, frozen=True):
    """Share Culture between Cultural Production and Happiness, in percent, until changed."""

    verb = "fko.split-culture"
    patterns = ("split culture <halves>",)
    example = "split culture 25/75"

    halves: tuple[Fraction, ...]

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        share = self.halves[1] if self.halves else None
        policy = replace(policy_of(kingdom), happiness_share=share, rating=None)
        _adopt(clerk, kingdom, policy, rules.SPLIT)


class KeepHappiness(Decision, frozen=True):
    """Pay each turn what this rating takes, as far as the Culture income goes."""

    verb = "fko.keep-happiness"
    patterns = ("keep|set happiness at|to <rating>",)
    example = "keep happiness at 60"

    rating: int

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        if self.rating > (happiest := clerk.tables(Tables).people.happiest):
            raise Impossible(rules.HAPPINESS, f"Happiness goes no higher than {happiest}.")
        policy = replace(policy_of(kingdom), happiness_share=None, rating=self.rating)
        _adopt(clerk, kingdom, policy, rules.HAPPINESS)


class StoreFood(Decision, frozen=True):
    """Store this share of each turn's spare Food. The rest goes to growth."""

    verb = "fko.store-food"
    patterns = ("store <percent> [of] [spare] food",)
    example = "store 50% food"

    percent: Fraction

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        _adopt(clerk, kingdom, replace(policy_of(kingdom), food_stored=self.percent), rules.GROWTH)


class Protect(Decision, frozen=True):
    """Pay this much Wealth against spies in every turn."""

    verb = "fko.protect"
    patterns = (
        "protect with <outlay> [wealth]",
        "protection <outlay>",
        "spend <outlay> [wealth] on protection",
    )
    example = "protect with 5"

    outlay: Fraction

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        policy = replace(policy_of(kingdom), protection=self.outlay)
        _adopt(clerk, kingdom, policy, rules.PROTECTION)


class Donate(Decision, frozen=True):
    """Give this much Wealth to any festival."""

    verb = "fko.donate"
    patterns = ("donate <outlay> [wealth] [to festival(s)]",)
    example = "donate 5 to festivals"

    outlay: Fraction

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        most = clerk.tables(Tables).fortune.most_donated
        if self.outlay > most or self.outlay.denominator != 1:
            raise Impossible(rules.FESTIVAL, f"A gift is a whole number from 0 to {most}.")
        policy = replace(policy_of(kingdom), donation=int(self.outlay))
        _adopt(clerk, kingdom, policy, rules.FESTIVAL)


class JoinHunts(Decision, frozen=True):
    """Let the king ride to any hunt, as he does at first."""

    verb = "fko.join-hunts"
    patterns = ("join|accept hunt(s)",)
    example = "join hunts"

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        _adopt(clerk, kingdom, replace(policy_of(kingdom), hunts=True), rules.HUNT)


class DeclineHunts(Decision, frozen=True):
    """Keep the king from hunts."""

    verb = "fko.decline-hunts"
    patterns = ("decline|refuse hunt(s)",)
    example = "decline hunts"

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        _adopt(clerk, kingdom, replace(policy_of(kingdom), hunts=False), rules.HUNT)


def _adopt(clerk: Clerk, kingdom: Kingdom, policy: Policy, rule: Rule) -> None:
    if policy == policy_of(kingdom):
        clerk.tell(kingdom, rule, "That is so already.")
    else:
        clerk.put(kingdom, policy, rule, f"From now on: {policy}.")
