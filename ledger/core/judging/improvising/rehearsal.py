"""Trials of the rules on a game that is thrown away: the net under what they say they assume."""

from collections.abc import Callable, Iterator
from functools import partial

from ledger.core.base.audience import GM, PUBLIC, sees
from ledger.core.events.envelope import Moment, Stamper
from ledger.core.judging import judge
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.scope import Scope
from ledger.core.state.dice import Dice

_SEED = "00" * 32  # not the step's own, so that a refusal tells nothing of its dice


def scrap_clerk(scope: Scope, moment: Moment) -> Clerk:
    return Clerk(scope.game, scope.mix, Stamper.scrap(moment), _dice(scope, moment))


def _dice(scope: Scope, moment: Moment) -> Dice:
    return Dice(dict.fromkeys(_viewers(scope), _SEED), moment.address)


def _viewers(scope: Scope) -> list[str]:
    return [GM, PUBLIC, *(kingdom.id for kingdom in scope.game.kingdoms if not kingdom.npc)]


def newly_failing(before: Scope, after: Scope, moment: Moment) -> str | None:
    """Something that the rules could do with the one game, and cannot do with the other."""
    for what, task in _tasks(after, moment):
        if _fails(task, after) and not _fails(task, before):
            return what
    return None


def _tasks(scope: Scope, moment: Moment) -> Iterator[tuple[str, Callable[[Scope], None]]]:
    for viewer in _viewers(scope):
        yield "draw the sheets and the map", partial(_draw_for, viewer)
    yield "play the next turn", partial(_play, moment)


def _fails(task: Callable[[Scope], None], scope: Scope) -> bool:
    try:
        task(scope)
    except Exception:
        return True
    return False


def _draw_for(viewer: str, whole: Scope) -> None:
    if game := whole.game.seen_by(viewer):
        draw(Scope(game, whole.mix, viewer))


def draw(scope: Scope) -> None:
    """Work out all that the viewer's own pages show, to see whether the rules can."""
    game, viewer = scope.game, scope.viewer
    scope.chart()
    for held in game.world.holdings.values():
        str(scope.mix.holding(held))
    for kingdom in (each for each in game.kingdoms if sees(viewer, each.sheet)):
        if viewer in (GM, kingdom.id):
            scope.words(None if viewer == GM else kingdom)
            scope.figures(kingdom)
            for held in kingdom.holdings.values():
                scope.line(kingdom, scope.mix.holding(held))


def _play(moment: Moment, scope: Scope) -> None:
    """Play a turn with no orders. One that is under way is ended first: its phases have run."""
    game = scope.game
    for each in (moment,) if moment.step == 1 else (moment, Moment(moment.turn + 1)):
        dice = _dice(scope, each)
        game = judge.resolve(game, scope.mix, Stamper.scrap(each), (), {}, dice, goes_on=False).game
