"""Diplomacy in a turn: words bind at its start, and goods and land move at its end."""

from fractions import Fraction

from msgspec import structs

from ledger.core.base import rules
from ledger.core.base.amounts import Term, exact
from ledger.core.base.audience import EVERYONE, Audience, only, sees
from ledger.core.base.rules import Impossible, Rule
from ledger.core.judging.diplomacy import orders
from ledger.core.judging.diplomacy.deals import PEACE, Deal, Offer, Payment, Terms
from ledger.core.kit.wars import begin_war, war_between
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.contract import Land
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.questions import WHAT_HAPPENS, YES, YES_OR_NO
from ledger.core.state.game import Kingdom


def treat(clerk: Clerk) -> None:
    """An offer is accepted before it can be replaced, so that nobody is bound to unseen terms."""
    renounced = clerk.given(orders.Renounce)
    for number, renouncing in enumerate(renounced):
        same = [each for each in renounced if each.deed == renouncing.deed]
        with clerk.carrying_out(renouncing):
            if any(each.deed == renouncing.deed for each in renounced[:number]):
                clerk.tell(renouncing.kingdom, rules.DEALS, "It is at an end.")
            else:
                _renounce(clerk, renouncing, len({each.kingdom.id for each in same}) > 1)
    for accepting in clerk.given(orders.Accept):
        with clerk.carrying_out(accepting):
            offer = clerk.game.world.get(Offer, accepting.deed.offer)
            if offer is None or offer.sides[1] != accepting.kingdom.id:
                raise Impossible(rules.DEALS, "The offer no longer stands.")
            _bind(clerk, offer)
    for proposing in clerk.given(orders.Propose):
        with clerk.carrying_out(proposing):
            deed = proposing.deed
            _propose(clerk, proposing, deed.realm, deed.title, deed.terms)
    for suing in clerk.given(orders.MakePeace):
        with clerk.carrying_out(suing):
            _propose(clerk, suing, suing.deed.realm, "Peace", PEACE)
    for declaring in clerk.given(orders.DeclareWar):
        with clerk.carrying_out(declaring):
            _declare_war(clerk, declaring.kingdom, declaring.deed.realm)


def _other(clerk: Clerk, kingdom: Kingdom, id_: str, rule: Rule) -> Kingdom:
    other = clerk.game.kingdom(id_)
    if other is kingdom or other.retired:
        raise Impossible(rule, f"That takes another kingdom that is in play, not {other.name}.")
    return other


def _players(clerk: Clerk, sides: tuple[str, ...]) -> Audience:
    return only(*(side for side in sides if not clerk.game.kingdom(side).npc))


def _propose(clerk: Clerk, given: Given[Deed], realm: str, name: str, terms: Terms) -> None:
    kingdom, world = given.kingdom, clerk.game.world
    other = _other(clerk, kingdom, realm, rules.DEALS)
    if terms.peace and not war_between(clerk.game, kingdom.id, other.id):
        raise Impossible(rules.WAR, f"There is no war with {other.name} to end.")
    sides, names = (kingdom.id, other.id), (kingdom.name, other.name)
    offer = Offer(name, sides, names, terms, given.secret, clerk.turn)
    if _as_deal(offer, clerk.turn).id in world.holdings:
        raise Impossible(rules.DEALS, f'"{name}" is in force already: choose another name.')
    theirs = world.get(Offer, structs.replace(offer, sides=sides[::-1]).id)
    if theirs and theirs.terms.mirrors(terms):
        _bind(clerk, theirs)
        return
    readers = _players(clerk, sides) if offer.secret or world.fog else EVERYONE
    if offer.id in world.holdings:
        clerk.remove(world, offer, rules.DEALS)
    clerk.add(world, offer, rules.DEALS, f"{offer}.", to=readers)
    if other.npc:
        question = f"{offer}. Does {other.name} accept?"
        if clerk.ask(kingdom, f"deal {other.id} {name}", rules.DEALS, question, YES_OR_NO) == YES:
            _bind(clerk, offer)
        else:
            clerk.remove(world, offer, rules.DEALS, f"{other.name} declines.")


def _as_deal(offer: Offer, turn: int) -> Deal:
    return Deal(offer.name, offer.sides, offer.names, offer.terms, offer.secret, turn)


def _bind(clerk: Clerk, offer: Offer) -> None:
    world, deal = clerk.game.world, _as_deal(offer, clerk.turn)
    if deal.id in world.holdings:
        raise Impossible(rules.DEALS, f'"{deal.name}" is in force already.')
    with clerk.because(world.origin(offer)):
        clerk.remove(world, offer, rules.DEALS)
        readers = _players(clerk, deal.sides) if deal.secret else EVERYONE
        if deal.terms != PEACE:
            clerk.add(world, deal, rules.DEALS, f"A deal is struck: {deal}.", to=readers)
        if deal.terms.peace and (war := war_between(clerk.game, *deal.sides)):
            clerk.remove(world, war, rules.WAR, f"{war.name} ends in peace.")


def _renounce(clerk: Clerk, given: Given[orders.Renounce], by_both: bool) -> None:
    kingdom, world = given.kingdom, clerk.game.world
    deal = world.get(Deal, given.deed.deal) or world.get(Offer, given.deed.deal)
    if deal is None or kingdom.id not in deal.sides:
        raise Impossible(rules.DEALS, "It no longer stands.")
    if by_both or not isinstance(deal, Deal):
        who = "Both sides end" if by_both else f"{kingdom.name} will not have"
        clerk.remove(world, deal, rules.DEALS, f'{who} "{deal.name}".')
        return
    _judge_breach(clerk, kingdom, deal, "renounces")
    clerk.remove(world, deal, rules.DEALS, f'{kingdom.name} renounces "{deal.name}".')


