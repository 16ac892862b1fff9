"""Spending what hunts and festivals have won."""

from ledger.core.base.amounts import term
from ledger.core.kit.paying import pay
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.kings import builds
from ledger.rulesets.fko.order_kinds import Governing
from ledger.rulesets.fko.tables import Tables


class ExchangeTrophies(Governing, frozen=True):
    """Give up ten trophies for a Triumph."""

    verb = "fko.exchange-trophies"
    patterns = ("exchange trophies [for a triumph]",)
    example = "exchange trophies"

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        price = term("for a Triumph", clerk.tables(Tables).fortune.trophies_per_triumph)
        pay(clerk, kingdom, tracks.TROPHIES, rules.TROPHIES, "Exchanged", price)
        builds.award_triumph(clerk, kingdom, rules.TROPHIES, "A hall of trophies")


class Redeem(Governing, frozen=True):
    """Turn a festival's Resource Point into one of any store."""

    verb = "fko.redeem"
    patterns = ("redeem [a] [resource] point for <store>",)
    example = "redeem point for wealth"

    store: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        track, rule = clerk.tracks[self.store], rules.RESOURCE_POINT
        pay(clerk, kingdom, tracks.RESOURCE_POINTS, rule, "Redeemed", term(track.name, 1))
        tracks.gain(clerk, kingdom, track, rule, "A Resource Point", 1)
