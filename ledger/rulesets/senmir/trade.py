"""Goods for Wealth, with an NPC or between two players."""

from collections.abc import Sequence
from fractions import Fraction

from ledger.core.base.amounts import Term, exact, term
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.means import require
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import formulas, rules, tracks
from ledger.rulesets.senmir.holdings import Want
from ledger.rulesets.senmir.land import is_annexed
from ledger.rulesets.senmir.orders import Deal, Sell, is_secret
from ledger.rulesets.senmir.tables import Tables


def terms_of(clerk: Clerk, given: Given[Deal]) -> tuple[str, ...]:
    """The same for both halves of a trade between players."""
    order, (seller, buyer) = given.deed, _parties(clerk, given)
    price = order.price or clerk.tables(Tables).options.fixed_price
    return seller.id, buyer.id, order.good, str(order.count), str(price)


def check_own_half(clerk: Clerk, given: Given[Deal]) -> tuple[Fraction, str]:
    """The price and any reason for it, if the kingdom can do its own part."""
    order, other = given.deed, clerk.game.kingdom(given.deed.realm)
    price, why = _npc_price(clerk, order, other) if other.npc else (_player_price(clerk, given), "")
    if isinstance(order, Sell):
        require(given.kingdom, tracks.goods(clerk, order.good), order.count, _rule(other))
    else:
        require(given.kingdom, tracks.WEALTH, order.count * price, _rule(other))
    return price, why


def with_npc(clerk: Clerk, given: Given[Deal]) -> None:
    """An NPC's purse is not kept: it can always pay, but sells only what it has."""
    price, why = check_own_half(clerk, given)
    seller, _ = _parties(clerk, given)
    if seller[given.deed.good] < given.deed.count:
        raise Impossible(rules.NPC_TRADE, f"{seller.name} does not have that much to sell.")
    _hand_over(clerk, [given], price, why)


def between_players(clerk: Clerk, halves: Sequence[Given[Deal]]) -> None:
    """A kingdom is never told why the other half is wanting: that order may be hidden from it."""
    sound = []
    for given in halves:
        with clerk.carrying_out(given):
            price, _ = check_own_half(clerk, given)
            sound.append(given)
    if len(sound) == 2:
        with clerk.because(*(given.cite for given in sound)):
            _hand_over(clerk, sound, price, "")
    elif sound:
        [given], order = sound, sound[0].deed
        verb, way = ("buy", "from") if isinstance(order, Sell) else ("sell", "to")
        half = f"{verb} {order.count} {order.good} {way} {given.kingdom.name} at {exact(price)}"
        other = clerk.game.kingdom(order.realm)
        with clerk.carrying_out(given):
            raise Impossible(rules.MATCHING, f"It needs {other.name} to {half} in the same month.")


def _parties(clerk: Clerk, given: Given[Deal]) -> tuple[Kingdom, Kingdom]:
    """The seller and the buyer."""
    other = clerk.game.kingdom(given.deed.realm)
    return (given.kingdom, other) if isinstance(given.deed, Sell) else (other, given.kingdom)


def _rule(partner: Kingdom) -> Rule:
    return rules.NPC_TRADE if partner.npc else rules.PLAYER_TRADE


def _npc_price(clerk: Clerk, order: Deal, npc: Kingdom) -> tuple[Fraction, str]:
    # Land that it sells this month still counts, or a deal would hang on who came first.
    size = npc["size"] - clerk.posted(npc, tracks.SIZE, rules.OFFER)
    if is_annexed(npc) and not size:
        raise Impossible(rules.ANNEXED, f"{npc.name} has been annexed.")
    wanted = Want(order.good).id in npc.holdings
    price, why = formulas.npc_price(clerk.tables(Tables), npc[order.good], size, wanted)
    if order.price and (price < order.price if isinstance(order, Sell) else price > order.price):
        raise Impossible(
            rules.NPC_TRADE, f"{npc.name} deals at {exact(price)}, not {exact(order.price)}."
        )
    return price, why


def _player_price(clerk: Clerk, given: Given[Deal]) -> Fraction:
    named, fixed = given.deed.price, clerk.tables(Tables).options.fixed_price
    if given.deed.realm == given.kingdom.id:
        raise Impossible(rules.PLAYER_TRADE, "A kingdom cannot trade with itself.")
    if fixed and named and named != fixed:
        raise Impossible(rules.PLAYER_TRADE, f"Between players the price is {exact(fixed)} a good.")
    if price := fixed or named:
        return price
    raise Impossible(rules.PLAYER_TRADE, "Players set their own prices: add one, such as `at 2`.")


def _hand_over(clerk: Clerk, halves: Sequence[Given[Deal]], price: Fraction, why: str) -> None:
    order, (seller, buyer) = halves[0].deed, _parties(clerk, halves[0])
    goods, rule = tracks.goods(clerk, order.good), _rule(clerk.game.kingdom(order.realm))
    label = f"{order.count} x {exact(price)}" + f", as it is {why}" * bool(why)
    # A secret deal shows on both sheets, but not who it was with.
    named = not all(map(is_secret, halves))
    sides = (
        (seller, 1, f"Selling {goods.name}" + f" to {buyer.name}" * named),
        (buyer, -1, f"Buying {goods.name}" + f" from {seller.name}" * named),
    )
    for party, sign, text in sides:
        clerk.post(party, goods, rule, text, term("goods", -sign * order.count))
        if not party.npc:
            clerk.post(party, tracks.WEALTH, rule, text, Term(label, sign * order.count * price))