def _declare_war(clerk: Clerk, kingdom: Kingdom, realm: str) -> None:
    enemy = _other(clerk, kingdom, realm, rules.WAR)
    if war_between(clerk.game, kingdom.id, enemy.id):
        raise Impossible(rules.WAR, f"The war with {enemy.name} has begun already.")
    begin_war(clerk, kingdom, enemy, rules.WAR)
    for deal in clerk.game.world.all(Deal):
        if set(deal.sides) == {kingdom.id, enemy.id}:
            _judge_breach(clerk, kingdom, deal, "goes to war in spite of")


def _judge_breach(clerk: Clerk, kingdom: Kingdom, deal: Deal, does: str) -> None:
    origin = clerk.game.world.origin(deal)
    with clerk.because(origin, within=origin.audience):
        text = f"{kingdom.name} {does} {deal}. What comes of it?"
        clerk.ask(kingdom, f"breach {deal.name}", rules.BREACH, text, WHAT_HAPPENS)


def hand_over(clerk: Clerk) -> None:
    """What a deal binds a kingdom to comes before what it would like to give."""
    for deal in clerk.game.world.all(Deal):
        origin = clerk.game.world.origin(deal)
        with clerk.because(origin, within=origin.audience):
            _honour(clerk, deal)
    for giving in clerk.given(orders.Give):
        with clerk.carrying_out(giving):
            gift, giver = giving.deed, giving.kingdom
            taker = _other(clerk, giver, gift.realm, rules.GIFTS)
            _pay(clerk, giver, taker, gift.goods, gift.amount, "A gift", giving.secret, rules.GIFTS)
    for ceding in clerk.given(orders.Cede):
        with clerk.carrying_out(ceding):
            taker = _other(clerk, ceding.kingdom, ceding.deed.realm, rules.GIFTS)
            land = clerk.mix.part(Land)
            assert land
            land.cede(clerk, ceding.kingdom, taker, ceding.deed.land)


def _honour(clerk: Clerk, deal: Deal) -> None:
    world, age = clerk.game.world, clerk.turn - deal.since
    for payment in (each for each in deal.terms.payments if each.falls_due(age)):
        payer, payee = map(clerk.game.kingdom, deal.sides[:: 1 if payment.by_proposer else -1])
        if sees(clerk.viewer, payer.sheet):
            deal = _make_payment(clerk, deal, payment, payer, payee)
    if not deal.terms.text and all(payment.is_over(age) for payment in deal.terms.payments):
        ending = f'"{deal.name}" has run its course.' * bool(deal.terms.payments)
        clerk.remove(world, deal, rules.DEALS, ending)


def _make_payment(
    clerk: Clerk, deal: Deal, payment: Payment, payer: Kingdom, payee: Kingdom
) -> Deal:
    world, under = clerk.game.world, f'Under "{deal.name}"'
    try:
        _pay(clerk, payer, payee, payment.track, payment.amount, under, deal.secret, rules.DEALS)
    except Impossible:
        # How much it lacks is the payer's own affair.
        owed = f"{exact(payment.amount)} {clerk.track(payment.track).name}"
        text = f"{under}, {payer.name} fails to pay {payee.name} {owed}."
        readers = _players(clerk, deal.sides) if deal.secret or world.fog else EVERYONE
        with clerk.because(clerk.inform(world, readers, rules.DEALS, text)):
            if not deal.in_arrears:
                _judge_breach(clerk, payer, deal, "misses a payment under")
                deal = structs.replace(deal, in_arrears=True)
                if deal.id in world.holdings:
                    clerk.change(world, deal, rules.BREACH)
    return deal


def _pay(
    clerk: Clerk,
    payer: Kingdom,
    payee: Kingdom,
    goods: str,
    amount: Fraction,
    occasion: str,
    secret: bool,
    rule: Rule,
) -> None:
    track = clerk.track(goods)
    if track.whole and amount.denominator != 1:
        raise Impossible(rule, f"{track.name} comes only in whole numbers.")
    # An NPC's purse is not kept: it pays what the GM agreed to.
    if not payer.npc and payer[track.id] - amount < max(track.floor or Fraction(), Fraction()):
        held = exact(payer[track.id])
        raise Impossible(rule, f"It takes {exact(amount)} {track.name}, and there is {held}.")
    # A posting that others can read must not say what a secret payment was for.
    hushed = secret and not clerk.game.world.fog
    moves = ((payer, -amount, f"to {payee.name}"), (payee, amount, f"from {payer.name}"))
    for kingdom, moved, way in moves:
        if not (kingdom.npc and kingdom is payer and kingdom[track.id] < amount):
            text = "Unexplained" if hushed else f"{occasion}, {way}"
            term = Term("paid" if moved < 0 else "received", moved)
            clerk.post(kingdom, track, rules.UNTOLD if hushed else rule, text, term)
    if hushed:
        text = f"{occasion}, {payer.name} pays {payee.name} {exact(amount)} {track.name}."
        clerk.inform(clerk.game.world, _players(clerk, (payer.id, payee.id)), rule, text)


def release(clerk: Clerk, kingdom: Kingdom, _heir: Kingdom | None) -> None:
    world = clerk.game.world
    for deal in (*world.all(Deal), *world.all(Offer)):
        if kingdom.id in deal.sides:
            clerk.remove(world, deal, rules.SEATS, f'"{deal.name}" lapses.')
