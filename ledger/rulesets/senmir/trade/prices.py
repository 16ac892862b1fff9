"""What one good costs, with an NPC and between players."""

from fractions import Fraction
from typing import NamedTuple

from ledger.core.base.amounts import exact
from ledger.core.base.rules import Impossible
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules
from ledger.rulesets.senmir.attributes import tracks
from ledger.rulesets.senmir.holdings import Want, is_annexed
from ledger.rulesets.senmir.tables import Tables


class Price(NamedTuple):
    each: Fraction
    why: str = ""  # what makes it other than the usual one


def npc_price(clerk: Clerk, npc: Kingdom, good: str) -> Price:
    """The price at which an NPC both buys and sells. Plenty outranks want, which comes of lack."""
    # Land that it sells this month still counts, or a deal would hang on who came first.
    size = npc["size"] - clerk.posted(npc, tracks.SIZE, rules.OFFER)
    if is_annexed(npc) and not size:
        raise Impossible(rules.ANNEXED, f"{npc.name} has been annexed.")
    trade = clerk.tables(Tables).trade
    abundance = trade.large_abundance if size >= trade.large_kingdom else trade.small_abundance
    if npc[good] >= abundance:
        return Price(trade.abundant_price, "abundant")
    if Want(good).id in npc.holdings:
        return Price(trade.wanted_price, "wanted")
    return Price(trade.base_price)


def player_price(clerk: Clerk, named: Fraction | None) -> Price:
    """The price between players: the GM's or, where the GM fixes none, the one that is named."""
    fixed = clerk.tables(Tables).options.fixed_price
    if fixed and named and named != fixed:
        raise Impossible(rules.PLAYER_TRADE, f"Between players the price is {exact(fixed)} a good.")
    if price := fixed or named:
        return Price(price)
    raise Impossible(rules.PLAYER_TRADE, "Players set their own prices: add one, such as `at 2`.")
