"""Trade with the powers that nobody plays. Players trade by gifts and deals, as in any game."""

from fractions import Fraction
from typing import Literal, get_args

from msgspec.structs import replace

from ledger.core.base.amounts import ZERO, Term, exact, term, total
from ledger.core.base.rules import Impossible
from ledger.core.kit.paying import ask_price, require
from ledger.core.kit.wars import war_between
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope, Track
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko import rules
from ledger.rulesets.fko.common import tracks
from ledger.rulesets.fko.common.modifiers import Modifiers
from ledger.rulesets.fko.holdings.realm import Power
from ledger.rulesets.fko.order_kinds import Governing, RealmDecree
from ledger.rulesets.fko.tables import Tables

Attitude = Literal["hostile", "unfriendly", "indifferent", "friendly", "helpful"]
ATTITUDES: tuple[str, ...] = get_args(Attitude)


def wares(scope: Scope) -> dict[str, Track]:
    return {id_: t for id_, t in scope.tracks.items() if t.tradable and t is not tracks.WEALTH}


def attitude(power: Power, modifiers: Modifiers) -> int:
    """A power's attitude toward one kingdom, as a place in `ATTITUDES`."""
    step = int(modifiers.value("attitude", ATTITUDES.index(power.attitude)))
    return max(0, min(step, len(ATTITUDES) - 1))


class Buy(Governing, frozen=True):
    """Buy from a power that nobody plays."""

    verb = "fko.buy"
    patterns = ("buy <amount> <ware> from <realm>",)
    example = "buy 10 iron from Saltmarch"

    amount: Fraction
    ware: str
    realm: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        _deal(clerk, kingdom, clerk.game.kingdom(self.realm), self.ware, self.amount, buying=True)


class Sell(Governing, frozen=True):
    """Sell to a power that nobody plays."""

    verb = "fko.sell"
    patterns = ("sell <amount> <ware> to <realm>",)
    example = "sell 10 food to Saltmarch"

    amount: Fraction
    ware: str
    realm: str

    def carry_out(self, clerk: Clerk, kingdom: Kingdom) -> None:
        _deal(clerk, kingdom, clerk.game.kingdom(self.realm), self.ware, self.amount, buying=False)


def _deal(
    clerk: Clerk, kingdom: Kingdom, partner: Kingdom, ware: str, amount: Fraction, buying: bool
) -> None:
    power = clerk.game.world.get(Power, f"power-{partner.id}")
    if power is None:
        raise Impossible(rules.NPC, f"{partner.name} is played: `propose` a deal to it.")
    modifiers, track = Modifiers.of(clerk, kingdom), clerk.tracks[ware]
    mood = attitude(power, modifiers)
    if war_between(clerk.game, kingdom.id, partner.id):
        raise Impossible(rules.NPC, f"{partner.name} does not trade with its enemies.")
    if mood < ATTITUDES.index("indifferent"):
        raise Impossible(rules.NPC, f"{partner.name} is {ATTITUDES[mood]}, and will not trade.")
    if not buying:
        require(kingdom, track, amount, rules.NPC)
    percent = 100 if buying else clerk.tables(Tables).trade.buy_back
    quoted = power.prices.get(ware, ZERO) * percent / 100
    each = quoted or _ask_price(clerk, kingdom, power, track, mood, buying)
    sign = -1 if buying else 1
    price = [Term(f"{exact(amount)} at {exact(each)}", sign * amount * each)]
    haggled = modifiers.changes("haggling")
    price += [Term(part.label, amount * each * part.amount / 100) for part in haggled]
    require(kingdom, tracks.WEALTH, -total(price), rules.NPC)
    text = f"{track.name} {'bought from' if buying else 'sold to'} {partner.name}"
    clerk.post(kingdom, tracks.WEALTH, rules.NPC, text, *price)
    clerk.post(kingdom, track, rules.NPC, text, term(partner.name, -sign * amount))


def _ask_price(
    clerk: Clerk, kingdom: Kingdom, power: Power, track: Track, mood: int, buying: bool
) -> Fraction:
    verb = "sell" if buying else "buy"
    text = (
        f"{power.name} is {ATTITUDES[mood]} toward {kingdom.name}. "
        f"For how much Wealth apiece will it {verb} {track.name}?"
    )
    key = f"{power.name} {verb} {track.id}"
    refusal = f"{power.name} will not {verb} {track.name}."
    return ask_price(clerk, kingdom, key, rules.NPC, text, refusal=refusal)


class SetAttitude(RealmDecree, frozen=True):
    """Set how a power that nobody plays regards the kingdoms."""

    verb = "fko.attitude"
    patterns = ("attitude [of] <realm> [is] <mood>",)
    example = "attitude Saltmarch friendly"

    realm: str
    mood: str

    def carry_out(self, clerk: Clerk) -> None:
        power = replace(_power(clerk, self.realm), attitude=self.mood)
        clerk.change(clerk.game.world, power, rules.NPC, f"{power}.")


class SetPrice(RealmDecree, frozen=True):
    """Set the Wealth for which such a power sells one of a good. It buys for less."""

    verb = "fko.price"
    patterns = ("price <ware> in <realm> at <amount>",)
    example = "price iron in Saltmarch at 2"

    ware: str
    realm: str
    amount: Fraction

    def carry_out(self, clerk: Clerk) -> None:
        power = _power(clerk, self.realm)
        power = replace(power, prices=power.prices | {self.ware: self.amount})
        clerk.change(clerk.game.world, power, rules.NPC, f"{power}.")


def _power(clerk: Clerk, realm: str) -> Power:
    name = clerk.game.kingdom(realm).name
    if not (power := clerk.game.world.get(Power, Power(name, "").id)):
        raise Impossible(rules.NPC, f"{name} is played, and makes its own terms.")
    return power
