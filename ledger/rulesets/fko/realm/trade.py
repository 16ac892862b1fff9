"""Trade with the powers that nobody plays. Players trade by gifts and deals, as in any game."""

from fractions import Fraction
from typing import Literal, get_args

from ledger.core.base.amounts import ZERO, Term, exact, parse_amount, term, total
from ledger.core.base.rules import Impossible
from ledger.core.kit.means import require
from ledger.core.kit.wars import war_between
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.contract import Track
from ledger.core.rulebook.questions import NO, Takes
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.modifiers import Modifiers
from ledger.rulesets.fko.realm import rules, tracks
from ledger.rulesets.fko.realm.holdings import Power
from ledger.rulesets.fko.tables import Tables

Attitude = Literal["hostile", "unfriendly", "indifferent", "friendly", "helpful"]
ATTITUDES: tuple[str, ...] = get_args(Attitude)


def wares(scope: Scope) -> dict[str, Track]:
    return {id_: t for id_, t in scope.tracks.items() if t.tradable and t is not tracks.WEALTH}


def attitude(power: Power, modifiers: Modifiers) -> int:
    """Toward one kingdom, as a place in `ATTITUDES`."""
    step = int(modifiers.value("attitude", ATTITUDES.index(power.attitude)))
    return max(0, min(step, len(ATTITUDES) - 1))


def deal(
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
    answer = clerk.ask(kingdom, key, rules.NPC, text, Takes("number", NO, (NO,)))
    if answer == NO:
        raise Impossible(rules.NPC, f"{power.name} will not {verb} {track.name}.")
    return parse_amount(answer)
