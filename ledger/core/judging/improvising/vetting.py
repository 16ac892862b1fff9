"""The check that refuses a `set`, `create` or `remove` that would add a fault to the game.

It runs as a decree is about to be recorded, and never in judging: old ledgers replay as they were.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NoReturn

from msgspec import structs

from ledger.core.base import rules
from ledger.core.base.audience import GM_ONLY
from ledger.core.base.errors import Problem, Refused
from ledger.core.events.codec import Damaged
from ledger.core.events.envelope import Cite, Moment, Stamper
from ledger.core.events.outcomes import QuestionSettled
from ledger.core.events.record import Answer, Order
from ledger.core.judging import judge
from ledger.core.judging.improvising.decrees import Recur, Test
from ledger.core.judging.improvising.edits import Change, Create, Remove
from ledger.core.judging.improvising.faults import MISSING, Fault, Inspector, faults, whereabouts
from ledger.core.judging.improvising.rehearsal import newly_failing, scrap_clerk
from ledger.core.judging.improvising.typed_fields import read_holding
from ledger.core.rulebook.grammar import deed_of
from ledger.core.rulebook.scope import Scope
from ledger.core.state.docket import Docket

Edit = Create | Change | Remove

_MOST_TOLD = 5  # faults in one refusal
_MOST_FOLLOWED = 8  # of the ways in which an answer's tests may fall


def vet(scope: Scope, moment: Moment, *decrees: Order) -> None:
    """Vet some decrees, each against the game as those before it may have left it."""
    if not _any_edit(scope, decrees):
        return
    moment, games = max(moment, Moment(1)), [scope]
    for decree in decrees:
        games = [after for game in games for after in _outcomes(game, moment, decree)]
        del games[_MOST_FOLLOWED:]


def vet_answer(scope: Scope, docket: Docket, answer: Answer) -> None:
    """Vet an answer's effects against the game as it will be when the question comes up."""
    if not _any_edit(scope, answer.effects):
        return
    bare = Cite("the answer", GM_ONLY), structs.replace(answer, effects=())
    answers, moment, events = docket.answers | {answer.question: bare}, docket.moment, []
    with suppress(Exception):
        orders = docket.orders(scope.game.world.fog)
        stamper = Stamper.scrap(moment)
        events = judge.resolve(scope.game, scope.mix, stamper, orders, answers, docket.dice).events
    for number, event in enumerate(events):
        if isinstance(event.fact, QuestionSettled) and event.fact.question == answer.question:
            scope, moment = Scope(scope.game.after(events[:number]), scope.mix), moment.next(True)
            break
    vet(scope, moment, *answer.effects)


def _any_edit(scope: Scope, decrees: Iterable[Order | None]) -> bool:
    return any(
        isinstance(deed, Edit)
        or (isinstance(deed, Recur) and _any_edit(scope, [deed.decree]))
        or (isinstance(deed, Test) and _any_edit(scope, deed.branches))
        for deed in (deed_of(decree, scope.mix.deeds) for decree in decrees if decree)
    )


def _outcomes(scope: Scope, moment: Moment, decree: Order | None) -> list[Scope]:
    """The games that a decree may leave."""
    if decree is None:
        return [scope]
    match deed := deed_of(decree, scope.mix.deeds):
        case Create() | Change() | Remove():
            return [_vetted(scope, moment, deed)]
        case Test():
            ways = (after for branch in deed.branches for after in _outcomes(scope, moment, branch))
            return list(dict.fromkeys(ways))
        case Recur():
            _outcomes(scope, moment, deed.decree)
            return [scope]
        case _:
            with suppress(Exception):  # it is no edit, so its failure is for judging to tell
                clerk = scrap_clerk(scope, moment)
                clerk.decree(decree)
                return [clerk]
            return [scope]


def _vetted(before: Scope, moment: Moment, edit: Edit) -> Scope:
    """The game after an edit. One that judging will turn away in words leaves it as it was."""
    after = scrap_clerk(before, moment)
    holder = edit.holder_in(after.game)
    if isinstance(edit, Create):
        kind = after.mix.holdings[edit.kind]
        if (assumed := Inspector(after, holder).assumed.get(kind)) and assumed.only_by_rule:
            raise Refused(f"That cannot be: {assumed.only_by_rule}.")
        holding = read_holding(kind, edit.fields)
        if holding.id in holder.holdings:
            return before
        after.add(holder, holding, rules.RULING)
    elif not (held := holder.holdings.get(edit.holding)):
        if isinstance(edit, Change):
            _vet_for_any_holding(Inspector(after, holder), edit)
        return before
    elif isinstance(edit, Remove):
        after.remove(holder, holding := after.mix.holding(held), rules.RULING)
    else:
        holding = read_holding(after.mix.holdings[held.kind], held.fields | edit.fields)
        if holding.id != edit.holding:
            return before
        after.change(holder, holding, rules.RULING)
    with suppress(Exception):
        after.enforce_caps()
    _compare(before, after, moment, whereabouts(holder, holding.id))
    return after


def _compare(before: Scope, after: Scope, moment: Moment, edited: str) -> None:
    standing = list(faults(after))
    old = Counter(fault.key for fault in faults(before)) if standing else Counter()
    added = []
    for fault in standing:
        old[fault.key] -= 1
        if old[fault.key] < 0 and fault.cause:
            added.append(fault)
    if added:
        # What else goes wrong would only follow from these.
        roots = [fault for fault in added if fault.where == edited or fault.value == MISSING]
        _refuse(roots or added)
    if broken := _newly_broken(before, after):
        raise Refused(f"That cannot be, for then {broken[0]}.")
    # A game with a known fault is no fair trial, and its turn might never end.
    if not any(fault.cause for fault in standing) and (
        task := newly_failing(before, after, moment)
    ):
        raise Refused(f"That cannot be, for the rules could not then {task}.")


def _newly_broken(before: Scope, after: Scope) -> list[str]:
    with suppress(Exception):
        was = set(before.broken_invariants())
        return [each for each in after.broken_invariants() if each not in was]
    return []


def _vet_for_any_holding(inspector: Inspector, edit: Change) -> None:
    """Refuse only what no kind with those fields would take: the holding may be made later."""
    where, verdicts = whereabouts(inspector.holder, edit.holding), []
    for kind in filter(inspector.may_hold, inspector.mix.holdings.values()):
        with suppress(KeyError, Damaged):
            verdicts.append([f for f in inspector.of_fields(kind, edit.fields, where) if f.cause])
    if verdicts and all(verdicts):
        _refuse(verdicts[0])


def _refuse(added: Sequence[Fault]) -> NoReturn:
    told = [Problem(str(fault)) for fault in added[:_MOST_TOLD]]
    if untold := len(added) - len(told):
        told.append(Problem(f"and {untold} more"))
    raise Refused("That cannot be, for it would leave:", told)
