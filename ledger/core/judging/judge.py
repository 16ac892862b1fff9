"""The judging of a step. Given the same inputs, these functions give the same events."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ledger.core.base import rules
from ledger.core.base.audience import EVERYONE, GM, only, overlap
from ledger.core.base.errors import Bug
from ledger.core.events import outcomes, record
from ledger.core.events.envelope import WORLD, Cite, Stamper
from ledger.core.judging.acts import reenact
from ledger.core.judging.balances import bring_forward
from ledger.core.kit import battles
from ledger.core.rulebook.clerk import Clerk, Defaulting, Given
from ledger.core.rulebook.contract import Battles, Layer
from ledger.core.rulebook.grammar import deed_of
from ledger.core.rulebook.orders import (
    Immediate,
    StandingOrder,
    Stop,
    put_to_the_gm,
)
from ledger.core.rulebook.scope import RulesInForce
from ledger.core.state.dice import Dice
from ledger.core.state.docket import Docket, Filed
from ledger.core.state.game import Game, Kingdom


def set_up(
    mix: RulesInForce,
    stamper: Stamper,
    founded: record.Founded,
    dice: Dice,
    source: Cite,
    given: record.SetUp,
) -> Clerk:
    """Judge turn 0, in which the set-up founds the world and the kingdoms."""
    clerk = Clerk(Game(), mix, stamper, dice)
    clerk.under_way = founded.first_turn > 1 or bool(given.balances)
    with clerk.because(source):
        clerk.write(outcomes.WorldMade(founded.fog, given.tables), WORLD, EVERYONE, rules.SET_UP)
        for seat in founded.seats:
            clerk.found(seat.name, rules.SET_UP)
        for layer in mix.parts(Layer):
            with clerk.because():
                layer.set_up(clerk, given)
        bring_forward(clerk, given.balances)
    return clerk


def resolve(
    game: Game,
    mix: RulesInForce,
    stamper: Stamper,
    orders: Sequence[Filed],
    answers: Mapping[str, tuple[Cite, record.Answer]],
    dice: Dice,
    goes_on: bool | None = None,
    viewer: str = GM,
    alone: str | None = None,
    take_default: Defaulting | None = None,
) -> Clerk:
    """Judge a step after the set-up. Its outcomes count only if the clerk is left no questions.

    A turn goes on while a battle goes by round, unless `goes_on` says how it was played.
    """
    clerk = Clerk(game, mix, stamper, dice, answers, viewer)
    clerk.alone, clerk.take_default = alone, take_default
    for kingdom in clerk.realms:
        _take_orders(clerk, kingdom, [filed for filed in orders if filed.kingdom == kingdom.id])
    if system := mix.part(Battles):
        _run(clerk, system.heed, battles.fight_a_round)
    if stamper.moment.step == 1:
        _run(clerk, *(phase for layer in mix.parts(Layer) for phase in layer.opening))
        _run(clerk, *(phase for layer in mix.parts(Layer) for phase in layer.phases))
    _run(clerk, put_to_the_gm)
    by_round = any(battle.by_round for battle in clerk.game.battles)
    clerk.turn_goes_on = by_round if goes_on is None else goes_on
    if not clerk.turn_goes_on:
        _run(
            clerk,
            battles.cut_short,
            *(phase for layer in mix.parts(Layer) for phase in layer.closing),
        )
    dropped = [given.deed for given in clerk.orders if given.cite.id not in clerk.cited]
    if dropped:
        raise Bug(f"the rules said nothing of {dropped}")
    return clerk


def _run(clerk: Clerk, *phases: Callable[[Clerk], None]) -> None:
    for phase in phases:
        with clerk.because():
            phase(clerk)


def rejudge(
    game: Game, mix: RulesInForce, stamper: Stamper, founded: record.Founded, docket: Docket
) -> Iterator[Clerk]:
    """Judge a whole step again, from the game as it opened: the GM's acts, then the resolve."""
    if docket.set_up:
        clerk = set_up(mix, stamper, founded, docket.dice, *docket.set_up)
        game = clerk.game
        yield clerk
    for act in docket.acts:
        clerk = reenact(game, mix, stamper, docket.dice, act)
        game = clerk.game
        yield clerk
    if docket.resolved and not docket.set_up:
        orders = docket.orders(founded.fog)
        goes_on = docket.resolved.turn_goes_on if docket.corrected else None
        yield resolve(game, mix, stamper, orders, docket.answers, docket.dice, goes_on)


def _take_orders(clerk: Clerk, kingdom: Kingdom, posted: Sequence[Filed]) -> None:
    """Take the stops, then the standing orders that are left, then the post as it was written."""
    for filed in (filed for filed in posted if filed.order.verb == Stop.verb):
        _take(clerk, kingdom, filed)
    renewed = {StandingOrder(filed.order).id for filed in posted if filed.order.standing}
    for standing in kingdom.all(StandingOrder):
        if standing.id not in renewed and clerk.stamper.moment.step == 1:
            _take(clerk, kingdom, Filed(kingdom.id, standing.order, kingdom.origin(standing), None))
    for filed in (filed for filed in posted if filed.order.verb != Stop.verb):
        _take(clerk, kingdom, filed)


def _take(clerk: Clerk, kingdom: Kingdom, filed: Filed) -> None:
    order = filed.order
    audience = overlap(kingdom.sheet, only(kingdom.id) if order.secret else EVERYONE)
    with clerk.because(filed.source):
        rule = rules.STANDING if filed.number is None else rules.ORDERS
        taken = clerk.write(
            outcomes.OrderTaken(str(order), filed.number), kingdom.stream, audience, rule
        )
    given = Given(kingdom, deed_of(order, clerk.mix.deeds), taken, order.secret)
    with clerk.carrying_out(given):
        if order.standing and StandingOrder(order).id not in kingdom.holdings:
            text = "It will be given every turn."
            clerk.add(kingdom, StandingOrder(order), rules.STANDING, text, to=audience)
        if isinstance(given.deed, Immediate):
            given.deed.carry_out(clerk, kingdom)
        elif clerk.stamper.moment.step > 1 and not clerk.mix.between_rounds(order.verb):
            raise rules.Impossible(rules.BATTLES, "Between rounds, only battle orders count.")
        else:
            clerk.orders.append(given)
