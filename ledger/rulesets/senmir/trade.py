"""Goods for Wealth, with an NPC or between two players."""

from fractions import Fraction

from ledger.core.amounts import Term, exact, term
from ledger.core.clerk import Clerk, Given
from ledger.core.game import Kingdom
from ledger.core.rules import Impossible, Rule
from ledger.rulesets.senmir import formulas, rules, tracks
from ledger.rulesets.senmir.holdings import Want
from ledger.rulesets.senmir.land import is_annexed
from ledger.rulesets.senmir.orders import Deal, Sell
from ledger.rulesets.senmir.tables import Tables


def parties(clerk: Clerk, given: Given[Deal]) -> tuple[Kingdom, Kingdom]:
    """The seller and the buyer."""
    other = clerk.game.kingdom(given.deed.realm)
    return (given.kingdom, other) if isinstance(given.deed, Sell) else (other, given.kingdom)


def with_npc(clerk: Clerk, given: Given[Deal]) -> None:
    """An NPC's purse is not kept: it can always pay, but sells only what it has."""
    order, kingdom, npc = given.deed, given.kingdom, clerk.game.kingdom(given.deed.realm)
    seller, buyer = parties(clerk, given)
    if is_annexed(npc):
        raise Impossible(rules.ANNEXED, f"{npc.name} has been annexed.")
    wanted = Want(order.good).id in npc.holdings
    price, why = formulas.npc_price(clerk.tables(Tables), npc[order.good], npc["size"], wanted)
    if order.price and (price < order.price if seller is kingdom else price > order.price):
        raise Impossible(
            rules.NPC_TRADE, f"{npc.name} deals at {exact(price)}, not {exact(order.price)}."
        )
    _check_means(clerk, kingdom, seller, buyer, order, price, rules.NPC_TRADE)
    _hand_over(clerk, seller, buyer, order, price, f", as it is {why}" * bool(why), rules.NPC_TRADE)


def between_players(clerk: Clerk, sale: Given[Deal], purchase: Given[Deal]) -> None:
    seller, buyer = sale.kingdom, purchase.kingdom
    fixed = clerk.tables(Tables).options.fixed_price
    price = fixed or sale.deed.price or purchase.deed.price or Fraction(0)
    sound = 0
    for given in (sale, purchase):
        with clerk.carrying_out(given):
            _check_price(fixed, sale.deed.price, purchase.deed.price)
            _check_means(clerk, given.kingdom, seller, buyer, sale.deed, price, rules.PLAYER_TRADE)
            sound += 1
    if sound == 2:
        with clerk.because(sale.cite, purchase.cite):
            _hand_over(clerk, seller, buyer, sale.deed, price, "", rules.PLAYER_TRADE)


def unmatched(clerk: Clerk, given: Given[Deal]) -> None:
    order, other = given.deed, clerk.game.kingdom(given.deed.realm)
    if other is given.kingdom:
        raise Impossible(rules.MATCHING, "A kingdom cannot trade with itself.")
    verb, way = ("buy", "from") if isinstance(order, Sell) else ("sell", "to")
    needed = f"{verb} {order.count} {order.good} {way} {given.kingdom.name}"
    raise Impossible(rules.MATCHING, f"{other.name} has not ordered the other half: {needed}.")


def _check_price(fixed: Fraction | None, asked: Fraction | None, bid: Fraction | None) -> None:
    if fixed is None and (asked is None or asked != bid):
        raise Impossible(rules.PLAYER_TRADE, "Both orders must name the same price, as in `at 2`.")
    if fixed is not None and {asked, bid} - {None, fixed}:
        raise Impossible(rules.PLAYER_TRADE, f"Between players the price is {exact(fixed)} a good.")


def _check_means(
    clerk: Clerk,
    told: Kingdom,
    seller: Kingdom,
    buyer: Kingdom,
    order: Deal,
    price: Fraction,
    rule: Rule,
) -> None:
    """A kingdom is told its own figures, and of the other side only that it fell short."""
    needs = [(seller, tracks.goods(clerk, order.good), Fraction(order.count), "deliver")]
    if not buyer.npc:
        needs.append((buyer, tracks.WEALTH, order.count * price, "pay"))
    for party, track, amount, duty in needs:
        if party is told:
            tracks.require(party, track, amount, rule)
        elif party[track.id] < amount:
            raise Impossible(rule, f"{party.name} cannot {duty} that much.")


def _hand_over(
    clerk: Clerk,
    seller: Kingdom,
    buyer: Kingdom,
    order: Deal,
    price: Fraction,
    why: str,
    rule: Rule,
) -> None:
    goods, label = tracks.goods(clerk, order.good), f"{order.count} x {exact(price)}{why}"
    sides = (
        (seller, 1, f"Selling {goods.name} to {buyer.name}"),
        (buyer, -1, f"Buying {goods.name} from {seller.name}"),
    )
    for party, sign, text in sides:
        clerk.post(party, goods, rule, text, term("goods", -sign * order.count))
        if not party.npc:
            clerk.post(party, tracks.WEALTH, rule, text, Term(label, sign * order.count * price))
