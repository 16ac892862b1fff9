"""Gaining land: by claim, by purchase and by annexation."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache

from msgspec.structs import replace

from ledger.core.base.amounts import Term, exact, term
from ledger.core.base.audience import GM_ONLY
from ledger.core.base.names import counted, listed, slug
from ledger.core.base.rules import Impossible, Rule
from ledger.core.kit.means import require
from ledger.core.maps.grid import Grid, Square
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.questions import NONE, YES, YES_OR_NO, Takes, chosen
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.senmir import rules, tracks
from ledger.rulesets.senmir.holdings import (
    ANNEXED_ID,
    Annexed,
    Land,
    Map,
    Obstacle,
    Settlement,
    settlement_id,
)
from ledger.rulesets.senmir.orders import Annex, Claim, Offer
from ledger.rulesets.senmir.tables import Tables


def grid(scope: Scope) -> Grid:
    return scope.game.world.one(Map).grid


def owner(scope: Scope, square: str) -> Kingdom | None:
    id_ = Land(square).id
    return next((kingdom for kingdom in scope.game.kingdoms if id_ in kingdom.holdings), None)


def squares_of(kingdom: Kingdom) -> list[str]:
    return sorted((land.at for land in kingdom.all(Land)), key=Square.read)


def is_annexed(kingdom: Kingdom) -> bool:
    return ANNEXED_ID in kingdom.holdings


def known_as(scope: Scope, realm: Kingdom) -> str:
    """What a claimant is told of who holds a square. Under fog, that is for sightings to say."""
    return "another realm" if scope.game.world.fog else realm.name


def _behind_the_fog(clerk: Clerk) -> AbstractContextManager[None]:
    """A question about another's land, and its answer, would show where that land lies."""
    return clerk.because(within=GM_ONLY) if clerk.game.world.fog else nullcontext()


def neighbours(scope: Scope, square: str) -> tuple[str, ...]:
    return _neighbours(grid(scope), square, scope.tables(Tables).options.adjacency == 8)


@lru_cache(maxsize=1 << 16)  # every border is walked every month
def _neighbours(grid: Grid, square: str, corners: bool) -> tuple[str, ...]:
    return tuple(grid.neighbours(square, corners))


def touches(scope: Scope, kingdom: Kingdom, square: str) -> bool:
    return any(Land(near).id in kingdom.holdings for near in neighbours(scope, square))


def border(scope: Scope, kingdom: Kingdom) -> list[str]:
    """The squares that touch a kingdom's land from outside."""
    own = {each.at for each in kingdom.all(Land)}
    return sorted({near for square in own for near in neighbours(scope, square)} - own)


def check_claim(clerk: Clerk, given: Given[Claim]) -> None:
    """Everything about a claim that needs neither the GM nor the dice."""
    kingdom, square, tables = given.kingdom, given.deed.square, clerk.tables(Tables)
    most = tables.options.most_claims
    if most is not None and clerk.posted(kingdom, tracks.SIZE, rules.CLAIM) >= most:
        limit = counted(int(most), "square")
        raise Impossible(rules.CLAIM_LIMIT, f"A kingdom may claim {limit} a month.")
    if Land(square).id in kingdom.holdings:
        raise Impossible(rules.CLAIM, f"{square} already belongs to {kingdom.name}.")
    # Before asking who holds it, or a claim could look through the fog at any square for free.
    if not touches(clerk, kingdom, square):
        raise Impossible(rules.CLAIM, f"{square} is not next to {kingdom.name}'s land.")
    require(kingdom, tracks.WEALTH, tables.costs.claim, rules.CLAIM)
    if holder := owner(clerk, square):
        raise Impossible(rules.CLAIM, f"{square} already belongs to {known_as(clerk, holder)}.")


def ask_about_obstacle(clerk: Clerk, given: Given[Claim]) -> None:
    kingdom, square = given.kingdom, given.deed.square
    if obstacle := clerk.game.world.get(Obstacle, Obstacle(square).id):
        text = f"{kingdom.name} claims {square}, but {obstacle}. Does the claim hold?"
        key, basis = f"claim {square}", obstacle.natives or ""
        if clerk.ask(kingdom, key, rules.DISPUTED_LAND, text, YES_OR_NO, basis) != YES:
            raise Impossible(rules.DISPUTED_LAND, f"{obstacle}, and the claim does not hold.")


def claim(clerk: Clerk, given: Given[Claim]) -> None:
    square = given.deed.square
    price = Term("one square", clerk.tables(Tables).costs.claim)
    tracks.pay(clerk, given.kingdom, rules.CLAIM, f"Claiming {square}", price)
    transfer(clerk, [square], given.kingdom, rules.CLAIM)


def check_offer(clerk: Clerk, given: Given[Offer]) -> Term:
    """The price of an offer that can be put to the GM."""
    kingdom, order = given.kingdom, given.deed
    seller, count = clerk.game.kingdom(order.realm), len(order.squares)
    if not seller.npc:
        raise Impossible(rules.OFFER, f"{seller.name} is played, and offers are made to NPCs.")
    price = Term(f"{counted(count, 'square')} x {exact(order.price)}", count * order.price)
    require(kingdom, tracks.WEALTH, price.amount, rules.OFFER)
    if not any(touches(clerk, kingdom, square) for square in squares_of(seller)):
        fault = f"{kingdom.name} shares no border with {seller.name}."
    elif strange := [each for each in order.squares if Land(each).id not in seller.holdings]:
        fault = f"{seller.name} does not hold {listed(strange)}."
    else:
        return price
    raise _declined(seller) if clerk.game.world.fog else Impossible(rules.OFFER, fault)


def _declined(seller: Kingdom) -> Impossible:
    return Impossible(rules.OFFER, f"{seller.name} does not take the offer.")


def offer(clerk: Clerk, given: Given[Offer]) -> None:
    kingdom, order, price = given.kingdom, given.deed, check_offer(clerk, given)
    seller, wanted = clerk.game.kingdom(order.realm), listed(order.squares)
    bid = f"{exact(order.price)} Wealth a square for {wanted}"
    text = f"{kingdom.name} offers {bid}. Does {seller.name} sell?"
    key, basis = f"offer {order.squares[0]}", (seller.id, str(order.price), *order.squares)
    with _behind_the_fog(clerk):
        if clerk.ask(kingdom, key, rules.OFFER, text, YES_OR_NO, " ".join(basis)) != YES:
            raise _declined(seller)
        tracks.pay(clerk, kingdom, rules.OFFER, f"Buying {wanted}", price)
        transfer(clerk, order.squares, kingdom, rules.OFFER)


def annex(clerk: Clerk, given: Given[Annex]) -> None:
    victor, loser = given.kingdom, clerk.game.kingdom(given.deed.realm)
    if is_annexed(victor):
        raise Impossible(rules.ANNEXED, f"{victor.name} has been annexed.")
    if loser is victor:
        raise Impossible(rules.ANNEX, "A kingdom cannot annex itself.")
    text = f"Has {victor.name} wholly defeated {loser.name}? If so, which squares does it take?"
    takes = Takes("some", NONE, tuple(squares_of(loser)))
    if not takes.choices and not clerk.game.world.fog:
        raise Impossible(rules.ANNEX, f"{loser.name} has no land to take.")
    with _behind_the_fog(clerk):
        key = f"annex {loser.id}"
        answer = clerk.ask(victor, key, rules.ANNEX, text, takes) if takes.choices else NONE
        if answer == NONE:
            raise Impossible(rules.ANNEX, f"{victor.name} is awarded none of {loser.name}'s land.")
        transfer(clerk, chosen(answer), victor, rules.ANNEX)


def transfer(clerk: Clerk, squares: Iterable[str], to: Kingdom, rule: Rule) -> None:
    """Hand over squares, free or held, and the settlements on them."""
    for square in squares:
        loser = owner(clerk, square)
        if loser is to:
            raise Impossible(rule, f"{square} already belongs to {to.name}.")
        if obstacle := clerk.game.world.get(Obstacle, Obstacle(square).id):
            clerk.remove(clerk.game.world, obstacle, rule)
        clerk.add(to, Land(square), rule)
        clerk.post(to, tracks.SIZE, rule, f"Gaining {square}", term("one square", 1))
        if fallen := to.get(Annexed, ANNEXED_ID):
            clerk.remove(to, fallen, rules.ANNEXED, f"{to.name} is a realm again.")
        if loser:
            _give_up(clerk, loser, square, to, rule)


def vacate(
    clerk: Clerk, loser: Kingdom, square: str, rule: Rule, to: Kingdom | None = None
) -> Settlement | None:
    """Take a square off a sheet, and give back the settlement that stood on it."""
    whither = f" to {to.name}" if to else ""
    clerk.remove(loser, Land(square), rule)
    clerk.post(loser, tracks.SIZE, rule, f"Losing {square}{whither}", term("one square", -1))
    if settlement := loser.get(Settlement, settlement_id(square)):
        clerk.remove(loser, settlement, rule, f"{settlement.name} is lost{whither}.")
    return settlement


def _give_up(clerk: Clerk, loser: Kingdom, square: str, to: Kingdom, rule: Rule) -> None:
    if settlement := vacate(clerk, loser, square, rule, to):
        name, in_use = settlement.name, {slug(each.name) for each in to.all(Settlement)}
        while slug(name) in in_use:
            name += f" {square}"
        taken = replace(settlement, name=name, capital=False, next_capital=False)
        clerk.add(to, taken, rule, f"{name} now belongs to {to.name}.")
    if not loser["size"]:
        clerk.add(loser, Annexed(to.name), rules.ANNEXED, f"{to.name} has annexed {loser.name}.")
